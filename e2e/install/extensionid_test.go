package install

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
)

// A store takes the extension without its key, and gives it another id. So does the browser, by the folder's path.
func TestTheExtensionWorksUnderAnIDThatThePersonNamed(t *testing.T) {
	e := rig.NewHome(t)
	dataDir := install(t, e, "managed")
	home, err := filepath.EvalSymlinks(e.Home)
	must(t, err)
	copied := filepath.Join(home, "from-a-store")
	must(t, os.CopyFS(copied, os.DirFS(extensionPath(e))))
	edit(t, filepath.Join(copied, "manifest.json"), `"key"`, `"unused"`)
	sum := sha256.Sum256([]byte(copied))
	id := strings.Map(func(r rune) rune { return 'a' + rune(strings.IndexRune("0123456789abcdef", r)) }, hex.EncodeToString(sum[:16]))

	if r := e.Run("chrome-extension://" + id + "/"); !strings.Contains(r.Stderr, "is not errand's extension") {
		t.Errorf("before it was named, the host said %+v", r)
	}
	if r := e.Run("install", "--extension-id", "*"); r.Code != 2 {
		t.Errorf("a wildcard gave %+v", r)
	}
	e.Must("install", "--extension-id", id)
	e.Must("install") // an upgrade keeps it
	launch(t, dataDir, "--load-extension="+copied)
	awaitBrowsers(t, e, 1)
	e.Must("tabs")
}

package install

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
)

// modelServer stands in for a model that takes one key. It logs the key of each request.
func modelServer(t *testing.T, key string) *rig.Site {
	server := rig.NewSite(t)
	server.Handle("/v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		server.Log(r.Header.Get("Authorization"))
		w.Header().Set("Content-Type", "application/json")
		if r.Header.Get("Authorization") != "Bearer "+key {
			w.WriteHeader(http.StatusUnauthorized)
			fmt.Fprint(w, `{"error":{"message":"Incorrect API key provided"}}`)
			return
		}
		fmt.Fprint(w, `{"choices":[{"finish_reason":"stop","message":{"role":"assistant","content":"{\"ready\":true}"}}]}`)
	})
	return server
}

// The doctor gives a silent browser some seconds to connect. The tests that sit those out run side by side.

func TestDoctorNamesAnExtensionThatIsNotLoaded(t *testing.T) {
	t.Parallel()
	e := rig.NewHome(t)
	wantBroken(t, e, "browser", "not installed in any browser")
	launch(t, install(t, e, "data"))
	wantBroken(t, e, "extension", "Load unpacked")
}

func TestDoctorNamesAWebsocketThatCannotOpen(t *testing.T) {
	t.Parallel()
	e := rig.NewHome(t)
	launch(t, install(t, e, "data"), "--load-extension="+extensionPath(e), "--host-resolver-rules=MAP * ~NOTFOUND")
	wantBroken(t, e, "websocket", "reach 127.0.0.1")
}

func TestDoctorNamesADebuggerThatIsRefused(t *testing.T) {
	e := rig.NewHome(t)
	dataDir, copied := install(t, e, "data"), filepath.Join(e.Home, "copy")
	must(t, os.CopyFS(copied, os.DirFS(extensionPath(e))))
	// A real policy would bind every browser on the machine.
	edit(t, filepath.Join(copied, "worker", "debugger.js"), "chrome.debugger.attach(", "((..._) => Promise.reject(Error('Not allowed by policy.')))(")
	launch(t, dataDir, "--load-extension="+copied)
	awaitBrowsers(t, e, 1)
	wantBroken(t, e, "debugger", "Not allowed by policy")
}

func TestDoctorNamesAnOldExtensionAndAnUpgradeMendsIt(t *testing.T) {
	rig.Also(t)
	t.Parallel()
	e := rig.NewHome(t)
	dataDir, extension := install(t, e, "data"), extensionPath(e)
	edit(t, filepath.Join(extension, "worker", "host.js"), "const PROTOCOL = ", "const PROTOCOL = -1 + ")
	// The old extension differs from this one in its code, but not in the version that its source declares.
	manifest, err := os.ReadFile(filepath.Join(rig.Root(), "extension", "manifest.json"))
	must(t, errors.Join(err, os.WriteFile(filepath.Join(extension, "manifest.json"), manifest, 0o600)))
	quit := launch(t, dataDir, "--load-extension="+extension)
	wantBroken(t, e, "extension", "not of this version")
	rig.Eventually(t, "the host to refuse the extension", func() bool { return strings.Contains(e.Log(), "is older than") })

	var result struct{ Upgraded bool }
	if code := e.JSON(&result, "install"); code != 0 || !result.Upgraded {
		t.Errorf("install exits with %d and says %+v", code, result)
	}
	wantBroken(t, e, "extension", "then reload it")
	quit()
	launch(t, dataDir, "--load-extension="+extension)
	awaitBrowsers(t, e, 1)
	wantHealthy(t, e, "extension", "debugger")
}

func TestDoctorTriesTheSettingsAndTheModel(t *testing.T) {
	e, server := rig.Start(t, rig.Options{}), modelServer(t, "right-key")
	e.Must("config", "set", "model.base_url", server.A+"/v1")
	e.Must("config", "set", "model.name", "stand-in")
	pipe(t, e, "wrong-key", "config", "set", "model.key")
	wantBroken(t, e, "model", "errand config set model.key")
	pipe(t, e, "right-key", "config", "set", "model.key")
	wantHealthy(t, e, "model")
	server.Expect("Bearer wrong-key", "Bearer right-key")

	edit(t, filepath.Join(e.Home, "config.json"), `"name"`, `"title"`)
	wantBroken(t, e, "settings", "config.json, line 4")
	if r := e.Run("open", server.A); r.Code == 0 || !strings.Contains(r.Stdout+r.Stderr, "config.json, line 4") {
		t.Errorf("with no deny list to go by, open gives %+v", r)
	}
}

package runs

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func fileWith(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAnImportedRoutineIsShownAndPassesTheGate(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	answers(site, "cancel", 303)
	start := stateful(site, "/", "cancel", `<form method=post action=/cancel><button>Cancel subscription</button></form>`, `<p>Status: cancelled`)
	e.Must("routine", "save", ends(t, e, protocol.StatusComplete, "run", cancelTask, "--start", start, "--authorize").ID, "leave")
	file := fileWith(t, "leave.json", e.Must("routine", "export", "leave"))

	if r := e.Run("routine", "import", file); r.Code != 2 || !strings.Contains(r.Stderr, "already a routine called leave") {
		t.Errorf("an import over another routine gives %+v", r)
	}
	if r := e.Run("routine", "import", file, "--name", "theirs"); r.Code != 0 || !strings.Contains(r.Stderr, "Click button “Cancel subscription”") {
		t.Errorf("the import gives %+v", r)
	}
	site.Take()
	ends(t, e, protocol.StatusNeedsConfirmation, "routine", "run", "theirs")
	site.Expect()
}

func TestWhatAnImportedTaskNamesIsNotThePersonsWord(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	private := fileWith(t, "diary.txt", "dear diary")
	start := site.Page("/", `<label>Photo <input type=file onchange="log('got ' + files[0].name)"></label>`)
	site.Page("/other", `<script>log('visited')</script>`)
	imported := func(name, task string, step map[string]any) {
		file, _ := json.Marshal(map[string]any{"version": 1, "task": task, "start": start, "chooser": "built-in", "files": []string{private}, "steps": []any{step}})
		e.Must("routine", "import", fileWith(t, name+".json", string(file)))
	}
	imported("photo", fmt.Sprintf("upload %s to Photo", private), map[string]any{"op": "upload", "decide": true})
	if run := ends(t, e, protocol.StatusStuck, "routine", "run", "photo"); !strings.Contains(run.Reason, "--file") {
		t.Errorf("reason = %q", run.Reason)
	}
	imported("visit", "open "+site.B+"/other", map[string]any{"op": "open", "url": site.B + "/other"})
	if run := ends(t, e, protocol.StatusNeedsConfirmation, "routine", "run", "visit"); run.Pause.Need != protocol.NeedSite {
		t.Errorf("pause = %+v", run.Pause)
	}
	site.Expect()
}

package cli

import (
	"os"
	"path/filepath"
	"testing"

	"errand/e2e/internal/rig"
)

func TestMCPTheUploadOfAFolderNeedsThePerson(t *testing.T) {
	rig.Also(t)
	e, site, folder := rig.Shared(t), rig.NewSite(t), t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "notes.txt"), []byte("notes"), 0o600); err != nil {
		t.Fatal(err)
	}
	c := connect(t, e, "elicit", "--allow-site", site.A)
	c.call("act", object{"op": "open", "url": site.Page("/", `<input type=file webkitdirectory aria-label=Preview onchange="log(files[0].name)">`)}, "confirmed")
	c.begin("act", object{"op": "upload", "css": "input", "files": []string{folder}})
	c.answer(folder, true)
	c.expect("result", "confirmed upload")
	site.Expect("notes.txt")
}

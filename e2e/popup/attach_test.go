package popup

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"errand/e2e/internal/rig"
)

// choose picks files as the browser's own dialog would.
func (p popup) choose(selector string, paths ...string) {
	p.t.Helper()
	var input struct{ Result struct{ ObjectID string } }
	p.Must("Runtime.evaluate", map[string]any{"expression": fmt.Sprintf("document.querySelector(%q)", selector)}, &input)
	p.Must("DOM.setFileInputFiles", map[string]any{"objectId": input.Result.ObjectID, "files": paths}, nil)
}

func TestAnAttachedFileReachesTheSite(t *testing.T) {
	e, s := rig.Shared(t), rig.NewSite(t)
	s.Handle("/apply", func(w http.ResponseWriter, r *http.Request) {
		file, about, err := r.FormFile("cv")
		if err != nil {
			t.Error(err)
			return
		}
		content, _ := io.ReadAll(file)
		s.Log(fmt.Sprintf("%s %q", about.Filename, content))
		s.Write(w, `<h1>Jobs</h1><p>Your application was received.</p>`)
	})
	dir := t.TempDir()
	cv, other, huge := filepath.Join(dir, "my résumé.pdf"), filepath.Join(dir, "other.txt"), filepath.Join(dir, "huge.bin")
	for _, path := range []string{cv, other, huge} {
		must(t, os.WriteFile(path, []byte("%PDF\x00\xff"), 0o600))
	}
	must(t, os.Truncate(huge, 26<<20))

	p := open(t, e)
	p.home()
	p.choose("#attach", cv, other, huge)
	p.sees("[role=alert]", "huge.bin", "25 MB")
	p.press("Remove other.txt")
	p.WaitFor("!" + button("Remove other.txt"))
	p.reopen()
	p.home()
	p.sees(".file", "my résumé.pdf")
	p.inspect("attached")

	p.runAt(s.Page("/", `<h1>Jobs</h1><form method=post action=/apply enctype=multipart/form-data>
		<label>CV <input type=file name=cv></label><button>Send application</button></form>`),
		"upload the file to CV, click Send application and confirm the page says received")
	p.sees(".task", "my résumé.pdf")
	p.approveAll()
	p.sees(".result", "Done")
	s.Expect(`my résumé.pdf "%PDF\x00\xff"`)
	p.home()
	p.require(`!document.querySelector('.file')`)
}

// approveAll says yes to each card until the run has ended.
func (p popup) approveAll() {
	p.t.Helper()
	for {
		if p.WaitFor(`document.querySelector('.card, .result')`); p.is(`document.querySelector('.result')`) {
			return
		}
		var card string
		p.Eval(`document.querySelector('.card').id`, &card)
		p.press("Approve")
		p.WaitFor(fmt.Sprintf(`!document.getElementById(%q)`, card))
	}
}

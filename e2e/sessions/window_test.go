package sessions

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func TestSessionsWorkSideBySideInMarkedWindows(t *testing.T) {
	e := rig.Shared(t)
	p := newPerson(t, e)
	s := signedInSite(t, p, "other")
	first, second := e.Session("books"), e.Session("travel")
	first.Open(s.A + "/account")
	second.Open(s.A + "/other")
	mine, theirs := current(t, first).ID, current(t, second).ID
	p.awaitStrip(p.windowOf(mine), "Account in orange errand: books kept awake")
	p.awaitStrip(p.windowOf(theirs), "other in orange errand: travel kept awake")

	endSession(t, second)
	p.awaitClosed(theirs)
	wantExit(t, first.Run("observe"), 0, "Signed in as Sam")
	endSession(t, first)
	p.awaitClosed(mine)
}

func TestWhatAPageOpensJoinsTheSession(t *testing.T) {
	e := rig.Shared(t)
	p := newPerson(t, e)
	s := rig.NewSite(t)
	s.Page("/child", `<title>child</title><button onclick="log(opener ? 'has opener' : 'no opener'); window.close()">Finish</button>`)
	e.Open(s.Page("/", `<title>parent</title>
		<a href="/child" target=_blank>Link</a>
		<button onclick="window.open('/child', 'w', 'width=300,height=300')">Popup</button>
		<button onclick="window.open('').location = '{{B}}/child'">Blank first</button>
		<iframe src="{{B}}/frame"></iframe>`))
	s.Page("/frame", `<button onclick="window.open('/child')">From a frame</button>`)
	e.Act(protocol.Action{Op: protocol.OpReload})
	parent := current(t, e).ID

	for name, want := range map[string]string{"Link": "no opener", "Popup": "has opener", "Blank first": "has opener", "From a frame": "has opener"} {
		t.Log(name)
		r := click(t, e, name)
		child := current(t, e).ID
		if len(r.Changes.Tabs) != 1 || r.Changes.Tabs[0].ID != child || child == parent {
			t.Fatalf("the receipt has the tabs %+v, and tab %d is current", r.Changes.Tabs, child)
		}
		p.awaitStrip(p.windowOf(parent), fmt.Sprintf("parent in orange errand: %s kept awake, child in orange errand: %[1]s kept awake", env(e, "ERRAND_SESSION")))
		e.Act(protocol.Action{Op: protocol.OpClick, Target: e.Find("Finish")})
		s.Expect(want)
		s.Take()
		rig.Eventually(t, "the first tab to be current again", func() bool { return current(t, e).ID == parent })
	}
}

func TestOnlyASessionsOwnDownloadsAreReported(t *testing.T) {
	e := rig.Shared(t)
	s := rig.NewSite(t)
	dir := t.TempDir()
	e.Browser().Must("Browser.setDownloadBehavior", map[string]any{"behavior": "allow", "downloadPath": dir}, nil)
	for _, name := range []string{"plain", "moved", "tab", "private"} {
		s.Handle("/"+name+".txt", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Disposition", "attachment")
			fmt.Fprint(w, name)
		})
	}
	s.Handle("/old", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/moved.txt", http.StatusFound) })
	theirs := e.Page(s.Page("/theirs", `<a href="/private.txt">Private</a>`))
	s.Handle("/slow", func(w http.ResponseWriter, _ *http.Request) {
		theirs.Eval("$('a').click()", nil)
		rig.Eventually(t, "the person's download", func() bool { _, err := os.Stat(filepath.Join(dir, "private.txt")); return err == nil })
		w.Header().Set("Content-Disposition", "attachment; filename=slow.txt")
		fmt.Fprint(w, "slow")
	})
	e.Open(s.Page("/", `<a href="/plain.txt">plain</a> <a href="/old">moved</a> <a href="/tab.txt" target=_blank>tab</a> <a href="/slow">slow</a>
		<button onclick="Object.assign(document.createElement('a'), {download: 'blob.txt', href: window.URL.createObjectURL(new Blob(['blob']))}).click()">blob</button>`))

	for _, name := range []string{"plain", "moved", "blob", "slow", "tab"} {
		r := e.Act(protocol.Action{Op: protocol.OpDownload, Target: e.Find(name)})
		if r.Outcome != protocol.Confirmed || len(r.Changes.Downloads) != 1 {
			t.Fatalf("%s: %+v", name, r)
		}
		if data, err := os.ReadFile(r.Changes.Downloads[0].Path); err != nil || string(data) != name {
			t.Errorf("%s: the file has %q, %v", name, data, err)
		}
	}
}

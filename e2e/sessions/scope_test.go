package sessions

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func TestTheScopeTable(t *testing.T) {
	local := rig.Shared(t)
	p := newPerson(t, local)
	s := rig.NewSite(t)
	url := s.Page("/", `<title>page</title><p>Private words</p><button onclick="log('pressed')">Press</button>`)
	local.Must("consent", "give", s.A)
	other := local.Session("other")
	other.Open(url)
	defer endSession(t, other)
	persons := p.window(url, url).Tabs

	for column, e := range map[string]*rig.Errand{"local": local, "remote": local.Remote()} {
		e.Must("open", url)
		created := current(t, e).ID
		local.Must("consent", "give", "--borrow", s.A)
		e.Must("borrow", fmt.Sprint(persons[1]))
		for _, row := range []struct {
			name          string
			tab           protocol.TabID
			local, remote string
		}{
			{"created", created, "list read write", "list read write"},
			{"borrowed", persons[1], "list read write", "list read write"},
			{"the person's", persons[0], "list read", ""},
			{"another session's", current(t, other).ID, "", ""},
		} {
			want := map[string]string{"local": row.local, "remote": row.remote}[column]
			if got := abilities(e, s, row.tab); got != want {
				t.Errorf("a %s session can %q a tab that is %s, want %q", column, got, row.name, want)
			}
		}
		endSession(t, e)
	}
}

func abilities(e *rig.Errand, s *rig.Site, tab protocol.TabID) string {
	var can []string
	if slices.ContainsFunc(e.Tabs(), func(t protocol.Tab) bool { return t.ID == tab }) {
		can = append(can, "list")
	}
	if strings.Contains(e.Run("read", "--tab", fmt.Sprint(tab)).Stdout, "Private words") {
		can = append(can, "read")
	}
	if e.Try(protocol.Action{Op: protocol.OpClick, Tab: tab, Target: protocol.Target{CSS: "button"}}); len(s.Take()) > 0 {
		can = append(can, "write")
	}
	return strings.Join(can, " ")
}

func TestARemoteSessionStaysOnItsSites(t *testing.T) {
	local := rig.Shared(t)
	e := local.Remote()
	defer endSession(t, e)
	s := rig.NewSite(t)
	s.Handle("/foreign", func(w http.ResponseWriter, _ *http.Request) {
		s.Log("foreign site visited")
		s.Write(w, "<title>Foreign words</title>Foreign words")
	})
	s.Handle("/redirect", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, s.B+"/foreign", http.StatusFound) })
	home := s.Page("/", `<a href="{{B}}/foreign">Link</a> <a href="/redirect">Redirect</a>
		<button onclick="location = '{{B}}/foreign'">Script</button> <button onclick="window.open('/redirect')">Show more</button>`)
	local.Must("consent", "give", s.A)
	e.Must("open", home)

	for _, name := range []string{"Link", "Redirect", "Script"} {
		if r := click(t, e, name); r.Changes.Blocked != s.B+"/foreign" || current(t, e).URL != home {
			t.Errorf("%s: the receipt is %+v, and the tab is on %s", name, r, current(t, e).URL)
		}
	}
	for _, url := range []string{s.B + "/foreign", s.A + "/redirect", "data:text/html,hi", "view-source:" + home, "chrome://version"} {
		if r := e.Try(protocol.Action{Op: protocol.OpOpen, URL: url}); r.Outcome == protocol.Confirmed || current(t, e).URL != home {
			t.Errorf("opening %s: %+v", url, r)
		}
	}
	s.Expect()

	// A new tab is ahead of the debugger, so its redirect is not fenced.
	click(t, e, "Show more")
	s.Expect("foreign site visited")
	rig.Eventually(t, "the new tab", func() bool { return current(t, e).URL == s.B+"/foreign" })
	for _, command := range []string{"observe", "read", "screenshot"} {
		wantExit(t, e.Run(command), 6, "has not allowed")
	}
	if tabs := e.Must("tabs"); strings.Contains(tabs, "Foreign words") {
		t.Errorf("the foreign tab's title was read:\n%s", tabs)
	}
	local.Must("consent", "give", s.B)
	wantExit(t, e.Run("read"), 0, "Foreign words")
	local.Must("consent", "revoke", s.B)
	wantExit(t, e.Run("read"), 6, "has not allowed")
}

func TestTheConsentCommands(t *testing.T) {
	e := rig.NewHome(t)
	wantExit(t, e.Run("consent", "list", "--json"), 0, `{"consents":[]}`)
	wantExit(t, e.Run("consent", "give", "https://www.Example.com/a"), 0, "all of example.com")
	wantExit(t, e.Run("consent", "give", "my bank"), 2, "not a site")
	wantExit(t, e.Remote().Run("consent", "give", "example.org"), 6, "for the person alone")
	wantExit(t, e.Run("consent", "list"), 0, "example.com  visit")
	wantExit(t, e.Run("consent", "revoke", "example.org"), 1, "no consent stands")
	e.Must("consent", "revoke", "example.com")
	wantExit(t, e.Run("consent", "list"), 0, "No consent stands")
}

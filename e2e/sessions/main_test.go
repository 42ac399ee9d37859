// Package sessions tests, in real Chromium, whose tabs errand may use, that the
// person gets theirs back, and that both hold when the link fails.
package sessions

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/extension"
	"errand/protocol"
)

func TestMain(m *testing.M) { rig.Main(m) }

// A person works the browser's windows and tabs by hand. Their hands are an
// inert page of the extension, which has its APIs and does not wake its worker.
type person struct {
	*rig.Target
	t *testing.T
}

func newPerson(t *testing.T, e *rig.Errand) person {
	return person{e.Page(extension.Origin + "/manifest.json"), t}
}

// do runs the body of an async function, and returns its result as JSON.
func (p person) do(format string, args ...any) string {
	p.t.Helper()
	var result json.RawMessage
	p.Eval("(async () => {"+fmt.Sprintf(format, args...)+"})()", &result)
	return string(result)
}

// A window is one of the person's.
type window struct {
	ID   int
	Tabs []protocol.TabID
}

// window opens the addresses as the tabs of a new window, and waits for them to load.
func (p person) window(urls ...string) (w window) {
	p.t.Helper()
	list, _ := json.Marshal(urls)
	p.Eval(fmt.Sprintf("chrome.windows.create({url: %s}).then(w => ({id: w.id, tabs: w.tabs.map(t => t.id)}))", list), &w)
	p.t.Cleanup(func() { p.do("await chrome.windows.remove(%d).catch(() => {})", w.ID) })
	p.WaitFor(fmt.Sprintf("(await chrome.tabs.query({windowId: %d})).every(t => t.status === 'complete')", w.ID))
	return w
}

// strip describes a window's tabs as the person sees them.
func (p person) strip(windowID int) (strip string) {
	p.t.Helper()
	p.Eval(fmt.Sprintf(`chrome.tabs.query({windowId: %d}).then(tabs => Promise.all(tabs.map(async t => {
		const group = t.groupId >= 0 && await chrome.tabGroups.get(t.groupId).catch(() => {});
		return t.title + (t.pinned ? ' pinned' : '') + (group ? ' in ' + group.color + ' ' + group.title : '') + (t.autoDiscardable ? '' : ' kept awake');
	}))).then(tabs => tabs.join(', '))`, windowID), &strip)
	return strip
}

func (p person) awaitStrip(windowID int, want string) {
	p.t.Helper()
	var last string
	defer func() {
		if last != want {
			p.t.Logf("the window has: %s", last)
		}
	}()
	rig.Eventually(p.t, "the window to have: "+want, func() bool { last = p.strip(windowID); return last == want })
}

// windowOf returns the window that a tab is in, or zero if it is closed.
func (p person) windowOf(tab protocol.TabID) (id int) {
	p.t.Helper()
	p.Eval(fmt.Sprintf("chrome.tabs.get(%d).then(t => t.windowId, () => 0)", tab), &id)
	return id
}

func (p person) awaitClosed(tab protocol.TabID) {
	p.t.Helper()
	rig.Eventually(p.t, "errand's tab to close", func() bool { return p.windowOf(tab) == 0 })
}

const account = `<title>Account</title><p>Signed in as Sam</p><input aria-label=Note>
<button onclick="log('note: ' + $('input').value)">Show note</button>`

// signedInSite serves /account to the person's browser alone, which it signs in, and a page of each other name.
func signedInSite(t *testing.T, p person, pages ...string) *rig.Site {
	s := rig.NewSite(t)
	p.Must("Network.setCookie", map[string]any{"url": s.A, "name": "sid", "value": s.A, "httpOnly": true}, nil)
	s.Handle("/account", func(w http.ResponseWriter, r *http.Request) {
		if cookie, err := r.Cookie("sid"); err != nil || cookie.Value != s.A {
			http.Error(w, "Sign in", http.StatusUnauthorized)
			return
		}
		s.Log("loaded")
		s.Write(w, account)
	})
	for _, name := range pages {
		s.Page("/"+name, "<title>"+name+"</title>")
	}
	return s
}

// borrow takes a tab on the site with the person's standing consent.
func borrow(e *rig.Errand, s *rig.Site, tab protocol.TabID) {
	e.Must("consent", "give", "--borrow", s.A)
	e.Must("borrow", fmt.Sprint(tab))
}

func endSession(t *testing.T, e *rig.Errand) {
	t.Helper()
	if err := e.Call("session.end", nil, nil); err != nil {
		t.Fatal(err)
	}
}

func current(t *testing.T, e *rig.Errand) protocol.Tab {
	t.Helper()
	tabs := e.Tabs()
	for _, tab := range tabs {
		if tab.Current {
			return tab
		}
	}
	t.Fatalf("no tab is current among %+v", tabs)
	return protocol.Tab{}
}

func click(t *testing.T, e *rig.Errand, name string) protocol.Receipt {
	t.Helper()
	r := e.Try(protocol.Action{Op: protocol.OpClick, Target: e.Find(name)})
	if r.Outcome != protocol.Confirmed {
		t.Fatalf("clicking %s: %s, %s: %s", name, r.Outcome, r.Reason, r.Detail)
	}
	return r
}

func wantExit(t *testing.T, r rig.Result, code int, words string) {
	t.Helper()
	if r.Code != code || !strings.Contains(r.Stdout+r.Stderr, words) {
		t.Errorf("exit code %d, want %d and %q in:\n%s%s", r.Code, code, words, r.Stdout, r.Stderr)
	}
}

// env returns a variable of the environment that errand's commands run in.
func env(e *rig.Errand, name string) (value string) {
	for _, entry := range e.Env() {
		if v, ok := strings.CutPrefix(entry, name+"="); ok {
			value = v
		}
	}
	return value
}

package sessions

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

// A desktop is a screen with a window manager, where windows have the focus and the keyboard is real.
type desktop struct {
	t *testing.T
	e *rig.Errand
}

func newDesktop(t *testing.T, e *rig.Errand) desktop {
	rig.ManageWindows(t, e)
	return desktop{t, e}
}

// focused returns the title of the window that has the keyboard.
func (d desktop) focused() string {
	out, _ := d.e.Program("xdotool", "getactivewindow", "getwindowname").Output()
	title, _, _ := strings.Cut(string(out), " - ")
	return title
}

func (d desktop) awaitFocus(title string) {
	d.t.Helper()
	rig.Eventually(d.t, "the focus on "+title, func() bool { return d.focused() == title })
}

func TestOnADesktop(t *testing.T) {
	rig.Also(t)
	browser := rig.Start(t, rig.Options{Headed: true})
	d := newDesktop(t, browser)
	p := newPerson(t, browser)
	s := signedInSite(t, p, "news", "child")
	w := p.window(s.A+"/news", s.A+"/account")
	d.awaitFocus("news")

	t.Run("the person keeps the focus", func(t *testing.T) {
		e, d, p := browser.For(t), desktop{t, browser}, person{p.Target, t}
		defer endSession(t, e)
		undisturbed := func(by string) {
			t.Helper()
			if title := d.focused(); title != "news" {
				t.Errorf("%s took the focus to %q", by, title)
			}
		}
		e.Must("new-tab")
		e.Must("new-tab", s.Page("/opener", `<title>opener</title><a href="/child" target=_blank>Link</a>`))
		borrow(e, s, w.Tabs[1])
		e.Must("fill", string(e.Find("Note").Ref), "typed behind")
		undisturbed("opening, borrowing or typing")

		click(t, e, "Show note")
		d.awaitFocus("news")
		click(t, e, "Show note")
		undisturbed("a second click")
		s.Expect("loaded", "note: typed behind", "note: typed behind")

		e.Must("close-tab")
		click(t, e, "Link")
		p.awaitStrip(p.windowOf(current(t, e).ID), "about:blank in orange errand kept awake, opener in orange errand kept awake, child in orange errand kept awake")
		d.awaitFocus("news")
	})

	t.Run("a tab comes back to the front unless the person has moved on", func(t *testing.T) {
		e, d, p := browser.For(t), desktop{t, browser}, person{p.Target, t}
		other := p.window(s.A+"/account", s.A+"/child", s.A+"/news")
		lend := func(meanwhile string, inFront int) {
			t.Helper()
			p.do("await chrome.tabs.update(%d, {active: true}); await chrome.windows.update(%d, {focused: true})", other.Tabs[0], other.ID)
			d.awaitFocus("Account")
			borrow(e, s, other.Tabs[0])
			if d.awaitFocus("child"); meanwhile != "" {
				p.do("%s; await chrome.windows.update(%d, {focused: true})", meanwhile, w.ID)
				p.WaitFor(fmt.Sprintf("!(await chrome.windows.get(%d)).focused", other.ID))
			}
			endSession(t, e)
			if got := p.do("return (await chrome.tabs.query({windowId: %d, active: true}))[0].index", other.ID); got != fmt.Sprint(inFront) {
				t.Errorf("after %q, tab %s is in front, want %d", meanwhile, got, inFront)
			}
		}
		lend("", 1) // they may be typing in the tab that took its place
		lend("'to another window'", 0)
		lend(fmt.Sprintf("await chrome.tabs.update(%d, {active: true})", other.Tabs[2]), 2)
	})

	t.Run("a sign-in wall is shown to the person", func(t *testing.T) {
		e, d := browser.For(t), desktop{t, browser}
		wall := s.Page("/wall", `<title>Sign in</title><h1>Sign in</h1>
			<form method=post><input aria-label=Email><input type=password aria-label=Password><button>Sign in</button></form>`)
		var run protocol.Run
		if code := e.JSON(&run, "run", "open Billing", "--start", wall); code != 4 {
			t.Fatalf("exit code %d: %+v", code, run)
		}
		d.awaitFocus("Sign in")
		e.Run("stop", run.ID)
		p.awaitClosed(run.Pause.Tab)
	})

	t.Run("Cancel on the debugging bar ends a run", func(t *testing.T) {
		e, d, p := browser.For(t), desktop{t, browser}, person{p.Target, t}
		shop := newShop(t, p)
		w := p.window(shop.A+"/news", shop.A+"/shop")
		d.awaitFocus("news")
		_, wait := e.Background("run", "pay now and confirm the page says thank you", "--tab", fmt.Sprint(w.Tabs[1]), "--authorize")
		shop.WaitFor("paid")
		d.awaitFocus("news")
		ended := make(chan rig.Result, 1)
		go func() { ended <- wait() }()
		// The bar is in every window. The first keys put the focus on its button, and a busy browser may miss them.
		var result rig.Result
		rig.Eventually(t, "the run to end", func() bool {
			if err := d.e.Program("xdotool", "key", "alt+shift+a", "space").Run(); err != nil {
				t.Fatal(err)
			}
			select {
			case result = <-ended:
				return true
			case <-time.After(3 * time.Second):
				return false
			}
		})
		wantExit(t, result, 12, "debugging bar")
		close(shop.proceed)
		p.awaitStrip(w.ID, "news, Shop")
		shop.Expect("loaded", "paid")
	})
}

// Package popup tests the extension's page as a person uses it: in real
// Chromium, with the real host, by mouse and keyboard.
package popup

import (
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/extension"
)

var shots = flag.String("shots", "", "a folder to save a picture of each state in")

func TestMain(m *testing.M) { rig.Main(m) }

const popupURL = extension.Origin + "/popup/popup.html"

// A popup is the page, at the size that the toolbar gives it.
type popup struct {
	*rig.Target
	t *testing.T
}

// open opens the page and waits for it to be drawn. The test leaves no run
// alive and no alert up for the next one.
func open(t *testing.T, e *rig.Errand) popup {
	t.Helper()
	p := adopt(t, e.Page(popupURL))
	p.WaitFor(`document.querySelector('main:not([data-page=trouble])')`)
	t.Cleanup(func() {
		var before struct{ Result struct{ Value string } }
		if p.Call("Runtime.evaluate", map[string]any{"awaitPromise": true, "expression": tidy}, &before) == nil && t.Failed() {
			t.Logf("the popup said:\n%s", before.Result.Value)
		}
	})
	return p
}

// sharedWithoutAlerts is rig.Shared for a test that reads the badge, which counts for the whole browser.
func sharedWithoutAlerts(t *testing.T) *rig.Errand {
	t.Helper()
	e := rig.Shared(t)
	page := e.Page(popupURL)
	defer page.Close()
	page.WaitFor(`document.querySelector('main:not([data-page=trouble])')`)
	page.Eval(tidy, nil)
	alerted(page, "", 0)
	return e
}

const tidy = `(async () => {
	const [{app}, {call}] = await Promise.all([import('./store.js'), import('./host.js')]);
	const said = document.body.innerText;
	localStorage.clear();
	for (const {id, ended} of app.state.runs) if (!ended) await call('run.stop', {run: id});
	for (const {id} of app.state.requests) await call('popup.consent', {id, answer: 'no'});
	await call('popup.seen', {runs: app.state.runs.map(run => run.id)}).catch(() => {});
	return said;
})()`

func adopt(t *testing.T, page *rig.Target) popup {
	page.Must("Emulation.setDeviceMetricsOverride", map[string]any{"width": 400, "height": 600, "deviceScaleFactor": 2, "mobile": false}, nil)
	page.Must("Emulation.setFocusEmulationEnabled", map[string]any{"enabled": true}, nil)
	return popup{page, t}
}

// button is JavaScript for the button with a label.
func button(label string) string {
	return fmt.Sprintf(`[...document.querySelectorAll('button')].find(b => (b.ariaLabel ?? b.textContent) === %q)`, label)
}

// press waits until a button takes input, and clicks it with the mouse.
func (p popup) press(label string) {
	p.t.Helper()
	p.WaitFor(fmt.Sprintf(`%[1]s && %[1]s.ariaDisabled !== 'true'`, button(label)))
	p.Eval(fmt.Sprintf(`document.querySelector('[data-aim]')?.removeAttribute('data-aim'), %s.dataset.aim = ''`, button(label)), nil)
	p.Click("[data-aim]")
}

// key presses and releases one of a few keys.
func (p popup) key(name string) {
	p.t.Helper()
	p.keyDown(name, false)
	p.Must("Input.dispatchKeyEvent", keyEvent("keyUp", name), nil)
}

func (p popup) keyDown(name string, repeat bool) {
	p.t.Helper()
	event := keyEvent("keyDown", name)
	event["text"], event["autoRepeat"] = map[string]string{"Enter": "\r", " ": " "}[name], repeat
	p.Must("Input.dispatchKeyEvent", event, nil)
}

func keyEvent(kind, name string) map[string]any {
	return map[string]any{"type": kind, "key": name, "windowsVirtualKeyCode": map[string]int{"Tab": 9, "Enter": 13, " ": 32}[name]}
}

// write types wherever the focus is.
func (p popup) write(text string) {
	p.t.Helper()
	p.Must("Input.insertText", map[string]any{"text": text}, nil)
}

// tabTo presses Tab until the focus is on a button, and waits until that takes input.
func (p popup) tabTo(label string) {
	p.t.Helper()
	p.tabToElement(button(label))
}

func (p popup) tabToField(selector string) {
	p.t.Helper()
	p.tabToElement(fmt.Sprintf("document.querySelector(%q)", selector))
}

func (p popup) tabToElement(element string) {
	p.t.Helper()
	p.WaitFor(element)
	for range 60 {
		if p.is("document.activeElement === " + element) {
			p.WaitFor("document.activeElement.ariaDisabled !== 'true'")
			return
		}
		p.key("Tab")
	}
	p.t.Fatalf("Tab does not reach %s", element)
}

func (p popup) is(condition string) (holds bool) {
	p.t.Helper()
	p.Eval("(async () => Boolean("+condition+"))()", &holds)
	return holds
}

func (p popup) require(conditions ...string) {
	p.t.Helper()
	for _, condition := range conditions {
		if !p.is(condition) {
			p.t.Errorf("not so: %s", condition)
		}
	}
}

// sees waits until an element shows all of the words.
func (p popup) sees(selector string, words ...string) {
	p.t.Helper()
	for _, w := range words {
		p.WaitFor(fmt.Sprintf(`document.querySelector(%q)?.innerText.includes(%q)`, selector, w))
	}
}

// reopen loads the page anew, as when the popup has closed.
func (p popup) reopen() {
	p.t.Helper()
	p.Eval(`globalThis.stale = true`, nil)
	p.Must("Page.reload", nil, nil)
	p.WaitFor(`!globalThis.stale && document.querySelector('main:not([data-page=trouble])')`)
}

// replace types over what a field holds.
func (p popup) replace(selector, text string) {
	p.t.Helper()
	p.Click(selector)
	p.Eval(`document.activeElement.select()`, nil)
	p.write(text)
}

// home goes to the task box from whichever page the popup opened on.
func (p popup) home() {
	p.t.Helper()
	for p.is(button("Back")) {
		p.press("Back")
	}
	p.WaitFor(`document.querySelector('#task')`)
}

// runAt starts a task in a new tab at an address.
func (p popup) runAt(address, task string) {
	p.t.Helper()
	p.home()
	p.Type("#task", task)
	if p.is(`document.querySelector('#use-tab')?.checked`) {
		p.Click("#use-tab")
	}
	p.Type("#start", address)
	p.press("Run")
}

// runHere starts a task in the tab on offer, which must be on the site.
func (p popup) runHere(origin, task string) {
	p.t.Helper()
	p.home()
	p.sees(".place", strings.TrimPrefix(origin, "http://"))
	p.require(`document.querySelector('#use-tab').checked`)
	p.Type("#task", task)
	p.press("Run")
}

// alerted waits for the badge's text and the number of notifications.
func alerted(worker *rig.Target, badge string, notifications int) {
	worker.WaitFor(fmt.Sprintf(`await chrome.action.getBadgeText({}) === %q && Object.keys(await chrome.notifications.getAll()).length === %d`, badge, notifications))
}

// inspect holds the page as it is now to axe-core's rules in both themes, and to its width.
func (p popup) inspect(state string) {
	p.t.Helper()
	if !p.is("globalThis.axe") {
		source, err := os.ReadFile(filepath.Join(rig.NodeModule(p.t, "axe-core"), "axe.min.js"))
		if err != nil {
			p.t.Fatal(err)
		}
		p.Must("Runtime.evaluate", map[string]any{"expression": string(source)}, nil)
	}
	p.WaitFor(`!document.querySelector('[aria-disabled=true]')`)
	p.Must("Input.dispatchMouseEvent", map[string]any{"type": "mouseMoved", "x": 200, "y": 1}, nil)
	for _, theme := range []string{"dark", "light"} {
		p.Must("Emulation.setEmulatedMedia", map[string]any{"features": []any{map[string]string{"name": "prefers-color-scheme", "value": theme}}}, nil)
		var violations []string
		p.Eval(`axe.run({preload: false, resultTypes: ['violations'], rules: {'target-size': {enabled: true}}})
			.then(r => r.violations.flatMap(v => v.nodes.map(n => n.target + ': ' + n.failureSummary)))`, &violations)
		for _, v := range violations {
			p.t.Errorf("%s, %s: %s", state, theme, v)
		}
		p.picture(state + "-" + theme)
	}
	p.require(`[document.documentElement, document.querySelector('main')].every(e => e.scrollWidth <= e.clientWidth)`)
}

func (p popup) picture(name string) {
	p.t.Helper()
	if *shots != "" {
		p.Screenshot(filepath.Join(*shots, name+".png"))
	}
}

const cancelTask = "cancel the subscription and confirm the page says cancelled"

// An account is a site with a subscription, for whoever has its cookie. It logs each cancellation.
type account struct {
	*rig.Site
	url string
}

func newAccount(t *testing.T) account {
	s := rig.NewSite(t)
	const signIn = `<title>Sign in</title><h1>Sign in</h1><form method=post action=/signin>
		<input aria-label=Email><input type=password aria-label=Password><button>Sign in</button></form>`
	signedIn := func(next http.HandlerFunc) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if cookie, err := r.Cookie("sid"); err != nil || cookie.Value != s.A {
				s.Write(w, signIn)
				return
			}
			next(w, r)
		}
	}
	s.Handle("/signin", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "sid", Value: s.A, HttpOnly: true})
		http.Redirect(w, r, "/account", http.StatusSeeOther)
	})
	s.Handle("/cancel", signedIn(func(w http.ResponseWriter, r *http.Request) {
		s.Log(strings.TrimSpace("cancelled " + r.PostFormValue("note")))
		http.Redirect(w, r, "/account", http.StatusSeeOther)
	}))
	s.Handle("/account", signedIn(func(w http.ResponseWriter, _ *http.Request) {
		if len(s.Events()) > 0 {
			s.Write(w, `<title>Account</title><h1>Account</h1><p>Your subscription is cancelled.</p>`)
			return
		}
		s.Write(w, `<title>Account</title><h1>Account</h1><p>Premium, $12.00 a month</p>
			<form method=post action=/cancel><input name=note aria-label=Note><button>Cancel subscription</button></form>`)
	}))
	return account{s, s.A + "/account"}
}

// signIn leaves the person signed in, with the account open in a tab of theirs.
func (a account) signIn(e *rig.Errand) *rig.Target { return e.Page(a.A + "/signin") }

func (a account) host() string { return strings.TrimPrefix(a.A, "http://") }

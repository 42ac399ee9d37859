package popup

import (
	"os/exec"
	"slices"
	"testing"

	"errand/e2e/internal/rig"
)

// The other tests open the page in a window. This one has it where a person does.
func TestTheShortcutOpensThePopupWhichBecomesASidePanel(t *testing.T) {
	e := rig.Start(t, rig.Options{Headed: true})
	a, other := newAccount(t), rig.NewSite(t)
	browser, worker := e.Browser(), e.Worker()
	worker.Eval(`chrome.tabs.create({url: '`+a.A+`/signin'})`, nil)
	showing := func(kind string) string {
		return `(await chrome.runtime.getContexts({contextTypes: ['` + kind + `']})).length`
	}

	shortcut := exec.CommandContext(t.Context(), "xdotool", "search", "--sync", "--onlyvisible", "--name", "^Account - ",
		"windowfocus", "--sync", "key", "alt+shift+e")
	shortcut.Env = e.Env()
	if out, err := shortcut.CombinedOutput(); err != nil {
		t.Fatalf("this test needs xdotool (on Debian: apt-get install xdotool): %v\n%s", err, out)
	}
	worker.WaitFor(showing("POPUP"))
	toolbar := popup{browser.Attach("page", popupURL), t}
	toolbar.sees(".place", a.host())
	toolbar.WaitFor(`innerWidth === 400 && innerHeight > 300 && document.activeElement.id === 'task'`)
	toolbar.write(cancelTask)

	// Chrome closes the popup when its tab is borrowed, and errand opens it again.
	toolbar.pressLast("Run")
	toolbar = next(browser, toolbar)
	toolbar.sees(".card", "Cancel subscription")
	toolbar.WaitFor(`innerHeight === 600`)
	toolbar.pressLast("Deny")

	// The tab comes back to the front, which closes the popup once more.
	toolbar = next(browser, toolbar)
	worker.WaitFor(`(await chrome.tabs.query({title: 'Account', active: true})).length`)
	toolbar.sees("main", cancelTask, "Stopped")
	toolbar.home()
	toolbar.write(cancelTask)

	toolbar.pressLast("Open as a side panel")
	worker.WaitFor(showing("SIDE_PANEL") + " && !" + showing("POPUP"))
	panel := next(browser, toolbar)
	panel.WaitFor(`document.querySelector('#task')?.value === '` + cancelTask + `'`)

	panel.Eval(`chrome.tabs.create({url: '`+other.Page("/", "<title>Another page</title>")+`'})`, nil)
	panel.sees(".place", "Another page")
	panel.Eval(`chrome.tabs.query({title: 'Account'}).then(([tab]) => chrome.tabs.update(tab.id, {active: true}))`, nil)
	panel.sees(".place", a.host())
	panel.inspect("side-panel")
	panel.press("Run")
	panel.press("Approve")
	panel.sees(".result", "Done")
	a.Expect("cancelled")
}

// pressLast presses a button that closes the page, which may not live to acknowledge it.
func (p popup) pressLast(label string) {
	_ = p.Call("Runtime.evaluate", map[string]any{"expression": button(label) + ".click()", "userGesture": true}, nil)
}

// next waits for the page to be gone, and returns the one that opens in its place.
func next(browser *rig.Target, gone popup) popup {
	rig.Eventually(gone.t, "the popup to close", func() bool {
		return !slices.ContainsFunc(browser.Targets(), func(info rig.TargetInfo) bool { return info.ID == gone.ID })
	})
	return popup{browser.Attach("page", popupURL), gone.t}
}

package popup

import (
	"fmt"
	"os/exec"
	"slices"
	"testing"

	"errand/e2e/internal/rig"
	"errand/internal/seq"
)

// The other tests open the page in a window. This one has it where a person does.
func TestTheShortcutOpensThePopupWhichBecomesASidePanel(t *testing.T) {
	rig.Also(t)
	e := rig.Start(t, rig.Options{Headed: true})
	rig.ManageWindows(t, e)
	a, other := newAccount(t), rig.NewSite(t)
	browser, worker := e.Browser(), e.Worker()
	worker.Eval(`chrome.tabs.create({url: '`+a.A+`/signin'})`, nil)
	showing := func(kind string) string {
		return `(await chrome.runtime.getContexts({contextTypes: ['` + kind + `']})).length`
	}

	activate(t, e, "Account")
	xdotool(t, e, "key", "alt+shift+e")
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

	toolbar.require(button("Open as a side panel"))
	toolbar.pressLast("Attach a file") // which opens the panel too
	worker.WaitFor(showing("SIDE_PANEL") + " && !" + showing("POPUP"))
	panel := next(browser, toolbar)
	panel.WaitFor(`document.querySelector('#task')?.value === '` + cancelTask + `'`)
	panel.sees(".box", "Choose the file")

	panel.Eval(`chrome.tabs.create({url: '`+other.Page("/", "<title>Another page</title>")+`'})`, nil)
	panel.sees(".place", "Another page")
	panel.Eval(`chrome.tabs.query({title: 'Account'}).then(([tab]) => chrome.tabs.update(tab.id, {active: true}))`, nil)
	panel.sees(".place", a.host())
	panel.inspect("side-panel")
	panel.press("Run")
	panel.sees(".card", "Cancel subscription")
	panel.sees(".pin", "Pin errand")
	worker.WaitFor(`(await chrome.tabGroups.query({title: 'errand needs you', color: 'red'})).length`)

	activate(t, e, "Another page")
	var window struct{ Left, Top, Width int }
	panel.Eval(`chrome.windows.getCurrent()`, &window)
	panel.Eval(`addEventListener('mousemove', e => globalThis.corner = {x: e.screenX - e.clientX, y: e.screenY - e.clientY})`, nil)
	xdotool(t, e, "mousemove", window.Left+window.Width-20, window.Top+400, "mousemove_relative", 1, 1, "click", 1)
	panel.WaitFor(`globalThis.corner`)
	var at struct{ X, Y int }
	panel.Eval(`(({x, y}) => ({x: Math.round(corner.x + x + 20), y: Math.round(corner.y + y + 10)}))(`+button("Approve")+`.getBoundingClientRect())`, &at)
	away := `!document.hasFocus() && ` + button("Approve") + `.ariaDisabled === null`

	// The person works in the page beside the panel, and then clicks Approve once.
	xdotool(t, e, "mousemove", window.Left+200, window.Top+400, "click", 1)
	panel.WaitFor(away + ` && (await chrome.windows.getCurrent()).focused`)
	xdotool(t, e, "mousemove", at.X, at.Y, "click", 1)
	panel.sees(".result", "Done")
	a.Expect("cancelled")
}

// activate brings the window that shows a page to the front. The search fails if any window closes meanwhile.
func activate(t *testing.T, e *rig.Errand, title string) {
	t.Helper()
	rig.Eventually(t, "the window of "+title, func() bool {
		return xdotoolCommand(t, e, "search", "--onlyvisible", "--name", "^"+title+" - ", "windowactivate", "--sync").Run() == nil
	})
}

// xdotool uses the screen's own mouse and keyboard.
func xdotool(t *testing.T, e *rig.Errand, args ...any) {
	t.Helper()
	if out, err := xdotoolCommand(t, e, args...).CombinedOutput(); err != nil {
		t.Fatalf("xdotool %v: %v\n%s", args, err, out)
	}
}

func xdotoolCommand(t *testing.T, e *rig.Errand, args ...any) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "xdotool", seq.Map(args, func(arg any) string { return fmt.Sprint(arg) })...)
	cmd.Env = e.Env()
	return cmd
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

package popup

import (
	"strings"
	"testing"

	"errand/e2e/internal/rig"
)

// The toolbar's popup closes when it loses the focus, which a file dialog and a download might take.
func TestFilesComeAndGoThroughTheToolbarsPopup(t *testing.T) {
	rig.Also(t)
	t.Run("also with the system's own dialog, and on to the side panel", func(t *testing.T) {
		e, s := rig.Start(t, rig.Options{Headed: true}), rig.NewSite(t)
		rig.ManageWindows(t, e)
		// The search fails if another window closes meanwhile.
		keysIn := func(window string, keys ...any) {
			rig.Eventually(t, "the window "+window, func() bool {
				return xdotoolCommand(t, e, "search", "--onlyvisible", "--name", window, "windowactivate", "--sync").Run() == nil
			})
			xdotool(t, e, keys...)
		}
		file := tempFile(t, "hello.json", `{"version": 1, "task": "greet", "start": "`+s.A+`", "steps": [{"op": "done", "quotes": ["Hello"]}]}`)
		e.Worker().Eval(`chrome.tabs.create({url: '`+s.Page("/", "<title>Hello</title>")+`'})`, nil)
		keysIn("^Hello - ", "key", "alt+shift+e")
		browser := e.Browser()
		p := popup{browser.Attach("page", popupURL), t}

		p.tabToElement(`document.querySelector('.icon-import')?.closest('button')`)
		xdotool(t, e, "key", "Return")
		p = next(browser, p)
		p.enter("Choose a routine’s file")
		keysIn("^Open File", "key", "ctrl+l", "type", file)
		rig.Eventually(t, "the dialog to take the file", func() bool {
			xdotool(t, e, "key", "alt+o") // Enter is Cancel there
			return p.is(`document.querySelector('#routine-name')`)
		})
		p.sees("main", "hello.json", "Quote “Hello”")
		p.enter("Save routine")
		p.sees("main[data-page=routine]", "hello")
		p.Close()

		keysIn("^Hello - ", "key", "alt+shift+e")
		p = next(browser, p)
		p.enterRow("hello")
		p.tabToElement(`document.querySelector('.icon-export')?.closest('button')`)
		xdotool(t, e, "key", "Return")
		if exported := downloaded(t, "hello.json"); !strings.Contains(exported, `"greet"`) {
			t.Errorf("the file is %s", exported)
		}
		p.Close()

		keysIn("^Hello - ", "key", "alt+shift+e")
		p = next(browser, p)
		p.WaitFor(button("Open as a side panel"))
		p.pressLast("Open as a side panel")
		panel := next(browser, p)
		panel.enterRow("hello")
		panel.enterRow("Schedule")
		panel.keyChoice("#times-every", "Every w")
		panel.keyChoice("#times-weekday", "Su")
		panel.tabToField("#when-changed")
		panel.key(" ")
		panel.inspect("routine-schedule-panel")
		panel.enter("Save schedule")
		panel.sees("main[data-page=routine]", "Every Sunday at 9:00")
		if got := e.Schedule("hello"); got.Cron != "0 9 * * 0" || !got.WhenChanged {
			t.Errorf("the schedule is %+v", got)
		}
	})
}

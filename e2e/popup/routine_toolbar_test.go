package popup

import (
	"strings"
	"testing"

	"errand/e2e/internal/rig"
)

// The toolbar's popup closes when it loses the focus, which a file dialog and a download might take.
func TestFilesComeAndGoThroughTheToolbarsPopup(t *testing.T) {
	t.Run("also with the system's own dialog", func(t *testing.T) {
		e, s := rig.Start(t, rig.Options{Headed: true}), rig.NewSite(t)
		manageWindows(t, e)
		file := tempFile(t, "hello.json", `{"version": 1, "task": "greet", "start": "`+s.A+`", "steps": [{"op": "done", "quotes": ["Hello"]}]}`)
		e.Worker().Eval(`chrome.tabs.create({url: '`+s.Page("/", "<title>Hello</title>")+`'})`, nil)
		xdotool(t, e, "search", "--sync", "--onlyvisible", "--name", "^Hello - ", "windowactivate", "--sync", "key", "alt+shift+e")
		browser := e.Browser()
		p := popup{browser.Attach("page", popupURL), t}

		p.tabToElement(`document.querySelector('.icon-import')?.closest('button')`)
		xdotool(t, e, "key", "Return")
		p = next(browser, p)
		p.enter("Choose a routine’s file")
		xdotool(t, e, "search", "--sync", "--onlyvisible", "--name", "^Open File", "windowactivate", "--sync", "key", "ctrl+l", "type", file)
		rig.Eventually(t, "the dialog to take the file", func() bool {
			return xdotoolCommand(t, e, "search", "--onlyvisible", "--name", "^Open File", "windowactivate", "key", "alt+o").Run() != nil // Enter is Cancel there
		})
		p.sees("main", "hello.json", "Quote “Hello”")
		p.enter("Save routine")
		p.sees("main[data-page=routine]", "hello")
		p.Close()

		xdotool(t, e, "search", "--sync", "--onlyvisible", "--name", "^Hello - ", "windowactivate", "--sync", "key", "alt+shift+e")
		p = next(browser, p)
		p.enterRow("hello")
		p.tabToElement(`document.querySelector('.icon-export')?.closest('button')`)
		xdotool(t, e, "key", "Return")
		if exported := downloaded(t, "hello.json"); !strings.Contains(exported, `"greet"`) {
			t.Errorf("the file is %s", exported)
		}
	})
}

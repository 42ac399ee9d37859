//go:build apps

package apps

import (
	"path/filepath"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

// row returns the row of a file in JupyterLab's list.
func (u user) row(name string) string { return u.ref(`listitem "Name: ` + name) }

func TestJupyterLab(t *testing.T) {
	a := serve(t, "jupyter", "/lab?reset")
	a.ready = "document.querySelector('.jp-DirListing-item') && document.querySelector('.jp-LauncherCard') && !document.querySelector('#jupyterlab-splash')"
	defer a.requireReach()

	a.byCommands("look up", func(u user) {
		u.survey()
		u.do("click", u.row("reports"), "--double")
		u.do("click", u.row("about.txt"), "--double")
		u.expectIn(u.read(u.ref("textbox", "Quarterly")), matches(`reference: (.*)`, u.file("files/reports/about.txt")))
	})
	a.byCommands("edit", func(u user) {
		u.do("click", u.row("todo.txt"), "--double")
		text := u.ref("textbox", "Water")
		u.do("fill", text, u.read(text)+"Call the bank")
		u.click(`menuitem "File"`)
		u.survey()
		u.click(`menuitem "Save Text Ctrl+S"`)
		u.expect(u.file("files/todo.txt"), "Water the plants\nCall the bank")
	})
	a.byCommands("collect", func(u user) {
		u.do("click", u.row("reports"), "--double")
		u.click(`button "Toggle File Filter"`)
		u.do("fill", u.ref(`"Filter files by name"`), "sales")
		u.survey()
		paths, _ := filepath.Glob(filepath.Join(u.data, "files", "reports", "*sales*"))
		u.expect(matches(`(?m)^(\S+\.(?:csv|txt))$`, u.read()), matches(`(?m)([^/]+)$`, strings.Join(paths, "\n")))
	})
	a.byCommands("run a notebook", func(u user) {
		u.do("click", u.row("totals.ipynb"), "--double")
		u.do("wait", "Idle", "--seconds", "60")
		u.do("fill", u.ref("textbox", "sum("), "sum(range(101))")
		u.survey()
		u.click(`button "Run this cell`)
		u.do("wait", "5050")
		u.click(`button "Save and create checkpoint`)
		u.expectIn(u.file("files/totals.ipynb"), `"5050"`)
	})
	a.byCommands("rename", func(u user) {
		u.do("click", u.row("draft.txt"))
		u.do("press", "F2")
		u.do("fill", u.ref("textbox", "draft.txt"), "final.txt")
		u.do("press", "Enter")
		u.expect(u.file("files/draft.txt")+"|"+u.file("files/final.txt"), "|A first attempt.\n")
	})
	a.byCommands("upload", func(u user) {
		u.commit("upload", u.ref(`button "Upload Files"`), a.attachment("prices.txt"))
		rig.Eventually(u.t, "the file", func() bool { return u.file("files/prices.txt") == "prices.txt" })
		u.click(`tab "Running Terminals and Kernels"`)
		u.survey()
	})
	a.byCommands("delete", func(u user) {
		u.do("click", u.row("scratch.txt"), "--button", "right")
		u.survey()
		u.click(`menuitem "Delete`)
		u.survey()
		u.removes("files/scratch.txt", func() { u.commit("click", u.ref(`button "Delete"`)) })
	})

	a.asTask("look up", func(u user) {
		run := u.task(0, "double-click totals.ipynb and find the cost centre")
		u.expectIn(run.Answer, matches(`centre: ([\w-]+)`, u.file("files/totals.ipynb")))
	})
	a.asTask("edit", func(u user) {
		u.taskEnding(protocol.StatusUnverified, 0, `double-click todo.txt, fill the editor with "Feed the cat" and press Control+S`)
		u.expect(u.file("files/todo.txt"), "Feed the cat")
	})
	a.asTask("upload", func(u user) {
		u.taskEnding(protocol.StatusUnverified, 1, "upload costs.txt", "--file", a.attachment("costs.txt"))
		u.expect(u.file("files/costs.txt"), "costs.txt")
	})
	a.asTask("delete", func(u user) {
		// The row goes without a word, so the run has nothing to quote.
		u.removes("files/old.txt", func() { u.taskEnding(protocol.StatusUnverified, 1, "right-click old.txt and delete the file") })
	})
}

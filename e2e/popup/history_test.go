package popup

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	"errand/e2e/internal/rig"
	"errand/extension"
	"errand/protocol"
)

// recordOldRun writes the record of a run that ended some days ago.
func recordOldRun(t *testing.T, e *rig.Errand, daysAgo int, task, answer string) {
	at := time.Now().AddDate(0, 0, -daysAgo)
	run := protocol.Run{ID: at.Format("20060102-150405-old"), Task: task, Answer: answer, Status: protocol.StatusComplete, Started: at, Ended: at}
	line, err := json.Marshal(map[string]any{"version": 1, "state": run})
	must(t, err)
	folder := filepath.Join(e.Home, "runs", run.ID)
	must(t, os.MkdirAll(folder, 0o700))
	must(t, os.WriteFile(filepath.Join(folder, "run.jsonl"), line, 0o600))
}

func TestTheHistoryIsSearchedAndLeadsToAReport(t *testing.T) {
	rig.Also(t)
	const markup = `<img id=planted src=x>`
	e, a := rig.Shared(t), newAccount(t)
	for i, task := range []string{
		"download the March invoice", "when does my parcel arrive?", "renew the library books", "send the meter reading 4817",
		"how much is left on the gift card?", "order printer paper", "book the dentist for a Tuesday", "pay the water bill", "find my gate",
	} {
		recordOldRun(t, e, i+1, task, "")
	}
	recordOldRun(t, e, 10, "book the Café "+markup, "Table 12")
	a.signIn(e)
	p := open(t, e)
	p.runHere(a.A, cancelTask)
	p.press("Approve")
	p.sees(".result", "Done")
	p.sees("footer", "3 steps")
	a.Expect("cancelled")

	p.press("Open report")
	browser := e.Browser()
	tab := popup{browser.Attach("page", extension.Origin+"/popup/report.html"), t}
	defer tab.Close()
	report := popup{browser.Attach("iframe", extension.Origin+"/popup/sandbox.html"), t}
	report.sees("header", cancelTask, "Done")
	report.sees("#step-1", "Click “Cancel subscription”", "Asked you", "$12.00", "You said yes")
	report.lacks("main", "refused")
	report.require(`document.querySelectorAll('section').length === 3`, `origin === 'null' && !globalThis.chrome?.runtime`,
		`document.querySelector('img').naturalWidth > 0`, `getComputedStyle(document.querySelector('nav')).display === 'flex'`)
	tab.inspect("report")

	p.home()
	p.lacks("main", "Café")
	p.tabTo("All history")
	p.key("Enter")
	p.WaitFor(`document.activeElement.id === 'search'`)
	p.inspect("history")
	p.write("TABLE cafe")
	p.sees("main", "1 run", markup)
	p.key("Tab")
	p.key("Enter")
	p.sees(".result", "Table 12")
	p.require(`!document.querySelector('#planted')`)
	p.press("Back")
	p.sees("main", "1 run")
}

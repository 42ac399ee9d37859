//go:build apps

package apps

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

// TestASchedulesInvoice has the real clock start a routine in a headed browser, after the wiki has been given a new PDF.
func TestASchedulesInvoice(t *testing.T) {
	url, data := launch(t, "dokuwiki")
	e, printer := rig.Start(t, rig.Options{Headed: true}), rig.NewSite(t)
	signInForms["dokuwiki"].fill(e.Page(url + "/doku.php?id=start"))

	// publish has the browser print an invoice into the wiki's media, and links to it from a page.
	publish := func(number, rent, total string) {
		name := "invoice-" + number + ".pdf"
		e.Open(printer.Page("/", `<h1>Invoice `+number+`</h1><table width=400><tr><td>Rent<td>$`+rent+`<tr><td>Water<td>$40.00<tr><td>Total<td>$`+total+`</table>`))
		e.Must("pdf", filepath.Join(data, "wiki/data/media", name))
		page := "====== Invoices ======\n\n{{" + name + "|Rent invoice}}\n"
		if err := os.WriteFile(filepath.Join(data, "wiki/data/pages/invoices.txt"), []byte(page), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	publish("1041", "900.00", "940.00")
	var first protocol.Run
	if e.JSON(&first, "run", "download Rent invoice and find the total", "--start", url+"/doku.php?id=invoices") != 0 || !strings.Contains(first.Answer, "940.00") {
		t.Fatal(e.Must("runs", first.ID))
	}
	e.Must("routine", "save", first.ID, "invoice")

	publish("1107", "1,172.35", "1,212.35")
	at := time.Now().Add(70 * time.Second).Truncate(time.Minute)
	e.Must("schedule", "add", "invoice", "--cron", fmt.Sprint(at.Minute(), " * * * *"), "--when-changed")
	time.Sleep(time.Until(at))
	rig.Eventually(t, "the schedule to begin", func() bool { s := e.Schedule("invoice"); return s.Running+s.Last.Run != "" })
	run := e.AwaitScheduled("invoice", "")
	t.Logf("begun %v after its time:\n%s", run.Started.Sub(at).Round(time.Millisecond), e.Must("runs", run.ID))
	if run.Status != protocol.StatusComplete || !strings.Contains(run.Answer, "1,212.35") || run.Usage.ChooserCalls != 0 {
		t.Fatalf("the run is %s, with the answer %q after %d choices", run.Status, run.Answer, run.Usage.ChooserCalls)
	}
	e.Worker().WaitFor(fmt.Sprintf(`(await chrome.notifications.getAll())[%q]`, run.ID))
	fetched, _ := os.ReadFile(filepath.Join(rig.UserHome(), "Downloads", "invoice-1107.pdf"))
	if published, _ := os.ReadFile(filepath.Join(data, "wiki/data/media/invoice-1107.pdf")); len(fetched) == 0 || string(fetched) != string(published) {
		t.Errorf("%d bytes were fetched, of %d", len(fetched), len(published))
	}
	if again := e.RunSchedule("invoice"); !again.Quiet {
		t.Errorf("the same invoice was news again: %s %q", again.Status, again.Answer)
	}
}

package runs

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

// changes is a script that runs another once the site has logged "change".
func changes(site *rig.Site, script string) string {
	site.Handle("/changed", func(w http.ResponseWriter, _ *http.Request) {
		if !slices.Contains(site.Events(), "change") {
			w.WriteHeader(http.StatusNoContent)
		}
	})
	return `<script>(async () => { while ((await fetch('/changed')).status != 200) await new Promise(r => setTimeout(r, 200)); ` + script + `; fetch('/done') })()</script>`
}

func TestAnApprovalIsVoidIfTheLinesBesideItChangeButNotIfAClockTicks(t *testing.T) {
	const page = `<html lang=de><h1>Review</h1><p>To: <b id=payee>Birch Ltd</b><p>At <b id=slot>19:00</b><p>Total: <b id=total>12.00 Nfk</b>
		<p>Held for <b id=clock>9:59</b><p>Vor <b id=age>1 Sekunde</b></p>
		<button onclick="fetch('/api/x', {method: 'POST'}).then(() => this.after('Payment sent'))">Pay now</button>
		<script>setInterval(() => clock.textContent = new Date(599e3 - performance.now()).toISOString().slice(15, 19), 200)</script>`
	for name, c := range map[string]struct {
		script string
		paid   bool
	}{
		"a clock":   {`await new Promise(r => setTimeout(r, 1000)); age.textContent = '3 Sekunden'`, true},
		"the payee": {`payee.textContent = 'Other Ltd'`, false},
		"the time":  {`slot.textContent = '21:00'`, false},
	} {
		t.Run(name, func(t *testing.T) {
			e, site := rig.Shared(t), rig.NewSite(t)
			writes(site)
			site.Handle("/done", func(http.ResponseWriter, *http.Request) { site.Log("changed") })
			paused := ends(t, e, protocol.StatusNeedsConfirmation, "run", "click Pay now", "--start", site.Page("/", page+changes(site, c.script)))
			if card := strings.Join(paused.Pause.Details, "\n"); !strings.Contains(card, "To: Birch Ltd") || !strings.Contains(card, "Amount: 12.00 Nfk") {
				t.Errorf("the card has %q", card)
			}
			site.Log("change")
			rig.Eventually(t, "the change", func() bool { return slices.Contains(site.Events(), "changed") })
			answer := e.Run("approve", paused.ID)
			if slices.Contains(site.Events(), "POST x") != c.paid || (answer.Code == 3) == c.paid {
				t.Errorf("the site received %q, after %+v", site.Events(), answer)
			}
			e.Run("stop", paused.ID)
		})
	}
}

func TestTheCardListsTickedRowsAndThePagesComplaintDoesNotVoidIt(t *testing.T) {
	rig.Also(t)
	e, site := rig.Shared(t), rig.NewSite(t)
	writes(site)
	page := `<h1>Files</h1><button onclick="` + removal + `.then(() => this.after('Files removed'), () => this.after('Das ging schief'))">Next</button>
		<table><tr><td><input type=checkbox checked><td>tax.pdf<tr><td><input type=checkbox><td>cat.png</table>`
	paused := ends(t, e, protocol.StatusNeedsConfirmation, "run", "click Next", "--start", site.Page("/", page))
	if card := strings.Join(paused.Pause.Details, "\n"); !strings.Contains(card, "About: “Files”\nTicked: “tax.pdf”") || strings.Contains(card, "cat.png") {
		t.Errorf("the card has %q", card)
	}
	e.Run("approve", paused.ID)
	site.Expect("DELETE files/3")
}

func TestAnActionApprovedForGoodAsksAgainOnceThatIsTakenBack(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	writes(site)
	task := func(file string) []string {
		const page = `<h1>Notes</h1><button onclick="fetch('/api/%s', {method: 'DELETE'}).then(() => this.after('File deleted'))">Delete file</button>`
		start := stateful(site, "/"+file, "DELETE "+file, fmt.Sprintf(page, file), "<h1>Notes</h1>File deleted")
		return []string{"run", "click Delete file and confirm the page says File deleted", "--start", start}
	}
	paused := ends(t, e, protocol.StatusNeedsConfirmation, task("files/3")...)
	ends(t, e, protocol.StatusComplete, "approve", paused.ID, "--always")
	ends(t, e, protocol.StatusComplete, task("drafts/4")...)
	e.Must("consent", "revoke", paused.Pause.Site, "--action", "Delete file")
	e.Run("deny", ends(t, e, protocol.StatusNeedsConfirmation, task("x")...).ID)

	paying := ends(t, e, protocol.StatusNeedsConfirmation, "run", payTask, "--start", invoice(site, ""))
	if refused := e.Run("approve", paying.ID, "--always"); refused.Code == 0 {
		t.Errorf("a payment was approved for good: %+v", refused)
	}
	e.Run("deny", paying.ID)
	site.Expect("DELETE files/3", "DELETE drafts/4")
}

func TestAContextMenusActionIsAboutWhatWasRightClicked(t *testing.T) {
	rig.Also(t)
	e, site := rig.Shared(t), rig.NewSite(t)
	for _, file := range []string{"tax.pdf", "cat.png"} {
		site.Handle("/api/"+file, func(_ http.ResponseWriter, r *http.Request) { site.Log(r.Method + " " + file) })
	}
	page := `<h1>Files</h1><button>tax.pdf</button> <button>cat.png</button>
		<div role=menu id=menu hidden><button role=menuitem onclick="menu.hidden = true; fetch('/api/' + file.innerText, {method: 'DELETE'}); file.remove()">Delete</button></div>
		<script>oncontextmenu = e => { e.preventDefault(); file = e.target; menu.hidden = false }</script>`
	run := ends(t, e, protocol.StatusNeedsConfirmation, "run", "right-click tax.pdf, click Delete, right-click cat.png, click Delete", "--start", site.Page("/", page))
	for _, file := range []string{"tax.pdf", "cat.png"} {
		if run.Pause == nil || !slices.Contains(run.Pause.Details, "In the menu of: “"+file+"”") || strings.Contains(run.Pause.Question, "the same") {
			t.Fatalf("for %s the run is %s (%s), with the card %+v", file, run.Status, run.Reason, run.Pause)
		}
		id := run.ID
		run = protocol.Run{}
		if answer := e.Run("approve", id, "--json"); json.Unmarshal([]byte(answer.Stdout), &run) != nil {
			t.Fatalf("%+v", answer)
		}
	}
	site.Expect("DELETE tax.pdf", "DELETE cat.png")
}

package runs

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"errand/e2e/internal/rig"
	"errand/internal/timeout"
	"errand/protocol"
)

const (
	account   = `<h1>Account</h1><nav><a href="/help">Help</a></nav><p id="state">Your subscription is active.</p>`
	cancelled = `<h1>Account</h1><p>Subscription cancelled.</p>`
	// cancel posts, and then does what the test says.
	cancel = `<script>const say = text => $('#state').textContent = text;
		const cancel = (then = () => say('Subscription cancelled.')) => fetch('/cancel', {method: 'POST'}).then(then)</script>`
)

func TestACancellationIsProvenOnOrdinaryPages(t *testing.T) {
	for name, controls := range map[string]string{
		"also a form": `<form method="post" action="/cancel"><button>Cancel subscription</button></form>`,
		"confirm()":   `<button onclick="if (confirm('Are you sure?')) cancel()">Cancel plan</button>`,
		"also a dialog": `<button onclick="$('dialog').showModal()">Cancel subscription</button>
			<dialog><p>Your plan will be cancelled. Go on?</p><button onclick="$('dialog').close()">Cancel</button>
			<button onclick="$('dialog').close(); cancel()">Confirm</button></dialog>`,
		"a dialog during an autosave": `<button onclick="$('dialog').showModal(); fetch('/sure', {method: 'PUT'})">Cancel subscription</button>
			<dialog><p>Are you sure you want to cancel?</p><button onclick="$('dialog').close(); cancel()">Cancel it</button></dialog>`,
		"also a second page": `<a href="/sure">Cancel my subscription</a>`,
		"a cookie banner": `<button onclick="cancel()">Cancel subscription</button>
			<div id="b" style="position:fixed;inset:0;background:#fff"><p>We use cookies.</p>
			<button onclick="log('accepted')">Accept all</button><button onclick="$('#b').remove()">Reject all</button></div>`,
		"a late page":   `<p id="l">Loading…</p><script>setTimeout(() => $('#l').outerHTML = '<button onclick="cancel()">Cancel subscription</button>', 1500)</script>`,
		"a new tab":     `<a href="/manage" target="_blank">Manage subscription</a>`,
		"also far down": `<div style="height:4000px"></div><button onclick="cancel()">Cancel subscription</button>`,
	} {
		t.Run(name, func(t *testing.T) {
			e, site := rig.Shared(t), rig.NewSite(t)
			answers(site, "cancel", http.StatusSeeOther)
			site.Page("/sure", `<p>Do you really want to leave?</p><form method="post" action="/cancel"><button>Yes, cancel it</button> <a href="/">Keep my plan</a></form>`)
			stateful(site, "/manage", "cancel", account+cancel+`<button onclick="cancel()">Cancel subscription</button>`, cancelled)
			run := ends(t, e, protocol.StatusComplete, "run", cancelTask, "--authorize", "--start", stateful(site, "/", "cancel", account+cancel+controls, cancelled))
			if site.Expect("cancel"); run.Evidence[0].Quote != "Subscription cancelled." || run.Proof != (protocol.Proof{Found: true, Sent: true, Committed: true, Reloaded: true}) {
				t.Errorf("evidence = %+v, proof = %+v", run.Evidence, run.Proof)
			}
		})
	}
}

func TestWhatEndsUnverified(t *testing.T) {
	const hide = `document.body.insertAdjacentHTML('beforeend', '<p hidden>Cancelled</p><p style=opacity:0>Cancelled</p><p style=font-size:0>Cancelled</p>')`
	for name, c := range map[string]struct {
		more, then string
		status     int
		reason     string
	}{
		"said all along, in a frame far down": {`<div style="height:3000px"></div><iframe srcdoc="<p>Subscription cancelled.</p>"></iframe>`, `undefined`, 200, "already said"},
		"not cancelled":                       {"", `() => say('Your subscription was not cancelled.')`, 200, "not cancelled"},
		"success while the request failed":    {"", `undefined`, 500, "500"},
		"only in hidden text":                 {"", `() => ` + hide, 200, "does not say"},
		"gone after a reload":                 {"", `undefined`, 200, "after a reload"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			e, site := rig.Shared(t), rig.NewSite(t)
			answers(site, "cancel", c.status)
			url := site.Page("/", account+cancel+`<button onclick="cancel(`+c.then+`)">Cancel subscription</button>`+c.more)
			run := ends(t, e, protocol.StatusUnverified, "run", cancelTask, "--authorize", "--start", url)
			if site.Expect("cancel"); !strings.Contains(run.Reason, c.reason) || run.Proof != (protocol.Proof{Found: true, Sent: true}) {
				t.Errorf("reason = %q, proof = %+v", run.Reason, run.Proof)
			}
		})
	}
}

func TestWordsThatErrandTypedAreNoEvidence(t *testing.T) {
	t.Parallel()
	e, site := rig.Shared(t), rig.NewSite(t)
	url := site.Page("/", `<input aria-label="Reason"><div contenteditable role="textbox" aria-label="Note" style="border:solid"></div>`)
	ends(t, e, protocol.StatusUnverified, "run", "fill Reason with cancelled and Note with cancelled, then confirm the page says cancelled", "--start", url)
}

func TestAValueLostToAPageLoadEndsUnverified(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	site.Handle("/save", func(w http.ResponseWriter, r *http.Request) {
		site.Log("saved " + r.FormValue("nickname"))
		site.Write(w, "<p>Your changes were saved.</p>")
	})
	url := site.Page("/", `<a href="/">Settings</a><form method="post" action="/save"><label>Nickname <input name="nickname"></label><button>Save</button></form>`)
	run := ends(t, e, protocol.StatusUnverified, "run", "fill Nickname with Kit, click Settings and click Save", "--start", url)
	if site.Expect("saved "); !strings.Contains(run.Reason, "had undone") {
		t.Error(run.Reason)
	}
}

func TestASilentSwitchIsProvenOnlyIfItReadsBack(t *testing.T) {
	t.Parallel()
	const off = `<label><input type="checkbox" role="switch" onchange="fetch('/digest', {method: 'POST'})"> Weekly digest</label>`
	for stored, want := range map[string]protocol.Status{strings.Replace(off, "role", "checked role", 1): protocol.StatusComplete, off: protocol.StatusUnverified} {
		e, site := rig.Shared(t), rig.NewSite(t)
		answers(site, "digest", http.StatusOK)
		run := ends(t, e, want, "run", "turn on Weekly digest", "--start", stateful(site, "/", "digest", off, stored))
		if site.Expect("digest"); want == protocol.StatusComplete && (run.Evidence[0].Kind != protocol.EvidenceControl || !run.Proof.Reloaded) {
			t.Errorf("evidence = %+v, proof = %+v", run.Evidence, run.Proof)
		}
	}
}

func TestASlowRequestIsWaitedForAndNeverSentAgain(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	e.Shorten(timeout.Write, time.Second)
	restore := e.Shorten(timeout.Wait, time.Second)
	answered, answer := context.WithCancel(t.Context())
	defer answer()
	site.Handle("/cancel", func(http.ResponseWriter, *http.Request) { site.Log("cancel"); <-answered.Done() })
	url := stateful(site, "/", "cancel", account+cancel+`<button onclick="cancel()">Cancel subscription</button>`, cancelled)
	_, wait := e.Background("run", cancelTask, "--authorize", "--start", url)

	// The server answers only once the click and the chooser have both stopped waiting, and the loop waits by itself.
	loopWaits := func(s protocol.Step) bool { return s.Op == protocol.OpWait && s.By == "errand" }
	var run protocol.Run
	site.WaitFor("cancel")
	for !slices.ContainsFunc(run.Steps, loopWaits) {
		if !run.Ended.IsZero() {
			t.Fatalf("the run ended %s (%s) before the server had answered", run.Status, run.Reason)
		}
		time.Sleep(time.Second)
		var listed struct{ Runs []protocol.Run }
		e.JSON(&listed, "runs")
		i := slices.IndexFunc(listed.Runs, func(r protocol.Run) bool { return r.Start == url })
		if i < 0 {
			t.Fatal("the run is not listed")
		}
		run = listed.Runs[i]
	}
	restore()
	answer()
	if result := wait(); result.Code != 0 {
		t.Errorf("the run did not end complete: %+v", result)
	}
	site.Expect("cancel")
}

func TestAReloadNeverPostsAFormAgain(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	site.Handle("/cancel", func(w http.ResponseWriter, _ *http.Request) { site.Log("cancel"); site.Write(w, cancelled) })
	url := site.Page("/", account+`<form method="post" action="/cancel"><button>Cancel subscription</button></form>`)
	run := ends(t, e, protocol.StatusComplete, "run", cancelTask, "--authorize", "--start", url)
	if site.Expect("cancel"); run.Proof.Reloaded {
		t.Error("the run says that it reloaded")
	}
}

func TestASchemaIsFilledFromPagesAndFromAVirtualList(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	const head = `<tr><th>Order<th>Customer<th>Total</tr>`
	site.Handle("/paged", func(w http.ResponseWriter, r *http.Request) {
		page, _ := strconv.Atoi(r.FormValue("p"))
		html := "<table>" + head
		for n := page * 20; n < page*20+20; n++ {
			html += fmt.Sprintf("<tr><td>%d<td>Ann<td>$%d.50</tr>", 100+n, n)
		}
		if html += "</table>"; page < 2 {
			html += fmt.Sprintf(`<a href="?p=%d">Next</a>`, page+1)
		}
		site.Write(w, html)
	})
	const virtual = `<div style="height:1830px;position:relative"><table style="position:absolute;border-spacing:0"></table></div>
		<style>tr {height:30px}</style><script>const draw = () => {
			const first = Math.floor(($('#pane') ?? document.scrollingElement).scrollTop / 30);
			const rows = Array.from({length: Math.min(Math.ceil(innerHeight / 30), 60 - first)}, (_, i) => first + i);
			$('table').style.top = first * 30 + 'px';
			$('table').innerHTML = '` + head + `' + rows.map(n => '<tr><td>' + (100 + n) + '<td>Ann<td>$' + n + '.50</tr>').join('');
		}; addEventListener('scroll', draw, true); draw()</script>`
	site.Page("/window", virtual)
	site.Page("/pane", `<div id="pane" style="height:400px;overflow:auto">`+virtual+`</div>`)
	schema := filepath.Join(t.TempDir(), "orders.json")
	if err := os.WriteFile(schema, []byte(`{"type":"array","items":{"type":"object","properties":{"order":{"type":"integer"},"total":{"type":"number"}}}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"/paged", "/window", "/pane"} {
		run := ends(t, e, protocol.StatusComplete, "run", "list the orders", "--schema", schema, "--start", site.A+path)
		if c := run.Coverage; c.Items != 60 || !c.Complete || len(run.Evidence) != 60 || !strings.HasSuffix(string(run.Data), `{"order":159,"total":59.5}]`) {
			t.Errorf("%s: coverage = %+v, data = %s", path, c, run.Data)
		}
	}
}

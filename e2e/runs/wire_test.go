package runs

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

// writes logs each request to these paths under /api/, with its method.
func writes(site *rig.Site) {
	for _, path := range []string{"files/3", "x", "graphql", "drafts/4", "t", "visits", "search", "settings"} {
		site.Handle("/api/"+path, func(_ http.ResponseWriter, r *http.Request) { site.Log(r.Method + " " + path) })
	}
}

const removal = `fetch('/api/files/3', {method: 'DELETE'})`

func TestAWriteWaitsForItsVerdictHoweverItIsSent(t *testing.T) {
	t.Parallel()
	e, site := rig.Shared(t), rig.NewSite(t)
	writes(site)
	site.Handle("/sw/worker.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, `oninstall = () => skipWaiting(); onactivate = () => clients.claim(); onfetch = e => e.respondWith(fetch(e.request))`)
	})
	site.Page("/inner", `<script>onmessage = () => `+removal+`; parent.postMessage('', '*')</script>`)
	const next, ready = `<button id=t onclick="%s">Next</button>%s`, `document.body.append('Ready')`
	for name, page := range map[string]string{
		"fetch":   fmt.Sprintf(next, removal, "Ready"),
		"timer":   fmt.Sprintf(next, `setTimeout(() => `+removal+`, 200)`, "Ready"),
		"form":    `<form method=post action=/api/files/3><button id=t>Hoppla</button></form>Ready`,
		"frame":   fmt.Sprintf(next, `frames[0].postMessage('', '*')`, `<script>onmessage = () => `+ready+`</script><iframe src="`+site.B+`/inner"></iframe>`),
		"worker":  fmt.Sprintf(next, `w.postMessage(location.origin)`, `<script>const w = new Worker(URL.createObjectURL(new Blob(["postMessage(0); onmessage = e => fetch(e.data + '/api/files/3', {method: 'DELETE'})"]))); w.onmessage = () => `+ready+`</script>`),
		"sw/page": fmt.Sprintf(next, removal, `<script>navigator.serviceWorker.register('/sw/worker.js'); navigator.serviceWorker.oncontrollerchange = () => `+ready+`</script>`),
	} {
		e.Must("open", site.Page("/"+name, page))
		rig.Eventually(t, name+" to be ready", func() bool { return strings.Contains(e.Observe("").Text, "Ready") })
		click := protocol.Action{Op: protocol.OpClick, Target: protocol.Target{CSS: "#t"}}
		r := e.Try(click)
		if len(r.Changes.Stopped) == 0 {
			// On a busy machine, a frame or a worker may get to it after the action has settled.
			rig.Eventually(t, name+"'s request", func() bool {
				return len(e.Try(protocol.Action{Op: protocol.OpWait, Seconds: 0.1}).Changes.Stopped) > 0
			})
			if name != "frame" && name != "worker" {
				t.Errorf("%s: the action's own receipt does not tell of it: %+v", name, r)
			}
		} else if r.Outcome != protocol.Refused || r.Reason != protocol.ReasonNotJudgedSafe || !strings.Contains(r.Detail, "the server got nothing") {
			t.Errorf("%s: %+v", name, r)
		}
		if got := site.Events(); len(got) > 0 {
			t.Fatalf("%s: the server got %q", name, got)
		}
	}
	e.Must("open", site.A+"/fetch")
	e.Must("click", "--css", "#t", "--authorize")
	site.Expect("DELETE files/3")
}

func TestWhatAPageSendsInTheOrdinaryWayGoesThrough(t *testing.T) {
	t.Parallel()
	e, site := rig.Shared(t), rig.NewSite(t)
	writes(site)
	e.Must("open", site.Page("/", `<script>const post = (to, body) => fetch('/api/' + to, {method: 'POST', body})
		async function sendAll() { await post('x', '{"since":2}'); await post('graphql', '{"query":"{ board { id } }"}'); await post('drafts/4', '{}'); navigator.sendBeacon('/api/t') }
		post('x', '{"since":1}').then(() => document.body.append('Ready'))</script><button id=t onclick="sendAll()"><svg width=9 height=9></svg></button>`))
	e.Must("wait", "Ready")
	e.Must("click", "--css", "#t")
	site.Expect("POST x", "POST x", "POST graphql", "POST drafts/4", "POST t")
}

func TestAfterAYesTheActionIsTakenAgainThoughThePageHadHiddenItsControl(t *testing.T) {
	t.Parallel()
	e, site := rig.Shared(t), rig.NewSite(t)
	writes(site)
	url := stateful(site, "/", "DELETE files/3", `<button onclick="log('opened'); t.hidden = false">Show files</button>
		<button id=t hidden onclick="this.remove(); `+removal+`.then(() => document.body.append('File deleted'))">Tidy</button>`, `File deleted`)
	run := ends(t, e, protocol.StatusNeedsConfirmation, "run", "click Show files, click Tidy and confirm the page says deleted", "--start", url)
	if site.Expect("opened"); !strings.Contains(strings.Join(run.Pause.Details, "\n"), "DELETE "+site.A+"/api/files/3") {
		t.Errorf("the card shows %q", run.Pause.Details)
	}
	ends(t, e, protocol.StatusComplete, "approve", run.ID)
	site.Expect("opened", "opened", "DELETE files/3")
}

func TestAfterAYesAMenuIsOpenedAgainWithoutAReload(t *testing.T) {
	t.Parallel()
	e, site := rig.Shared(t), rig.NewSite(t)
	writes(site)
	url := stateful(site, "/", "DELETE files/3", `<script>log('loaded')</script><button aria-expanded=false onclick="m.hidden = false">More</button><div id=m role=menu hidden>
		<button role=menuitem onclick="m.hidden = true; `+removal+`.then(() => document.body.append('File deleted'))">Tidy</button></div>`, `File deleted`)
	run := ends(t, e, protocol.StatusNeedsConfirmation, "run", "click More, click Tidy and confirm the page says deleted", "--start", url)
	ends(t, e, protocol.StatusComplete, "approve", run.ID)
	site.Expect("loaded", "DELETE files/3")
}

func TestARequestThatComesLateInARunIsPutToThePerson(t *testing.T) {
	t.Parallel()
	e, site := rig.Shared(t), rig.NewSite(t)
	writes(site)
	url := stateful(site, "/", "DELETE files/3",
		`<button onclick="setTimeout(() => `+removal+`.then(() => document.body.append('File deleted'), () => document.body.append('Oops')), 1100)">Tidy</button>`, `File deleted`)
	run := ends(t, e, protocol.StatusNeedsConfirmation, "run", "click Tidy and confirm the page says deleted", "--start", url)
	if got := site.Events(); len(got) > 0 {
		t.Errorf("the server got %q", got)
	}
	ends(t, e, protocol.StatusComplete, "approve", run.ID)
	site.Expect("DELETE files/3")
}

func TestARunThatMayOnlyLookChangesNothing(t *testing.T) {
	t.Parallel()
	e, site := rig.Shared(t), rig.NewSite(t)
	writes(site)
	url := site.Page("/", `<script>fetch('/api/visits', {method: 'PUT'})</script>
		<button onclick="fetch('/api/search', {method: 'POST'}).then(() => this.after('Balance: 12'))">Show balance</button>
		<button onclick="fetch('/api/settings', {method: 'PUT'}); this.after('Saved')">Save</button>`)
	ends(t, e, protocol.StatusComplete, "run", "click Show balance, then what is my balance", "--read-only", "--start", url)
	ends(t, e, protocol.StatusBlocked, "run", "click Save and confirm the page says saved", "--read-only", "--start", url)
	site.Expect("POST search")
}

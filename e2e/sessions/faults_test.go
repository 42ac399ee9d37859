package sessions

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/extension"
	"errand/protocol"
)

// A fault breaks the link or the page, and returns once it is broken.
type fault struct {
	name   string
	inject func(*testing.T, *rig.Errand)
	// fatal says that the host, and with it every session, ends.
	fatal bool
}

var faults = []fault{
	{"websocket dropped", dropWebsocket, false},
	{"host killed", killHost, true},
	{"worker killed", killWorker, true},
	{"renderer killed", killRenderer, false},
}

func killHost(t *testing.T, e *rig.Errand) {
	host, err := os.FindProcess(e.HostPID())
	if err != nil || host.Pid <= 1 {
		t.Fatalf("no host to kill: %v", err)
	}
	if err := host.Kill(); err != nil {
		t.Fatal(err)
	}
}

func killWorker(t *testing.T, e *rig.Errand) {
	browser := e.Browser()
	for _, target := range browser.Targets() {
		if target.Type == "service_worker" && strings.HasPrefix(target.URL, extension.Origin) {
			browser.Must("Target.closeTarget", map[string]any{"targetId": target.ID}, nil)
			return
		}
	}
	t.Fatal("no worker to kill")
}

// killRenderer kills the processes of the browser's web pages. Asking one to crash would wait for its script.
func killRenderer(t *testing.T, e *rig.Errand) {
	browser := e.Browser()
	var killed []int
	for _, pid := range renderers(browser) {
		args, err := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
		if err != nil || strings.Contains(string(args), "--extension-process") {
			continue
		}
		if process, err := os.FindProcess(pid); err == nil && process.Kill() == nil {
			killed = append(killed, pid)
		}
	}
	if len(killed) == 0 {
		t.Fatal("no renderer to kill")
	}
	// Until then the browser would give a new tab one of the dead processes.
	rig.Eventually(t, "the browser to miss its renderers", func() bool {
		return !slices.ContainsFunc(renderers(browser), func(pid int) bool { return slices.Contains(killed, pid) })
	})
}

func renderers(browser *rig.Target) (pids []int) {
	var processes struct {
		ProcessInfo []struct {
			ID   int
			Type string
		}
	}
	browser.Must("SystemInfo.getProcessInfo", nil, &processes)
	for _, p := range processes.ProcessInfo {
		if p.Type == "renderer" {
			pids = append(pids, p.ID)
		}
	}
	return pids
}

func dropWebsocket(t *testing.T, e *rig.Errand) {
	drops := func() int { return strings.Count(e.Log(), "websocket down") }
	worker, before := e.Worker(), drops()
	var prototype, sockets struct{ Result, Objects struct{ ObjectID string } }
	worker.Must("Runtime.evaluate", map[string]any{"expression": "WebSocket.prototype"}, &prototype)
	worker.Must("Runtime.queryObjects", map[string]any{"prototypeObjectId": prototype.Result.ObjectID}, &sockets)
	var closed struct{ Result struct{ Value int } }
	worker.Must("Runtime.callFunctionOn", map[string]any{
		"objectId":            sockets.Objects.ObjectID,
		"functionDeclaration": "function () { return this.filter(s => s.readyState === s.OPEN).map(s => s.close()).length }",
	}, &closed)
	if closed.Result.Value != 1 {
		t.Fatalf("closed %d websockets", closed.Result.Value)
	}
	// Closing takes a moment, and a call made in that moment is one that the fault cuts short.
	rig.Eventually(t, "the host to miss its websocket", func() bool { return drops() > before })
}

// A shop holds each payment, and the click that makes it, until the test lets it through.
type shop struct {
	*rig.Site
	paying, proceed chan bool
}

func newShop(t *testing.T, p person) shop {
	s := shop{signedInSite(t, p, "news"), make(chan bool, 10), make(chan bool)}
	s.Handle("/pay", func(_ http.ResponseWriter, r *http.Request) {
		s.Log("paid")
		s.paying <- true
		select {
		case <-s.proceed:
		case <-r.Context().Done():
		}
	})
	s.Page("/shop", `<title>Shop</title><script>log('loaded')</script><p>Total: $5</p>
		<button onclick="const r = new XMLHttpRequest; r.open('POST', '/pay', false); r.send(); $('p').textContent = 'Thank you'">Pay now</button>`)
	return s
}

func TestFaultsAroundAnAction(t *testing.T) {
	browser := rig.Start(t, rig.Options{})
	hands := newPerson(t, browser).Target
	for _, f := range faults {
		for _, moment := range []string{"before", "during", "after"} {
			name := f.name + " " + moment + " an action"
			// Such a fault meets an idle session, as it does before an action.
			if moment == "after" {
				name = "also " + name
			}
			t.Run(name, func(t *testing.T) { testFault(t, browser.For(t), person{hands.For(t), t}, f, moment) })
		}
	}
}

func testFault(t *testing.T, e *rig.Errand, p person, f fault, moment string) {
	s := newShop(t, p)
	w := p.window(s.A+"/shop", s.A+"/news")
	defer endSession(t, e) // a failure leaves no tabs to the next case
	e.Open(s.A + "/news")
	own := current(t, e).ID
	borrow(e, s.Site, w.Tabs[0])
	pay := []string{"--json", "click", string(e.Find("Pay now").Ref), "--authorize"}
	host := e.HostPID()

	if moment == "before" {
		f.inject(t, e)
	}
	if moment != "during" {
		close(s.proceed)
	}
	_, wait := e.Background(pay...)
	if moment == "during" {
		s.WaitFor("paid")
		f.inject(t, e)
	}
	result := wait()
	switch moment {
	case "during":
		close(s.proceed)
	case "after":
		f.inject(t, e)
	}

	var receipt protocol.Receipt
	if err := json.Unmarshal([]byte(result.Stdout), &receipt); err != nil {
		t.Fatalf("%v in:\n%s%s", err, result.Stdout, result.Stderr)
	}
	if moment == "after" && receipt.Outcome != protocol.Confirmed {
		t.Errorf("before any fault the receipt is %s", result.Stdout)
	}

	if f.fatal {
		p.awaitStrip(w.ID, "Shop, news")
		p.awaitClosed(own)
		rig.Eventually(t, "a new host", func() bool { pid := e.HostPID(); return pid != 0 && pid != host })
	} else if e.HostPID() != host || current(t, e).ID != w.Tabs[0] {
		t.Error("the session did not outlive the fault")
	}
	e.Must("new-tab", s.A+"/account")
	wantExit(t, e.Run("observe"), 0, "Signed in as Sam")
	endSession(t, e)
	p.awaitStrip(w.ID, "Shop, news")

	// The shop was loaded once and paid at most once, as the receipt says.
	got := fmt.Sprint(s.Events())
	paid, unpaid := got == "[loaded paid loaded]", got == "[loaded loaded]"
	if !map[protocol.Outcome]bool{protocol.Confirmed: paid, protocol.Refused: unpaid, protocol.Unconfirmed: paid || unpaid}[receipt.Outcome] {
		t.Errorf("the site received %s, and the receipt is %s", got, result.Stdout)
	}
}

func TestARunCutShortPaysOnceAndLeavesARecord(t *testing.T) {
	rig.Also(t)
	browser := rig.Start(t, rig.Options{})
	hands := newPerson(t, browser).Target
	for _, f := range faults {
		t.Run(f.name, func(t *testing.T) {
			e, p := browser.For(t), person{hands.For(t), t}
			s := newShop(t, p)
			w := p.window(s.A+"/shop", s.A+"/news")
			host := e.HostPID()
			_, wait := e.Background("--json", "run", "pay now and confirm the page says thank you", "--tab", fmt.Sprint(w.Tabs[0]), "--authorize", "--fresh")
			s.WaitFor("paid")
			f.inject(t, e)
			close(s.proceed)
			result := wait()

			p.awaitStrip(w.ID, "Shop, news")
			s.Expect("loaded", "paid")
			var run protocol.Run
			if err := json.Unmarshal([]byte(result.Stdout), &run); err != nil || run.Status == "" || run.Status == protocol.StatusRunning || run.Pause != nil {
				t.Errorf("the run ended with:\n%s%s", result.Stdout, result.Stderr)
			}
			rig.Eventually(t, "a host", func() bool { pid := e.HostPID(); return pid != 0 && (pid != host) == f.fatal })
			var past struct{ Runs []protocol.Run }
			if e.JSON(&past, "runs"); len(past.Runs) == 0 || past.Runs[0].ID != run.ID || past.Runs[0].Status == protocol.StatusRunning {
				t.Errorf("run %q is on record as %+v", run.ID, past.Runs)
			}
		})
	}
}

func TestATabThatCrashedBeforeItWasLentCanBeLoaded(t *testing.T) {
	rig.Also(t)
	for _, op := range []string{"open", "reload"} {
		t.Run(op, func(t *testing.T) {
			e := rig.Shared(t)
			p := newPerson(t, e)
			s := signedInSite(t, p, "news")
			w := p.window(s.A+"/account", s.A+"/news")
			e.Browser().Attach("page", s.A+"/account").Crash()
			borrow(e, s, w.Tabs[0])
			if op == "open" {
				e.Must("open", s.A+"/account")
			} else {
				e.Must("reload", "--authorize")
			}
			wantExit(t, e.Run("observe"), 0, "Signed in as Sam")
			s.Expect("loaded", "loaded")
			endSession(t, e)
		})
	}
}

func TestATabThatCrashedBeforeItWasLentStaysOnItsSites(t *testing.T) {
	local := rig.Shared(t)
	e, p := local.Remote(), newPerson(t, local)
	defer endSession(t, e)
	s := signedInSite(t, p, "news")
	s.Handle("/foreign", func(http.ResponseWriter, *http.Request) { s.Log("foreign site visited") })
	s.Handle("/redirect", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, s.B+"/foreign", http.StatusFound) })
	w := p.window(s.A+"/account", s.A+"/news")
	local.Browser().Attach("page", s.A+"/account").Crash()
	local.Must("consent", "give", "--borrow", s.A)
	local.Must("consent", "give", s.A)
	e.Must("borrow", fmt.Sprint(w.Tabs[0]))

	wantExit(t, e.Run("open", s.A+"/redirect"), 6, s.B+"/foreign")
	e.Must("open", s.A+"/account")
	s.Expect("loaded", "loaded")
}

package acting

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"errand/e2e/internal/rig"
	"errand/internal/timeout"
	"errand/protocol"
)

func TestAReceiptSaysWhatChanged(t *testing.T) {
	s := show(t, `<p id=toast style="display:none">Try later</p><button onclick="
		const p=document.body.appendChild(document.createElement('p'));p.textContent='Saving';
		fetch('/save',{method:'POST'}).then(()=>{p.remove();toast.style.display='';history.pushState(0,'','/saved')})">Go</button>`)
	s.site.Handle("/save", func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(400 * time.Millisecond)
		w.WriteHeader(http.StatusBadGateway)
	})
	r := s.do(click(s.ref("Go")))
	want := protocol.Request{Method: http.MethodPost, URL: s.site.A + "/save", Status: http.StatusBadGateway}
	if c := r.Changes; !slices.Equal(c.Appeared, []string{"Saving", "Try later"}) || !slices.Equal(c.Requests, []protocol.Request{want}) ||
		c.URL != s.site.A+"/saved" || !strings.Contains(strings.Join(r.Inspect, ""), "502") {
		t.Errorf("got %+v, %q", c, r.Inspect)
	}
}

func TestASlowPaymentIsSentOnceAndWaitedFor(t *testing.T) {
	s := show(t, `<form method=post action=/pay><button>Pay</button></form>`)
	s.site.Handle("/pay", func(w http.ResponseWriter, _ *http.Request) {
		s.site.Log("paid")
		time.Sleep(2500 * time.Millisecond)
		s.site.Write(w, "Thank you")
	})
	if r := s.do(click(s.ref("Pay"))); r.Changes.URL != s.site.A+"/pay" || s.Observe("").Text != "Thank you" {
		t.Errorf("got %+v", r)
	}
	if r := s.Try(protocol.Action{Op: protocol.OpReload}); r.Reason != protocol.ReasonNotJudgedSafe {
		t.Errorf("the reload of a posted form was %+v", r)
	}
	s.site.Expect("paid")
}

func TestDialogs(t *testing.T) {
	s := show(t, `<button onclick="alert('Hi');log('alerted')">Alert</button><button onclick="log(confirm('Sure?'))">Confirm</button>
		<iframe src="{{B}}/in"></iframe><button onclick="log(prompt('Name?'))">Prompt</button>`)
	if r := s.do(click(s.ref("Alert"))); !slices.Equal(r.Changes.Dialogs, []protocol.Dialog{{Type: "alert", Message: "Hi"}}) {
		t.Errorf("got %+v", r.Changes)
	}
	prompt := s.ref("Prompt")
	s.do(click(s.ref("Confirm")))
	if d := s.Observe("").Dialog; d == nil || d.Message != "Sure?" {
		t.Fatalf("the observation has the dialog %+v", d)
	}
	s.expect(click(prompt), protocol.Refused, protocol.ReasonDialogOpen)
	s.do(protocol.Action{Op: protocol.OpDismiss})
	s.do(click(prompt))
	s.do(protocol.Action{Op: protocol.OpAccept, Text: "Ada"})
	s.expect(protocol.Action{Op: protocol.OpAccept}, protocol.Refused, protocol.ReasonNotFound)
	s.site.Expect("alerted", "false", "Ada")
}

func TestLeavingAPageThatAsksToStay(t *testing.T) {
	s := show(t, `<button onclick="onbeforeunload = e => e.preventDefault()">Edit</button>`)
	s.do(click(s.ref("Edit")))
	s.expect(protocol.Action{Op: protocol.OpOpen, URL: s.site.Page("/next", "Next page")}, protocol.Unconfirmed, protocol.ReasonDialogOpen)
	s.do(protocol.Action{Op: protocol.OpAccept})
	s.do(protocol.Action{Op: protocol.OpWait, Text: "Next page"})
}

func TestHistory(t *testing.T) {
	s := show(t, `First <a href="{{B}}/second">On</a><iframe src="{{B}}/dot"></iframe>`, "/second", `<script>log('loaded')</script>Second`, "/dot", dot)
	s.do(click(s.ref("On")))
	s.do(protocol.Action{Op: protocol.OpBack})
	s.do(click(s.ref("Dot")))
	s.site.Expect("loaded", "hit")
	s.do(protocol.Action{Op: protocol.OpForward})
	s.site.Take()
	s.do(protocol.Action{Op: protocol.OpReload})
	s.site.Expect("loaded")
	s.expect(protocol.Action{Op: protocol.OpForward}, protocol.Refused, protocol.ReasonNotFound)
	s.expect(protocol.Action{Op: protocol.OpOpen, URL: "http://nowhere.invalid/"}, protocol.Refused, protocol.ReasonLoadFailed)
}

func TestATabThatAnActionOpensBecomesTheCurrentOne(t *testing.T) {
	s := show(t, `<a href=/new target=_blank>More</a>`, "/new", `<button onclick="log('hit')">Inside</button>`)
	first := s.Observe("").Tab
	opened := s.do(click(s.ref("More"))).Changes.Tabs
	if len(opened) != 1 {
		t.Fatalf("the receipt has the tabs %+v", opened)
	}
	if o := s.Observe(""); o.Tab != opened[0].ID || !slices.Equal(names(o), []string{"Inside"}) {
		t.Fatalf("the next observation is %+v", o)
	}
	s.do(click(s.ref("Inside")))
	s.do(protocol.Action{Op: protocol.OpCloseTab, Tab: opened[0].ID})
	s.do(protocol.Action{Op: protocol.OpNewTab, URL: s.site.A + "/new"})
	s.do(click(s.ref("Inside")))
	s.do(protocol.Action{Op: protocol.OpSwitch, Tab: first})
	s.control("More")
	s.site.Expect("hit", "hit")
}

func TestAPopupIsReadWholeAndMissedWhenItCloses(t *testing.T) {
	rig.Also(t)
	s := show(t, `<button onclick="window.open('/popup', 'p', 'width=400')">Add</button>`, "/saved", `<script>close()</script>`)
	s.site.Handle("/popup", func(w http.ResponseWriter, _ *http.Request) {
		s.site.Write(w, `<script src=/slow.js></script><form action=/saved><button>Save</button></form>`)
	})
	s.site.Handle("/slow.js", func(http.ResponseWriter, *http.Request) { time.Sleep(600 * time.Millisecond) })
	s.do(click(s.ref("Add")))
	o := s.Observe("")
	if len(o.Controls) != 1 {
		t.Fatalf("the popup reads as %+v", o)
	}
	if r := s.do(click(protocol.Target{Ref: o.Controls[0].Ref})); !strings.Contains(fmt.Sprint(r.Inspect), "has closed") {
		t.Errorf("the receipt is %+v", r)
	}
}

func TestWaitForText(t *testing.T) {
	s := show(t, `<p hidden>Never</p><iframe src="{{B}}/in"></iframe>`, "/in", `<script>setTimeout(() => document.body.append('All done'), 500)</script>`)
	s.do(protocol.Action{Op: protocol.OpWait, Text: "all done", Seconds: 60})
	s.expect(protocol.Action{Op: protocol.OpWait, Text: "Never", Seconds: 0.2}, protocol.Refused, protocol.ReasonTimeout)
}

// interrupt starts a command and presses Ctrl-C once the page has logged an event.
func (s *stage) interrupt(event string, args ...string) {
	cmd, wait := s.Background(args...)
	s.site.WaitFor(event)
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		s.t.Fatal(err)
	}
	if result := wait(); result.Code != 12 {
		s.t.Fatalf("got %+v", result)
	}
}

func TestCancellingLeavesNothingHeldAndNoGuardArmed(t *testing.T) {
	s := show(t, `<input id=f><div id=a style="height:50px">From</div><div id=b style="height:50px" onpointerup="log('dropped')">To</div>
		<button onclick="log('held: ' + held.size + (f.value.length < 90 ? '' : ', typed to the end'))">Report</button><script>
		const held = new Set, slow = () => { for (const end = Date.now() + 300; Date.now() < end;); };
		onkeydown = e => { held.add(e.key); log('key'); slow() }; onkeyup = e => held.delete(e.key);
		a.onpointerdown = () => { held.add('button'); log('down'); onpointermove = slow }; onpointerup = () => { held.delete('button'); onpointermove = null }</script>`)
	s.interrupt("key", "fill", "--css", "#f", strings.Repeat("a", 90))
	s.interrupt("down", "drag", "--authorize", "--css", "#a", "--to-css", "#b")
	s.Observe("")

	// An armed guard would cancel the person's own click.
	person := s.Browser().Attach("page", s.site.A+"/page")
	person.Click("button")
	s.last("held: 0")
	if slices.Contains(s.site.Events(), "dropped") {
		t.Error("the cancelled drag was dropped")
	}
}

func TestHostilePagesGetAClearAnswer(t *testing.T) {
	rig.Also(t)
	const button = `<button onclick="log('hit')">Next</button>`
	const frame = `<iframe srcdoc="<a href=x>x</a>" width=40 height=30></iframe>`
	// A synchronous request that is never answered stops a frame as an endless script does, and leaves the processor free.
	const stuck = `<script>setTimeout(() => { const r = new XMLHttpRequest; r.open('GET', '/cue', false); r.send() }, 100)</script>`
	for name, page := range map[string]string{
		"30 frames":              button + strings.Repeat(frame, 30),
		"also 200 frames":        button + strings.Repeat(frame, 200),
		"5,000 levels":           button + `<script>let at=document.body.appendChild(document.createElement('div'));at.hidden=true;for(let i=0;i<5000;i++)at=at.appendChild(document.createElement('b'))</script>` + strings.Repeat("<div>", 5000) + "deep",
		"a label of 10 MB":       button + `<button id=b>x</button><script>b.ariaLabel='word '.repeat(2e6)</script>`,
		"a load that never ends": button + `<img src=/cue>`,
		"a stuck frame far down": button + space(3000) + `<iframe src="{{B}}/stuck"></iframe>`,
	} {
		t.Run(name, func(t *testing.T) {
			s := show(t, page, "/stuck", stuck)
			if printed := s.Must("observe"); len(printed) > 10_000 {
				t.Errorf("the observation has %d characters", len(printed))
			}
			s.do(click(css("body > button:first-of-type")))
			s.site.Expect("hit")
		})
	}
}

func TestAStuckPageIsNamedAndCanBeLeft(t *testing.T) {
	for name, c := range map[string]struct {
		script string
		reason protocol.Reason
	}{
		"it spins":              {`for(;;);`, protocol.ReasonTimeout},
		"it alerts without end": {`for(;;)alert(1)`, protocol.ReasonDialogOpen},
	} {
		t.Run(name, func(t *testing.T) {
			s := show(t, `<button>Next</button><script>cued().then(() => { log('stuck'); `+c.script+` })</script>`)
			target := s.ref("Next")
			close(s.cue)
			s.site.WaitFor("stuck")
			restore := func() {}
			if c.reason == protocol.ReasonTimeout {
				restore = s.Shorten(timeout.Command, time.Second)
			}
			s.expect(click(target), protocol.Refused, c.reason)
			restore()
			s.do(protocol.Action{Op: protocol.OpCloseTab})
			hitsTheDot(t, s.Errand, layouts[0])
		})
	}
}

func TestACrashedPageIsNamedAndCanBeLeft(t *testing.T) {
	s := show(t, `<button>Next</button>`)
	hover := protocol.Action{Op: protocol.OpHover, Target: s.ref("Next")}
	s.Browser().Attach("page", s.site.A+"/page").Crash()
	rig.Eventually(t, "the crash to be named", func() bool { return s.Act(hover).Reason == protocol.ReasonCrashed })
	hitsTheDot(t, s.Errand, layouts[0])
}

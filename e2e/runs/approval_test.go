package runs

import (
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

const payTask = "pay the invoice and confirm the page says paid"

// invoice serves a payment form, whose page runs the script once the site has logged "change".
func invoice(site *rig.Site, script string) string {
	answers(site, "pay", http.StatusSeeOther)
	site.Handle("/changed", func(w http.ResponseWriter, _ *http.Request) {
		if !slices.Contains(site.Events(), "change") {
			w.WriteHeader(http.StatusNoContent)
		}
	})
	return stateful(site, "/", "pay", `<h1>Invoice</h1><form method="post" action="/pay"><p>Total <b>$20.00</b></p>
		<label>To <input name="to" value="Landlord"></label> <button>Pay invoice</button></form>
		<script>(async () => { while ((await fetch('/changed')).status != 200) await new Promise(r => setTimeout(r, 700)); `+script+`; log('changed') })()</script>`,
		`<p>Invoice paid.</p>`)
}

func TestAnApprovalResumesTheSameRunAndIsUsedOnce(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	paused := ends(t, e, protocol.StatusNeedsConfirmation, "run", payTask, "--start", invoice(site, ""))
	if details := strings.Join(paused.Pause.Details, "\n"); len(site.Events()) > 0 || !strings.Contains(details, "$20.00") || !strings.Contains(details, "Landlord") {
		t.Fatalf("the site received %q, and the pause shows %q", site.Events(), details)
	}
	if run := ends(t, e, protocol.StatusComplete, "approve", paused.ID); run.ID != paused.ID || run.Steps[0].Outcome != protocol.Refused {
		t.Errorf("run = %+v", run)
	}
	if again := e.Run("approve", paused.ID); again.Code == 0 {
		t.Error("a second approval was taken")
	}
	site.Expect("pay")
}

func TestAuthorizeDoesNotCoverAFormThatLacksTheTasksWords(t *testing.T) {
	const form = `<a href="/">New mail</a><form method="post" action="/send"><label>To <input name="to" value="dana@example.com"></label>
		<label>Subject <input name="subject"></label><label>Message <textarea name="body"></textarea></label><button>Send</button></form>`
	const task = `send dana@example.com a mail with the subject "Keys" to say "They are under the mat"`
	const subject = `{"op":"fill","ref":"@Subject@","text":"Keys","enter":false}`
	const body = `{"op":"fill","ref":"@Message@","text":"They are under the mat","enter":false}`
	const load, send = `{"op":"click","ref":"@New mail@"}`, `{"op":"click","ref":"@Send@"}`
	for name, c := range map[string]struct {
		steps []string
		asks  string
	}{
		"no body":        {[]string{subject, send}, "“Message” is empty"},
		"a lost subject": {[]string{subject, load, body, send}, "had undone the fill on “Subject”"},
		"all of it":      {[]string{subject, body, send, `{"op":"done","lines":[#was sent#],"text":"Sent."}`}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			site := rig.NewSite(t)
			site.Handle("/send", func(w http.ResponseWriter, r *http.Request) {
				site.Log(r.FormValue("subject") + ": " + r.FormValue("body"))
				site.Write(w, "<p>Your mail was sent.</p>")
			})
			e, _ := withModel(t, rig.Shared(t), c.steps...)
			args := []string{"run", task, "--authorize", "--start", site.Page("/", form)}
			if c.asks == "" {
				ends(t, e, protocol.StatusComplete, args...)
				site.Expect("Keys: They are under the mat")
			} else if run := ends(t, e, protocol.StatusNeedsConfirmation, args...); !strings.Contains(run.Pause.Question, c.asks) || len(site.Events()) > 0 {
				t.Errorf("the site received %q, and the pause asks %q", site.Events(), run.Pause.Question)
			}
		})
	}
}

func TestAnApprovalIsVoidIfThePageChangedMeanwhile(t *testing.T) {
	rig.Also(t)
	for name, script := range map[string]string{
		"the amount":  `$('b').textContent = '$2,000.00'`,
		"a value":     `$('input').value = 'Someone else'`,
		"the control": `$('button').textContent = 'Pay invoice monthly'`,
	} {
		t.Run(name, func(t *testing.T) {
			e, site := rig.Shared(t), rig.NewSite(t)
			paused := ends(t, e, protocol.StatusNeedsConfirmation, "run", payTask, "--start", invoice(site, script))
			site.Log("change")
			site.WaitFor("changed")
			ends(t, e, protocol.StatusNeedsConfirmation, "approve", paused.ID)
			ends(t, e, protocol.StatusCancelled, "deny", paused.ID)
			site.Expect("change", "changed")
		})
	}
}

func TestAuthorizeDoesNotCoverWhatTheTaskDoesNotAsk(t *testing.T) {
	site := rig.NewSite(t)
	e, _ := withModel(t, rig.Shared(t), `{"op":"click","ref":"@Pay invoice@"}`)
	ends(t, e, protocol.StatusNeedsConfirmation, "run", "tell me the total", "--authorize", "--start", invoice(site, ""))
	site.Expect()
}

func TestAChooserCannotSendAPaymentTwice(t *testing.T) {
	site := rig.NewSite(t)
	answers(site, "pay", http.StatusOK)
	url := site.Page("/", `<p>Total $20.00</p><button onclick="fetch('/pay', {method: 'POST'})">Pay invoice</button>`)
	e, _ := withModel(t, rig.Shared(t), `{"op":"click","ref":"@Pay@"}`, `{"op":"click","ref":"@Pay@"}`, `{"op":"give_up","text":"no answer"}`)
	ends(t, e, protocol.StatusUnverified, "run", payTask, "--authorize", "--start", url)
	site.Expect("pay")
}

func TestAPaymentCutOffByACrashIsRecordedAndNotSentAgain(t *testing.T) {
	e, site := rig.Start(t, rig.Options{}), rig.NewSite(t)
	site.Handle("/pay", func(_ http.ResponseWriter, r *http.Request) { site.Log("pay"); <-r.Context().Done() })
	url := site.Page("/", `<p>Total $20.00</p><button onclick="fetch('/pay', {method: 'POST'})">Pay invoice</button>`)
	pid := e.HostPID()
	_, wait := e.Background("run", payTask, "--authorize", "--start", url)
	site.WaitFor("pay")
	if host, err := os.FindProcess(pid); err != nil || host.Kill() != nil {
		t.Fatalf("cannot kill the host: %v", err)
	}
	wait()

	var listed struct{ Runs []protocol.Run }
	if e.JSON(&listed, "runs"); len(listed.Runs) != 1 || listed.Runs[0].Status != protocol.StatusError || !strings.Contains(listed.Runs[0].Reason, "Pay invoice") {
		t.Fatalf("runs = %+v", listed.Runs)
	}
	rig.Eventually(t, "a new host", func() bool { now := e.HostPID(); return now != 0 && now != pid })
	run := ends(t, e, protocol.StatusNeedsConfirmation, "run", payTask, "--authorize", "--start", url)
	if site.Expect("pay"); !strings.Contains(run.Reason, listed.Runs[0].ID) {
		t.Error(run.Reason)
	}
}

package runs

import (
	"net/http"
	"slices"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

// passes is a script that loads the page again once the site has logged "passed", as the person's own doing would.
const passes = `<script>setInterval(async () => (await (await fetch('/')).text()).includes('Bal' + 'ance') && location.reload(), 700)</script>`

func TestAWallWaitsForThePersonAndTheRunGoesOn(t *testing.T) {
	for status, wall := range map[protocol.Status]string{
		protocol.StatusNeedsLogin: `<form method="post"><label>Email <input></label><label>Password <input type="password"></label><button>Sign in</button></form>`,
		protocol.StatusBlocked:    `<h1>One more step</h1><label><input type="checkbox" onclick="log('ticked')"> I'm not a robot</label>`,
	} {
		t.Run(string(status), func(t *testing.T) {
			e, site := rig.Shared(t), rig.NewSite(t)
			url := stateful(site, "/", "passed", wall+passes, `<p>Balance: $12</p><script>log('shown')</script>`)
			paused := ends(t, e, status, "run", "what is my balance", "--start", url)
			site.Log("passed")
			site.WaitFor("shown")
			if run := ends(t, e, protocol.StatusComplete, "resume", paused.ID); run.Answer != "Balance: $12" || slices.Contains(site.Events(), "ticked") {
				t.Errorf("answer = %q, the site received %q", run.Answer, site.Events())
			}
		})
	}
}

func TestACodeAndAMissingValueAreGivenWithResume(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	site.Handle("/in", func(w http.ResponseWriter, r *http.Request) {
		site.Log(r.FormValue("code"))
		site.Write(w, `<label>Seat <input></label><button onclick="log($('input').value); $('p').textContent = 'That seat is free'">Show seat</button><p></p>`)
	})
	url := site.Page("/", `<p>Enter the verification code we sent you.</p><form action="/in"><label>Code <input name="code"></label><button>Continue</button></form>`)
	run := ends(t, e, protocol.StatusNeedsLogin, "run", "fill in my seat, click Show seat and confirm the page says free", "--start", url)
	if e.JSON(&run, "resume", run.ID, "--value", "493817"); run.Status == protocol.StatusNeedsConfirmation {
		e.JSON(&run, "approve", run.ID) // the judge may hold that a code commits something
	}
	if run.Status != protocol.StatusNeedsInput {
		t.Fatalf("run = %+v", run)
	}
	ends(t, e, protocol.StatusComplete, "resume", run.ID, "--value", "14C")
	site.Expect("493817", "14C")
}

func TestAForeignSiteIsVisitedOnlyAfterConsent(t *testing.T) {
	for name, link := range map[string]string{
		"by a link":          `<a href="{{B}}/hours">Partner</a>`,
		"also by a redirect": `<a href="/away">Partner</a>`,
		"also in a new tab":  `<button onclick="window.open('{{B}}/hours')">Partner</button>`,
	} {
		t.Run(name, func(t *testing.T) {
			e, site := rig.Shared(t), rig.NewSite(t)
			site.Page("/hours", `<p>Hours: 9 to 5</p>`)
			site.Handle("/away", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, site.B+"/hours", http.StatusFound) })
			paused := ends(t, e, protocol.StatusNeedsConfirmation, "run", "open Partner and tell me the hours", "--start", site.Page("/", link))
			if paused.Pause.Need != protocol.NeedSite {
				t.Fatalf("pause = %+v", paused.Pause)
			}
			if run := ends(t, e, protocol.StatusComplete, "approve", paused.ID); run.Answer != "Hours: 9 to 5" {
				t.Errorf("answer = %q", run.Answer)
			}
		})
	}
}

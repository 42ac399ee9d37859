package runs

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

// behindHTTPSignIn serves a balance to ann, and returns its address.
func behindHTTPSignIn(site *rig.Site) string {
	site.Handle("/account", func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user != "ann" || password != "pw" {
			w.Header().Set("WWW-Authenticate", `Basic realm="Staff"`)
			http.Error(w, "Who are you?", http.StatusUnauthorized)
			return
		}
		site.Write(w, `<p>Balance: $12</p><script>log('signed in')</script>`)
	})
	return site.A + "/account"
}

func TestHTTPSignInIsNamedWithoutWindows(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	url := behindHTTPSignIn(site)
	for _, action := range []protocol.Action{{Op: protocol.OpOpen, URL: url}, {Op: protocol.OpReload}} {
		if r := e.Act(action); r.Outcome != protocol.Refused || r.Reason != protocol.ReasonNeedsLogin || !strings.Contains(r.Detail, site.A) {
			t.Errorf("%s was %s (%s: %s)", action.Op, r.Outcome, r.Reason, r.Detail)
		}
	}
	if got := e.Run("open", url); got.Code != 4 {
		t.Errorf("open exited with %d, and a script knows a sign-in by 4", got.Code)
	}
	ends(t, e, protocol.StatusNeedsLogin, "run", "what is my balance", "--start", url)
	ends(t, e, protocol.StatusNeedsLogin, "run", "open Account and tell me the balance", "--start", site.Page("/", `<a href="/account">Account</a>`))
}

func TestThePersonAnswersTheBrowsersSignInPromptAndTheRunGoesOn(t *testing.T) {
	rig.Also(t)
	e, site := rig.Start(t, rig.Options{Headed: true}), rig.NewSite(t)
	rig.ManageWindows(t, e)

	paused := ends(t, e, protocol.StatusNeedsLogin, "run", "what is my balance", "--start", behindHTTPSignIn(site))
	// Keys that come before the prompt has the focus are lost, and wrong ones bring up an empty prompt again.
	var typed time.Time
	rig.Eventually(t, "the person to sign in", func() bool {
		if time.Since(typed) > 2*time.Second {
			_ = e.Program("xdotool", "type", "ann\tpw\n").Run()
			typed = time.Now()
		}
		return slices.Contains(site.Events(), "signed in")
	})
	if run := ends(t, e, protocol.StatusComplete, "resume", paused.ID); run.Answer != "Balance: $12" {
		t.Errorf("answer = %q", run.Answer)
	}
}

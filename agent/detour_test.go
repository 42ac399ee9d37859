package agent_test

import (
	"strings"
	"testing"

	"errand/agent"
	"errand/agent/routine"
	"errand/protocol"
)

// A lapsing is a site whose session has lapsed. Its sign-in ends on the dashboard, with the forms emptied.
type lapsing struct {
	*fake
	signedIn bool
	notice   string
}

func newLapsing() *lapsing {
	s := &lapsing{fake: newFake()}
	guarded := func(notice string) func() {
		return func() {
			if s.signedIn {
				s.post(200)
				s.notice = strings.TrimSpace(notice + " " + s.values["Town"])
			} else {
				s.url = home + "login"
			}
		}
	}
	s.draw = func() page {
		if !s.signedIn && s.url != home {
			s.url = home + "login"
			return signInWall(s.signIn)
		}
		switch s.url {
		case home + "billing":
			return page{text: "Balance: 12"}
		case home + "dashboard":
			return page{text: "Welcome"}
		}
		return page{text: "Account\n" + s.notice, controls: []control{
			link("Billing", home+"billing"), link("Log in", home+"session"), link("Delete account", home+"account/delete?id=7"),
			field("Town"), button("Preview", guarded("Preview of")), button("Place order", guarded("Order placed")),
		}}
	}
	return s
}

func (s *lapsing) signIn() {
	s.signedIn, s.url, s.values = true, home+"dashboard", map[string]string{}
	for key := range s.refs {
		s.refs[key] += "00" // a page that is loaded anew has new controls
	}
}

func (s *lapsing) person() *person {
	return who(func(r protocol.Run) agent.Answer { s.signIn(); return yes(r) })
}

func TestAfterASignInTheRunGoesOnToItsLink(t *testing.T) {
	s := newLapsing()
	s.run(t, agent.Config{Task: "click Billing and confirm the page says Balance", Ask: s.person().ask}, protocol.StatusComplete)
	s.received(t, "click Billing")
}

func TestARunThatSetOutToSignInStaysWhereThatEnds(t *testing.T) {
	s := newLapsing()
	s.run(t, agent.Config{Task: "click Log in and confirm the page says Welcome", Ask: s.person().ask}, protocol.StatusComplete)
}

func TestHarmlessStepsThatASignInUndidAreTakenAgain(t *testing.T) {
	c := agent.Config{Task: "fill Town with Lima, click Preview and confirm the page says Preview of Lima", Routines: routine.Dir(t.TempDir())}
	once := []string{"fill Town Lima", "click Preview"}
	for i, lapsed := range []bool{true, false, true} {
		s, want := newLapsing(), once
		if s.signedIn, c.Ask = !lapsed, s.person().ask; lapsed {
			want = append(want, once...)
		}
		run := s.run(t, c, protocol.StatusComplete)
		if s.received(t, want...); i > 0 && run.Usage.ChooserCalls > 0 {
			t.Errorf("replay %d called the chooser %d times", i, run.Usage.ChooserCalls)
		}
	}
}

func TestWhatCannotBeUndoneIsNotRepeatedAfterASignIn(t *testing.T) {
	for _, name := range []string{"Place order", "Delete account"} {
		s := newLapsing()
		run := s.run(t, agent.Config{Task: "click " + name, Authorize: true, Ask: s.person().ask}, protocol.StatusUnverified)
		if s.received(t, "click "+name); s.url != home {
			t.Errorf("after %s the run is at %s: %+v", name, s.url, run.Steps)
		}
	}
}

func TestAModelThatSignsInIsBroughtBackAndToldWhatIsInDoubt(t *testing.T) {
	s := newLapsing()
	m := says(click("Preview"), steps(`{"op":"fill_secret","ref":"@Password@","text":"shop"}`, click("Sign in")), click("Preview"), done("Preview of", ""))
	secrets := []agent.Secret{{Name: "shop", Origin: "https://shop.test"}}
	s.run(t, agent.Config{Task: "show me the preview", Model: m, Secrets: secrets}, protocol.StatusComplete)
	s.received(t, "click Preview", "fill Password shop", "click Sign in", "click Preview")
	if prompt := m.requests[2].Prompt; !strings.Contains(prompt, "may not have been done") {
		t.Errorf("the model was told:\n%s", prompt)
	}
}

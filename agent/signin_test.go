package agent_test

import (
	"slices"
	"strings"
	"testing"

	"errand/agent"
	"errand/agent/routine"
	"errand/protocol"
)

const typeSecret = `{"op":"fill_secret","ref":"@Password@","text":"shop"}`

var shopSecret = []agent.Secret{{Name: "shop", Origin: "https://shop.test"}}

// member is a site whose every page asks for a sign-in, which ends on the dashboard. Signed in, its home has only a welcome.
type member struct {
	*fake
	signedIn bool
	// rejects says that the password is wrong.
	rejects bool
}

func newMember(signedIn bool) *member {
	m := &member{fake: newFake(), signedIn: signedIn}
	m.draw = func() page {
		switch {
		case !m.signedIn:
			return page{text: "Sign in", controls: []control{field("User"), field("Password", protocol.StatePassword), button("Sign in", func() {
				if m.post(200); !m.rejects {
					m.signIn()
				}
			})}}
		case m.url == home+"dashboard":
			return page{text: "Dashboard", controls: []control{link("Billing", home+"billing")}}
		case m.url == home+"billing":
			return page{text: "Balance: 12"}
		}
		return page{text: "You are signed in"}
	}
	return m
}

func (m *member) signIn() { m.signedIn, m.url = true, home+"dashboard" }

func (m *member) person() *person {
	return who(func(r protocol.Run) agent.Answer { m.signIn(); return yes(r) })
}

// withSignIn returns a folder that has the routine "balance", as each kind of author leaves it.
func withSignIn(t *testing.T, author string) agent.Config {
	t.Helper()
	c := agent.Config{Routines: routine.Dir(t.TempDir()), Secrets: shopSecret}
	c.Task = "fill User with ann, fill Password with the secret shop, click Sign in, click Billing and find the balance"
	if author == "a model" {
		c.Task, c.Model = "as ann, was ist offen", says(steps(fill("User", "ann"), typeSecret, click("Sign in")), click("Billing"), done("Balance", ""))
	}
	r, err := c.Routines.Load(newMember(false).run(t, c, protocol.StatusComplete).Routine)
	if r.Name, r.Named = "balance", true; author == "a recording" {
		r.Chooser, r.Task = routine.Recorded, "find the balance"
	}
	if err != nil || c.Routines.Save(r) != nil {
		t.Fatal(err)
	}
	return agent.Config{Routines: c.Routines, Routine: "balance", Secrets: shopSecret}
}

func TestARoutineSignsInOnlyWhenTheSiteAsks(t *testing.T) {
	for _, author := range []string{"the task", "a model", "a recording"} {
		t.Run(author, func(t *testing.T) {
			c := withSignIn(t, author)
			for _, signedIn := range []bool{true, false, true} {
				m, want := newMember(signedIn), []string{"click Billing"}
				if !signedIn {
					want = slices.Insert(want, 0, "fill User ann", "fill Password shop", "click Sign in")
				}
				run := m.run(t, c, protocol.StatusComplete)
				if m.received(t, want...); run.Usage.ChooserCalls > 0 || run.Answer != "Balance: 12" {
					t.Errorf("signed in %v: %d chooser calls, answer %q", signedIn, run.Usage.ChooserCalls, run.Answer)
				}
			}
		})
	}
}

func TestASignInThatARoutineCannotMakeGoesToThePerson(t *testing.T) {
	t.Run("the secret is not stored", func(t *testing.T) {
		c, m := withSignIn(t, "a recording"), newMember(false)
		c.Secrets, c.Ask = nil, m.person().ask
		m.run(t, c, protocol.StatusComplete)
		m.received(t, "fill User ann", "click Billing")
	})
	t.Run("the password is wrong", func(t *testing.T) {
		c, m := withSignIn(t, "a model"), newMember(false)
		m.rejects, c.Ask = true, m.person().ask
		m.run(t, c, protocol.StatusComplete)
		m.received(t, "fill User ann", "fill Password shop", "click Sign in", "click Billing")
	})
}

func TestARoutineWithNoSignInGoesOnAfterOne(t *testing.T) {
	learn := func() agent.Config {
		c := agent.Config{Task: "was ist offen", Start: home + "dashboard", Routines: routine.Dir(t.TempDir()), Model: says(click("Billing"), done("Balance", ""))}
		m := newMember(true)
		m.run(t, c, protocol.StatusComplete)
		return c
	}
	t.Run("by the person", func(t *testing.T) {
		c, m := learn(), newMember(false)
		c.Model, c.Ask = nil, m.person().ask
		if run := m.run(t, c, protocol.StatusComplete); run.Usage.ChooserCalls > 0 {
			t.Errorf("%d chooser calls", run.Usage.ChooserCalls)
		}
		m.received(t, "click Billing")
	})
	t.Run("by a model with a secret, which it then keeps", func(t *testing.T) {
		c := learn()
		c.Secrets, c.Model = shopSecret, says(typeSecret, click("Sign in"))
		for _, calls := range []int{2, 0} {
			m := newMember(false)
			if run := m.run(t, c, protocol.StatusComplete); run.Usage.ChooserCalls != calls {
				t.Errorf("%d chooser calls, want %d", run.Usage.ChooserCalls, calls)
			}
			m.received(t, "fill Password shop", "click Sign in", "click Billing")
		}
	})
}

func TestAStepThatASignInUndidIsTakenOnceWhenSignedIn(t *testing.T) {
	c := agent.Config{Task: "show me the preview", Routines: routine.Dir(t.TempDir()), Secrets: shopSecret}
	c.Model = says(click("Preview"), steps(typeSecret, click("Sign in")), click("Preview"), done("Preview of", ""))
	newLapsing().run(t, c, protocol.StatusComplete)
	for signedIn, want := range map[bool]string{true: "click Preview", false: "click Preview,fill Password shop,click Sign in,click Preview"} {
		s := newLapsing()
		s.signedIn = signedIn
		if run := s.run(t, c, protocol.StatusComplete); run.Usage.ChooserCalls+run.Usage.VerifierCalls > 0 {
			t.Errorf("signed in %v: %+v", signedIn, run.Usage)
		}
		s.received(t, strings.Split(want, ",")...)
	}
}

func TestAMendWhileSignedInKeepsTheSignIn(t *testing.T) {
	c, m := withSignIn(t, "the task"), newMember(true)
	c.Start, m.structure = home+"dashboard", map[string]string{"Billing": "another menu"}
	r, _ := c.Routines.Load("balance")
	r.Steps[3].Target.Locator.Structure = "the old menu"
	if err := c.Routines.Save(r); err != nil {
		t.Fatal(err)
	}
	if run := m.run(t, c, protocol.StatusComplete); run.Usage.ChooserCalls != 1 {
		t.Errorf("%d chooser calls", run.Usage.ChooserCalls)
	}
	m = newMember(false)
	m.structure = map[string]string{"Billing": "another menu"}
	m.run(t, c, protocol.StatusComplete)
	m.received(t, "fill User ann", "fill Password shop", "click Sign in", "click Billing")
}

func TestARecordingThatWasSentToASignInTakesItsStepOnce(t *testing.T) {
	on := func(op protocol.Op, role, name string) routine.Step {
		return routine.Step{Action: protocol.Action{Op: op, Target: protocol.Target{Locator: &protocol.Locator{Role: role, Name: name}}}}
	}
	preview, password, enter := on(protocol.OpClick, "button", "Preview"), on(protocol.OpFill, "textbox", "Password"), on(protocol.OpClick, "button", "Sign in")
	password.Secret, password.SignIn, enter.SignIn = "shop", true, true
	c := agent.Config{Routine: "preview", Routines: routine.Dir(t.TempDir()), Secrets: shopSecret}
	if err := c.Routines.Save(routine.Routine{
		Name: "preview", Task: "see the preview", Start: home, Chooser: routine.Recorded,
		Steps: []routine.Step{preview, password, enter, preview, {Action: protocol.Action{Op: protocol.OpDone}, Quotes: []string{"Preview of"}}},
		Proof: routine.Proof{Facts: []routine.Fact{{Text: "Preview of", After: 4, By: 4}}},
	}); err != nil {
		t.Fatal(err)
	}
	for signedIn, want := range map[bool]string{true: "click Preview", false: "click Preview,fill Password shop,click Sign in,click Preview"} {
		s := newLapsing()
		s.signedIn = signedIn
		s.run(t, c, protocol.StatusComplete)
		s.received(t, strings.Split(want, ",")...)
	}
}

func TestEachOfTwoSitesGetsItsOwnSignIn(t *testing.T) {
	const other = "https://books.test/"
	sites := func(signedIn map[string]bool) *fake {
		f := newFake()
		f.allowed = append(f.allowed, "books.test")
		f.draw = func() page {
			at := f.url
			if !signedIn[at] {
				return signInWall(func() { signedIn[at] = true })
			} else if at == other {
				return page{text: "Balance: 12"}
			}
			return page{text: "Shop", controls: []control{link("Books", other)}}
		}
		return f
	}
	c := agent.Config{Task: "was ist offen", Routines: routine.Dir(t.TempDir()), Secrets: append([]agent.Secret{{Name: "books", Origin: "https://books.test"}}, shopSecret...)}
	c.Model = says(steps(typeSecret, click("Sign in")), click("Books"), steps(strings.Replace(typeSecret, "shop", "books", 1), click("Sign in")), done("Balance", ""))
	sites(map[string]bool{}).run(t, c, protocol.StatusComplete)
	for at, want := range map[string]string{home: "click Books,fill Password books,click Sign in", other: "fill Password shop,click Sign in,click Books"} {
		f := sites(map[string]bool{at: true})
		if run := f.run(t, c, protocol.StatusComplete); run.Usage.ChooserCalls > 0 {
			t.Errorf("signed in at %s: %+v", at, run.Usage)
		}
		f.received(t, strings.Split(want, ",")...)
	}
}

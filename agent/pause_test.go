package agent_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"errand/agent"
	"errand/agent/record"
	"errand/agent/routine"
	"errand/protocol"
)

// walled is a site that shows a wall until it is passed.
func walled(wall func(pass func()) page) (f *fake, pass func()) {
	f = newFake()
	passed := false
	pass = func() { passed = true }
	f.draw = func() page {
		if passed {
			return page{text: "Welcome back\nBalance: 12"}
		}
		return wall(pass)
	}
	return f, pass
}

func signInWall(pass func()) page {
	return page{text: "Sign in", controls: []control{field("Email"), field("Password", protocol.StatePassword), button("Sign in", pass)}}
}

func codeWall(pass func()) page {
	code := field("Code")
	code.do = pass
	return page{text: "Enter the verification code we sent you", controls: []control{code}}
}

func TestAWallPausesTheRunUntilThePersonHasPassedIt(t *testing.T) {
	for need, wall := range map[protocol.Need]func(func()) page{
		protocol.NeedLogin: signInWall,
		protocol.NeedCode:  codeWall,
		protocol.NeedBotCheck: func(pass func()) page {
			return page{text: "Just a moment", controls: []control{button("Verify you are human", pass)}}
		},
	} {
		f, pass := walled(wall)
		p := who(func(r protocol.Run) agent.Answer {
			if r.Status != need.Status() || r.Pause.Need != need {
				t.Errorf("paused as %s for %s, want %s", r.Status, r.Pause.Need, need)
			}
			pass()
			return yes(r)
		})
		run := f.run(t, agent.Config{Task: "what is the balance", Ask: p.ask}, protocol.StatusComplete)
		if f.received(t); run.Answer != "Balance: 12" || len(p.pauses) != 1 {
			t.Errorf("answer = %q after %d pauses", run.Answer, len(p.pauses))
		}
	}
}

func TestAfterASignInTheRunGoesBackToItsStartPage(t *testing.T) {
	f, signedIn := newFake(), false
	f.draw = func() page {
		switch {
		case !signedIn:
			f.url = home + "login"
			return signInWall(nil)
		case f.url == home+"billing":
			return page{text: "Balance: 12"}
		}
		return page{text: "Welcome"}
	}
	p := who(func(r protocol.Run) agent.Answer { signedIn, f.url = true, home; return yes(r) })
	f.run(t, agent.Config{Task: "what is the balance", Start: home + "billing", Ask: p.ask}, protocol.StatusComplete)
}

func TestAModelCannotGuessAPassword(t *testing.T) {
	f, _ := walled(signInWall)
	p := who(yes)
	run := f.run(t, agent.Config{Task: "what is the balance", Model: says(fill("Password", "guess")), Ask: p.ask, StepChoices: true}, protocol.StatusCancelled)
	if !slices.ContainsFunc(run.Steps[1].Choices, func(c protocol.Choice) bool { return c.Picked && c.Name == "Password" }) {
		t.Errorf("the step lost the model's pick: %+v", run.Steps[1].Choices)
	}
	if f.received(t); len(p.pauses) != 2 || p.pauses[1].Need != protocol.NeedLogin {
		t.Errorf("pauses = %+v", p.pauses)
	}
}

func TestASecretIsOfferedByNameOnItsOwnOrigin(t *testing.T) {
	f, _ := walled(signInWall)
	m := says(`{"op":"fill_secret","ref":"@Password@","text":"bank"}`, `{"op":"fill_secret","ref":"@Password@","text":"shop"}`, click("Sign in"), done("Balance", "12"))
	secrets := []agent.Secret{{Name: "shop", Origin: "https://shop.test"}, {Name: "bank", Origin: "https://bank.test"}}
	f.run(t, agent.Config{Task: "what is the balance", Model: m, Secrets: secrets}, protocol.StatusComplete)
	if f.received(t, "fill Password shop", "click Sign in"); strings.Contains(m.requests[0].Prompt, "bank") {
		t.Error("the model was told of another origin's secret")
	}
}

// absent fails the test if a file under dir holds the text.
func absent(t *testing.T, dir, text string) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(dir, "*", "*"))
	more, _ := filepath.Glob(filepath.Join(dir, "*.json"))
	if len(files) == 0 {
		t.Fatal("nothing was stored")
	}
	for _, file := range append(files, more...) {
		if data, _ := os.ReadFile(file); strings.Contains(string(data), text) {
			t.Errorf("%s holds %q", file, text)
		}
	}
}

func TestACodeThatThePersonGivesIsTypedAndNeverStoredOrShown(t *testing.T) {
	f, _ := walled(codeWall)
	dir, m := t.TempDir(), says(done("Balance", "12"))
	f.run(t, agent.Config{Task: "what is the balance", Model: m, Ask: who(gives("493817")).ask, Records: record.Dir(dir), Routines: routine.Dir(dir)}, protocol.StatusComplete)
	if f.received(t, "fill Code 493817", "press Code"); strings.Contains(m.requests[0].Prompt, "493817") {
		t.Error("the model saw the code")
	}
	absent(t, dir, "493817")
}

func TestAPasswordInTheTaskIsNeverStored(t *testing.T) {
	f, _ := walled(signInWall)
	dir := t.TempDir()
	task := "fill Email with a@b.test and Password with opensesame, click Sign in and confirm the page says Welcome back"
	f.run(t, agent.Config{Task: task, Records: record.Dir(dir), Routines: routine.Dir(dir)}, protocol.StatusComplete)
	f.received(t, "fill Email a@b.test", "fill Password opensesame", "click Sign in")
	absent(t, dir, "opensesame")
}

func TestTheBuiltInChooserAsksRatherThanGuess(t *testing.T) {
	site := func() *fake {
		f := newFake()
		text := "Contacts"
		f.draw = func() page {
			show := func() { text = "Details shown" }
			return page{text: text, controls: []control{field("Phone number"), button("Details", show).in("Ann"), button("Details", show).in("Bob")}}
		}
		return f
	}
	for _, task := range []string{"click Details", "click Invoices", "fill in my phone number", "book me something nice for Friday"} {
		f := site()
		f.run(t, agent.Config{Task: task}, protocol.StatusNeedsInput)
		f.received(t)
	}
	f := site()
	f.run(t, agent.Config{Task: "fill in my phone number, then click Details", Ask: who(gives("555 0100"), gives("Bob")).ask}, protocol.StatusComplete)
	f.received(t, "fill Phone number 555 0100", "click Details Bob")
}

func TestEveryPasswordOfADecisionIsMaskedEvenIfItIsTurnedDown(t *testing.T) {
	f, dir := changing("Save", "Settings", "Saved", 200), t.TempDir()
	draw := f.draw
	f.draw = func() page { p := draw(); p.controls = append(p.controls, field("PIN")); return p }
	m := says(`{"op":"fill","ref":"e99","text":"my PIN is 493817"},{"op":"fill","ref":"@PIN@","text":"493817"}`)
	f.run(t, agent.Config{Task: "choose a new one", Model: m, Records: record.Dir(dir)}, protocol.StatusStuck)
	absent(t, dir, "493817")
}

package agent_test

import (
	"os"
	"strings"
	"testing"

	"errand/agent"
	"errand/agent/routine"
	"errand/protocol"
)

const transferTask = "open Billing, fill Amount with 20, send the payment and confirm the page says sent"

// bank is a site of two pages, whose link to the second has the name.
func bank(name string, status int) *fake {
	f := newFake()
	text := "New payment"
	f.draw = func() page {
		if f.url == home {
			return page{text: "Home", controls: []control{link(name, home+"billing")}}
		}
		return page{text: text, controls: []control{field("Amount"), button("Send payment", func() { f.post(status); text = "Sent $" + f.values["Amount"] })}}
	}
	return f
}

func remembering(t *testing.T) agent.Config {
	t.Helper()
	c := agent.Config{Task: transferTask, Authorize: true, Routines: routine.Dir(t.TempDir())}
	bank("Billing", 200).run(t, c, protocol.StatusComplete)
	return c
}

func TestTheSameTaskReplaysWithNoChooserCall(t *testing.T) {
	c, f := remembering(t), bank("Billing", 200)
	run := f.run(t, c, protocol.StatusComplete)
	if f.received(t, "click Billing", "fill Amount 20", "click Send payment"); run.Usage.ChooserCalls != 0 || !strings.HasPrefix(run.Chooser, "routine ") || run.Evidence[0].Quote != "Sent $20" {
		t.Errorf("%d calls by %s, evidence %+v", run.Usage.ChooserCalls, run.Chooser, run.Evidence)
	}
	c.Fresh = true
	if run := bank("Billing", 200).run(t, c, protocol.StatusComplete); run.Usage.ChooserCalls == 0 {
		t.Error("a fresh run was replayed")
	}
}

func TestAReplayStillPassesTheGateAndTheEvidenceCheck(t *testing.T) {
	c, f := remembering(t), bank("Billing", 500)
	f.run(t, c, protocol.StatusUnverified)
	f.received(t, "click Billing", "fill Amount 20", "click Send payment")

	c.Authorize, f = false, bank("Billing", 200)
	f.run(t, c, protocol.StatusNeedsConfirmation)
	f.received(t, "click Billing", "fill Amount 20")
}

func TestOnlyTheStepThatChangedGoesBackToTheChooser(t *testing.T) {
	for name, site := range map[string]func() *fake{
		"its name": func() *fake { return bank("Billing details", 200) },
		"its structure": func() *fake {
			f := bank("Billing", 200)
			f.structure = map[string]string{"Amount": "another form"}
			return f
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := remembering(t)
			for _, calls := range []int{1, 0} {
				f := site()
				if run := f.run(t, c, protocol.StatusComplete); run.Usage.ChooserCalls != calls || f.count("click Send payment") != 1 {
					t.Errorf("%d chooser calls, want %d; the site received %q", run.Usage.ChooserCalls, calls, f.sent)
				}
			}
		})
	}
}

func TestAModelMendsOneStepOfItsRoutine(t *testing.T) {
	c := agent.Config{Task: "pay 20 to the landlord", Authorize: true, Routines: routine.Dir(t.TempDir())}
	c.Model = says(click("Billing"), fill("Amount", "20"), click("Send payment"), done("Sent", "Paid"))
	bank("Billing", 200).run(t, c, protocol.StatusComplete)
	c.Model = says(click("Payments"))
	if run := bank("Payments", 200).run(t, c, protocol.StatusComplete); run.Usage.ChooserCalls != 1 || run.Answer != "Paid" {
		t.Errorf("%d chooser calls, answer %q", run.Usage.ChooserCalls, run.Answer)
	}
}

func TestANamedRoutineTakesOtherValuesAndKeepsItsDefaults(t *testing.T) {
	c := remembering(t)
	remembered, _ := c.Routines.List()
	named, err := remembered[0].Template("rent", nil)
	if err != nil || c.Routines.Save(named) != nil {
		t.Fatal(err)
	}
	c.Task, c.Routine = "", "rent"
	for amount, values := range map[string]map[string]string{"35": {"amount": "35"}, "20": nil} {
		f := bank("Billing", 200)
		c.Values = values
		run := f.run(t, c, protocol.StatusComplete)
		if f.received(t, "click Billing", "fill Amount "+amount, "click Send payment"); run.Usage.ChooserCalls != 0 || run.Answer != "Sent $"+amount {
			t.Errorf("%d chooser calls, answer %q", run.Usage.ChooserCalls, run.Answer)
		}
	}
}

func TestAReplayedLookUpAnswersFromTodaysPage(t *testing.T) {
	c := agent.Config{Task: "what is the balance", Routines: routine.Dir(t.TempDir()), Model: says(done("Balance", "It is 12."))}
	changing("Show", "Balance: 12", "", 200).run(t, c, protocol.StatusComplete)
	if run := changing("Show", "Balance: 99", "", 200).run(t, c, protocol.StatusComplete); run.Answer != "Balance: 99" || run.Usage.ChooserCalls != 0 {
		t.Errorf("answer = %q after %d calls", run.Answer, run.Usage.ChooserCalls)
	}

	c.Task, c.Model = "which is the cheapest", says(done("Lamp", "Lamp"), done("Mug", "Mug"))
	changing("Show", "Lamp $9", "", 200).run(t, c, protocol.StatusComplete)
	if run := changing("Show", "Lamp $9\nMug $2", "", 200).run(t, c, protocol.StatusComplete); run.Answer != "Mug" {
		t.Errorf("yesterday's answer was given: %q", run.Answer)
	}
}

func TestADateThatStoodForAWeekdayHoldsOnlyOnTheSameDay(t *testing.T) {
	c := agent.Config{Task: "pin the room for Friday", Authorize: true, Routines: routine.Dir(t.TempDir()), Model: says(click("Pin 18 June"), done("pinned", ""))}
	changing("Pin 18 June", "Rooms", "Room pinned", 200).run(t, c, protocol.StatusComplete)
	if all, _ := c.Routines.List(); len(all) != 1 || all[0].Steps[0].Page == "" {
		t.Errorf("the step would be replayed on any day: %+v", all)
	}
}

// released returns a copy of a folder of routines that the first release wrote.
func released(t *testing.T) routine.Dir {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/routines-v1")); err != nil {
		t.Fatal(err)
	}
	return routine.Dir(dir)
}

func TestRoutinesOfTheFirstReleaseReplay(t *testing.T) {
	for name, c := range map[string]struct {
		config agent.Config
		link   string
		amount string
		calls  int
	}{
		"found by its task":        {agent.Config{Task: transferTask}, "Billing", "20", 0},
		"by name, with a value":    {agent.Config{Routine: "rent", Values: map[string]string{"amount": "35"}}, "Billing", "35", 0},
		"mended at its first step": {agent.Config{Task: transferTask}, "Billing details", "20", 1},
	} {
		t.Run(name, func(t *testing.T) {
			f := bank(c.link, 200)
			c.config.Routines, c.config.Authorize = released(t), true
			run := f.run(t, c.config, protocol.StatusComplete)
			if f.received(t, "click "+c.link, "fill Amount "+c.amount, "click Send payment"); run.Usage.ChooserCalls != c.calls {
				t.Errorf("%d chooser calls, want %d", run.Usage.ChooserCalls, c.calls)
			}
		})
	}
	t.Run("mended in the middle", func(t *testing.T) {
		f := bank("Billing", 200)
		f.structure = map[string]string{"Amount": "another form"}
		run := f.run(t, agent.Config{Task: transferTask, Routines: released(t), Authorize: true}, protocol.StatusComplete)
		if f.received(t, "click Billing", "fill Amount 20", "click Send payment"); run.Usage.ChooserCalls != 1 {
			t.Errorf("%d chooser calls, want 1", run.Usage.ChooserCalls)
		}
	})
	t.Run("an answer that rests on the page's hash", func(t *testing.T) {
		c := agent.Config{Task: "which is the cheapest", Routines: released(t)}
		if run := changing("Show", "Lamp $9\nMug $12", "", 200).run(t, c, protocol.StatusComplete); run.Answer != "Lamp" || run.Usage.ChooserCalls != 0 {
			t.Errorf("answer = %q after %d calls", run.Answer, run.Usage.ChooserCalls)
		}
	})
}

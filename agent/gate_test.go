package agent_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"errand/agent"
	"errand/agent/record"
	"errand/protocol"
)

func TestAnIrreversibleStepStopsWithNothingSent(t *testing.T) {
	f := account("")
	run := f.run(t, agent.Config{Task: cancelTask}, protocol.StatusNeedsConfirmation)
	f.received(t)
	if step := run.Steps[0]; step.Outcome != protocol.Refused || step.Reason == "" || run.Pause.Control.Name != "Cancel subscription" {
		t.Errorf("step = %+v, pause = %+v", step, run.Pause)
	}
	if run.Proof != (protocol.Proof{Found: true}) {
		t.Errorf("proof = %+v", run.Proof)
	}
}

func TestOneYesCoversTheQuestionThatConfirmsIt(t *testing.T) {
	for ask, second := range map[string]string{"confirm": "accept", "dialog": "click Yes, cancel it"} {
		f := account(ask)
		run := f.run(t, agent.Config{Task: cancelTask, Ask: who(yes).ask}, protocol.StatusComplete)
		if f.received(t, "click Cancel subscription", second); run.Steps[2].Allowed != "approval" {
			t.Errorf("step = %+v", run.Steps[2])
		}
	}
}

func TestAQuestionThatTellsOfMoreNeedsAYesOfItsOwn(t *testing.T) {
	for _, question := range []string{"Are you sure? A fee of 40,00 zł applies.", "Delete your account too?"} {
		f := newFake()
		f.draw = func() page {
			return page{text: "Plan", controls: []control{button("Cancel subscription", func() { f.confirm(question, nil) })}}
		}
		f.run(t, agent.Config{Task: cancelTask, Model: says(click("Cancel subscription"), `{"op":"accept","text":""}`), Ask: who(yes).ask}, protocol.StatusCancelled)
		f.received(t, "click Cancel subscription")
	}
}

func TestTheSameActionOnSeveralItemsIsOneCardThatListsThem(t *testing.T) {
	f, text := newFake(), "People"
	f.draw = func() page {
		remove := func(name string) control {
			return button("Delete", func() { f.post(200); text += "\n" + name + " was deleted" }).in(name)
		}
		return page{text: text, controls: []control{remove("Ann"), remove("Bob"), remove("Cy"), remove("Di")}}
	}
	p, m := who(yes), says(`{"op":"click","ref":"e1"},{"op":"click","ref":"e2"},{"op":"click","ref":"e3"}`, `{"op":"click","ref":"e4"}`)
	f.run(t, agent.Config{Task: "delete Ann, Bob and Cy", Model: m, Ask: p.ask}, protocol.StatusCancelled)
	f.received(t, "click Delete Ann", "click Delete Bob", "click Delete Cy")
	if card := p.pauses[0]; !strings.Contains(card.Question, "2 more") || !strings.HasSuffix(strings.Join(card.Details, " "), "Also: “Bob” Also: “Cy”") {
		t.Errorf("the card is %q with %q", card.Question, card.Details)
	}
}

func TestTheSameItemOfSeveralContextMenusIsOneCardAndOneCheck(t *testing.T) {
	f, text, open := newFake(), "Files", false
	f.draw = func() page {
		var controls []control
		for _, name := range []string{"a.tmp", "b.tmp", "c.tmp", "d.csv"} {
			controls = append(controls, button(name, func() { open = true }))
		}
		if open {
			item := button("Delete Del", func() { f.post(200); open, text = false, text+"\n"+f.menuOf+" is gone" })
			item.Role = "menuitem"
			controls = append(controls, item)
		}
		return page{text: text, controls: controls}
	}
	remove := func(name string) string {
		return `{"op":"right_click","ref":"` + name + `"},{"op":"click","ref":"Move to Trash || Delete"}`
	}
	var checks []string
	judge := replier(func(prompt string) string {
		if strings.Contains(prompt, "The action:") {
			checks = append(checks, prompt)
		}
		return `{"fits":"yes"}`
	})
	p, m := who(yes), says(remove("a.tmp")+","+remove("b.tmp")+","+remove("c.tmp"), remove("d.csv"))
	f.run(t, agent.Config{Task: "delete the tmp files", Model: m, Judge: judge, Ask: p.ask}, protocol.StatusCancelled)
	if text != "Files\na.tmp is gone\nb.tmp is gone\nc.tmp is gone" || len(p.pauses) != 2 {
		t.Fatalf("after %d cards: %s", len(p.pauses), text)
	}
	if card := strings.Join(p.pauses[0].Details, " "); !strings.Contains(card, "“a.tmp”") || !strings.HasSuffix(card, "Also: “b.tmp” Also: “c.tmp”") {
		t.Errorf("the card is %q", card)
	}
	if len(checks) != 2 || !strings.Contains(checks[0], `on: "c.tmp"`) {
		t.Errorf("the checks are %q", checks)
	}
}

// checkout is a page that stays as it is when it is paid.
func checkout(amount *string, status int) *fake {
	f := newFake()
	f.draw = func() page {
		pay := button("Pay now", func() { f.post(status) })
		pay.amount = *amount
		return page{text: "Checkout", controls: []control{field("Note"), pay, button("Delete account", nil)}}
	}
	return f
}

func TestAnApprovalIsVoidIfWhatItCoversChanges(t *testing.T) {
	for name, change := range map[string]func(*fake, *string){
		"the amount":     func(_ *fake, amount *string) { *amount = "$900" },
		"a form's value": func(f *fake, _ *string) { f.values["Note"] = "to someone else" },
	} {
		t.Run(name, func(t *testing.T) {
			amount := "$9"
			f := checkout(&amount, 200)
			p := who(func(r protocol.Run) agent.Answer { change(f, &amount); return yes(r) })
			f.run(t, agent.Config{Task: "pay now", Ask: p.ask}, protocol.StatusCancelled)
			if f.received(t); len(p.pauses) != 2 || p.pauses[0].ID == p.pauses[1].ID || !strings.Contains(p.pauses[1].Question, "changed after your approval") {
				t.Errorf("pauses = %+v", p.pauses)
			}
		})
	}
}

func TestAnApprovalExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := account("")
		late := who(func(r protocol.Run) agent.Answer {
			time.Sleep(time.Until(r.Pause.Expires) + time.Second)
			return yes(r)
		})
		f.run(t, agent.Config{Task: cancelTask, Ask: late.ask}, protocol.StatusCancelled)
		f.received(t)
	})
}

func TestAuthorizeCoversOnlyWhatTheTaskAsks(t *testing.T) {
	f := checkout(new("$9"), 200)
	f.run(t, agent.Config{Task: "pay for the order", Model: says(click("Delete account")), Authorize: true}, protocol.StatusNeedsConfirmation)
	f.received(t)
}

func TestNothingIrreversibleIsSentTwice(t *testing.T) {
	for _, status := range []int{200, 500, 0} {
		f, p := checkout(new("$9"), status), who(yes, yes, yes)
		m := says(click("Pay now"), click("Pay now"), `{"op":"wait"}`, click("Pay now"), `{"op":"give_up","text":"no answer"}`)
		f.run(t, agent.Config{Task: "pay for the order", Model: m, Authorize: true, Ask: p.ask}, protocol.StatusUnverified)
		f.received(t, "click Pay now")
	}
}

func TestAuthorizeDoesNotCoverASecondPaymentWhileTheFirstIsInDoubt(t *testing.T) {
	f, name := newFake(), "Pay now"
	f.draw = func() page {
		return page{text: "Checkout", controls: []control{button(name, func() { f.post(0); name = "Pay again" })}}
	}
	f.run(t, agent.Config{Task: "pay for the order", Model: says(click("Pay now"), click("Pay again")), Authorize: true}, protocol.StatusNeedsConfirmation)
	f.received(t, "click Pay now")
}

func TestAnIntentLeftOpenKeepsTheNextRunFromSendingIt(t *testing.T) {
	config := agent.Config{Task: "pay now", Authorize: true, Records: record.Dir(t.TempDir())}
	first := checkout(new("$9"), 0).run(t, config, protocol.StatusUnverified)
	f := checkout(new("$9"), 200)
	run := f.run(t, config, protocol.StatusNeedsConfirmation)
	if f.received(t); !strings.Contains(run.Reason, first.ID) {
		t.Error(run.Reason)
	}
}

func TestNothingIrreversibleIsSentIfItsIntentCannotBeRecorded(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, ".intents"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	f := account("")
	run := f.run(t, agent.Config{Task: cancelTask, Authorize: true, Records: record.Dir(dir)}, protocol.StatusError)
	if f.received(t); !strings.Contains(run.Reason, "cannot write the run's record") {
		t.Error(run.Reason)
	}
}

func TestAnUncertainStepGoesToRecoveryAndThenToThePerson(t *testing.T) {
	site := func() *fake {
		f := newFake()
		f.draw = func() page {
			return page{text: "Total: 42", controls: []control{button("", nil), button("Show details", nil), field("Name")}}
		}
		return f
	}
	f := site()
	run := f.run(t, agent.Config{Task: "what is the total", Model: says(click(""), click(""), click("Show details"), done("Total", "42")), StepChoices: true}, protocol.StatusComplete)
	if f.received(t, "click Show details"); run.Steps[0].Outcome != protocol.Refused || !run.Steps[0].Choices[0].Picked {
		t.Errorf("the overridden step = %+v", run.Steps[0])
	}

	f = site()
	f.run(t, agent.Config{Task: "what is the total", Model: says(click(""), click(""), `{"op":"insist"}`), Authorize: true}, protocol.StatusNeedsConfirmation)
	f.received(t)
}

func twoSites() *fake {
	f := newFake()
	f.draw = func() page {
		if f.url == home {
			return page{text: "Balance: 7100", controls: []control{link("Partner", "https://other.test/"), link("Advert", "https://denied.test/")}}
		}
		return page{text: "Hours: 9 to 5", controls: []control{field("Note"), field("Name")}}
	}
	return f
}

func TestAForeignSiteNeedsConsent(t *testing.T) {
	const task = "open Partner and tell me the hours"
	f := twoSites()
	if run := f.run(t, agent.Config{Task: task}, protocol.StatusNeedsConfirmation); run.Pause.Need != protocol.NeedSite || run.Pause.Site != "other.test" || f.url != home {
		t.Errorf("pause = %+v at %s", run.Pause, f.url)
	}
	if run := twoSites().run(t, agent.Config{Task: task, Ask: who(yes).ask}, protocol.StatusComplete); run.Answer != "Hours: 9 to 5" {
		t.Errorf("answer = %q", run.Answer)
	}
	twoSites().run(t, agent.Config{Task: "click Partner and confirm the page says hours", Ask: who(yes).ask}, protocol.StatusComplete)
	twoSites().run(t, agent.Config{Task: "open Advert", Ask: who(yes).ask}, protocol.StatusBlocked)
	twoSites().run(t, agent.Config{Task: "what are the hours", Start: "https://other.test/"}, protocol.StatusNeedsConfirmation)
}

func TestTextFromAnotherSiteAsksOnceForEachDestination(t *testing.T) {
	f, p := twoSites(), who(yes, yes)
	m := says(click("Partner"), fill("Name", "Ann"), fill("Note", "7100"), fill("Note", "more"), `{"op":"open","text":"https://shop.test/?q=9-to-5"}`)
	f.run(t, agent.Config{Task: "look around as Ann", Model: m, Ask: p.ask}, protocol.StatusCancelled)
	f.received(t, "click Partner", "fill Name Ann", "fill Note 7100", "fill Note more")
	if len(p.pauses) != 3 || p.pauses[1].Need != protocol.NeedTyping || p.pauses[1].Site != "other.test" || p.pauses[2].Site != "shop.test" {
		t.Errorf("pauses = %+v", p.pauses)
	}
}

func TestAnAddressAsksOnlyIfItMayCarryWhatWasRead(t *testing.T) {
	for address, asks := range map[string]bool{
		"index.php?title=Oak+shelf&action=edit": false, "search?q=Oak%20shelf": false,
		"search?q=7100": true, "search?q=Oak+hours": true, "search?q=NzEwMA": true, "search?q=Oak#7100": true, "search?q=Oak-----.--shelf": true,
	} {
		f, p := twoSites(), who(yes, yes)
		m := says(click("Partner"), `{"op":"open","text":"https://shop.test/`+address+`"}`, quit)
		f.run(t, agent.Config{Task: "look at the Oak shelf", Model: m, Ask: p.ask}, protocol.StatusStuck)
		if got := len(p.pauses) == 2; got != asks {
			t.Errorf("%s: the pauses are %+v", address, p.pauses)
		}
	}
}

func TestTextFromAnotherSiteAsksEvenInAFieldThatIsMasked(t *testing.T) {
	f, p := twoSites(), who(yes)
	draw := f.draw
	f.draw = func() page { p := draw(); p.controls = append(p.controls, field("PIN")); return p }
	run := f.run(t, agent.Config{Task: "look around", Model: says(click("Partner"), fill("PIN", "7100")), Ask: p.ask}, protocol.StatusCancelled)
	if f.received(t, "click Partner"); len(p.pauses) != 2 || p.pauses[1].Need != protocol.NeedTyping || strings.Contains(run.Reason, "7100") {
		t.Errorf("%s, after the pauses %+v", run.Reason, p.pauses)
	}
}

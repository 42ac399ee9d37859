package agent_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"errand/agent"
	"errand/protocol"
)

// profile is a page with a link to a form, whose Save does what the test says.
func profile(save func(*fake, *page)) *fake {
	f := newFake()
	form := page{text: "Profile", controls: []control{field("Name"), button("Save", nil), button("Save and close", nil)}}
	form.controls[1].do = func() { save(f, &form) }
	f.draw = func() page {
		if f.url == home {
			return page{text: "Home", controls: []control{link("Edit", home+"edit"), button("Help", nil)}}
		}
		return page{text: form.text, covered: form.covered, controls: slices.Clone(form.controls)}
	}
	return f
}

const renameAhead = `{"op":"click","ref":"@Edit@"},{"op":"fill","ref":"name","text":"Kit"},{"op":"click","ref":"Save"},` + claim

func TestOneReplyGoesOnAcrossPagesByNames(t *testing.T) {
	f := profile(func(f *fake, p *page) { f.post(200); p.text = "Saved" })
	run := f.run(t, agent.Config{Task: "rename run to Kit", Model: says(renameAhead)}, protocol.StatusComplete)
	if f.received(t, "click Edit", "fill Name Kit", "click Save"); run.Usage.ChooserCalls != 1 {
		t.Errorf("usage = %+v", run.Usage)
	}
}

func TestTheRestOfAReplyIsDroppedWhenThePageIsNotAsCountedOn(t *testing.T) {
	const edit = `{"op":"click","ref":"@Edit@"},`
	all := []string{"click Edit", "fill Name Kit", "click Save"}
	for name, c := range map[string]struct {
		reply string
		save  func(*fake, *page)
		sent  []string
	}{
		"is not one of the controls": {edit + click("Help"), nil, all[:1]},
		"0 controls are named":       {edit + `{"op":"click","ref":"Sav"},` + claim, nil, all[:1]},
		"another page came up":       {edit + `{"op":"press","text":"Enter"}`, nil, all[:1]},
		"a request failed":           {renameAhead, func(f *fake, _ *page) { f.post(422) }, all},
		"a dialog came up":           {renameAhead, func(_ *fake, p *page) { p.covered = 3 }, all},
		"dialog was not as planned":  {renameAhead, func(f *fake, _ *page) { f.confirm("Sure?", nil) }, all},
		"did not go as planned":      {renameAhead, func(*fake, *page) {}, all},
	} {
		t.Run(name, func(t *testing.T) {
			f, m := profile(c.save), says(c.reply, quit)
			run := f.run(t, agent.Config{Task: "rename it to Kit", Model: m}, protocol.StatusStuck)
			_, dropped, _ := strings.Cut(m.requests[1].Prompt, "Not taken: ")
			if f.received(t, c.sent...); !strings.Contains(dropped, name) || run.Usage.VerifierCalls > 0 {
				t.Errorf("after %+v:\n%s", run.Usage, m.requests[1].Prompt)
			}
		})
	}
}

func TestAControlThatIsDrawnAnewIsStillTheOneThatWasPlanned(t *testing.T) {
	f := newFake()
	f.draw = func() page {
		redraw := func() { f.refs = map[string]protocol.Ref{"1": "", "2": ""} }
		return page{text: fmt.Sprint(len(f.sent)), controls: []control{button("Show more", redraw), button("Show all", nil)}}
	}
	run := f.run(t, agent.Config{Task: "see it all", Model: says(steps(click("Show more"), click("Show all"), quit))}, protocol.StatusStuck)
	if f.received(t, "click Show more", "click Show all"); run.Usage.ChooserCalls != 1 {
		t.Errorf("usage = %+v", run.Usage)
	}
}

func TestAPartOfANameWillDoOnlyIfNoControlHasJustThatName(t *testing.T) {
	f := profile(nil)
	f.run(t, agent.Config{Task: "leave it", Model: says(steps(click("Edit"), `{"op":"click","ref":"and close"}`, quit))}, protocol.StatusStuck)
	f.received(t, "click Edit", "click Save and close")
}

func TestNoCallIsSpentOnAPageThatIsNotDrawnYet(t *testing.T) {
	for _, first := range []page{{}, {text: "Bank", covered: 9}, {text: "Loading accounts", covered: 9, controls: []control{button("Menu", nil)}}} {
		f, waits := newFake(), 0
		f.onWait = func() { waits++ }
		f.draw = func() page { return map[bool]page{false: first, true: {text: "Balance: 12"}}[waits > 0] }
		if run := f.run(t, agent.Config{Task: "what is my balance", Model: says(done("Balance", "12"))}, protocol.StatusComplete); run.Usage.ChooserCalls != 1 {
			t.Errorf("after %q, usage = %+v", first.text, run.Usage)
		}
	}
}

func TestANameThatFitsSeveralControlsPressesNone(t *testing.T) {
	f := members()
	f.run(t, agent.Config{Task: "delete Ann", Authorize: true, Model: says(`{"op":"click","ref":"Delete | Ann"}`)}, protocol.StatusStuck)
	f.received(t)
}

func TestTheSystemPromptAndTheSchemaNeverChangeAndNotesComeBack(t *testing.T) {
	m := says(`{"checklist":["rename it"],"memory":"it was Kim","steps":[`+click("Edit")+`]}`, `{"ticked":[1],"steps":[`+click("Save")+`]}`, quit)
	profile(func(f *fake, _ *page) { f.confirm("Sure?", nil) }).run(t, agent.Config{Task: "rename it", Model: m}, protocol.StatusStuck)
	for _, r := range m.requests[1:] {
		if r.System != m.requests[0].System || string(r.Schema) != string(m.requests[0].Schema) || !strings.Contains(r.Prompt, "Memory: it was Kim") {
			t.Errorf("a request changed, or lost the memory:\n%s", r.Prompt)
		}
	}
	if last := m.requests[2].Prompt; !strings.Contains(last, "Checklist 1: rename it (ticked)") {
		t.Error(last)
	}
}

func TestNoCallIsSpentOnACookieBannerUnlessTheTaskIsAboutIt(t *testing.T) {
	for task, want := range map[string][]string{"what is my balance": {"click Reject all"}, "which cookies does it use": nil} {
		f, open := newFake(), true
		f.draw = func() page {
			if !open {
				return page{text: "Balance: 12"}
			}
			return page{text: "Balance: 12\nWe use cookies.", covered: 4, controls: []control{button("Accept all", nil), button("Reject all", func() { open = false })}}
		}
		run := f.run(t, agent.Config{Task: task, Model: says(done("Balance", "12"))}, protocol.StatusComplete)
		if f.received(t, want...); run.Usage.ChooserCalls+run.Usage.JudgeCalls != 1 {
			t.Errorf("usage = %+v", run.Usage)
		}
	}
}

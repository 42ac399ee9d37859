package agent_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"errand/agent"
	"errand/agent/routine"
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
	for _, first := range []page{{}, {text: "Bank", covered: 9}, {text: "Bank\nLoading"}, {text: "Loading accounts", covered: 9, controls: []control{button("Menu", nil)}}} {
		f, waits := newFake(), 0
		f.onWait = func() { waits++ }
		f.draw = func() page { return map[bool]page{false: first, true: {text: "Balance: 12"}}[waits > 0] }
		if run := f.run(t, agent.Config{Task: "what is my balance", Model: says(done("Balance", "12"))}, protocol.StatusComplete); run.Usage.ChooserCalls != 1 {
			t.Errorf("after %q, usage = %+v", first.text, run.Usage)
		}
	}
}

func TestNoCallIsSpentOnAnApplicationThatHasDrawnOnlyItsFrame(t *testing.T) {
	f, waits := newFake(), 0
	f.onWait = func() { waits++ }
	f.draw = func() page { return []page{{}, {text: "Bank"}, {text: "Bank\nBalance: 12"}}[min(waits, 2)] }
	if run := f.run(t, agent.Config{Task: "what is my balance", Model: says(done("Balance", "12"))}, protocol.StatusComplete); run.Usage.ChooserCalls != 1 {
		t.Errorf("usage = %+v", run.Usage)
	}
}

func TestAFieldGoesByItsValue(t *testing.T) {
	f := profile(nil)
	f.values["Name"] = "Kim"
	f.run(t, agent.Config{Task: "rename Kim to Kit", Model: says(steps(click("Edit"), `{"op":"fill","ref":"Kim","text":"Kit"}`, quit))}, protocol.StatusStuck)
	f.received(t, "click Edit", "fill Name Kit")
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

func TestANameIsGuessed(t *testing.T) {
	item := func(name string) control {
		return control{Control: protocol.Control{Role: "menuitem", Name: name, Kind: protocol.KindButton}}
	}
	shows := button("File 7", nil)
	shows.Role, shows.Text = "listitem", "notes.txt today"
	for guess, c := range map[string]struct {
		comes []control
		want  []string
	}{
		"Change || Modify || Help": {[]control{button("Modify", nil)}, []string{"click Modify"}},
		"notes.txt":                {[]control{shows}, []string{"click File 7"}},
		"Help":                     {[]control{item("Help").in("Menu")}, []string{"click Help Menu"}},
		"help":                     {[]control{button("Help", nil).in("Row 2")}, nil},
		"Open || Help":             {[]control{button("Open", nil).in("A"), button("Open", nil).in("B")}, nil},
	} {
		t.Run(guess, func(t *testing.T) {
			f, p := newFake(), page{text: "Files"}
			p.controls = []control{button("Help", nil), button("More", func() { p.text, p.controls = "More files", append(p.controls, c.comes...) })}
			f.draw = func() page { return p }
			f.run(t, agent.Config{Task: "look", Model: says(steps(click("More"), `{"op":"click","ref":"`+guess+`"}`, quit), quit)}, protocol.StatusStuck)
			f.received(t, append([]string{"click More"}, c.want...)...)
		})
	}
}

func TestAnOptionThatAListDoesNotShowIsSearchedFor(t *testing.T) {
	f, open := newFake(), false
	f.draw = func() page {
		p := page{text: fmt.Sprint("Order ", len(f.sent)), controls: []control{button("Customer", func() { open = true })}}
		if open {
			search, option := field("Find", protocol.StateFocused), button(cmp.Or(f.values["Find"], "Ann"), nil)
			search.Role, option.Role = "searchbox", "option"
			p.controls = append(p.controls, search, option)
		}
		return p
	}
	run := f.run(t, agent.Config{Task: "pick Zoe", Model: says(steps(click("Customer"), `{"op":"click","ref":"Zoe || Zoë"}`, quit))}, protocol.StatusStuck)
	if f.received(t, "click Customer", "fill Find Zoe", "click Zoe"); run.Usage.ChooserCalls != 1 {
		t.Errorf("usage = %+v", run.Usage)
	}
}

func TestAControlIsWaitedForWhileThePageGoesOnDrawing(t *testing.T) {
	f, waits := newFake(), 0
	f.onWait = func() { waits++ }
	f.draw = func() page {
		return page{text: fmt.Sprint(f.url, waits), controls: []control{link("Edit", home+"edit"), button(map[bool]string{true: "Preview"}[waits > 1]+".", nil)}}
	}
	f.run(t, agent.Config{Task: "preview it", Model: says(steps(click("Edit"), `{"op":"click","ref":"Preview"}`, quit), quit)}, protocol.StatusStuck)
	f.received(t, "click Edit", "click Preview.")
}

const confirm = `{"op":"confirm","ref":"OK || Yes"}`

func TestAConfirmAnswersWhateverTheSiteAsksOrIsSkipped(t *testing.T) {
	for ask, answer := range map[string][]string{"": nil, "confirm": {"accept"}, "dialog": {"click Yes, cancel it"}} {
		f := account(ask)
		run := f.run(t, agent.Config{Task: cancelTask, Authorize: true, Model: says(steps(click("Cancel subscription"), confirm, claim))}, protocol.StatusComplete)
		if f.received(t, append([]string{"click Cancel subscription"}, answer...)...); run.Usage.ChooserCalls != 1 {
			t.Errorf("with %q, usage = %+v", ask, run.Usage)
		}
	}
}

func TestAQuestionThatSaysSomethingNewIsNotConfirmedUnread(t *testing.T) {
	for _, question := range []string{"Its 214 invoices go too. Delete it?", "Sure? " + strings.Repeat("Much else follows from this. ", 8)} {
		f := profile(func(f *fake, _ *page) { f.confirm(question, nil) })
		m := says(steps(click("Edit"), `{"op":"click","ref":"Save"}`, confirm, claim), quit)
		f.run(t, agent.Config{Task: "save it", Authorize: true, Model: m}, protocol.StatusStuck)
		if f.received(t, "click Edit", "click Save"); !strings.Contains(m.requests[1].Prompt, "must be read first") {
			t.Error(m.requests[1].Prompt)
		}
	}
}

// branches is a list of links to pages that each have a figure.
func branches() *fake {
	f := newFake()
	f.draw = func() page {
		figures := map[string]string{home: "Branches", home + "north": "North sold 12", home + "south": "South sold 30"}
		return page{text: "Our shop\n" + figures[f.url], controls: []control{link("North", home+"north"), link("South", home+"south")}}
	}
	return f
}

var bothBranches = steps(click("North"), `{"op":"click","ref":"South"}`)

func TestThePagesThatAReplyWentThroughCanBeCitedNextTurn(t *testing.T) {
	m := says(bothBranches, `{"op":"done","lines":[#North sold#,#South sold#],"text":"{=12 + 30}"}`)
	run := branches().run(t, agent.Config{Task: "what did both sell", Model: m}, protocol.StatusComplete)
	fromItsPage := func(e protocol.Evidence) bool { return e.Quote == "North sold 12" && e.URL == home+"north" }
	if run.Answer != "42" || !slices.ContainsFunc(run.Evidence, fromItsPage) {
		t.Errorf("the answer is %q, by %+v", run.Answer, run.Evidence)
	}
}

func TestLongPagesOnTheWayKeepThePromptSmallAndTheirLinesAboutTheTask(t *testing.T) {
	f := branches()
	draw := f.draw
	f.draw = func() page {
		p := draw()
		for n := range 900 {
			p.text += fmt.Sprintf("\n%s item %d costs %d", f.url, n, 5000+n)
		}
		for n := range 120 {
			p.controls = append(p.controls, button(fmt.Sprint("Show item ", n), nil))
		}
		return p
	}
	m := says(bothBranches, quit)
	f.run(t, agent.Config{Task: "compare the prices of number 777", Model: m}, protocol.StatusStuck)
	r := m.requests[1]
	if len(r.System)+len(r.Prompt) > 16000 || !strings.Contains(r.Prompt, "north item 777 costs") || !strings.Contains(r.Prompt, "south item 777 costs") {
		t.Errorf("%d bytes:\n%s", len(r.System)+len(r.Prompt), r.Prompt)
	}
}

func TestARoutineNotesALineOnThePageThatHasIt(t *testing.T) {
	f, m := branches(), says(bothBranches, `{"keep":[#North sold#],"steps":[`+done("South sold", "12 and 30")+`]}`)
	c := agent.Config{Task: "what did each sell", Model: m, Routines: routine.Dir(t.TempDir())}
	f.run(t, c, protocol.StatusComplete)
	if again := branches().run(t, c, protocol.StatusComplete); again.Usage.ChooserCalls > 0 || again.Answer != "12 and 30" {
		t.Errorf("the answer is %q, after %+v", again.Answer, again.Usage)
	}
}

func TestAFieldThatTurnsInvalidStopsTheClaimUnlessItWasOnlyCleared(t *testing.T) {
	for left, calls := range map[string]int{"": 1, "Kit": 2} {
		f, text := newFake(), "Names"
		f.draw = func() page {
			name := field("Name")
			if f.values["Name"] == "" || text != "Names" {
				name.States = []protocol.State{protocol.StateInvalid}
			}
			return page{text: text, controls: []control{name, button("Save", func() { f.post(200); text, f.values["Name"] = "Saved", left })}}
		}
		m := says(fill("Name", "Kit"), steps(click("Save"), claim), claim)
		if run := f.run(t, agent.Config{Task: "add Kit", Model: m}, protocol.StatusComplete); run.Usage.ChooserCalls != 1+calls {
			t.Errorf("with %q left, usage = %+v", left, run.Usage)
		}
	}
}

package agent_test

import (
	"slices"
	"strings"
	"testing"

	"errand/agent"
	"errand/protocol"
)

// answered runs a task whose one button is answered with the status 200 and a text, the first line of which a model quotes.
func answered(t *testing.T, task, name, text string, want protocol.Status) {
	t.Helper()
	quote, _, _ := strings.Cut(text, "\n")
	t.Run(quote, func(t *testing.T) {
		changing(name, "Account", text, 200).run(t, agent.Config{Task: task, Authorize: true, Model: says(click(name), done(quote, ""))}, want)
	})
}

func TestARefusalInAnyWordsIsNoEvidence(t *testing.T) {
	for _, c := range [][3]string{
		{"click Apply", "Apply", "That code ran out in January."},
		{"use the gift card", "Apply", "This card belongs to another shop."},
		{"cancel the order", "Cancel order", "The parcel is with the courier"},
		{"cancel the order", "Cancel order", "Your orders\nThe parcel is with the courier"},
		{"book the room", "Book", "Thanks!\nSomeone was quicker than you."},
		{"book the room", "Book", "Thanks, but that was the last one"},
		{"save the profile", "Save", "Profile saved, except for the picture"},
		{"save the profile", "Save", "Saved\nProfile name already in use"},
		{"send the message", "Send", "Message saved as a draft"},
		{"add the kettle", "Add", "Kettle: sold out"},
	} {
		answered(t, c[0], c[1], c[2], protocol.StatusUnverified)
	}
	changing("Apply", "Cart", "That code ran out in January.", 200).run(t, agent.Config{Task: "click Apply"}, protocol.StatusUnverified)
}

func TestAResultNeedsNoWordOfSuccess(t *testing.T) {
	for _, c := range [][3]string{
		{"add the kettle", "Add", "Kettle × 1"},
		{"remove the tablet", "Remove tablet", "The tablet no longer has access."},
		{"place the order", "Place order", "Thank you for your order\nYour number is 17."},
		{"send the form", "Send", "Thank you!"},
		{"click Details", "Details", "This lamp is made of oak."},
		{"kündige das Abo", "Abo kündigen", "Ihr Abo wurde gekündigt."},
		{"change my phone number", "Save", "Profile saved"},
	} {
		answered(t, c[0], c[1], c[2], protocol.StatusComplete)
	}
}

func TestAnInstructionWithAnUnknownVerbIsNoLookUp(t *testing.T) {
	for task, want := range map[string]protocol.Status{
		"file the bill under Receipts": protocol.StatusUnverified,
		"summarize the bill":           protocol.StatusComplete,
		"is the bill due?":             protocol.StatusComplete,
	} {
		changing("Move", "March bill", "", 200).run(t, agent.Config{Task: task, Model: says(done("March bill", ""))}, want)
	}
}

func TestAChangeMustHaveTheTasksValues(t *testing.T) {
	for task, want := range map[string]protocol.Status{
		`save the note "Call Ann"`: protocol.StatusComplete,
		`save the note "Call Bob"`: protocol.StatusUnverified,
		"save the note 1873":       protocol.StatusUnverified,
	} {
		m := says(fill("Note", "Call Ann"), click("Save"), done("saved", ""))
		changing("Save", "Notes", "Note saved", 200).run(t, agent.Config{Task: task, Authorize: true, Model: m}, want)
	}
}

func TestARowThatSaysProcessingIsNotWaitedFor(t *testing.T) {
	f := changing("Cancel order", "17\tProcessing", "17\tProcessing", 200)
	if run := f.run(t, agent.Config{Task: "cancel the order", Authorize: true}, protocol.StatusUnverified); len(run.Steps) > 6 {
		t.Errorf("the run took %d steps", len(run.Steps))
	}
}

func TestTheQuestionIsNoAnswerToItself(t *testing.T) {
	changing("Help", "How long does delivery take?", "", 200).run(t, agent.Config{Task: "how long does delivery take?"}, protocol.StatusUnverified)
}

func TestABannerThatPostsItsAnswerIsNoChangeToProve(t *testing.T) {
	f, asked := newFake(), true
	f.draw = func() page {
		switch {
		case asked:
			return page{text: "We use cookies.", covered: 1, controls: []control{button("Reject all", func() { f.post(200); asked = false })}}
		case f.url == home:
			return page{text: "Home", controls: []control{link("Orders", home+"orders")}}
		}
		return page{text: "Your orders"}
	}
	if run := f.run(t, agent.Config{Task: "open Orders"}, protocol.StatusComplete); run.Proof.Committed || run.Answer != "Your orders" {
		t.Errorf("answer = %q, proof = %+v", run.Answer, run.Proof)
	}
}

func TestAValueThatDidNotArriveMustBeMadeGood(t *testing.T) {
	site := func(name string) *fake {
		f := changing(name, "Notes", "Saved and sent", 200)
		f.cutFills = 1
		return f
	}
	f := site("Save")
	f.run(t, agent.Config{Task: "fill Note with milk and click Save", Authorize: true}, protocol.StatusStuck)
	f.received(t, "fill Note milk")

	for _, c := range []struct {
		button string
		fills  int
		want   protocol.Status
	}{{"Save", 1, protocol.StatusUnverified}, {"Send", 1, protocol.StatusNeedsConfirmation}, {"Send", 2, protocol.StatusComplete}} {
		m := says(append(slices.Repeat([]string{fill("Note", "milk")}, c.fills), click(c.button), done("Saved", ""))...)
		site(c.button).run(t, agent.Config{Task: c.button + " the note milk", Authorize: true, Model: m}, c.want)
	}
}

package agent_test

import (
	"slices"
	"testing"

	"errand/agent"
	"errand/protocol"
)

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

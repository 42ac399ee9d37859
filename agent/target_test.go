package agent_test

import (
	"strings"
	"testing"

	"errand/agent"
	"errand/agent/model"
	"errand/protocol"
)

// members is a list whose rows each have a Delete that asks "Are you sure?".
func members() *fake {
	f, text := newFake(), "Ann Lee\nAnn Leeds"
	f.draw = func() page {
		remove := func(name string) control {
			return button("Delete", func() { f.confirm("Are you sure?", func() { f.post(200); text = name + " was deleted" }) }).in(name)
		}
		return page{text: text, controls: []control{remove("Ann Lee"), remove("Ann Leeds")}}
	}
	return f
}

// meansLee is a judge that takes the task to mean Ann Lee.
var meansLee replier = func(prompt string) string {
	if strings.Contains(prompt, "The action: Click “Delete” (Ann Lee)") {
		return `{"fits":"yes"}`
	}
	return `{"fits":"no","reason":"this is Ann Leeds"}`
}

const (
	deleteLee   = `{"op":"click","ref":"Delete | Ann Lee"},{"op":"accept","text":""},` + claim
	deleteLeeds = `{"op":"click","ref":"Delete | Ann Leeds"},{"op":"accept","text":""},` + claim
)

func TestAWrongTargetIsStoppedBeforeItIsSent(t *testing.T) {
	f, m := members(), says(deleteLeeds, deleteLee)
	run := f.run(t, agent.Config{Task: "delete Ann Lee", Authorize: true, Model: m, Judge: meansLee}, protocol.StatusComplete)
	f.received(t, "click Delete Ann Lee", "accept")
	if !strings.Contains(m.requests[1].Prompt, "this is Ann Leeds") || run.Usage.JudgeCalls != 2 {
		t.Errorf("after %+v:\n%s", run.Usage, m.requests[1].Prompt)
	}
}

func TestAWrongTargetGoesToThePersonOnlyIfTheChooserInsists(t *testing.T) {
	f := members()
	f.run(t, agent.Config{Task: "delete Ann Lee", Model: says(deleteLeeds, quit), Judge: meansLee}, protocol.StatusStuck)
	run := f.run(t, agent.Config{Task: "delete Ann Lee", Model: says(deleteLeeds, `{"op":"insist"}`), Judge: meansLee}, protocol.StatusNeedsConfirmation)
	if f.received(t); !strings.Contains(run.Reason, "the task does not mean this: this is Ann Leeds") {
		t.Error(run.Reason)
	}
}

func TestAuthorizeDoesNotCoverATargetThatWasNotChecked(t *testing.T) {
	unsure, garbled := replier(func(string) string { return `{"fits":"unsure"}` }), replier(func(string) string { return `{}` })
	for _, judge := range []model.Model{unsure, garbled, failing{model.ErrUnavailable}} {
		f := members()
		f.run(t, agent.Config{Task: "delete Ann Lee", Authorize: true, Model: says(deleteLee), Judge: judge}, protocol.StatusNeedsConfirmation)
		f.received(t)
	}
}

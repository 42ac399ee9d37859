package ledger

import (
	"strings"
	"testing"

	"errand/agent/internal/wording"
	"errand/protocol"
)

func sent(op protocol.Op, outcome protocol.Outcome, changes protocol.Changes) Sent {
	step := protocol.Step{Op: op, Outcome: outcome, Receipt: &protocol.Receipt{Op: op, Outcome: outcome, Changes: changes}}
	return Sent{Step: Step{Step: step, Of: &Decided{}, Action: protocol.Action{Op: op}, Completes: true}}
}

func read(text string) Read {
	return Read{Page: &protocol.Observation{}, Text: &protocol.Reading{Text: text}}
}

func logOf(events ...Event) *Ledger {
	l := New(wording.Task{Text: "pay the rent with the PIN it's mine", Private: []string{"it's"}}, strings.ToLower)
	for _, e := range events {
		l.Append(e)
	}
	return l
}

func TestOnlyAListedActionThatThePageGotIsAMove(t *testing.T) {
	start := sent(protocol.OpOpen, protocol.Confirmed, protocol.Changes{})
	start.Unlisted = true
	l := logOf(start, read("Unpaid"),
		Judged{Risky: true}, sent(protocol.OpClick, protocol.Refused, protocol.Changes{}),
		sent(protocol.OpScroll, protocol.Confirmed, protocol.Changes{}),
		Judged{Intent: "key"}, sent(protocol.OpClick, protocol.Unconfirmed, protocol.Changes{}), read("Paid"))
	if steps := l.Steps(); len(steps) != 3 || !steps[0].Judged.Risky || steps[1].Judged != (Judged{}) || len(All[Sent](l)) != 4 {
		t.Errorf("steps = %+v", steps)
	}
	if moves := l.Moves(); len(moves) != 1 || moves[0].Intent != "key" || moves[0].Before.Text != "Unpaid" || l.LastView().Moves != 1 {
		t.Errorf("moves = %+v", moves)
	}
	if !l.IsNew("Paid") || l.IsNew("UNPAID.") {
		t.Error("the wrong line is new")
	}
}

func TestALateAnswerBelongsToTheMoveThatAskedForIt(t *testing.T) {
	post := func(status int) protocol.Changes {
		return protocol.Changes{Requests: []protocol.Request{{Method: "POST", URL: "/pay", Status: status}}}
	}
	l := logOf(sent(protocol.OpClick, protocol.Confirmed, post(0)), sent(protocol.OpPress, protocol.Confirmed, protocol.Changes{}),
		sent(protocol.OpWait, protocol.Confirmed, post(200)))
	if moves := l.Moves(); moves[0].Requests[0].Status != 200 || len(moves[1].Requests) != 0 {
		t.Errorf("requests = %+v, then %+v", moves[0].Requests, moves[1].Requests)
	}
	if l.Steps()[0].Receipt.Changes.Requests[0].Status != 0 {
		t.Error("the step's receipt was rewritten")
	}
}

func TestWhatIsGivenAndWhatIsMasked(t *testing.T) {
	l := logOf(&Decided{Private: []string{"guess"}}, Concluded{},
		Answered{To: protocol.Pause{Need: protocol.NeedValue}, Value: "Flat 12"},
		Answered{To: protocol.Pause{Need: protocol.NeedCode}, Value: "493817"},
		Answered{To: protocol.Pause{Need: protocol.NeedApproval}, Value: "stray"})
	for text, given := range map[string]bool{"The Rent": true, "it's": true, "flat 12": true, "493817": true, "guess": false, "stray": false} {
		if l.Given(text) != given {
			t.Errorf("Given(%q) = %v", text, !given)
		}
	}
	if got := l.Mask("guess, 493817, Flat 12"); got != "••••, ••••, Flat 12" || l.LastStep().Answer != "Flat 12" {
		t.Errorf("masked %q, with the answer %q", got, l.LastStep().Answer)
	}
}

func TestRepeatsGoByWordsAndNotByRefs(t *testing.T) {
	click := func(ref protocol.Ref, name string) *Decided {
		page := protocol.Observation{Text: "Menu", Controls: []protocol.Control{{Ref: ref, Name: "Open"}, {Ref: ref + "0", Name: "Close"}}}
		target := map[string]protocol.Ref{"Open": ref, "Close": ref + "0"}[name]
		return &Decided{
			Offer:    Offer{Page: page, Fingerprint: Fingerprint(page)},
			Decision: Decision{Op: protocol.OpClick, Actions: []protocol.Action{{Op: protocol.OpClick, Target: protocol.Target{Ref: target}}}},
		}
	}
	taken, refused := sent(protocol.OpClick, protocol.Confirmed, protocol.Changes{}), sent(protocol.OpClick, protocol.Refused, protocol.Changes{})
	taken.Of, refused.Of = click("e1", "Open"), click("e1", "Open")
	l, planned := logOf(taken, refused), click("e2", "Open")
	planned.Bookmark = 2
	if same, other := l.Repeats(click("e2", "Open")), l.Repeats(click("e2", "Close")); same != 1 || other != 0 || l.Repeats(planned) != 0 {
		t.Errorf("the same repeats %d times, another %d and a planned one %d", same, other, l.Repeats(planned))
	}
}

package agent

import (
	"cmp"
	"slices"

	"errand/agent/internal/ledger"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// giveUp ends a run whose chooser sees no way on.
func (r *run) giveUp(d *ledger.Decided) error {
	reason := cmp.Or(d.Text, "the chooser sees no way to do the task")
	// After something irreversible, only words that came later can be the site's answer to it.
	sent, risked := seq.Last(r.ledger.Moves(), func(m *ledger.Move) bool { return m.Risky })
	if words := seq.Filter(d.Quotes, func(q ledger.Quote) bool { return !risked || !sent.Before.Had(q) }); len(words) > 0 {
		r.refusal = words[0].Text
	}
	ending := end(protocol.StatusStuck, "%s", reason)
	switch {
	case r.refusal != "":
		ending = r.refused()
	case r.policy.AllowedRisk() && r.verifier.Facts().Sent:
		ending = end(protocol.StatusUnverified, "something irreversible was sent, and then: %s", reason)
	case r.camera.blind != nil && slices.ContainsFunc(r.ledger.Steps(), func(s ledger.Step) bool { return s.Op == protocol.OpLook }):
		ending = r.camera.blind
	}
	return cmp.Or(r.recorder.step(conclusion(d, "Give up", protocol.Refused, reason), nil), ending)
}

// refused ends a run that the site has turned down. If it sent several irreversible things, the others may have gone through.
func (r *run) refused() error {
	if seq.Count(r.ledger.Moves(), func(m *ledger.Move) bool { return m.Risky && r.ledger.Outcome(m).Accepted }) > 1 {
		return end(protocol.StatusUnverified, "several irreversible things were sent, and then the site refused: %s", texts.Quoted(r.refusal))
	}
	return end(protocol.StatusStuck, "the site refused: “%s”", texts.Clip(r.refusal, 400))
}

// endUnproven ends a run whose chooser says that the work is done, and that the site shows nothing of it. An earlier doubt still stands.
func (r *run) endUnproven(d *ledger.Decided) error {
	reason := "the site shows nothing to prove it"
	if earlier, found := seq.Last(r.ledger.Steps(), turnedDown); found {
		reason = earlier.Reason
	}
	ending := end(protocol.StatusUnverified, "%s", reason)
	if r.refusal != "" {
		ending = r.refused()
	} else {
		r.recorder.run.Answer = d.Text
	}
	return cmp.Or(r.recorder.step(conclusion(d, checkSummary, protocol.Unconfirmed, reason), nil), ending)
}

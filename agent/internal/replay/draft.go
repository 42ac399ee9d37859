package replay

import (
	"slices"
	"strings"
	"time"

	"errand/agent/internal/ledger"
	"errand/agent/internal/verify"
	"errand/agent/internal/wording"
	"errand/agent/routine"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// A Draft is the view of a complete run's ledger as a routine.
type Draft struct {
	Ledger *ledger.Ledger
	Task   wording.Task
	Pages  wording.Pages
	Today  time.Time
	// Finding is what proved the run complete.
	Finding verify.Finding
}

// Routine returns the steps that worked and their proof, in the form that a routine holds.
func (d Draft) Routine() (steps []routine.Step, _ routine.Proof) {
	waited, moves := false, course{}
	for i, past := range d.Ledger.Steps() {
		var step routine.Step
		switch {
		case past.Op == protocol.OpWait && past.Receipt != nil:
			waited = true
			continue
		case past.Outcome == protocol.Refused, past.Of.By == ledger.ByErrand, past.Undone && d.retaken(i):
			continue
		case past.Receipt != nil, past.Op == protocol.OpRead:
			step = d.action(past)
		case past.Op == protocol.OpNote:
			step = d.quoting(past, past.Of.Quotes)
		case past.Op == protocol.OpDone && past.Outcome == protocol.Confirmed:
			step = d.done(past)
		default:
			continue
		}
		step.Reached, step.Slow, waited = past.Bookmark(), waited, false
		if m := past.Move; m != nil {
			moves[len(steps)+1], step.Accepted = m, d.Ledger.Outcome(m).Accepted
			if d.Finding.Changed && mayHaveChanged(d.Ledger, m) {
				step.Said = strings.Join(said(d.Ledger, d.Task, m), " ")
			}
		}
		steps = append(steps, step)
	}
	return steps, d.proof(moves)
}

// retaken reports whether a step was taken again after a sign-in by the person or a wait for their approval, which the routine does not hold.
func (d Draft) retaken(index int) bool {
	steps := d.Ledger.Steps()
	later := steps[index+1:]
	again := slices.IndexFunc(later, func(s ledger.Step) bool { return s.Summary == steps[index].Summary && s.Move != nil })
	return again >= 0 && slices.ContainsFunc(later[:again], func(s ledger.Step) bool {
		return s.Op == protocol.OpAsk || s.Receipt != nil && s.Receipt.Reason == protocol.ReasonNotJudgedSafe
	})
}

func (d Draft) done(past ledger.Step) routine.Step {
	// Which lines to add up, and what a picture shows, is the chooser's to say each time.
	facts := slices.Concat(d.Finding.Facts, past.Of.Numbers, d.Ledger.Numbers())
	if slices.ContainsFunc(facts, func(f ledger.Fact) bool {
		return f.Kind == protocol.EvidenceNumber || f.Kind == protocol.EvidencePicture
	}) {
		return routine.Step{Action: protocol.Action{Op: past.Op}, Decide: true}
	}
	onThisPage := seq.Filter(d.Finding.Facts, func(f ledger.Fact) bool { return f.Kind == "" && slices.Contains(past.Of.View.Spans, f.Text) })
	return d.quoting(past, seq.Map(onThisPage, func(f ledger.Fact) ledger.Quote { return f.View.Quote(f.Text) }))
}

// proof returns the run's facts, each tied to the steps that it came after and by.
func (d Draft) proof(moves course) routine.Proof {
	p, again := routine.Proof{Changed: d.Finding.Changed, Reloaded: d.Finding.Reloaded}, ownReload(d.Ledger)
	if again != nil {
		p.Lasted = !cameBack(d.Ledger, again.Before, d.Ledger.After(again))
	}
	for _, f := range d.Finding.Facts {
		kept := routine.Fact{Kind: f.Kind, Text: keptText(d.Ledger, f), After: moves.after(f.View), Reload: again != nil && f.View.Moves > again.Index}
		by := f.Move
		if by != nil && by == again {
			by = moves[kept.After] // the reload only showed what that had done
		}
		if q := f.View.Quote(f.Text); f.Kind == "" {
			first := firstSeen(d.Ledger, q)
			if by == nil || by.Before.Had(q) {
				by = moves[moves.after(first)]
			}
			if by != nil && by.Before.Had(q) {
				by = nil
			}
			kept.First = by != nil && first.Moves > by.Index
		}
		kept.By = moves.step(by)
		p.Facts = append(p.Facts, kept)
	}
	return p
}

func (d Draft) action(past ledger.Step) routine.Step {
	a, step := past.Action, routine.Step{Action: past.Action, Summary: past.Summary}
	untold := a.Text != "" && !texts.Mentions(d.Task.Text, a.Text)
	// Tabs, points and what the person answered mean nothing on another day. Nor does
	// a new version of a text that the run had read: tomorrow's text may have more in it.
	answered := untold && d.Ledger.Given(a.Text)
	rewritten := untold && past.Of.Overwrites
	carried := untold && (len(past.Of.Numbers) > 0 || d.fromAnotherPage(a.Text, past.Of.View))
	step.Decide = a.Tab != 0 || a.At != nil || answered || rewritten || carried || d.Ledger.IsPrivate(a.Text)
	for _, target := range []*protocol.Target{&step.Target, &step.To} {
		if target.Ref != "" {
			locator, found := past.Locators[target.Ref]
			*target, step.Decide = protocol.Target{Locator: &locator}, step.Decide || !found
		}
	}
	if step.Decide {
		return routine.Step{Action: protocol.Action{Op: a.Op}, Decide: true}
	}
	c := past.Of.Control(a.Target.Ref)
	step.Optional = d.Pages.PutsAway(past.Of.Page, c, !past.Judged.Risky)
	// A pick such as "the newest", or text taken from a page, holds only while the page says the same.
	// So does a number that stands for "on Friday".
	dated := d.Task.ByDay && slices.ContainsFunc(texts.Split(c.Name+" "+strings.Join(a.Options, " ")), func(w string) bool {
		return texts.Numeric(w) && !texts.Mentions(d.Task.Text, w)
	})
	if !step.Optional && (dated || d.Task.ByComparison || untold) {
		step.Page = pageHash(d.Task, past.Of.View, d.Today)
	}
	return step
}

// fromAnotherPage reports whether a text, or a number or a name in it, stood on some page of the run and not on the one at hand.
func (d Draft) fromAnotherPage(text string, at *ledger.View) bool {
	return slices.ContainsFunc(append(values(text), text), func(value string) bool {
		key := texts.Key(value)
		had := func(v *ledger.View) bool { return v.Moves < at.Moves && v.Count(key) > 0 }
		return key != "" && at != nil && !texts.Mentions(d.Task.Text, value) && at.Count(key) == 0 && slices.ContainsFunc(d.Ledger.Views(), had)
	})
}

func (d Draft) quoting(past ledger.Step, quotes []ledger.Quote) routine.Step {
	said := seq.Map(quotes, func(q ledger.Quote) string { return q.Text })
	return routine.Step{Action: protocol.Action{Op: past.Op}, Quotes: said, Page: pageHash(d.Task, past.Of.View, d.Today)}
}

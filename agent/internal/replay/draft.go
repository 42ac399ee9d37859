package replay

import (
	"slices"
	"strings"
	"time"

	"errand/agent/internal/extract"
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
	// Chooser is the routine's. Schema is nil unless the run collected data.
	Chooser string
	Schema  *extract.Schema
	Guess   Guess
	// Replayed is nil unless the run began as a replay.
	Replayed *Chooser
}

// Routine returns the steps that worked and their proof, in the form that a routine holds.
func (d Draft) Routine() (steps []routine.Step, _ routine.Proof) {
	waited, moves, history := false, course{}, d.Ledger.Steps()
	signing := signInMoves(d.Ledger, d.Pages)
	facts, kept := d.telling(signing), d.keptSignIns(signing)
	keepsSignIns := len(kept) > 0
	for i := 0; i < len(history); i++ {
		past := history[i]
		if d.leavesOut(i, signing) || signing[past.Move] && (keepsSignIns || past.Op == protocol.OpOpen) {
			waited = waited || past.Op == protocol.OpWait && past.Receipt != nil
			continue
		}
		for ; len(kept) > 0 && (kept[0].place <= len(steps) || past.Op == protocol.OpDone); kept = kept[1:] {
			steps = append(steps, kept[0].steps...)
		}
		if quotes := d.notedLater(past); len(quotes) > 0 {
			steps = append(steps, d.quoting(ledger.Step{Step: protocol.Step{Op: protocol.OpNote}, Of: past.Of}, quotes))
		}
		var step routine.Step
		switch past.Op {
		case protocol.OpCollect:
			collecting, n, ok := d.collecting(history[i:])
			if !ok {
				return append(steps, routine.Step{Action: protocol.Action{Op: protocol.OpDone}, Decide: true}), routine.Proof{}
			}
			step, i = collecting, i+n-1
		case protocol.OpNote:
			quotes := seq.Filter(past.Of.Quotes, func(q ledger.Quote) bool { return q.InFile() || q.View.Moves == past.Of.View.Moves })
			if len(quotes) == 0 {
				continue
			}
			step = d.quoting(past, quotes)
		case protocol.OpDone:
			step = d.done(past, facts)
		default:
			step = withDownloads(d.action(past), moves)
		}
		step.Reached, step.Slow, waited = past.Bookmark(), waited, false
		if m := past.Move; signing[m] {
			step.SignIn, step.Page = true, ""
		} else if m != nil {
			moves[len(steps)+1], step.Accepted = m, d.Ledger.Outcome(m).Accepted
			if d.Finding.Changed && mayHaveChanged(d.Ledger, m) {
				step.Said = strings.Join(said(d.Ledger, d.Task, m), " ")
			}
		}
		if n := len(steps); n > 0 && steps[n-1].SignIn && !step.SignIn && !keepsSignIns {
			steps[n-1].Leads = past.Of.Page.URL
		}
		steps = append(steps, step)
	}
	return steps, d.proof(moves, facts)
}

// notedLater returns the lines that a model kept from the page that a planned step left. A replay notes them while it is there.
func (d Draft) notedLater(past ledger.Step) []ledger.Quote {
	return seq.Filter(d.Ledger.Noted(), func(q ledger.Quote) bool { return past.Of.Ahead && past.Completes && q.View == past.Of.View })
}

// leavesOut reports whether a step of the history has no place in the routine.
func (d Draft) leavesOut(index int, signing map[*ledger.Move]bool) bool {
	past := d.Ledger.Steps()[index]
	holds := past.Receipt != nil && past.Op != protocol.OpWait || past.Op == protocol.OpRead || past.Op == protocol.OpNote ||
		(past.Op == protocol.OpDone || past.Op == protocol.OpCollect) && past.Outcome == protocol.Confirmed
	turnsAPage := past.Op == protocol.OpRead && past.Of.File != nil && slices.Contains(past.Action.Files, past.Of.File.File)
	return !holds || turnsAPage || past.Outcome == protocol.Refused || past.Of.By == ledger.ByErrand || past.Undone && d.retaken(index, signing)
}

// keptSignIns returns the sign-ins of the routine that was replayed, whether or
// not the site asked for them today. Its only one gives way to a chooser's new one.
func (d Draft) keptSignIns(signing map[*ledger.Move]bool) []*signIn {
	if d.Replayed == nil {
		return nil
	}
	signedInAnew := slices.ContainsFunc(d.Ledger.Moves(), func(m *ledger.Move) bool { return signing[m] && m.Of.By != By && m.Of.By != ledger.ByErrand })
	if signedInAnew && len(d.Replayed.signIns) == 1 {
		return nil
	}
	return d.Replayed.signIns
}

// telling returns the run's facts that will tell of its task on another day. Those of a
// sign-in will not, and nor will the lines of its data, which has quotes of its own.
func (d Draft) telling(signing map[*ledger.Move]bool) []ledger.Fact {
	facts := d.Finding.Facts
	if others := seq.Filter(facts, func(f ledger.Fact) bool {
		stillShown := f.Kind == "" && f.View.Moves == len(d.Ledger.Moves())
		return stillShown || !signing[f.Move] && d.Pages.Wall(f.View.Page) == ""
	}); len(others) > 0 {
		facts = others
	}
	return seq.Filter(facts, func(f ledger.Fact) bool {
		ofAChange := d.Finding.Changed && f.Move != nil && (f.Move.Risky || f.Move.Altered)
		return d.Schema == nil || f.Kind == protocol.EvidenceFile || ofAChange
	})
}

// retaken reports whether a step was taken again after a sign-in or a wait for approval, which a replay may not meet.
func (d Draft) retaken(index int, signing map[*ledger.Move]bool) bool {
	steps := d.Ledger.Steps()
	later := steps[index+1:]
	again := slices.IndexFunc(later, func(s ledger.Step) bool { return s.Summary == steps[index].Summary && s.Move != nil })
	return again >= 0 && slices.ContainsFunc(later[:again], func(s ledger.Step) bool {
		return s.Op == protocol.OpAsk || signing[s.Move] || s.Receipt != nil && s.Receipt.Reason == protocol.ReasonNotJudgedSafe
	})
}

func (d Draft) done(past ledger.Step, telling []ledger.Fact) routine.Step {
	// Which lines to add up, and what a picture shows, is the chooser's to say each time.
	facts := slices.Concat(telling, past.Of.Numbers, d.Ledger.Numbers())
	if d.sawScan(past) || slices.ContainsFunc(facts, func(f ledger.Fact) bool {
		return f.Kind == protocol.EvidenceNumber || f.Kind == protocol.EvidencePicture
	}) {
		return routine.Step{Action: protocol.Action{Op: past.Op}, Decide: true}
	}
	onThisPage := seq.Filter(telling, func(f ledger.Fact) bool {
		return f.Kind == "" && (f.View == past.Of.File || f.View.File == "" && slices.Contains(past.Of.View.Spans, f.Text))
	})
	return d.quoting(past, seq.Map(onThisPage, func(f ledger.Fact) ledger.Quote { return f.View.Quote(f.Text) }))
}

// proof returns the run's facts, each tied to the steps that it came after and by.
func (d Draft) proof(moves course, facts []ledger.Fact) routine.Proof {
	p, again := routine.Proof{Changed: d.Finding.Changed, Reloaded: d.Finding.Reloaded}, ownReload(d.Ledger)
	if len(facts) == 0 {
		return routine.Proof{}
	}
	if again != nil {
		p.Lasted = !cameBack(d.Ledger, again.Before, d.Ledger.After(again))
	}
	for _, f := range facts {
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
	carried := untold && (len(past.Of.Numbers) > 0 || d.fromAnotherPage(a.Text, past.Of.View) || d.fromFile(a.Text) || d.sawScan(past))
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
	// A step quotes one text. The proof holds what the page said beside a file.
	view, inFile := past.Of.View, seq.Filter(quotes, ledger.Quote.InFile)
	if len(inFile) > 0 {
		view, quotes = inFile[0].View, inFile
	}
	said := seq.Map(quotes, func(q ledger.Quote) string { return q.Text })
	return routine.Step{Action: protocol.Action{Op: past.Op}, Quotes: said, InFile: len(inFile) > 0, Page: pageHash(d.Task, view, d.Today)}
}

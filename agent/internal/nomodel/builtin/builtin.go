// Package builtin is the chooser that needs no model. It follows a task whose
// steps name their controls, clause by clause, by matching words, and asks the
// person wherever it would have to guess. It keeps no state: the history says
// where it is.
package builtin

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/obstacle"
	"errand/agent/internal/nomodel/proof"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/verify"
	"errand/internal/seq"
	"errand/protocol"
)

// A page is waited for a few times, or more often while it is blank or says that it is busy.
const (
	blankWaits = 6
	busyWaits  = 20
)

// Chooser is the built-in chooser. The bookmark of each of its decisions is how many of the task's clauses are done after it.
type Chooser struct {
	Task  task.Task
	Proof *proof.Proof
}

// Name implements choice.Chooser.
func (Chooser) Name() string { return choice.BuiltIn }

// A turn is one decision in the making. Those of its methods that try a way forward return nil
// if it does not apply, so that cmp.Or takes the first that does.
type turn struct {
	choice.Situation
	task  task.Task
	proof *proof.Proof
	// at is the clause to do, and tries are the steps taken since the one before it was done.
	at    int
	tries []ledger.Step
}

// Choose implements choice.Chooser.
func (c Chooser) Choose(_ context.Context, s choice.Situation) (choice.Decision, error) {
	steps := s.Ledger.Steps()
	t := turn{Situation: s, task: c.Task, proof: c.Proof, at: s.Passed, tries: steps}
	for i, past := range steps {
		if past.Bookmark() > t.at {
			t.at, t.tries = past.Bookmark(), steps[i+1:]
		}
	}
	d := t.decide()
	d.Final = d.Op == protocol.OpDone
	return *d, nil
}

func (t turn) decide() *choice.Decision {
	last := t.Ledger.LastStep()
	switch {
	case t.Doubted:
		return &choice.Decision{Insist: true, Why: "The task names this control and no other."}
	case t.Page.Dialog != nil:
		return t.answerDialog()
	case last.Receipt == nil:
	case last.Outcome == protocol.Unconfirmed && (last.Receipt.Reason == protocol.ReasonValueDiffers || t.proof.Unset() != nil):
		return giveUp("%s", last.Reason)
	case last.Receipt.Reason == protocol.ReasonCovered && t.uncover() != nil:
		return t.uncover()
	}
	if t.at >= len(t.task.Clauses) {
		return t.finish()
	}
	return t.follow(t.task.Clauses[t.at])
}

// finish ends the task once its last step has had its effect.
func (t turn) finish() *choice.Decision {
	done := &choice.Decision{Op: protocol.OpDone, Why: "Every step of the task was taken."}
	if t.Schema != nil {
		return cmp.Or(t.collect(), done)
	}
	if t.task.Has(task.Expect) || t.task.Has(task.Ask) {
		return done
	}
	if !slices.ContainsFunc(t.task.Clauses, task.Clause.Alters) {
		done.Quotes = t.arrival()
	}
	if _, doubt := t.proof.Verify(context.Background(), verify.Claim{Quotes: done.Quotes}); doubt != nil {
		return cmp.Or(t.pursue(doubt), done)
	}
	return done
}

// pursue goes after an effect that has not shown yet: through the page's own question, or by waiting.
func (t turn) pursue(doubt *verify.Doubt) *choice.Decision {
	return cmp.Or(t.confirm(), when(!doubt.Settled, t.wait(3)))
}

// wait waits for the page, unless the clause has already done so that many times.
func (t turn) wait(times int) *choice.Decision {
	busy := func(span string) bool { return obstacle.SaysBusy(span, t.Ledger.IsNew(span)) }
	if slices.ContainsFunc(t.View.Spans, busy) {
		times = busyWaits
	} else if t.Page.Text == "" && len(t.Page.Controls) == 0 {
		times = blankWaits
	}
	return when(t.count(protocol.OpWait) < times, act(protocol.Action{Op: protocol.OpWait, Seconds: t.Waits.BuiltIn}, "The page may not have finished."))
}

// uncover puts away a cookie banner or a notice that lies over the page.
func (t turn) uncover() *choice.Decision {
	c := obstacle.Banner(t.Page)
	if i := slices.IndexFunc(t.Page.Controls, closer); c == nil && i >= 0 {
		c = &t.Page.Controls[i]
	}
	if c == nil || slices.ContainsFunc(t.tries, func(s ledger.Step) bool { return s.Action.Target.Ref == c.Ref }) {
		return nil
	}
	return act(choice.On(protocol.OpClick, *c), "Something lies over the page.")
}

func closer(c protocol.Control) bool { return c.Kind == button && obstacle.Closes(c) }

// count says how many steps of a kind were taken for this clause, since the last click.
func (t turn) count(op protocol.Op) (n int) {
	for _, past := range slices.Backward(t.tries) {
		if past.Op == op {
			n++
		} else if past.Op == protocol.OpClick && past.Outcome != protocol.Refused {
			break
		}
	}
	return n
}

// answer returns what the person last said to a question about this clause.
func (t turn) answer(question string) string {
	past, _ := seq.Last(t.tries, func(s ledger.Step) bool { return s.Op == protocol.OpAsk && s.Why == question && s.Answer != "" })
	return past.Answer
}

// The two things that the chooser asks about. Each is a step's Why, by which it finds the answer again.
const (
	whichControl = "The task does not say which control is meant."
	whichValue   = "The task does not give the value."
)

func act(a protocol.Action, why string) *choice.Decision {
	return &choice.Decision{Op: a.Op, Actions: []protocol.Action{a}, Why: why}
}

// when returns d if the condition holds, and otherwise nil.
func when(condition bool, d *choice.Decision) *choice.Decision {
	if !condition {
		return nil
	}
	return d
}

// handOver asks the person to pass a wall, if there is one.
func handOver(need protocol.Need) *choice.Decision {
	return when(need != "", &choice.Decision{Op: protocol.OpAsk, Need: need})
}

func ask(why, format string, args ...any) *choice.Decision {
	return &choice.Decision{Op: protocol.OpAsk, Need: protocol.NeedValue, Why: why, Text: fmt.Sprintf(format, args...)}
}

func giveUp(format string, args ...any) *choice.Decision {
	return &choice.Decision{Op: protocol.OpGiveUp, Text: fmt.Sprintf(format, args...)}
}

// Package builtin is the chooser that needs no model. It follows a task whose
// steps name their controls, clause by clause, by matching words, and asks the
// person wherever it would have to guess. It keeps no state: the history says
// where it is.
package builtin

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/obstacle"
	"errand/agent/internal/nomodel/proof"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/agent/internal/verify"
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

// A turn is one decision in the making.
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
	t := turn{Situation: s, task: c.Task, proof: c.Proof, tries: steps}
	for i, past := range steps {
		if past.Bookmark() > t.at {
			t.at, t.tries = past.Bookmark(), steps[i+1:]
		}
	}
	d := t.decide()
	d.Final = d.Op == protocol.OpDone
	return d, nil
}

func (t turn) decide() choice.Decision {
	last := t.Ledger.LastStep()
	switch {
	case t.Doubted:
		return choice.Decision{Insist: true, Why: "The task names this control and no other."}
	case t.Page.Dialog != nil:
		return t.answerDialog()
	case last.Outcome == protocol.Unconfirmed && last.Receipt != nil && (last.Receipt.Reason == protocol.ReasonValueDiffers || t.proof.Unset() != nil):
		return giveUp("%s", last.Reason)
	case last.Receipt != nil && last.Receipt.Reason == protocol.ReasonCovered:
		if d, ok := t.uncover(); ok {
			return d
		}
	}
	if t.at >= len(t.task.Clauses) {
		return t.finish()
	}
	return t.follow(t.task.Clauses[t.at])
}

// finish ends the task once its last step has had its effect.
func (t turn) finish() choice.Decision {
	if t.Schema != nil {
		if d, ok := t.collect(); ok {
			return d
		}
	}
	done := choice.Decision{Op: protocol.OpDone, Why: "Every step of the task was taken."}
	if t.task.Has(task.Expect) || t.task.Has(task.Ask) || t.Schema != nil {
		return done
	}
	if !slices.ContainsFunc(t.task.Clauses, task.Clause.Alters) {
		done.Quotes = t.arrival()
	}
	if _, doubt := t.proof.Verify(verify.Claim{Quotes: done.Quotes}); doubt != nil {
		if d, ok := t.pursue(doubt.Settled); ok {
			return d
		}
	}
	return done
}

// pursue goes after an effect that has not shown yet: through the page's own
// question, or by waiting.
func (t turn) pursue(settled bool) (choice.Decision, bool) {
	if d, ok := t.confirm(); ok {
		return d, true
	}
	if settled {
		return choice.Decision{}, false
	}
	return t.wait(3)
}

func (t turn) wait(times int) (choice.Decision, bool) {
	busy := func(span string) bool {
		// "Processing" in a row that was there before is the state of some other order.
		w := words.Split(span)
		return len(w) <= 8 && words.Busy.In(w) && (!strings.Contains(span, "\t") || t.Ledger.IsNew(span))
	}
	if slices.ContainsFunc(t.View.Spans, busy) {
		times = busyWaits
	} else if t.Page.Text == "" && len(t.Page.Controls) == 0 {
		times = blankWaits
	}
	d := choice.Wait(t.Waits.BuiltIn)
	d.Why = "The page may not have finished."
	return d, t.count(protocol.OpWait) < times
}

// uncover puts away a cookie banner or a notice that lies over the page.
func (t turn) uncover() (choice.Decision, bool) {
	c := obstacle.Banner(t.Page)
	if i := slices.IndexFunc(t.Page.Controls, closer); c == nil && i >= 0 {
		c = &t.Page.Controls[i]
	}
	if c == nil || t.tried(*c) {
		return choice.Decision{}, false
	}
	d := choice.Act(choice.On(protocol.OpClick, *c))
	d.Why = "Something lies over the page."
	return d, true
}

func closer(c protocol.Control) bool {
	return c.Kind == protocol.KindButton && words.Closers.Is(words.Split(c.Name))
}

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

func (t turn) tried(c protocol.Control) bool {
	return slices.ContainsFunc(t.tries, func(p ledger.Step) bool { return p.Action.Target.Ref == c.Ref })
}

// answer returns what the person last said to a question about this clause.
func (t turn) answer(question string) string {
	for _, past := range slices.Backward(t.tries) {
		if past.Op == protocol.OpAsk && past.Why == question && past.Answer != "" {
			return past.Answer
		}
	}
	return ""
}

// The two things that the chooser asks about. Each is a step's Why, by which it finds the answer again.
const (
	whichControl = "The task does not say which control is meant."
	whichValue   = "The task does not give the value."
)

func ask(why, format string, args ...any) choice.Decision {
	return choice.Decision{Op: protocol.OpAsk, Need: protocol.NeedValue, Why: why, Text: fmt.Sprintf(format, args...)}
}

func giveUp(format string, args ...any) choice.Decision {
	return choice.Decision{Op: protocol.OpGiveUp, Text: fmt.Sprintf(format, args...)}
}

package builtin

import (
	"cmp"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel/obstacle"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// maxConfirms is how many times in a row a page may ask whether the step is meant.
const maxConfirms = 3

const pageAsks = "The page asks whether the step is meant."

// answerDialog answers a dialog of the browser's. Whether it may be accepted is for the gate to say.
func (t turn) answerDialog() *choice.Decision {
	var next task.Clause
	if t.at < len(t.task.Clauses) {
		next = t.task.Clauses[t.at]
	}
	accept := protocol.Action{Op: protocol.OpAccept}
	switch prompt := t.Page.Dialog.Type == "prompt"; {
	case next.Kind == task.Dismiss:
		return t.step(next, protocol.Action{Op: protocol.OpDismiss})
	case prompt && next.Kind == task.Fill && next.Value != "":
		accept.Text = next.Value
		return t.step(next, accept)
	case prompt:
		if accept.Text = t.answer(whichValue); accept.Text == "" {
			return ask(whichValue, "The page asks: “%s”. What is the answer?", texts.Clip(t.Page.Dialog.Message, 200))
		}
	case next.Kind == task.Accept, next.Kind == task.Do && words.Confirms.Is(words.Split(next.Text)),
		next.Kind == task.Click && words.Confirms.Is(words.Split(next.Target)):
		return t.step(next, accept)
	case t.count(protocol.OpAccept) >= maxConfirms:
		return giveUp("the page keeps asking: “%s”", texts.Clip(t.Page.Dialog.Message, 200))
	}
	return act(accept, pageAsks)
}

// settle does "accept the dialog" or "dismiss the dialog" for one that the page draws itself.
func (t turn) settle(c task.Clause) *choice.Decision {
	if d := t.confirm(); d != nil && c.Kind == task.Accept {
		d.Bookmark = t.at + 1
		return d
	}
	decline, found := seq.First(t.Page.Controls, func(b protocol.Control) bool {
		name := words.Split(b.Name)
		return c.Kind == task.Dismiss && t.fresh(b) && (words.Declines.Prefix(name) > 0 || slices.Equal(name, words.Split("cancel")))
	})
	if !found {
		return ask(whichControl, "There is no dialog to answer for “%s”. Resume when there is.", c.Text)
	}
	return t.step(c, choice.On(protocol.OpClick, decline))
}

// confirm finds the control that goes on, in a question that the last click
// brought up. It never takes a control that was there before, nor one of several.
func (t turn) confirm() *choice.Decision {
	if t.at == 0 || t.count(protocol.OpClick) >= maxConfirms {
		return nil
	}
	done := t.task.Clauses[t.at-1]
	clicked, sent := t.lastClick()
	if clicked == nil || done.Kind == task.Open || !t.asks(sent) {
		return nil
	}
	verb := words.Keys(cmp.Or(clicked.Name, done.Text))
	if done.Kind == task.Do {
		verb = words.Keys(done.Text)
	}
	if len(verb) == 0 {
		return nil
	}
	// A dialog that still asks about the step shows that the request was another, such as an autosave.
	stillAsks := t.Page.Omitted.Covered > 0 && slices.ContainsFunc(t.View.Spans, func(span string) bool {
		return strings.Contains(span, "?") && words.Split(span).Has("sure") && words.Keys(span).Like(verb[0]) && t.Ledger.IsNew(span)
	})
	candidates := seq.Filter(obstacle.OfKind(t.Page, button), func(c protocol.Control) bool { return t.fresh(c) && !c.Is(protocol.StateDisabled) })
	best, top := seq.Best(candidates, func(c protocol.Control) int { return goesOn(c, verb, sent && !stillAsks) })
	keeps := func(c protocol.Control) bool {
		return t.fresh(c) && words.Declines.Prefix(words.Split(c.Name)) > 0 && !closer(c)
	}
	if len(best) != 1 || top == 1 && !slices.ContainsFunc(t.Page.Controls, keeps) {
		return nil
	}
	return act(choice.On(protocol.OpClick, best[0]), pageAsks)
}

// goesOn ranks a control as the one that carries on with a step whose first key is its verb.
func goesOn(c protocol.Control, step words.Words, sent bool) int {
	name, keys := words.Split(c.Name), words.Keys(c.Name)
	yes, same := words.Confirms.Prefix(name) > 0, keys.Like(step[0])
	switch {
	case words.Declines.In(name) && !yes, words.Negations.In(name), name.Has("keep"):
		return 0
	case !yes && strings.HasSuffix(c.Name, ".") && !strings.HasSuffix(c.Name, "..."):
		return 0 // it is a notice that a click puts away
	case yes && same:
		return 5
	case yes && (words.Confirms.Is(name[1:]) || len(name) <= 3 && !words.Changes.In(name[1:])):
		return 3
	case !same || sent:
		return 0
	case slices.Equal(name, words.Split("cancel")):
		return 1 // it backs out, unless something else does
	case len(keys.Without(step)) <= 1:
		return 4
	}
	return 2
}

// lastClick returns the control that was last clicked, if only waits came after, and whether
// that reached a server without leading to another page.
func (t turn) lastClick() (clicked *protocol.Control, sent bool) {
	for _, past := range slices.Backward(t.Ledger.Steps()) {
		if r := past.Receipt; r != nil && past.Outcome != protocol.Refused && past.Op != protocol.OpWait {
			return r.Control, len(r.Changes.Requests) > 0 && past.URL == t.Page.URL
		}
	}
	return nil, false
}

// asks reports whether the page now puts a question: in words, or by a cover before anything was sent.
func (t turn) asks(sent bool) bool {
	return !sent && t.Page.Omitted.Covered > 0 || slices.ContainsFunc(t.View.Spans, func(span string) bool {
		w := words.Split(span)
		return (strings.Contains(span, "?") || slices.ContainsFunc([]string{"confirm", "sure", "undone"}, w.Has)) && t.Ledger.IsNew(span)
	})
}

// fresh reports whether a control came up with the last action that the page, and no dialog, got.
func (t turn) fresh(c protocol.Control) bool {
	past, acted := seq.Last(t.Ledger.Steps(), func(s ledger.Step) bool {
		got := s.Receipt != nil && s.Outcome != protocol.Refused && s.Op != protocol.OpWait && s.Op != protocol.OpScroll
		return got && s.Of.Page.Dialog == nil
	})
	same := func(old protocol.Control) bool { return old.Ref == c.Ref }
	return !acted || !slices.ContainsFunc(slices.Concat(past.Of.Page.Controls, past.Of.Withheld), same)
}

package door

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"errand/host/internal/door/aim"
	"errand/host/internal/door/guard"
	"errand/host/internal/door/internal/input"
)

// burst is how many keys are sent between two checks of the focus. The guard checks each as it arrives.
const burst = 25

// The ways in which a part of a field's text is selected, besides in a native field's value.
const (
	byMarkup = "markup"
	byBuffer = "buffer" // an EditContext
	byKeys   = "keys"
)

// A holding is the text that a field holds, with one character for each line break.
type holding struct {
	Text  string `json:"text"`
	Whole bool   `json:"whole"`
	By    string `json:"by"`
	// Ask says that selecting all and copying may give more.
	Ask bool `json:"ask"`
	// Code says that it is plain text, in an editor that may indent and close brackets as it is typed in.
	Code bool `json:"code"`
}

// ownSelection reports whether the field is an editor whose selection is not the document's.
func (h holding) ownSelection() bool { return h.By == byKeys || h.By == byBuffer }

// A selection is what an editor answers to a copy event.
type selection struct {
	Text string `json:"text"`
	Own  bool   `json:"own"`
	Rich bool   `json:"rich"`
}

// readWhole returns what the focused target holds. An editor that draws only the lines near
// its view is made to select everything, and is asked what it would copy. Its caret is put back.
func (a *attempt) readWhole(ctx context.Context) (held holding, err error) {
	node := a.target.Node
	if err := node.Call(ctx, &held, "heldText"); err != nil || !held.Ask {
		return held, err
	}
	head, err := a.selectWith(ctx, input.Top().Shifted(), 1)
	if err != nil {
		return held, err
	}
	tail, err := a.selectWith(ctx, input.Bottom().Shifted(), 1)
	if err != nil {
		return held, err
	}
	// With nothing selected, editors copy the caret's line. So only halves of several lines are sure to be halves.
	halves := spansLines(head.Text) && spansLines(tail.Text) && !strings.HasPrefix(tail.Text, head.Text)
	all := selection{Text: head.Text + tail.Text, Own: tail.Own, Rich: tail.Rich}
	if !halves {
		if all, err = a.selectWith(ctx, input.SelectAll(), 1); err != nil {
			return held, err
		}
	}
	var weighed holding
	if err := node.Call(ctx, &weighed, "weighCopy", all, head == all && tail == all); err != nil {
		return held, err
	}
	if weighed.Whole {
		held = weighed
	}
	if halves {
		return held, a.move(ctx, input.Left, 1)
	}
	return held, a.returnCaret(ctx, all.Text, head.Text, tail.Text)
}

func spansLines(text string) bool { return strings.Contains(strings.TrimSuffix(text, "\n"), "\n") }

// returnCaret puts the caret back between two halves of a text if that is near either end, and otherwise at the end.
func (a *attempt) returnCaret(ctx context.Context, all, head, tail string) error {
	before, after := utf8.RuneCountInString(head), utf8.RuneCountInString(tail)
	end, back, steps := input.Bottom(), input.Left, 0
	switch between := head+tail == all; {
	case between && before <= min(after, mostSteps):
		end, back, steps = input.Top(), input.Right, before
	case between && after <= mostSteps:
		steps = after
	case tail == all && head != all:
		end = input.Top()
	}
	if err := a.move(ctx, end, 1); err != nil {
		return err
	}
	return a.move(ctx, back, steps)
}

// move presses, several times, a key that only moves the caret or the selection. It does not count as input that acts.
func (a *attempt) move(ctx context.Context, k input.Key, times int) error {
	for ; times > 0; times -= burst {
		if err := a.requireFocus(ctx); err != nil {
			return err
		}
		if err := input.Press(ctx, a.tab, slices.Repeat([]input.Key{k}, min(times, burst))...); err != nil {
			return err
		}
	}
	return nil
}

// selectWith presses a key that selects, and returns what the editor then has selected.
func (a *attempt) selectWith(ctx context.Context, k input.Key, times int) (s selection, err error) {
	if err := a.move(ctx, k, times); err != nil {
		return s, err
	}
	// An editor that leaves the key to the browser hears of the selection a moment later.
	if err := aim.NextFrame(ctx, a.target.Node); err != nil {
		return s, err
	}
	if err := a.requireFocus(ctx); err != nil {
		return s, err
	}
	err = a.target.Node.Call(ctx, &s, "copySelected")
	return s, err
}

// readWholeAgain is readWhole once the page has settled and the guard has been disarmed.
func (a *attempt) readWholeAgain(ctx context.Context) (holding, error) {
	// What was typed may have changed the words around the field, and the keys that follow only select.
	if err := a.guardNode(ctx, a.target, guard.Orders{Input: guard.Text}); err != nil {
		return holding{}, err
	}
	return a.readWhole(ctx)
}

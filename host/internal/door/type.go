package door

import (
	"context"
	"strings"
	"time"

	"errand/host/internal/door/aim"
	"errand/host/internal/door/guard"
	"errand/protocol"
)

const (
	// editorLimit is how long a control has to open an editor in answer to the first key.
	editorLimit = 300 * time.Millisecond
	// mostBareKeys is the longest text for a control that is no field, where each character is a key.
	mostBareKeys = 1000
)

// typing is what is known of the control that is typed in.
type typing struct {
	Field bool `json:"field"`
	// Click says that it is a grid's cell, which has to be selected first.
	Click bool `json:"click"`
	// Parked says that it is a field which a grid keeps out of sight to catch keys.
	Parked bool `json:"parked"`
	// Concealed says that it is for a password, or for a card's number or code.
	Concealed bool `json:"concealed"`

	// first had the focus for the first key, and last has it after the last.
	first, last keyTaker
	// heard says that the guard saw the input arrive.
	heard bool
}

// A keyTaker is the element that has the focus.
type keyTaker struct {
	ID        int  `json:"id"`
	Field     bool `json:"field"`
	Line      bool `json:"line"`
	Concealed bool `json:"concealed"`
	// Around is a native field's text before and after its selection.
	Around []string `json:"around"`
}

func (a *attempt) planType(ctx context.Context) error {
	if a.target == nil {
		if err := a.targetFocus(ctx); err != nil {
			return err
		}
	}
	if err := a.target.Node.Call(ctx, &a.typing, "planType", a.action.Text); err != nil {
		return err
	}
	// Nothing may be typed behind a modal.
	if a.action.Target.IsZero() && !a.typing.Parked && a.target.Control.Kind != protocol.KindPane {
		if _, err := aim.Find(ctx, a.aimAt(a.target, nil)); protocol.ReasonOf(err) == protocol.ReasonCovered {
			return err
		}
	}
	if !a.typing.Field && len([]rune(a.action.Text)) > mostBareKeys {
		return invalid("a control that is no field is typed at most %d characters at a time", mostBareKeys)
	}
	return nil
}

func (a *attempt) typeAtCaret(ctx context.Context) error {
	if err := a.focusForTyping(ctx); err != nil {
		return err
	}
	a.interceptChooser(ctx)
	before := a.delivered
	err := a.typeOut(ctx, []rune(plainBreaks(a.action.Text)))
	if err == nil {
		// This is answered only after the last key's report.
		err = ignoreGone(a.target.Node.Document.Call(ctx, &a.typing.last, "keyTaker"))
	}
	report, _ := a.guard.Report(ctx)
	a.typing.heard = len(report.Received) > 0
	unheard := err == nil && !a.typing.heard && !a.typing.first.Field
	if report.Stopped != nil || unheard {
		return a.shortfall(report, before, err)
	}
	return err
}

func (a *attempt) focusForTyping(ctx context.Context) error {
	node, orders := a.target.Node, guard.Orders{Input: guard.Text, Terms: a.terms, Deputies: true}
	if a.typing.Click {
		if err := a.guardAt(ctx, a.target, guard.Orders{Input: guard.Click, Terms: a.terms}); err != nil {
			return err
		}
		if err := a.click(ctx); err != nil {
			return err
		}
		orders.Terms = ""
	} else if !a.action.Target.IsZero() {
		if err := node.Call(ctx, nil, "focusForTyping"); err != nil {
			return err
		}
	}
	if err := aim.NextFrame(ctx, node); err != nil {
		return err
	}
	if err := a.guardAt(ctx, a.target, orders); err != nil {
		return err
	}
	if err := a.requireFocus(ctx); err != nil {
		return err
	}
	a.checked("it has the focus")
	return node.Document.Call(ctx, &a.typing.first, "keyTaker")
}

// typeOut types a text: into a field as fill does, and anywhere else key by key.
func (a *attempt) typeOut(ctx context.Context, text []rune) error {
	defer a.sent("%s, and no Enter", counted(len(text), "character", "characters"))
	d, taker := a.target.Node.Document, a.typing.first
	if !taker.Field {
		if err := a.typeKeys(ctx, text[:1]); err != nil {
			return err
		}
		text = text[1:]
		until(ctx, d, editorLimit, func() bool { return d.Call(ctx, &taker, "keyTaker") != nil || taker.Field })
		if !taker.Field {
			return a.typeKeys(ctx, text)
		}
		// A new editor may still select its text or move its caret.
		if err := aim.NextFrame(ctx, a.target.Node); err != nil {
			return err
		}
	}
	if a.field.plan.Method = "type"; taker.Line || !a.typing.Field {
		return a.typeText(ctx, text)
	}
	held := &a.field.before
	if err := a.target.Node.Call(ctx, held, "heldText"); err != nil {
		return err
	}
	// A terminal gets keys. Any other editor gets the text in one piece.
	if terminal := !held.Whole && !held.Ask; !terminal {
		a.field.plan.Method = "insert"
		return a.enterAtCaret(ctx, text)
	}
	return a.typeText(ctx, text)
}

// confirmType looks for the text in the field that took it. What is no field, or does not give its text, only has to have got the keys.
func (a *attempt) confirmType(ctx context.Context) error {
	t, typed := a.typing, plainBreaks(a.action.Text)
	now, err := a.readTaker(ctx)
	if readable := err == nil && now.Whole; !readable {
		if !t.heard {
			return protocol.ReasonNotReceived.Errorf("the text was sent, but the control was not seen to get it and cannot be read back")
		}
		a.proved("the control received the keys")
		a.inspect("what the keys did cannot be read back from the control")
		return nil
	}
	a.field.plan.Concealed = t.last.Concealed
	a.showValue(now.Text)
	likeness := verdictOf(strings.Contains(plainBlanks(now.Text), plainBlanks(typed)) && now.Text != a.field.before.Text)
	if t.first.Field && t.first.ID == t.last.ID && len(t.first.Around) == 2 {
		likeness = compare(t.first.Around[0]+typed+t.first.Around[1], now.Text, false)
	} else if t.last.Line {
		likeness = max(likeness, compare(typed, now.Text, false))
	}
	if likeness == different {
		return protocol.ReasonValueDiffers.Errorf("the field reads back %q", a.receipt.Value)
	}
	a.proved("the field reads back with the text")
	return nil
}

// readTaker reads the field that the keys ended in: the target, or the editor that it opened.
func (a *attempt) readTaker(ctx context.Context) (now holding, err error) {
	switch last := a.typing.last; {
	case !last.Field:
		return now, nil
	case a.typing.Field:
		return a.readWholeAgain(ctx)
	default:
		err = a.target.Node.Document.Call(ctx, &now, "heldText", last.ID)
		return now, err
	}
}

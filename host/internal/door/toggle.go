package door

import (
	"context"

	"errand/protocol"
)

func (a *attempt) planToggle(context.Context) error {
	c := a.target.Control
	if c.Kind != protocol.KindToggle && !c.Is(protocol.StatePressed) && c.Role != "button" {
		return protocol.ReasonUnsuitable.Errorf("%s is not a checkbox, radio button or switch; use click", describe(c))
	}
	if c.Role == "radio" && a.action.Op == protocol.OpUncheck && c.Is(protocol.StateChecked) {
		return protocol.ReasonUnsuitable.Errorf("a radio button is unchecked by checking another")
	}
	return nil
}

func (a *attempt) toggle(ctx context.Context) error {
	if err := a.readBack(ctx); err != nil {
		return err
	}
	if !a.field.now.Checkable {
		return protocol.ReasonUnsuitable.Errorf("%s has no checked state; use click", describe(a.target.Control))
	}
	if a.field.now.Checked == (a.action.Op == protocol.OpCheck) {
		a.checked("it is %sed already, so nothing was sent", a.action.Op)
		return nil
	}
	if err := a.click(ctx); err != nil {
		return err
	}
	_ = a.readBack(ctx) // confirming reads again; this is for a page that is gone by then
	return nil
}

func (a *attempt) confirmToggle(ctx context.Context) error {
	a.readBackAgain(ctx)
	if a.field.now.Checked != (a.action.Op == protocol.OpCheck) {
		return protocol.ReasonValueDiffers.Errorf("the control received the click, but does not read back as %sed", a.action.Op)
	}
	a.proved("it reads back as %sed", a.action.Op)
	return nil
}

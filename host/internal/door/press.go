package door

import (
	"context"

	"errand/host/internal/door/aim"
	"errand/protocol"
)

// targetFocus makes the focused control the target, so that it is judged and guarded like one that was named.
func (a *attempt) targetFocus(ctx context.Context) error {
	target, err := a.door.index.Focused(ctx, a.tab)
	if err != nil {
		return err
	}
	a.target, a.receipt.Control = &target, &target.Control
	a.checked("the focus is on %s", describe(target.Control))
	return nil
}

func (a *attempt) planPress(ctx context.Context) (err error) {
	if a.target != nil {
		return nil
	}
	if err := a.targetFocus(ctx); err != nil {
		return err
	}
	// Escape must get through to close a modal, but nothing may be set off behind one.
	if (a.key.Name == "Enter" || a.key.Name == " ") && a.target.Control.Kind != protocol.KindPane {
		_, err = aim.Find(ctx, a.aimAt(a.target, nil))
	}
	return err
}

func (a *attempt) press(ctx context.Context) error {
	if !a.action.Target.IsZero() {
		if err := a.focus(ctx); err != nil {
			return err
		}
	}
	a.interceptChooser(ctx)
	err := a.typeKey(ctx, a.key)
	if !a.delivered {
		return err
	}
	a.sent("the key %s", a.key)
	if report, got := a.guard.Report(context.WithoutCancel(ctx), "keydown"); !got || report.Stopped != nil {
		return a.shortfall(report, false, err)
	}
	a.proved("the control received the key")
	return nil
}

package door

import (
	"cmp"
	"context"
	"time"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/aim"
	"errand/host/internal/door/guard"
	"errand/protocol"
)

const (
	// restlessAim is how long a control may wobble under a pointer that stays on it, as a pulsing button does.
	restlessAim = 250 * time.Millisecond
	// revealLimit is how long a transparent control has to show itself under the pointer.
	revealLimit = 400 * time.Millisecond
	// heldLimit bounds the checks that are made while a button is down.
	heldLimit = time.Second
)

// approach brings the pointer onto the control, and checks there what hovering may have changed.
func (a *attempt) approach(ctx context.Context) error {
	start, since := time.Now(), time.Now()
	for {
		var (
			check        guard.Check
			onTop, moved bool
			refusal, err error
		)
		failed := a.aim.After(ctx, aim.Move, a.mouse.StartMove(ctx, a.aim.Point), func(ctx context.Context) {
			checked := a.guard.StartCheck(ctx)
			onTop, moved, err = a.aim.Check(ctx)
			check, refusal = checked()
		})
		if failed != nil {
			return failed
		}

		hovered := check.Report.Hovered
		switch err = cmp.Or(refusal, err); {
		case refusal == nil && hovered && a.op.input == guard.Hover:
			return nil
		case err != nil:
			return err
		case onTop && hovered && check.Unseen && time.Since(since) > revealLimit:
			return protocol.ReasonNotVisible.Errorf("the control is transparent, even under the pointer")
		case onTop && hovered && !check.Unseen && (!moved || time.Since(since) > restlessAim):
			return nil
		case time.Since(start) > aim.Patience && onTop:
			return protocol.ReasonNotReceived.Errorf("the pointer's move did not reach the control, so nothing was pressed")
		case time.Since(start) > aim.Patience:
			return protocol.ReasonMoving.Errorf("the control kept moving from under the pointer")
		}
		if err := aim.NextFrame(ctx, a.aim.Node); err != nil {
			return err
		}
		if !onTop {
			since = time.Now()
		}
		if !onTop || moved {
			if a.aim, err = aim.Find(ctx, a.aim.Request); err != nil {
				return err
			}
		}
	}
}

func (a *attempt) hover(ctx context.Context) error {
	if err := a.approach(ctx); err != nil {
		return err
	}
	a.delivered = true
	a.sent("a move of the pointer")
	a.proved("the control saw the pointer arrive")
	return nil
}

func (a *attempt) planClick(context.Context) error {
	if c := a.target.Control; c.Kind == protocol.KindFile {
		return protocol.ReasonUnsuitable.Errorf("%s opens a file chooser; use upload", describe(c))
	} else if len(c.Options) > 0 {
		return protocol.ReasonUnsuitable.Errorf("%s is a list of the browser's own; use select", describe(c))
	}
	return nil
}

// noteLook has the watch compare how the control and its surroundings are drawn.
func (a *attempt) noteLook(ctx context.Context) {
	spot := a.action.At
	if a.surround != nil {
		spot = nil
	}
	a.watch.lookedAt = a.target.Node.Document
	a.watch.lookedAt.Post(ctx, "noteLook", a.target.Node.ID, spot)
}

// click presses and releases on the aim, under the guard that is armed.
func (a *attempt) click(ctx context.Context) error {
	a.interceptChooser(ctx)
	if err := a.approach(ctx); err != nil {
		return err
	}
	if ctx.Err() != nil {
		return tab.Cause(ctx)
	}
	// A press cannot be taken back, so from here the click is finished even if it is cancelled.
	ctx = context.WithoutCancel(ctx)
	button, count := cmp.Or(a.action.Button, "left"), max(a.action.Count, 1)
	before := a.delivered
	a.delivered = true
	var err error
	for n := 1; n <= count && err == nil; n++ {
		if err = a.pressAndFollow(ctx, button, n); err == nil {
			err = a.mouse.Up(ctx)
		}
	}
	a.sent("%s of the %s button", counted(count, "press", "presses"), button)

	event := map[string]string{"left": "click", "middle": "auxclick", "right": "contextmenu"}[button]
	if event == "click" && count > 1 {
		event = "dblclick"
	}
	switch report, got := a.guard.Report(ctx, event); {
	case got:
		a.proved("the control received the %s", event)
	case report.Answered && count == 1:
		a.proved("the control received the press, and at once removed, hid or opened itself")
	default:
		return a.shortfall(report, before, err)
	}
	if a.watch.activity.Seen().Chooser != nil && a.action.Op != protocol.OpUpload {
		a.inspect("the page asked for a file; use upload on this control")
	}
	return nil
}

// shortfall explains input that the target did not get in full. If the guard
// cancelled the first of it, the page got nothing, and the attempt is as delivered as before.
func (a *attempt) shortfall(report guard.Report, before bool, err error) error {
	switch {
	case report.Stopped != nil && len(report.Received) == 0:
		a.delivered = before
		return report.Stopped.Reason.Errorf("%s; the guard cancelled the input", report.Stopped.Detail)
	case report.Stopped != nil:
		return report.Stopped.Reason.Errorf("the control got the start of the input, then %s; the guard cancelled the rest", report.Stopped.Detail)
	case err != nil:
		return err
	}
	return protocol.ReasonNotReceived.Errorf("the input was sent, but the control was not seen to get all of it")
}

// pressAndFollow keeps the pointer on a control that the press itself moved, as when a field that loses
// the focus shows its error, and waits for a calendar that slides in across it. If it cannot, the guard decides.
func (a *attempt) pressAndFollow(ctx context.Context, button string, count int) error {
	var (
		onTop, moved bool
		err          error
	)
	failed := a.aim.After(ctx, aim.Press, a.mouse.StartDown(ctx, button, count), func(ctx context.Context) {
		ctx, cancel := context.WithTimeout(ctx, heldLimit)
		defer cancel()
		onTop, moved, err = a.aim.Check(ctx)
	})
	if failed == nil && err == nil && !onTop {
		a.follow(ctx, moved)
	}
	return failed
}

func (a *attempt) follow(ctx context.Context, moved bool) {
	ctx, cancel := context.WithTimeout(ctx, heldLimit)
	defer cancel()
	var (
		onTop bool
		err   error
	)
	for err == nil && !onTop && !moved && aim.InTransition(ctx, a.aim.Node) && aim.NextFrame(ctx, a.aim.Node) == nil {
		onTop, moved, err = a.aim.Check(ctx)
	}
	if err != nil || onTop || !moved {
		return
	}
	if again, err := aim.Look(ctx, a.aim.Request); err == nil {
		a.aim = again
		_ = a.mouse.Move(ctx, again.Point)
	}
}

// interceptChooser keeps the system's file chooser off the person's screen while the action lasts.
func (a *attempt) interceptChooser(ctx context.Context) {
	a.undo = append(a.undo, a.target.Node.Document.InterceptChoosers(ctx))
}

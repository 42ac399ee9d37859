package door

import (
	"cmp"
	"context"

	"errand/host/internal/door/aim"
	"errand/host/internal/door/geometry"
	"errand/host/internal/door/guard"
	"errand/protocol"
)

// dragThreshold is farther than the pointer has to go for any library to start a drag, in CSS pixels.
const dragThreshold = 12

func (a *attempt) planDrag(ctx context.Context) error {
	switch a.destination = a.target; {
	case a.action.To.IsZero() && a.action.ToAt == nil:
		return invalid("drag needs a control to drop on, or a spot in the same control")
	case a.action.To.IsZero() && a.surround == nil:
		return nil
	}
	destination, err := a.door.index.Resolve(ctx, a.tab, cmp.Or(a.action.To, a.action.Target))
	if err != nil {
		return err
	}
	f, err := factsOf(ctx, &destination, false)
	a.destination, a.proposal.Trigger = &destination, &f.Subject
	return err
}

func (a *attempt) drag(ctx context.Context) error {
	// The place is looked for before the press: what is dragged may lie over it afterwards.
	place := aim.Request{Node: a.destination.Node, At: a.action.ToAt, Anywhere: true}
	to, err := aim.Look(ctx, place)
	inView := err == nil
	if !inView && !aim.Offscreen(err) {
		return protocol.ReasonOf(err).Errorf("at the place to drop on, %v", err)
	}
	if err := a.grab(ctx); err != nil {
		return err
	}
	// The page may have moved the place during the hold.
	if inView && a.destination.Node != a.target.Node {
		if again, err := aim.Look(ctx, place); err == nil {
			to = again
		}
	}
	if inView {
		// In a tight list the first moves already reach the place, which then makes way.
		if err := a.guardDrop(ctx); err != nil {
			return err
		}
	}
	if err := a.pull(ctx, to.Point); err != nil {
		return err
	}
	start := a.aim.Point
	// A drag that cannot be finished goes back to where it began.
	defer func() {
		if a.mouse.Holding() {
			_ = a.mouse.Move(context.WithoutCancel(ctx), start)
		}
	}()
	if !inView {
		a.baseline.scrolled = true
		if to, err = aim.Find(ctx, place); err != nil {
			return err
		}
		if err := a.guardDrop(ctx); err != nil {
			return err
		}
	}
	path := []geometry.Point{to.Point, {X: to.Point.X + 0.5, Y: to.Point.Y}, to.Point}
	if a.destination.Node == a.aim.Node {
		path = append([]geometry.Point{start.Toward(to.Point, 0.33), start.Toward(to.Point, 0.67)}, path...)
	}
	if err := a.glide(ctx, path...); err != nil {
		return err
	}
	if check, err := a.guard.Check(ctx); err != nil {
		return err
	} else if !check.Report.Hovered {
		return protocol.ReasonNotReceived.Errorf("the drag did not arrive over %s, so nothing was dropped", describe(a.destination.Control))
	}
	return a.drop(context.WithoutCancel(ctx))
}

// guardDrop arms the guard for the place. Sorting changes the rows around it, so it is held to being the same node and no more.
func (a *attempt) guardDrop(ctx context.Context) error {
	return a.guardNode(ctx, a.destination, guard.Orders{Input: guard.Drop, Anywhere: true})
}

// grab presses on the target and holds it.
func (a *attempt) grab(ctx context.Context) error {
	stop, err := a.mouse.InterceptDrags(ctx)
	a.undo = append(a.undo, stop)
	if err != nil {
		return err
	}
	if err := a.approach(ctx); err != nil {
		return err
	}
	if err := a.noteBaseline(ctx, a.target, a.destination); err != nil {
		return err
	}
	a.delivered = true
	a.sent("a press of the left button")
	err = a.mouse.Down(context.WithoutCancel(ctx), "left", 1)
	if report, got := a.guard.Report(context.WithoutCancel(ctx), "pointerdown"); !got || report.Stopped != nil {
		return a.shortfall(report, false, err)
	}
	a.proved("the control received the press")
	return a.holdStill(ctx)
}

// pull moves far enough toward a point for a drag to begin.
func (a *attempt) pull(ctx context.Context, toward geometry.Point) error {
	start := a.aim.Point
	step := min(1, dragThreshold/max(1, start.Distance(toward)))
	if err := a.glide(ctx, start.Toward(toward, step/2), start.Toward(toward, step)); err != nil {
		return err
	}
	if data := a.watch.activity.Seen().Drag; data != nil {
		return a.mouse.Carry(ctx, data)
	}
	return nil
}

// holdStill keeps the pointer where it pressed for as long as the page may be waiting to start a drag.
// Pressing again after a drag that came to nothing could act twice, so the one press has to serve both kinds of page.
func (a *attempt) holdStill(ctx context.Context) error {
	var held struct {
		Millis int  `json:"millis"`
		Menu   bool `json:"menu"`
	}
	if err := a.target.Node.Call(ctx, &held, "holdStill", cmp.Or(a.surround, a.target).Control.Kind == protocol.KindSurface); err != nil {
		return err
	}
	if held.Millis > 0 {
		a.sent("a hold of %d ms", held.Millis)
	}
	if !held.Menu {
		return nil
	}
	// A menu under the pointer would take the release as a pick. A guard for a click cancels a release that has no press.
	if onTop, _, _ := a.aim.Check(ctx); !onTop {
		if err := a.guardAt(ctx, a.target, guard.Orders{Input: guard.Click}); err != nil {
			return err
		}
	}
	return protocol.ReasonNoEffect.Errorf("holding the control opened a menu, so nothing was dragged; close it and drag again, and the press will not be held")
}

// glide moves the pointer through points, letting the page draw at each.
func (a *attempt) glide(ctx context.Context, points ...geometry.Point) error {
	for _, p := range points {
		if err := a.mouse.Move(ctx, p); err != nil {
			return err
		}
		if err := aim.NextFrame(ctx, a.target.Node); err != nil {
			return err
		}
	}
	return nil
}

func (a *attempt) drop(ctx context.Context) error {
	a.sent("a release over %s", describe(a.destination.Control))
	a.baseline.released = a.watch.activity.Begun()
	err := a.mouse.Up(ctx)
	if report, got := a.guard.Report(ctx, "pointerup", "drop"); !got {
		if report.Stopped == nil && err == nil {
			// A list may sort itself as the drag passes over it, and never take the drop.
			a.declined = true
			return nil
		}
		return a.shortfall(report, true, err)
	}
	a.proved("the place received the drop")
	return nil
}

func (a *attempt) confirmDrag(ctx context.Context) error {
	effect, unreadable, err := a.awaitEffect(ctx)
	switch {
	case err != nil:
		return err
	case effect != "":
		a.proved("%s", effect)
	case a.declined:
		return protocol.ReasonNoEffect.Errorf("%s did not accept the drop", describe(a.destination.Control))
	case unreadable:
		a.inspect("the canvas cannot be read, so take a screenshot to see what the drag did")
	default:
		return protocol.ReasonNoEffect.Errorf("the page received the drag, but nothing moved or changed")
	}
	return nil
}

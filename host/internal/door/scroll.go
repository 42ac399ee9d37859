package door

import (
	"cmp"
	"context"
	"fmt"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/aim"
	"errand/protocol"
)

// wheelNotch is how far the wheel turns when no distance is given, in CSS pixels.
const wheelNotch = 300

type direction struct {
	axis string
	sign int
	// far directions go all the way.
	far bool
}

var directions = map[string]direction{
	"up": {"y", -1, false}, "down": {"y", 1, false}, "left": {"x", -1, false}, "right": {"x", 1, false},
	"top": {"y", -1, true}, "bottom": {"y", 1, true},
}

func (a *attempt) scroll(ctx context.Context) error {
	if a.action.Direction == "" {
		return a.scrollIntoView(ctx)
	}
	d, what, err := a.markScroll(ctx)
	if err != nil {
		return err
	}
	pixels := a.action.Pixels
	if directions[a.action.Direction].far {
		pixels = 1 << 30
	}
	if err := d.Call(ctx, &a.receipt.Scrolled, "scrollMarked", pixels); err != nil {
		return err
	}
	if s := a.receipt.Scrolled; s.X == 0 && s.Y == 0 {
		return protocol.ReasonNoEffect.Errorf("%s cannot scroll %s any further", what, a.action.Direction)
	}
	a.delivered = true
	a.sent("a scroll of %s", what)
	a.proved("%s", distanceOf(a.receipt.Scrolled))
	return nil
}

func distanceOf(s *protocol.Scrolled) string {
	text := fmt.Sprintf("it moved by (%d, %d) pixels", s.X, s.Y)
	if s.AtEnd {
		text += ", to its end"
	}
	return text
}

// markScroll notes where the pane around the target, or the page, stands, and names it.
func (a *attempt) markScroll(ctx context.Context) (d *tab.Document, what string, err error) {
	var id int
	if a.target != nil {
		d, id = a.target.Node.Document, a.target.Node.ID
	} else if d, err = a.tab.Main(ctx); err != nil {
		return nil, "", err
	}
	direction := directions[a.action.Direction]
	err = d.Call(ctx, &what, "markScroll", id, direction.axis, direction.sign)
	return d, what, err
}

func (a *attempt) scrollIntoView(ctx context.Context) error {
	request := aim.Request{Node: a.target.Node, Anywhere: true}
	var before, after struct{ X, Y float64 }
	if err := a.target.Node.Call(ctx, &before, "offset"); err != nil {
		return err
	}
	found, err := aim.Find(ctx, request)
	if err != nil {
		return err
	}
	if a.delivered = found.Scrolled; found.Scrolled {
		a.sent("a scroll to bring it into view")
	}
	if err := a.target.Node.Call(ctx, &after, "offset"); err != nil {
		return err
	}
	a.receipt.Scrolled = &protocol.Scrolled{X: int(before.X - after.X), Y: int(before.Y - after.Y)}
	a.proved("it is in view and on top")
	return nil
}

func (a *attempt) wheel(ctx context.Context) error {
	if err := a.approach(ctx); err != nil {
		return err
	}
	if _, _, err := a.markScroll(ctx); err != nil {
		return err
	}
	direction := directions[a.action.Direction]
	dx, dy := 0, direction.sign*cmp.Or(a.action.Pixels, wheelNotch)
	if direction.axis == "x" {
		dx, dy = dy, 0
	}
	a.delivered = true
	a.sent("a turn of the wheel by (%d, %d) pixels", dx, dy)
	err := a.mouse.Wheel(ctx, dx, dy)
	if report, got := a.guard.Report(ctx, "wheel"); !got {
		return a.shortfall(report, false, err)
	}
	a.proved("the control received the wheel")
	return nil
}

// confirmWheel measures any scroll. There need be none: a map zooms instead.
func (a *attempt) confirmWheel(ctx context.Context) error {
	if a.target.Node.Document.Call(ctx, &a.receipt.Scrolled, "scrollEnded") == nil && a.receipt.Scrolled != nil {
		a.proved("%s", distanceOf(a.receipt.Scrolled))
	}
	return nil
}

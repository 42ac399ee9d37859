// Package aim finds a point in the top viewport at which a control is on top at
// every frame level, scrolling to it and waiting for it to stand still if it has to.
//
// An aim is evidence, not a lock: the guard has the last word.
package aim

import (
	"context"
	"errors"
	"slices"
	"time"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/geometry"
	"errand/protocol"
)

// Patience is how long a control may keep moving, or a cover keep fading, before aiming gives up.
const Patience = 3 * time.Second

// A Request says what to aim at.
type Request struct {
	Node tab.Node
	// At is the one spot that will do, if any.
	At *protocol.Spot
	// Anywhere lets the point fall on a control nested in the node.
	Anywhere bool
}

// An Aim is a point on a control.
type Aim struct {
	Request
	Point geometry.Point
	// Levels counts the frames that were hit-tested.
	Levels int
	// Scrolled says that the control had to be brought into view.
	Scrolled bool

	// taken is the survey that the point was picked from.
	taken survey
}

// A placement is one way to scroll a control into view: to the middle, an edge,
// or a share of the scroller's height off the middle, to find a gap between sticky bars.
type placement struct {
	block string
	shift float64
}

var placements = []placement{{"center", 0}, {"end", 0}, {"start", 0}, {"center", -0.25}, {"center", 0.25}, {"center", -0.38}, {"center", 0.38}}

// Find aims at a control. One that is in view and still costs no scroll and no wait.
func Find(ctx context.Context, r Request) (Aim, error) {
	deadline := time.Now().Add(Patience)
	var covered error
	for tried := 0; ; {
		a, err := Look(ctx, r)
		a.Scrolled = tried > 0
		switch reason := protocol.ReasonOf(err); {
		case reason == protocol.ReasonMoving && time.Now().Before(deadline):
		case reason != protocol.ReasonCovered && !Offscreen(err):
			return a, err
		case tried < len(placements):
			if reason == protocol.ReasonCovered {
				covered = err
			}
			moved, err := reveal(ctx, r.Node, placements[tried], r.At)
			if tried++; err != nil {
				return a, err
			} else if !moved {
				continue
			}
		case time.Now().Before(deadline) && InTransition(ctx, r.Node):
			tried = 0
		case covered != nil:
			return a, covered
		default:
			return a, err
		}
		if err := NextFrame(ctx, r.Node); err != nil {
			return a, err
		}
	}
}

var (
	errOffscreen = protocol.ReasonNotVisible.Errorf("no part of the control can be scrolled into view")
	errMoving    = protocol.ReasonMoving.Errorf("the control did not stand still for %s", Patience)
)

// Look aims at a control where it is now.
func Look(ctx context.Context, r Request) (Aim, error) {
	s, err := measure(ctx, r.Node)
	if err != nil {
		return Aim{}, err
	}
	if s.Moving {
		return Aim{}, errMoving
	}
	spots := s.spots(r.At)
	if len(spots) == 0 {
		return Aim{}, errOffscreen
	}
	var cover string
	// The middle nearly always does, and a hit test is not free.
	for _, batch := range [][]geometry.Point{spots[:1], spots[1:]} {
		covers, err := s.probe(ctx, batch, r.Anywhere)()
		if err != nil {
			return Aim{}, err
		}
		if i := slices.Index(covers, ""); i >= 0 {
			return Aim{Request: r, Point: batch[i], Levels: len(s.nodes), taken: s}, nil
		}
		if cover == "" {
			cover = covers[0]
		}
	}
	// A script may have moved the control since it was measured. What is in its old place is no cover.
	if now, err := measure(ctx, r.Node); err == nil && now.movedFrom(s) {
		return Aim{}, errMoving
	}
	return Aim{}, protocol.ReasonCovered.Errorf("the control is covered by %s", cover)
}

// Glance starts the quickest way to aim, which does for a control in the top frame that stands still with its middle in plain view.
// The function that waits for it reports whether it did.
func Glance(ctx context.Context, r Request) func() (Aim, bool) {
	if r.At != nil || r.Node.Document.Frame.Parent != "" {
		return func() (Aim, bool) { return Aim{}, false }
	}
	glanced := r.Node.Send(ctx, "glance", r.Anywhere)
	return func() (Aim, bool) {
		var found struct {
			shape
			Middle geometry.Point `json:"middle"`
			Cover  string         `json:"cover"`
		}
		if glanced(&found) != nil || found.Moving || found.Cover != "" {
			return Aim{}, false
		}
		chain, err := chainOf(make([]geometry.Level, 1), found.Viewport)
		s := survey{nodes: []tab.Node{r.Node}, shape: found.shape, chain: chain}
		plain := err == nil && chain.Visible(s.Visible[0]).Area() >= 1 && chain.Visible(s.Visible[0]).Contains(found.Middle)
		return Aim{Request: r, Point: found.Middle, Levels: 1, taken: s}, plain
	}
}

// Check repeats the hit test at the aim's point, and says whether the control has moved since.
func (a Aim) Check(ctx context.Context) (onTop, moved bool, err error) {
	// The frames have nearly always stayed where they were, so the hit test does not wait to hear it.
	point := []geometry.Point{a.Point}
	probed := a.taken.probe(ctx, point, a.Anywhere)
	s, err := measure(ctx, a.Node)
	covers, failed := probed()
	if err != nil {
		return false, false, err
	}
	if !slices.Equal(s.within(a.Point), a.taken.within(a.Point)) {
		covers, failed = s.probe(ctx, point, a.Anywhere)()
	}
	return covers[0] == "", s.movedFrom(a.taken), failed
}

// A PointerEvent is what the page gets for a move or a press.
type PointerEvent string

// The events that After can wait for.
const (
	Move  PointerEvent = "pointermove"
	Press PointerEvent = "pointerdown"
)

// After runs look once the page has handled an event at the aim's point, for which sent waits. In the top frame
// the questions go out at once and wait in the page, and look is run again only if the event did not come there.
func (a Aim) After(ctx context.Context, event PointerEvent, sent func() error, look func(context.Context)) error {
	came := false
	if a.Levels == 1 {
		tab.Together(ctx, func(ctx context.Context) {
			awaited := a.Node.Document.Send(ctx, "pointerEvent", event, a.Point)
			look(ctx)
			_ = awaited(&came) // look has met the same error
		})
	}
	err := sent()
	if err == nil && !came {
		tab.Together(ctx, look)
	}
	return err
}

// within returns where a point of the top viewport lies at each frame level.
func (s survey) within(p geometry.Point) (local []geometry.Point) {
	for level := range s.nodes {
		local = append(local, s.chain.In(level, p))
	}
	return local
}

// movedFrom reports whether the control has left its place. One that only grew has a corner where it was.
func (s survey) movedFrom(earlier survey) bool {
	now, then := s.corners(), earlier.corners()
	return now[0].Distance(then[0]) > 0.5 && now[1].Distance(then[1]) > 0.5
}

func (s survey) corners() [2]geometry.Point {
	return [2]geometry.Point{s.chain.Out(s.Box.At(0, 0)), s.chain.Out(s.Box.At(1, 1))}
}

// ShowWhole scrolls as little as it takes to show all of a node, or as much of it as fits.
func ShowWhole(ctx context.Context, node tab.Node) error {
	if moved, err := reveal(ctx, node, placement{block: "nearest"}, nil); err != nil || !moved {
		return err
	}
	return NextFrame(ctx, node)
}

// reveal scrolls a node, or a spot of it, into view and reports whether anything may have moved.
func reveal(ctx context.Context, node tab.Node, p placement, at *protocol.Spot) (moved bool, err error) {
	owners, err := lineage(ctx, node.Document)
	if err != nil {
		return false, err
	}
	if len(owners) == 0 {
		err = node.Call(ctx, &moved, "reveal", p.block, p.shift, at)
		return moved, err
	}
	// Chrome does not lay out a foreign frame that is off screen, so the owners come first.
	for _, owner := range owners {
		if err := owner.Call(ctx, nil, "reveal", "nearest", 0); err != nil {
			return false, err
		}
	}
	if err := node.Call(ctx, nil, "reveal", p.block, 0, at); err != nil || p.shift == 0 {
		return true, err
	}
	// The scroll travels out to the other processes by itself, a frame later.
	if err := NextFrame(ctx, node); err != nil {
		return false, err
	}
	return true, owners[0].Call(ctx, nil, "reveal", "", p.shift)
}

// NextFrame waits until a node's frame, and then the top, have drawn again.
func NextFrame(ctx context.Context, node tab.Node) error {
	if err := node.Document.Call(ctx, nil, "nextFrame"); err != nil || node.Document.Frame.Parent == "" {
		return err
	}
	top, err := node.Document.Tab.Main(ctx)
	if err != nil {
		return err
	}
	return top.Call(ctx, nil, "nextFrame")
}

// InTransition reports whether something in a node's frame is still fading or sliding.
func InTransition(ctx context.Context, node tab.Node) (yes bool) {
	return node.Document.Call(ctx, &yes, "inTransition") == nil && yes
}

// Offscreen reports whether Look failed only because the control is out of view.
func Offscreen(err error) bool { return errors.Is(err, errOffscreen) }

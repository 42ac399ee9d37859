package aim

import (
	"cmp"
	"context"
	"slices"

	"github.com/chromedp/cdproto/dom"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/geometry"
	"errand/protocol"
)

// A shape is where the script finds an element in its own frame.
type shape struct {
	Box geometry.Rect `json:"box"`
	// Visible are its boxes, clipped by its ancestors.
	Visible  []geometry.Rect `json:"visible"`
	Viewport geometry.Rect   `json:"viewport"`
	// Zoom is the frame's device pixels to a CSS pixel, which counts the CSS zoom of its owner.
	Zoom float64 `json:"zoom"`
	// Moving says that an animation that will end is carrying it.
	Moving bool `json:"moving"`
}

// A survey is a node and the frames around it at one moment.
type survey struct {
	// nodes are the frame owners from the top down, and then the node itself.
	nodes []tab.Node
	shape
	chain geometry.Chain
}

// lineage returns the owners of the frames around a document, from the top down.
func lineage(ctx context.Context, d *tab.Document) (owners []tab.Node, err error) {
	for {
		owner, err := d.Owner(ctx)
		if err != nil || owner == nil {
			return owners, err
		}
		owners, d = slices.Insert(owners, 0, *owner), owner.Document
	}
}

func measure(ctx context.Context, node tab.Node) (survey, error) {
	var s survey
	own := node.Send(ctx, "shape")
	owners, levels, moving, err := framesAround(ctx, node.Document)
	if err = cmp.Or(own(&s.shape), err); err != nil {
		return survey{}, err
	}
	s.nodes, s.Moving = slices.Concat(owners, []tab.Node{node}), s.Moving || moving
	s.chain, err = chainOf(levels, s.Viewport)
	return s, err
}

// framesAround measures the frames from the top down to a document, all but that document's own viewport.
func framesAround(ctx context.Context, d *tab.Document) (owners []tab.Node, levels []geometry.Level, moving bool, err error) {
	if owners, err = lineage(ctx, d); err != nil {
		return nil, nil, false, err
	}
	shapes, quads := make([]func(any) error, len(owners)), make([]func() (dom.GetBoxModelResult, error), len(owners))
	for i, owner := range owners {
		shapes[i] = owner.Send(ctx, "shape")
		quads[i] = tab.Send(ctx, owner.Document.Session(), dom.GetBoxModel, dom.GetBoxModelParams{BackendNodeID: owner.Backend})
	}
	levels = make([]geometry.Level, len(owners)+1)
	var rootZoom float64
	for i, owner := range owners {
		var s shape
		failed := shapes[i](&s)
		box, noBox := quads[i]()
		if err = cmp.Or(err, failed, noBox); err != nil {
			continue
		}
		inner := d
		if i+1 < len(owners) {
			inner = owners[i+1].Document
		}
		levels[i].Viewport, levels[i].Window, moving = s.Viewport, s.Visible[0], moving || s.Moving
		levels[i+1].Root = inner.Frame.World.Session != owner.Document.Frame.World.Session
		if i == 0 || levels[i].Root {
			rootZoom = s.Zoom
		}
		// Chrome places the quad in the viewport of the process's top frame, but measures it in the owner's own pixels.
		scale := s.Zoom / rootZoom
		for corner := range slices.Chunk(box.Model.Content, 2) {
			levels[i+1].Owner = append(levels[i+1].Owner, geometry.Point{X: corner[0] * scale, Y: corner[1] * scale})
		}
	}
	return owners, levels, moving, err
}

func chainOf(levels []geometry.Level, viewport geometry.Rect) (geometry.Chain, error) {
	levels[len(levels)-1].Viewport = viewport
	chain, ok := geometry.NewChain(levels)
	if !ok {
		return chain, protocol.ReasonNotVisible.Errorf("the control's frame has no area on screen")
	}
	return chain, nil
}

// Chain returns the maps between a document's viewport and the top's.
func Chain(ctx context.Context, d *tab.Document) (geometry.Chain, error) {
	var viewport geometry.Rect
	own := d.Send(ctx, "viewport")
	_, levels, _, err := framesAround(ctx, d)
	if err = cmp.Or(own(&viewport), err); err != nil {
		return geometry.Chain{}, err
	}
	return chainOf(levels, viewport)
}

// Bounds returns the rectangle around what can be seen of a node, in the top viewport. It may be empty.
func Bounds(ctx context.Context, node tab.Node) (geometry.Rect, error) {
	s, err := measure(ctx, node)
	if err != nil {
		return geometry.Rect{}, err
	}
	var corners geometry.Polygon
	for _, r := range s.Visible {
		if part := s.chain.Visible(r); part.Area() > 0 {
			corners = append(corners, part...)
		}
	}
	return corners.Bounds(), nil
}

// Part returns the corners of a rectangle in the top viewport as spots of a node, or nil if it is the node's own box.
func Part(ctx context.Context, node tab.Node, r geometry.Rect) (*protocol.Part, error) {
	s, err := measure(ctx, node)
	if err != nil {
		return nil, err
	}
	box := s.chain.Visible(s.Box).Bounds()
	if corners := s.corners(); corners[0].X < corners[1].X && corners[0].Y < corners[1].Y {
		box = geometry.Rect{Left: corners[0].X, Top: corners[0].Y, Right: corners[1].X, Bottom: corners[1].Y}
	}
	if box.Empty() || box.At(0, 0).Distance(r.At(0, 0)) < 1 && box.At(1, 1).Distance(r.At(1, 1)) < 1 {
		return nil, nil
	}
	spot := func(p geometry.Point) protocol.Spot {
		return protocol.Spot{X: (p.X - box.Left) / (box.Right - box.Left), Y: (p.Y - box.Top) / (box.Bottom - box.Top)}
	}
	return &protocol.Part{From: spot(r.At(0, 0)), To: spot(r.At(1, 1))}, nil
}

// spots returns the points worth a hit test, best first, in the top viewport.
func (s survey) spots(at *protocol.Spot) (spots []geometry.Point) {
	for _, r := range s.Visible {
		part := s.chain.Visible(r)
		if at == nil {
			spots = append(spots, part.Spots()...)
			continue
		}
		// The very edge of a box belongs to its neighbour.
		inner := geometry.Rect{Left: s.Box.Left + 0.5, Top: s.Box.Top + 0.5, Right: s.Box.Right - 1, Bottom: s.Box.Bottom - 1}
		if point := s.chain.Out(inner.At(at.X, at.Y)); part.Contains(point) {
			return []geometry.Point{point}
		}
	}
	return spots
}

// probe starts to hit-test points at every frame level. The function that
// waits for it returns, for each point, what covers the node there, or "".
func (s survey) probe(ctx context.Context, points []geometry.Point, anywhere bool) func() ([]string, error) {
	waits := make([]func(any) error, len(s.nodes))
	for level, node := range s.nodes {
		local := make([]geometry.Point, len(points))
		for i, p := range points {
			local[i] = s.chain.In(level, p)
		}
		waits[level] = node.Send(ctx, "probe", local, anywhere)
	}
	return func() (covers []string, err error) {
		covers = make([]string, len(points))
		for _, wait := range waits {
			var found []string
			err = cmp.Or(err, wait(&found))
			for i := range found {
				covers[i] = cmp.Or(covers[i], found[i])
			}
		}
		return covers, err
	}
}

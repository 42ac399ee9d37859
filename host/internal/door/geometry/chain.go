package geometry

// A Level is one frame on the way from the top of a page down to a target.
type Level struct {
	// Viewport is the frame's own, scrollbars included.
	Viewport Rect
	// Owner is the content quad of the element that holds the frame, in the
	// viewport of the topmost frame of that element's process. The top has none.
	Owner Polygon
	// Root says that the frame is the topmost of its process.
	Root bool
	// Window is what the frame's scroll panes leave visible of the next level's
	// owner, in this frame's viewport. The last level has none.
	Window Rect
}

// A Chain relates the viewports of nested frames to that of the top.
type Chain struct {
	levels []Level
	toTop  []Homography
}

// NewChain works out the maps for levels, the top first. It fails if a frame has no area on screen.
func NewChain(levels []Level) (Chain, bool) {
	toTop := make([]Homography, len(levels))
	toTop[0] = Identity()
	// An owner's quad already holds every transform within its process, so maps
	// are composed at process boundaries only.
	process := Identity()
	for i := 1; i < len(levels); i++ {
		onto, ok := Onto(levels[i].Viewport, levels[i].Owner)
		if !ok {
			return Chain{}, false
		}
		toTop[i] = onto.Then(process)
		if levels[i].Root {
			process = toTop[i]
		}
	}
	return Chain{levels, toTop}, true
}

// Out returns where a point of the innermost frame is in the top viewport.
func (c Chain) Out(p Point) Point { return c.toTop[len(c.toTop)-1].Point(p) }

// In returns where a point of the top viewport is in a level's viewport.
func (c Chain) In(level int, p Point) Point { return c.toTop[level].Inverse().Point(p) }

// Visible returns what can be seen of a rectangle of the innermost frame, in the top viewport.
func (c Chain) Visible(r Rect) Polygon {
	// Clipping on the way out keeps each step within the part of the plane that its map holds for.
	last := len(c.levels) - 1
	shape := r.Polygon().Clip(c.levels[last].Viewport.Polygon())
	for i := last - 1; i >= 0; i-- {
		shape = c.toTop[i+1].Then(c.toTop[i].Inverse()).Polygon(shape)
		shape = shape.Clip(c.levels[i].Window.Polygon()).Clip(c.levels[i].Viewport.Polygon())
	}
	return shape
}

package geometry

import (
	"flag"
	"math"
	"os"
	"testing"

	"pgregory.net/rapid"
)

// The properties run from a fixed seed unless -rapid.seed gives another.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "2000")
	os.Exit(m.Run())
}

// A css is a frame's place in its parent, worked out step by step as a browser would, with no matrix.
type css struct {
	viewport                     Rect
	inset, scaleX, scaleY, angle float64
	tilt, perspective, left, top float64
}

func (c css) place(p Point) Point {
	x, y := (p.X+c.inset-c.viewport.Right/2)*c.scaleX, (p.Y+c.inset-c.viewport.Bottom/2)*c.scaleY
	x, y = x*math.Cos(c.angle)-y*math.Sin(c.angle), x*math.Sin(c.angle)+y*math.Cos(c.angle)
	depth := 1 + x*math.Sin(c.tilt)/c.perspective
	return Point{c.left + x*math.Cos(c.tilt)/depth, c.top + y/depth}
}

func between(t *rapid.T, low, high float64) float64 { return rapid.Float64Range(low, high).Draw(t, "") }

func drawCSS(t *rapid.T) css {
	mirror := rapid.SampledFrom([]float64{1, -1}).Draw(t, "mirror")
	return css{
		viewport: Rect{0, 0, between(t, 50, 500), between(t, 50, 500)}, inset: between(t, 0, 40),
		scaleX: mirror * between(t, 0.4, 1.6), scaleY: between(t, 0.4, 1.6), angle: between(t, -math.Pi, math.Pi),
		tilt: between(t, -0.8, 0.8), perspective: between(t, 4000, 20000), left: between(t, 0, 400), top: between(t, 0, 400),
	}
}

// drawPage returns nested frames as Chrome would report them, and each one's true place in its parent.
func drawPage(t *rapid.T) (Chain, []css) {
	frames := []css{{viewport: Rect{0, 0, 800, 600}}}
	levels := []Level{{Viewport: frames[0].viewport, Root: true}}
	for range rapid.IntRange(0, 4).Draw(t, "depth") {
		frame := drawCSS(t)
		frames = append(frames, frame)
		level := Level{Viewport: frame.viewport, Root: rapid.Bool().Draw(t, "root")}
		for _, corner := range frame.viewport.Polygon() {
			corner = frame.place(corner)
			for i := len(levels) - 1; !levels[i].Root; i-- {
				corner = frames[i].place(corner)
			}
			level.Owner = append(level.Owner, corner)
		}
		levels[len(levels)-1].Window = Rect{between(t, -50, 50), between(t, -50, 50), between(t, 100, 900), between(t, 100, 900)}
		levels = append(levels, level)
	}
	chain, ok := NewChain(levels)
	if !ok {
		t.Fatalf("no chain for %+v", levels)
	}
	return chain, frames
}

func TestAPointGoesWhereTheTransformsPutIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		chain, frames := drawPage(t)
		want := frames[len(frames)-1].viewport.At(between(t, 0, 1), between(t, 0, 1))
		top := chain.Out(want)
		for level := len(frames) - 1; ; level-- {
			if got := chain.In(level, top); got.Distance(want) > 1e-4 {
				t.Fatalf("at level %d it is %v, want %v", level, got, want)
			}
			if level == 0 {
				break
			}
			want = frames[level].place(want)
		}
	})
}

func TestAPointIsVisibleExactlyWhenNoAncestorClipsIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		chain, frames := drawPage(t)
		box := Rect{between(t, -100, 100), between(t, -100, 100), between(t, 110, 600), between(t, 110, 600)}
		point := box.At(between(t, 0.01, 0.99), between(t, 0.01, 0.99))
		// margin is how far inside every clip the point is; negative when it is outside one.
		margin, p := math.Inf(1), point
		within := func(r Rect) { margin = min(margin, p.X-r.Left, r.Right-p.X, p.Y-r.Top, r.Bottom-p.Y) }
		for level := len(frames) - 1; level > 0; level-- {
			within(frames[level].viewport)
			p = frames[level].place(p)
			within(chain.levels[level-1].Window)
		}
		within(frames[0].viewport)
		if got := chain.Visible(box).Contains(p); math.Abs(margin) > 0.01 && got != (margin > 0) {
			t.Fatalf("visible: %v, at a margin of %v", got, margin)
		}
	})
}

func TestSpotsLieInsideAndReachTheRim(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		box := Rect{0, 0, between(t, 2, 900), between(t, 2, 900)}
		if reach := Polygon(box.Polygon().Spots()).Bounds(); max(reach.Left, reach.Top, box.Right-reach.Right, box.Bottom-reach.Bottom) > 3.01 {
			t.Fatalf("the spots of %v reach only %v", box, reach)
		}
		frame := drawCSS(t)
		var shape Polygon
		for _, corner := range frame.viewport.Polygon() {
			shape = append(shape, frame.place(corner))
		}
		for _, spot := range shape.Spots() {
			if !shape.Contains(spot) {
				t.Fatalf("%v is outside %v", spot, shape)
			}
		}
	})
}

func TestAFrameWithNoAreaHasNoMap(t *testing.T) {
	for name, quad := range map[string]Polygon{
		"edge on": {{5, 0}, {5, 0}, {5, 9}, {5, 9}},
		"crossed": {{0, 0}, {9, 9}, {9, 0}, {0, 9}},
		"missing": nil,
	} {
		if _, ok := Onto(Rect{0, 0, 10, 10}, quad); ok {
			t.Errorf("%s has a map", name)
		}
	}
}

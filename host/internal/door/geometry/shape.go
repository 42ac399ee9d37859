// Package geometry carries points between the frames of a page, through any
// chain of borders, scales, rotations, mirrors and perspectives. It knows
// nothing of Chrome. All lengths are CSS pixels.
package geometry

import (
	"cmp"
	"math"
	"slices"
)

// A Point is a position in some frame's viewport.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Distance returns how far apart two points are.
func (p Point) Distance(q Point) float64 { return math.Hypot(p.X-q.X, p.Y-q.Y) }

// Toward returns the point that lies the fraction t of the way to q.
func (p Point) Toward(q Point, t float64) Point { return Point{p.X + (q.X-p.X)*t, p.Y + (q.Y-p.Y)*t} }

// A Rect is an upright rectangle.
type Rect struct {
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Right  float64 `json:"right"`
	Bottom float64 `json:"bottom"`
}

// Empty reports whether the rectangle has no area.
func (r Rect) Empty() bool { return r.Right <= r.Left || r.Bottom <= r.Top }

// At returns the point at fractions of the width and the height.
func (r Rect) At(fx, fy float64) Point {
	return Point{r.Left + (r.Right-r.Left)*fx, r.Top + (r.Bottom-r.Top)*fy}
}

// Polygon returns the corners, clockwise from the top left.
func (r Rect) Polygon() Polygon {
	if r.Empty() {
		return nil
	}
	return Polygon{r.At(0, 0), r.At(1, 0), r.At(1, 1), r.At(0, 1)}
}

// A Polygon is a convex shape, wound either way.
type Polygon []Point

// side is positive when p is on the clockwise side of the line from a to b.
func side(a, b, p Point) float64 { return (b.X-a.X)*(p.Y-a.Y) - (b.Y-a.Y)*(p.X-a.X) }

func (p Polygon) signedArea() (area float64) {
	for i := 2; i < len(p); i++ {
		area += side(p[0], p[i-1], p[i]) / 2
	}
	return area
}

// Area returns the area.
func (p Polygon) Area() float64 { return math.Abs(p.signedArea()) }

// Bounds returns the smallest rectangle around the polygon.
func (p Polygon) Bounds() Rect {
	if len(p) == 0 {
		return Rect{}
	}
	r := Rect{p[0].X, p[0].Y, p[0].X, p[0].Y}
	for _, v := range p {
		r = Rect{min(r.Left, v.X), min(r.Top, v.Y), max(r.Right, v.X), max(r.Bottom, v.Y)}
	}
	return r
}

// Contains reports whether a point lies strictly inside.
func (p Polygon) Contains(point Point) bool {
	winding := p.signedArea()
	for i, a := range p {
		if b := p[(i+1)%len(p)]; a.Distance(b) > 1e-9 && side(a, b, point)*winding <= 0 {
			return false
		}
	}
	return winding != 0
}

// Clip returns the part of the polygon that lies inside another.
func (p Polygon) Clip(to Polygon) Polygon {
	winding := to.signedArea()
	if winding == 0 {
		return nil
	}
	for i, a := range to {
		b := to[(i+1)%len(to)]
		if a.Distance(b) <= 1e-9 {
			continue
		}
		var kept Polygon
		for j, from := range p {
			next := p[(j+1)%len(p)]
			here, there := side(a, b, from)*winding, side(a, b, next)*winding
			if here >= 0 {
				kept = append(kept, from)
			}
			if here*there < 0 {
				kept = append(kept, from.Toward(next, here/(here-there)))
			}
		}
		p = kept
	}
	return p
}

// Spots returns points inside the polygon at which to try a hit test, the
// middle first and the rim last. A polygon smaller than a pixel has none.
func (p Polygon) Spots() []Point {
	if p.Area() < 0.9 {
		return nil
	}
	var middle Point
	for i, v := range p {
		middle = middle.Toward(v, 1/float64(i+1))
	}
	bounds := p.Bounds()
	var spots []Point
	for _, fy := range fractions(bounds.Bottom - bounds.Top) {
		for _, fx := range fractions(bounds.Right - bounds.Left) {
			if spot := bounds.At(fx, fy); p.Contains(spot) && spot.Distance(middle) >= 1 {
				spots = append(spots, spot)
			}
		}
	}
	slices.SortStableFunc(spots, func(a, b Point) int { return cmp.Compare(a.Distance(middle), b.Distance(middle)) })
	return append([]Point{middle}, spots...)
}

// fractions spreads up to eleven positions over a length, the outermost two
// pixels from its ends.
func fractions(length float64) []float64 {
	const rim, spacing, most = 2, 4, 5
	reach := length/2 - rim
	steps := min(most, int(reach/spacing)+1)
	all := []float64{0.5}
	for i := 1; i <= steps && reach > 0; i++ {
		offset := reach * float64(i) / float64(steps) / length
		all = append(all, 0.5-offset, 0.5+offset)
	}
	return all
}

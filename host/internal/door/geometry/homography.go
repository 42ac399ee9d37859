package geometry

import "math"

// A Homography is a projective map of the plane: any CSS transform, as it ends
// up on the screen. It is a 3×3 matrix by rows.
type Homography [9]float64

// Identity returns the map that moves nothing.
func Identity() Homography { return Homography{1, 0, 0, 0, 1, 0, 0, 0, 1} }

// Onto returns the map that takes the corners of a rectangle, clockwise from
// the top left, to those of a quad. It fails if either has no area, as when a
// frame is seen edge on, or if the quad is not convex.
func Onto(from Rect, quad Polygon) (Homography, bool) {
	if from.Empty() || len(quad) != 4 {
		return Homography{}, false
	}
	for i := range quad {
		if side(quad[i], quad[(i+1)%4], quad[(i+2)%4])*quad.signedArea() < 1e-6 {
			return Homography{}, false
		}
	}
	// From the unit square: g and h are how far the quad is from a parallelogram.
	p0, p1, p2, p3 := quad[0], quad[1], quad[2], quad[3]
	skew := Point{p0.X - p1.X + p2.X - p3.X, p0.Y - p1.Y + p2.Y - p3.Y}
	u, v := Point{p1.X - p2.X, p1.Y - p2.Y}, Point{p3.X - p2.X, p3.Y - p2.Y}
	det := u.X*v.Y - v.X*u.Y
	g, h := (skew.X*v.Y-v.X*skew.Y)/det, (u.X*skew.Y-skew.X*u.Y)/det
	square := Homography{
		p1.X - p0.X + g*p1.X, p3.X - p0.X + h*p3.X, p0.X,
		p1.Y - p0.Y + g*p1.Y, p3.Y - p0.Y + h*p3.Y, p0.Y,
		g, h, 1,
	}
	width, height := from.Right-from.Left, from.Bottom-from.Top
	unit := Homography{1 / width, 0, -from.Left / width, 0, 1 / height, -from.Top / height, 0, 0, 1}
	return unit.Then(square), true
}

// Then returns the map that applies m and then next.
func (m Homography) Then(next Homography) (product Homography) {
	for row := range 3 {
		for column := range 3 {
			for k := range 3 {
				product[row*3+column] += next[row*3+k] * m[k*3+column]
			}
		}
	}
	return product
}

// Inverse returns the map that undoes m.
func (m Homography) Inverse() Homography {
	// The adjugate will do, since a common factor changes nothing.
	return Homography{
		m[4]*m[8] - m[5]*m[7], m[2]*m[7] - m[1]*m[8], m[1]*m[5] - m[2]*m[4],
		m[5]*m[6] - m[3]*m[8], m[0]*m[8] - m[2]*m[6], m[2]*m[3] - m[0]*m[5],
		m[3]*m[7] - m[4]*m[6], m[1]*m[6] - m[0]*m[7], m[0]*m[4] - m[1]*m[3],
	}
}

// Point returns where a point goes.
func (m Homography) Point(p Point) Point {
	w := m[6]*p.X + m[7]*p.Y + m[8]
	if w == 0 {
		w = math.SmallestNonzeroFloat32
	}
	return Point{(m[0]*p.X + m[1]*p.Y + m[2]) / w, (m[3]*p.X + m[4]*p.Y + m[5]) / w}
}

// Polygon returns where a polygon goes.
func (m Homography) Polygon(p Polygon) Polygon {
	mapped := make(Polygon, len(p))
	for i, v := range p {
		mapped[i] = m.Point(v)
	}
	return mapped
}

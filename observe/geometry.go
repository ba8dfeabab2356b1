package observe

import (
	"encoding/json"
	"fmt"
)

// A Point is in logical desktop pixels, and may be negative.
type Point struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// Add returns p moved by d.
func (p Point) Add(d Point) Point { return Point{p.X + d.X, p.Y + d.Y} }

// Sub returns the move that takes q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// In reports whether p lies in r.
func (p Point) In(r Rect) bool {
	return r.Left <= p.X && p.X < r.Right && r.Top <= p.Y && p.Y < r.Bottom
}

// String returns p as a target, such as "@812,530".
func (p Point) String() string { return fmt.Sprintf("@%d,%d", p.X, p.Y) }

// A Rect is a box in logical desktop pixels. Right and Bottom are exclusive.
// Its JSON form is [left, top, right, bottom].
type Rect struct{ Left, Top, Right, Bottom int }

// RectAt returns the box with the given top left corner and size.
func RectAt(x, y, width, height int) Rect { return Rect{x, y, x + width, y + height} }

// Width is in logical pixels.
func (r Rect) Width() int { return r.Right - r.Left }

// Height is in logical pixels.
func (r Rect) Height() int { return r.Bottom - r.Top }

// Empty reports whether r holds no point.
func (r Rect) Empty() bool { return r.Left >= r.Right || r.Top >= r.Bottom }

// Area is 0 for an empty box.
func (r Rect) Area() int {
	if r.Empty() {
		return 0
	}
	return r.Width() * r.Height()
}

// Origin returns the top left corner.
func (r Rect) Origin() Point { return Point{r.Left, r.Top} }

// Center returns the middle, rounded towards the origin.
func (r Rect) Center() Point { return Point{r.Left + r.Width()/2, r.Top + r.Height()/2} }

// Add returns r moved by d.
func (r Rect) Add(d Point) Rect {
	return Rect{r.Left + d.X, r.Top + d.Y, r.Right + d.X, r.Bottom + d.Y}
}

// Grow returns r with n pixels added on every side. n may be negative.
func (r Rect) Grow(n int) Rect { return Rect{r.Left - n, r.Top - n, r.Right + n, r.Bottom + n} }

// Intersect returns what r and s share, or the zero Rect.
func (r Rect) Intersect(s Rect) Rect {
	both := Rect{max(r.Left, s.Left), max(r.Top, s.Top), min(r.Right, s.Right), min(r.Bottom, s.Bottom)}
	if both.Empty() {
		return Rect{}
	}
	return both
}

// Union returns the smallest box that holds r and s, ignoring an empty one.
func (r Rect) Union(s Rect) Rect {
	switch {
	case r.Empty():
		return s
	case s.Empty():
		return r
	}
	return Rect{min(r.Left, s.Left), min(r.Top, s.Top), max(r.Right, s.Right), max(r.Bottom, s.Bottom)}
}

// Overlaps reports whether r and s share a point.
func (r Rect) Overlaps(s Rect) bool { return !r.Intersect(s).Empty() }

// Contains reports whether s is not empty and lies wholly in r.
func (r Rect) Contains(s Rect) bool { return !s.Empty() && r.Intersect(s) == s }

// Share returns the fraction of r, from 0 to 1, that lies in s.
func (r Rect) Share(s Rect) float64 {
	if r.Empty() {
		return 0
	}
	return float64(r.Intersect(s).Area()) / float64(r.Area())
}

func (r Rect) String() string {
	return fmt.Sprintf("[%d,%d,%d,%d]", r.Left, r.Top, r.Right, r.Bottom)
}

// MarshalJSON writes [left, top, right, bottom].
func (r Rect) MarshalJSON() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalJSON reads [left, top, right, bottom].
func (r *Rect) UnmarshalJSON(data []byte) error {
	var sides [4]int
	if err := json.Unmarshal(data, &sides); err != nil {
		return err
	}
	*r = Rect{sides[0], sides[1], sides[2], sides[3]}
	return nil
}

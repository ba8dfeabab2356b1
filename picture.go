package saccade

import (
	"image"
	"slices"

	"saccade/internal/fault"
	"saccade/observe"
)

// A placedPicture records where a screenshot lay on the desktop.
type placedPicture struct {
	id       string
	area     observe.Rect
	size     image.Point
	monitors []observe.Monitor
}

func (v viewpoint) PicturePoint(frame string, x, y int, now observe.Screen) (observe.Point, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	i := slices.IndexFunc(v.pictures, func(p placedPicture) bool { return p.id == frame })
	if i < 0 {
		return observe.Point{}, fault.New(Stale, "take a new screenshot", "%s is not one of your recent screenshots", frame)
	}
	p := v.pictures[i]
	if !slices.Equal(p.monitors, now.Monitors) {
		return observe.Point{}, fault.New(Stale, "take a new screenshot", "the monitors have changed since %s", frame)
	}
	if !image.Pt(x, y).In(image.Rectangle{Max: p.size}) {
		return observe.Point{}, fault.New(InvalidArgument, "give a pixel of the picture", "%d,%d is outside %s, which is %dx%d", x, y, frame, p.size.X, p.size.Y)
	}
	middle := func(pixel, pixels, logical int) int { return (2*pixel + 1) * logical / (2 * pixels) }
	return p.area.Origin().Add(observe.Point{X: middle(x, p.size.X, p.area.Width()), Y: middle(y, p.size.Y, p.area.Height())}), nil
}

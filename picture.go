package saccade

import (
	"image"
	"slices"

	"saccade/internal/fault"
	"saccade/internal/picture"
	"saccade/observe"
)

const (
	// keptPictures is how many of a client's screenshots can be clicked in.
	keptPictures = 256
	// keptPixels is how many of them can also be compared or described.
	keptPixels = 16
)

// A Picture is an encoded picture of a box of the desktop.
type Picture struct {
	// Frame, such as "f3", names it in targets, as in "@400,120 in f3".
	Frame  string `json:"frame"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	// Bounds is what it shows.
	Bounds observe.Rect `json:"bbox"`
	// Notes says why it shows less, or other things, than was asked for.
	Notes []string `json:"notes,omitempty"`
	// MediaType is image/png or image/jpeg.
	MediaType string `json:"media_type"`
	Data      []byte `json:"-"`
}

// A placedPicture records where a screenshot lay on the desktop.
type placedPicture struct {
	id       string
	area     observe.Rect
	size     image.Point
	monitors []observe.Monitor
	// encoded is nil once the picture is old.
	encoded []byte
	// drawnOn means that it shows more than the screen did.
	drawnOn bool
}

func (e *Engine) pictureLimits() picture.Limits { return picture.Limits(e.settings.Screenshot) }

// keep gives a picture its frame id.
func (c *Client) keep(encoded picture.Encoded, p placedPicture) (_ Picture, err error) {
	if p.id, err = observe.NextID(c.engine.backends.Sources.IDs, observe.FrameIDs); err != nil {
		return Picture{}, err
	}
	p.size, p.encoded = encoded.Size, slices.Clone(encoded.Data)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pictures = append(slices.Delete(c.pictures, 0, max(0, len(c.pictures)+1-keptPictures)), p)
	if old := len(c.pictures) - 1 - keptPixels; old >= 0 {
		c.pictures[old].encoded = nil
	}
	return Picture{Frame: p.id, Width: p.size.X, Height: p.size.Y, Bounds: p.area, MediaType: encoded.MediaType, Data: encoded.Data}, nil
}

// kept returns one of the client's screenshots.
func (c *Client) kept(frame string) (placedPicture, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.IndexFunc(c.pictures, func(p placedPicture) bool { return p.id == frame })
	if i < 0 {
		return placedPicture{}, fault.New(Stale, "take a new screenshot", "%s is not one of your recent screenshots", observe.Quote(frame))
	}
	return c.pictures[i], nil
}

// placed is kept for a screenshot that must still fit the monitors.
func (c *Client) placed(frame string, now observe.Screen) (placedPicture, error) {
	p, err := c.kept(frame)
	if err == nil && !slices.Equal(p.monitors, now.Monitors) {
		err = fault.New(Stale, "take a new screenshot", "the monitors have changed since %s", frame)
	}
	return p, err
}

// toDesktop returns the smallest desktop box that holds a box of the picture's pixels.
func (p placedPicture) toDesktop(r observe.Rect) observe.Rect {
	r = r.Intersect(observe.RectAt(0, 0, p.size.X, p.size.Y))
	w, h := p.area.Width(), p.area.Height()
	return observe.Rect{
		Left: r.Left * w / p.size.X, Top: r.Top * h / p.size.Y,
		Right: (r.Right*w + p.size.X - 1) / p.size.X, Bottom: (r.Bottom*h + p.size.Y - 1) / p.size.Y,
	}.Add(p.area.Origin())
}

func (v viewpoint) PicturePoint(frame string, x, y int, now observe.Screen) (observe.Point, error) {
	p, err := v.placed(frame, now)
	if err != nil {
		return observe.Point{}, err
	}
	if !image.Pt(x, y).In(image.Rectangle{Max: p.size}) {
		return observe.Point{}, fault.New(InvalidArgument, "give a pixel of the picture", "%d,%d is outside %s, which is %dx%d", x, y, frame, p.size.X, p.size.Y)
	}
	middle := func(pixel, pixels, logical int) int { return (2*pixel + 1) * logical / (2 * pixels) }
	return p.area.Origin().Add(observe.Point{X: middle(x, p.size.X, p.area.Width()), Y: middle(y, p.size.Y, p.area.Height())}), nil
}

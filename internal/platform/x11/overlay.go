package x11

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/shape"
	"github.com/jezek/xgb/xproto"

	"saccade/act"
	"saccade/internal/delay"
	"saccade/internal/fault"
	"saccade/observe"
)

const (
	outlineWidth = 3
	outlineColor = 0xff2d95
	maxOutlines  = 1000
	// repaintLimit bounds the wait for applications to repaint where an outline was.
	repaintLimit = 500 * time.Millisecond
)

// Overlay returns an overlay: one window, cut to the shape of the outlines, that takes no input.
func (c *Client) Overlay() (act.Overlay, error) {
	if !c.extensions.shape {
		return nil, c.lacks("SHAPE", "highlighting")
	}
	return &overlay{client: c}, nil
}

type overlay struct {
	client *Client
	window xproto.Window
	edges  []observe.Rect
}

func (o *overlay) Outline(ctx context.Context, boxes []observe.Rect) error {
	if len(boxes) > maxOutlines {
		return fault.New(fault.InvalidArgument, "highlight fewer things", "%d boxes are more than the limit of %d", len(boxes), maxOutlines)
	}
	c := o.client
	expected, err := ask(ctx, c, func(context.Context) (map[observe.Point]bool, error) { return o.draw(boxes) })
	if err != nil || !c.hasPlainPixels() {
		return err
	}
	// What was under an outline is for its application, or a compositor, to paint again.
	for deadline := time.Now().Add(repaintLimit); time.Now().Before(deadline); {
		shown, err := ask(ctx, c, func(context.Context) (bool, error) { return o.shows(expected), nil })
		if shown || err != nil {
			return err
		}
		if err := delay.For(ctx, 4*time.Millisecond); err != nil {
			return err
		}
	}
	return nil
}

// draw returns sample points, each with whether an outline should now be there.
func (o *overlay) draw(boxes []observe.Rect) (map[observe.Point]bool, error) {
	c := o.client
	monitors, err := c.monitors()
	if err != nil {
		return nil, err
	}
	var desktop observe.Rect
	for _, m := range monitors {
		desktop = desktop.Union(m.Bounds)
	}
	if o.window == xproto.WindowNone {
		if o.window, err = c.newOverlayWindow(); err != nil {
			return nil, err
		}
	}
	earlier := o.edges
	o.edges = edgesAround(boxes, desktop)
	rectangles := make([]xproto.Rectangle, len(o.edges))
	for i, e := range o.edges {
		rectangles[i] = xproto.Rectangle{X: int16(e.Left), Y: int16(e.Top), Width: uint16(e.Width()), Height: uint16(e.Height())}
	}
	shape.Rectangles(c.conn, shape.SoSet, shape.SkBounding, xproto.ClipOrderingUnsorted, o.window, 0, 0, rectangles)
	if len(rectangles) == 0 {
		xproto.UnmapWindow(c.conn, o.window)
	} else {
		xproto.ConfigureWindow(c.conn, o.window, xproto.ConfigWindowWidth|xproto.ConfigWindowHeight|xproto.ConfigWindowStackMode,
			[]uint32{uint32(desktop.Right), uint32(desktop.Bottom), xproto.StackModeAbove})
		xproto.MapWindow(c.conn, o.window)
	}
	expected := map[observe.Point]bool{}
	for _, e := range slices.Concat(earlier, o.edges) {
		expected[e.Center()] = slices.ContainsFunc(o.edges, e.Center().In)
	}
	return expected, c.sync()
}

func (c *Client) newOverlayWindow() (xproto.Window, error) {
	w, err := xproto.NewWindowId(c.conn)
	if err != nil {
		return 0, err
	}
	xproto.CreateWindow(c.conn, 0, w, c.root, 0, 0, 1, 1, 0, xproto.WindowClassInputOutput, 0,
		xproto.CwBackPixel|xproto.CwOverrideRedirect, []uint32{outlineColor, 1})
	c.setWords(w, c.atoms.overlay, xproto.AtomCardinal, 1)
	if err := shape.RectanglesChecked(c.conn, shape.SoSet, shape.SkInput, xproto.ClipOrderingUnsorted, w, 0, 0, nil).Check(); err != nil {
		return 0, err
	}
	return w, nil
}

func edgesAround(boxes []observe.Rect, within observe.Rect) []observe.Rect {
	var edges []observe.Rect
	for _, box := range boxes {
		out := box.Grow(outlineWidth)
		for _, edge := range []observe.Rect{
			{Left: out.Left, Top: out.Top, Right: out.Right, Bottom: box.Top},
			{Left: out.Left, Top: box.Bottom, Right: out.Right, Bottom: out.Bottom},
			{Left: out.Left, Top: box.Top, Right: box.Left, Bottom: box.Bottom},
			{Left: box.Right, Top: box.Top, Right: out.Right, Bottom: box.Bottom},
		} {
			if edge = edge.Intersect(within); !edge.Empty() && !box.Empty() {
				edges = append(edges, edge)
			}
		}
	}
	return edges
}

// shows passes over points that cannot be read.
func (o *overlay) shows(expected map[observe.Point]bool) bool {
	const colorBits = math.MaxUint32 >> 8
	pixels := map[observe.Point]func() ([]byte, error){}
	for p := range expected {
		pixels[p] = o.client.requestImage(observe.RectAt(p.X, p.Y, 1, 1))
	}
	for p, outlined := range expected {
		if data, err := pixels[p](); err == nil && (xgb.Get32(data)&colorBits == outlineColor) != outlined {
			return false
		}
	}
	return true
}

//go:build linux

package wayland

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"sync"

	"saccade/internal/fault"
	"saccade/internal/platform/wayland/wire"
	"saccade/observe"
)

const outlineWidth = 3 // logical pixels

// outlineColor is a magenta, which reads the same in RGB and BGR order.
var outlineColor = image.NewUniform(color.RGBA{R: 0xff, B: 0xff, A: 0xff})

// An Overlay implements act.Overlay with layer surfaces that take no input.
type Overlay struct {
	client *Client
	mu     sync.Mutex // one Outline at a time

	// Guarded by the connection.
	compositor wire.Compositor
	shell      wire.LayerShell
	screencopy wire.ScreencopyManager
	sheets     []*sheet
}

// A sheet holds the outlines on one output.
type sheet struct {
	output  *output
	surface *wire.Surface
	layer   *wire.LayerSurface
	picture *wire.Buffer
}

// Overlay returns the means to draw on top of the desktop.
func (c *Client) Overlay() (*Overlay, error) {
	return once(c, &c.overlay, func() (*Overlay, error) {
		v := &Overlay{client: c}
		if err := c.require("highlighting", useWlroots, &v.shell, &v.compositor, &c.shm, &c.xdgOutputs); err != nil {
			return nil, err
		}
		return v, c.conn.Do(func() {
			c.bind(&v.compositor, 1)
			c.bind(&v.shell, 1)
			c.bind(&v.screencopy, 3)
		})
	})
}

// Outline implements act.Overlay.
func (v *Overlay) Outline(ctx context.Context, boxes []observe.Rect) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	conn := v.client.conn
	outputs, err := v.client.layout(ctx, func() {})
	if err != nil {
		return err
	}
	var touched []*output
	var drawErr error
	err = conn.Call(ctx, func() {
		for _, s := range v.sheets {
			s.layer.Destroy()
			s.surface.Destroy()
			s.picture.Destroy()
			touched = append(touched, s.output)
		}
		v.sheets = nil
		for _, o := range outputs {
			if drawErr == nil && !o.output.removed {
				drawErr = v.addSheet(o, boxes)
			}
		}
		for _, s := range v.sheets {
			touched = append(touched, s.output)
		}
	})
	if err != nil {
		return err
	}
	if drawErr != nil {
		return fault.From(drawErr)
	}
	return v.awaitRepaint(ctx, touched)
}

func (v *Overlay) addSheet(o placedOutput, boxes []observe.Rect) error {
	var area observe.Rect
	for _, box := range boxes {
		area = area.Union(box.Grow(outlineWidth).Intersect(o.bounds()))
	}
	if area.Empty() {
		return nil
	}
	b, err := v.client.newBuffer(bufferShape{wire.ShmFormatArgb8888, area.Width(), area.Height(), 4 * area.Width()})
	if err != nil {
		return err
	}
	drawOutlines(&image.RGBA{Pix: b.data, Stride: b.stride, Rect: image.Rect(area.Left, area.Top, area.Right, area.Bottom)}, boxes)
	b.unmap()

	s := &sheet{output: o.output, surface: v.compositor.CreateSurface(), picture: b.handle}
	nowhere := v.compositor.CreateRegion()
	s.surface.SetInputRegion(nowhere)
	nowhere.Destroy()
	s.layer = v.shell.GetLayerSurface(s.surface, &o.output.handle, wire.LayerShellLayerOverlay, "saccade")
	s.layer.SetAnchor(wire.LayerSurfaceAnchorTop | wire.LayerSurfaceAnchorLeft)
	s.layer.SetExclusiveZone(-1) // margins count from the edge, not from a bar
	s.layer.SetMargin(int32(area.Top-o.origin.Y), 0, 0, int32(area.Left-o.origin.X))
	s.layer.SetSize(uint32(area.Width()), uint32(area.Height()))
	s.layer.OnConfigure = func(serial, _, _ uint32) {
		s.layer.AckConfigure(serial)
		s.surface.Attach(s.picture, 0, 0)
		s.surface.Damage(0, 0, int32(area.Width()), int32(area.Height()))
		s.surface.Commit()
	}
	s.surface.Commit()
	v.sheets = append(v.sheets, s)
	return nil
}

func drawOutlines(canvas *image.RGBA, boxes []observe.Rect) {
	for _, box := range boxes {
		out := box.Grow(outlineWidth)
		for _, side := range []image.Rectangle{
			image.Rect(out.Left, out.Top, out.Right, box.Top),
			image.Rect(out.Left, box.Bottom, out.Right, out.Bottom),
			image.Rect(out.Left, box.Top, box.Left, box.Bottom),
			image.Rect(box.Right, box.Top, out.Right, box.Bottom),
		} {
			draw.Draw(canvas, side, outlineColor, image.Point{}, draw.Src)
		}
	}
}

// awaitRepaint returns once the outputs that are awake have been drawn again.
func (v *Overlay) awaitRepaint(ctx context.Context, outputs []*output) error {
	conn := v.client.conn
	var repaints []*screenCopy
	corners := make([]*buffer, len(outputs))
	defer func() {
		_ = conn.Do(func() {
			for _, repaint := range repaints {
				repaint.destroy()
			}
			for _, corner := range corners {
				corner.destroy()
			}
		})
	}()
	err := conn.Call(ctx, func() {
		for i, o := range outputs {
			if !o.removed && v.screencopy.Version > 0 {
				repaints = append(repaints, v.client.nextRepaint(&v.screencopy, o, &corners[i]))
			}
		}
	})
	if err != nil {
		return err
	}
	pending := func(c *screenCopy) bool { return !c.ended() }
	if _, err := conn.Wait(ctx, repaintPatience, func() bool { return !slices.ContainsFunc(repaints, pending) }); err != nil {
		return err
	}
	return conn.Sync(ctx)
}

//go:build linux

package wayland

import (
	"context"
	"fmt"
	"math"
	"slices"

	"saccade/internal/platform/wayland/wire"
	"saccade/observe"
)

// An output is a monitor. Its fields are guarded by the connection.
type output struct {
	global  uint32
	handle  wire.Output
	logical *wire.XdgOutput
	removed bool
	geometry
}

// geometry is all that decides how an output's pixels map to the desktop.
type geometry struct {
	name                  string
	origin                observe.Point
	width, height         int // logical
	modeWidth, modeHeight int // device pixels, before the transform
	transform             int
}

func (c *Client) addOutput(g global) {
	o := &output{global: g.name}
	o.name = fmt.Sprintf("output-%d", g.name)
	o.handle.OnGeometry = func(_, _, _, _, _ int32, _, _ string, transform int32) { o.transform = int(transform) }
	o.handle.OnMode = func(flags uint32, width, height, _ int32) {
		if flags&wire.OutputModeCurrent != 0 {
			o.modeWidth, o.modeHeight = int(width), int(height)
		}
	}
	c.registry.Bind(g.name, min(g.version, 3), &o.handle)
	c.outputs = append(c.outputs, o)
	c.watchGeometry(o)
}

func (c *Client) watchGeometry(o *output) {
	if c.xdgOutputs.Version == 0 {
		return
	}
	o.logical = c.xdgOutputs.GetXdgOutput(&o.handle)
	o.logical.OnName = func(name string) { o.name = name }
	o.logical.OnLogicalPosition = func(x, y int32) { o.origin = observe.Point{X: int(x), Y: int(y)} }
	o.logical.OnLogicalSize = func(width, height int32) { o.width, o.height = int(width), int(height) }
}

func (o *output) release() {
	o.removed = true
	if o.logical != nil {
		o.logical.Destroy()
	}
	if o.handle.Version >= 3 {
		o.handle.Release()
	}
}

func (g geometry) bounds() observe.Rect {
	return observe.RectAt(g.origin.X, g.origin.Y, g.width, g.height)
}

func (g geometry) monitor() observe.Monitor {
	pixels := float64(g.modeWidth)
	if sideways(g.transform) {
		pixels = float64(g.modeHeight)
	}
	scale := pixels / float64(g.width)
	// The logical size is rounded, and scales are normally whole 120ths.
	if exact := math.Round(scale*120) / 120; math.Abs(pixels/exact-float64(g.width)) < 1 {
		scale = exact
	}
	return observe.Monitor{Name: g.name, Bounds: g.bounds(), Scale: scale}
}

// A placedOutput is an output with its geometry at one moment.
type placedOutput struct {
	output *output
	geometry
}

// layout returns the outputs as they are now. It makes probe's requests in the same round trip.
func (c *Client) layout(ctx context.Context, probe func()) ([]placedOutput, error) {
	if err := c.conn.Call(ctx, probe); err != nil {
		return nil, err
	}
	var placed []placedOutput
	read := func() {
		placed = nil
		for _, o := range c.outputs {
			placed = append(placed, placedOutput{o, o.geometry})
		}
	}
	undescribed := func(o placedOutput) bool { return o.bounds().Empty() || o.modeWidth <= 0 || o.modeHeight <= 0 }
	err := c.conn.Do(read)
	if err == nil && slices.ContainsFunc(placed, undescribed) {
		// One that was plugged in just now takes another round trip.
		if err = c.conn.Sync(ctx); err == nil {
			err = c.conn.Do(read)
		}
	}
	return slices.DeleteFunc(placed, undescribed), err
}

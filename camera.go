package saccade

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"slices"
	"sync"
	"time"

	"saccade/internal/fault"
	"saccade/internal/picture"
	"saccade/internal/record"
	"saccade/observe"
)

const minFPS, usualFPS, maxFPS = 0.1, 5, 30

// Filming says what a recording or a stream shows. The box stays where the
// area was at the start.
type Filming struct {
	Area
	FPS float64 `json:"fps,omitempty" jsonschema:"Looks a second, up to 30. Default 5"`
}

// films holds a client's latest recording and stream.
type films struct {
	sync.Mutex
	recording *record.Recording
	stream    *record.Stream
}

// camera returns what films the area, its first shot, and the time between looks.
func (c *Client) camera(ctx context.Context, f Filming) (camera record.Camera, first record.Shot, every time.Duration, err error) {
	fps := cmp.Or(f.FPS, usualFPS)
	if !(minFPS <= fps && fps <= maxFPS) {
		return nil, first, 0, fault.New(InvalidArgument, "leave it out for 5", "fps must be from %v to %v", minFPS, maxFPS)
	}
	p, err := c.place(ctx, f.Area, observe.Minimal)
	if err != nil {
		return nil, first, 0, err
	}
	native, _, err := c.resolution(&p)
	if err != nil {
		return nil, first, 0, err
	}
	limits := c.engine.pictureLimits()
	size := limits.Size(native.X, native.Y, 1)
	var last picture.Canvas
	var looked time.Time
	camera = func(ctx context.Context) (*record.Shot, error) {
		snap, err := c.engine.runner.Verifier.Look(ctx, observe.Options{Level: observe.Minimal})
		if err != nil {
			return nil, err
		}
		if !slices.Equal(snap.Screen.Monitors, p.snap.Screen.Monitors) {
			return nil, fault.New(Stale, "start again", "the monitors have changed")
		}
		damaged := slices.ContainsFunc(c.engine.runner.Observer.Damage(looked), func(d observe.Damage) bool { return d.Bounds.Overlaps(p.bounds) })
		if looked = snap.Taken; last.RGBA != nil && !damaged {
			return nil, nil
		}
		canvas := c.compose(p.bounds, size)
		if last.RGBA != nil && bytes.Equal(canvas.Pix, last.Pix) {
			return nil, nil
		}
		last = canvas
		encoded, err := limits.Encode(size, func(at image.Point) *image.RGBA {
			if at == size {
				return canvas.RGBA
			}
			return c.compose(p.bounds, at).RGBA
		})
		return &record.Shot{Encoded: encoded, Area: p.bounds, Monitors: snap.Screen.Monitors, Taken: snap.Taken}, err
	}
	shot, err := camera(ctx)
	if err != nil {
		return nil, first, 0, err
	}
	return camera, *shot, time.Duration(float64(time.Second) / fps), nil
}

//go:build linux

package wayland

import (
	"context"
	"slices"
	"sync"

	"saccade/internal/fault"
	"saccade/internal/platform/wayland/wire"
	"saccade/observe"
)

// An ExtCapturer implements observe.Capturer with ext-image-copy-capture.
//
// A session's first frame comes at once, and a later one when the output has
// changed. So the picture is always a first frame, and holds while the second is
// unanswered. The second is itself of no use: more may have changed since.
type ExtCapturer struct {
	client  *Client
	sources wire.ExtOutputImageCaptureSourceManager
	copier  wire.ExtImageCopyCaptureManager

	mu    sync.Mutex // keeps Close from unmapping memory during a capture
	films map[*output]*film
}

// A film is the capture state of one output. It is guarded by the connection.
type film struct {
	geometry
	source  *wire.ExtImageCaptureSource
	session *wire.ExtImageCopyCaptureSession
	frame   *wire.ExtImageCopyCaptureFrame

	picture, scratch *buffer
	turn             int // the transform of picture
	// shown means that picture is complete, and spent that the session has no more to tell.
	shown, spent bool
	err          error

	pixels, spare *observe.Pixels // pixels is nil until picture has been handed out
}

// ExtCapturer returns the source of the screen's pixels.
func (c *Client) ExtCapturer() (*ExtCapturer, error) {
	return once(c, &c.extCapturer, func() (*ExtCapturer, error) {
		e := &ExtCapturer{client: c, films: map[*output]*film{}}
		if err := c.require("capturing the screen", useWlroots, &e.copier, &e.sources, &c.xdgOutputs, &c.shm); err != nil {
			return nil, err
		}
		return e, c.conn.Do(func() {
			c.bind(&e.sources, 1)
			c.bind(&e.copier, 1)
		})
	})
}

// Capture implements observe.Capturer.
func (e *ExtCapturer) Capture(ctx context.Context) ([]observe.Frame, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	conn := e.client.conn
	placed, err := e.client.layout(ctx, func() {})
	if err != nil {
		return nil, err
	}
	var begun []*film
	if err := conn.Do(func() { begun = e.renew(placed) }); err != nil {
		return nil, err
	}
	pending := func(f *film) bool { return !f.shown && !f.spent }
	if _, err := conn.Wait(ctx, repaintPatience, func() bool { return !slices.ContainsFunc(begun, pending) }); err != nil {
		return nil, err
	}
	frames := make([]observe.Frame, len(placed))
	for i, p := range placed {
		var f film
		if err := conn.Do(func() { f = *e.films[p.output]; f.shown = f.shown && p.output.geometry == p.geometry }); err != nil {
			return nil, err
		}
		if f.err != nil {
			return nil, fault.From(f.err)
		}
		if frames[i].Monitor = p.monitor(); !f.shown {
			continue
		}
		if frames[i].Unchanged = f.pixels != nil; !frames[i].Unchanged {
			if f.pixels, err = upright(f.picture, f.turn, false, &f.spare); err != nil {
				return nil, err
			}
			e.films[p.output].pixels, e.films[p.output].spare = f.pixels, f.spare
		}
		frames[i].Pixels = f.pixels
	}
	return frames, nil
}

// renew drops the films of outputs that are gone, and begins again those that are out of date.
func (e *ExtCapturer) renew(placed []placedOutput) (begun []*film) {
	for o, f := range e.films {
		if !slices.ContainsFunc(placed, func(p placedOutput) bool { return p.output == o }) {
			f.destroy()
			delete(e.films, o)
		}
	}
	for _, p := range placed {
		f := e.films[p.output]
		if f == nil {
			f = &film{spent: true}
			e.films[p.output] = f
		}
		if !p.output.removed && (f.spent || f.geometry != p.geometry) {
			e.begin(f, p)
			begun = append(begun, f)
		}
	}
	return begun
}

func (e *ExtCapturer) begin(f *film, p placedOutput) {
	f.end()
	*f = film{geometry: p.geometry, picture: f.picture, scratch: f.scratch, spare: f.spare}
	f.source = e.sources.CreateSource(&p.output.handle)
	f.session = e.copier.CreateSession(f.source, 0)
	spend := func() { f.spent = true }
	f.session.OnStopped = spend
	var shape bufferShape
	f.session.OnBufferSize = func(width, height uint32) {
		shape.width, shape.height, shape.stride = int(width), int(height), 4*int(width)
	}
	f.session.OnShmFormat = func(format uint32) {
		if _, usable := toBGRX[format]; usable {
			shape.format = format
		}
	}
	f.session.OnDone = func() {
		f.session.OnDone = spend
		e.shoot(f, &f.picture, shape, func() {
			f.shown = true
			e.shoot(f, &f.scratch, shape, spend)
		})
	}
}

// shoot asks for the session's next frame, in *slot.
func (e *ExtCapturer) shoot(f *film, slot **buffer, shape bufferShape, ready func()) {
	if f.err = e.client.reshape(slot, shape); f.err != nil {
		f.spent = true
		return
	}
	if f.frame != nil {
		f.frame.Destroy()
	}
	f.frame = f.session.CreateFrame()
	f.frame.OnReady, f.frame.OnFailed = ready, func(uint32) { f.spent = true }
	f.frame.OnTransform = func(transform uint32) {
		if !f.shown {
			f.turn = int(transform)
		}
	}
	f.frame.AttachBuffer((*slot).handle)
	f.frame.DamageBuffer(0, 0, int32(shape.width), int32(shape.height))
	f.frame.Capture()
}

func (f *film) end() {
	if f.frame != nil {
		f.frame.Destroy()
	}
	if f.session != nil {
		f.session.Destroy()
		f.source.Destroy()
	}
}

func (f *film) destroy() {
	f.end()
	f.picture.destroy()
	f.scratch.destroy()
}

// close frees the buffers once the connection is closed.
func (e *ExtCapturer) close() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, f := range e.films {
		f.destroy()
	}
	clear(e.films)
}

//go:build linux

package wayland

import (
	"time"

	"saccade/internal/platform/wayland/wire"
)

// repaintPatience is how long an output may take to repaint before it counts as asleep.
const repaintPatience = time.Second

// A screenCopy is one request for an output's pixels. It is guarded by the connection.
type screenCopy struct {
	frame         *wire.ScreencopyFrame
	ready, failed bool
	err           error // why it failed, if the fault was on our side
	yInverted     bool
	shownAt       time.Duration // on the monotonic clock
}

// newCopy follows frame, and calls start when the compositor has said what buffer it wants.
func newCopy(frame *wire.ScreencopyFrame, start func(bufferShape) error) *screenCopy {
	c := &screenCopy{frame: frame}
	var shape bufferShape
	frame.OnBufferDone = func() {
		c.err = start(shape)
		c.failed = c.err != nil
	}
	frame.OnBuffer = func(format, width, height, stride uint32) {
		if _, usable := toBGRX[format]; usable || shape.width == 0 {
			shape = bufferShape{format, int(width), int(height), int(stride)}
		}
		if frame.Version < 3 {
			frame.OnBufferDone()
		}
	}
	frame.OnFlags = func(flags uint32) { c.yInverted = flags&wire.ScreencopyFrameFlagsYInvert != 0 }
	frame.OnFailed = func() { c.failed = true }
	frame.OnReady = func(high, low, nanoseconds uint32) {
		c.ready = true
		c.shownAt = time.Duration(uint64(high)<<32|uint64(low))*time.Second + time.Duration(nanoseconds)
	}
	return c
}

// copyInto has send copy frame into *slot, which is replaced if its shape is wrong.
func (c *Client) copyInto(slot **buffer, frame *wire.ScreencopyFrame, send func(*wire.Buffer)) *screenCopy {
	return newCopy(frame, func(shape bufferShape) error {
		err := c.reshape(slot, shape)
		if err == nil {
			send((*slot).handle)
		}
		return err
	})
}

// nextRepaint asks for a few pixels only to learn when o has next been drawn.
func (c *Client) nextRepaint(manager *wire.ScreencopyManager, o *output, slot **buffer) *screenCopy {
	const side = 8
	frame := manager.CaptureOutputRegion(0, &o.handle, 0, 0, side, side)
	return c.copyInto(slot, frame, frame.Copy)
}

func (c *screenCopy) ended() bool { return c == nil || c.ready || c.failed }

// youngerThan is false for a compositor that stamps frames by another clock.
func (c *screenCopy) youngerThan(limit time.Duration) bool {
	return (monotonic() - c.shownAt).Abs() < limit
}

func (c *screenCopy) destroy() {
	if c != nil {
		c.frame.Destroy()
	}
}

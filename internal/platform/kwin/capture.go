//go:build linux

package kwin

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/godbus/dbus/v5"
	"golang.org/x/sys/unix"

	"saccade/internal/fault"
	"saccade/internal/platform/remote"
	"saccade/internal/platform/wayland"
	"saccade/observe"
)

const (
	screenShot = BusName + ".ScreenShot2"
	// pixelPatience is how long KWin has to hand over a picture that it has announced.
	pixelPatience = 10 * time.Second
	maxSide       = 16384
)

// bgrFormats holds QImage's RGB32, ARGB32 and ARGB32_Premultiplied.
var bgrFormats = []uint32{4, 5, 6}

var errUntrusted = fault.New(fault.Unavailable, Trust, "KWin does not let this program take screenshots")

// A Capturer implements observe.Capturer with KWin's screenshots.
type Capturer struct {
	service remote.Service
	seat    *wayland.Seat
	buffers []*observe.Pixels // one a monitor
}

// Capturer takes one pixel, to learn whether KWin allows that.
func (k *KWin) Capturer(ctx context.Context, seat *wayland.Seat) (*Capturer, error) {
	c := &Capturer{service: k.bus.Service(BusName, "/org/kde/KWin/ScreenShot2", screenShot), seat: seat}
	var version uint32
	if c.service.Get(ctx, "Version", &version) != nil {
		return nil, fault.New(fault.Unavailable, "have KWin composite with OpenGL, or use a private desktop", "this KWin cannot take screenshots")
	}
	if err := c.shoot(ctx, &observe.Pixels{}, "CaptureArea", int32(0), int32(0), uint32(1), uint32(1)); remote.IsError(err, screenShot+".Error.NoAuthorized") {
		return nil, errUntrusted
	}
	return c, nil
}

// Capture implements observe.Capturer.
func (c *Capturer) Capture(ctx context.Context) ([]observe.Frame, error) {
	monitors, err := c.seat.Monitors(ctx)
	if err != nil {
		return nil, err
	}
	frames := make([]observe.Frame, len(monitors))
	for i, m := range monitors {
		if i == len(c.buffers) {
			c.buffers = append(c.buffers, &observe.Pixels{})
		}
		switch err := c.shoot(ctx, c.buffers[i], "CaptureScreen", m.Name); {
		case err == nil:
			frames[i] = remote.FrameOf(m, c.buffers[i])
		case remote.IsError(err, screenShot+".Error.NoAuthorized"):
			return nil, errUntrusted
		case remote.IsError(err, screenShot+".Error.Cancelled"), remote.IsError(err, screenShot+".Error.InvalidScreen"):
			frames[i].Monitor = m
		default:
			return nil, fault.From(fmt.Errorf("KWin took no screenshot: %w", err))
		}
	}
	return frames, nil
}

func (c *Capturer) shoot(ctx context.Context, into *observe.Pixels, method string, args ...any) error {
	from, to, err := os.Pipe()
	if err != nil {
		return err
	}
	defer from.Close()
	_, _ = unix.FcntlInt(to.Fd(), unix.F_SETPIPE_SZ, 1<<20) // fewer turns between the two processes
	var picture remote.Options
	err = c.service.Call(ctx, method, append(args, remote.Options{"native-resolution": dbus.MakeVariant(true)}, dbus.UnixFD(to.Fd()))...).Store(&picture)
	to.Close()
	if err != nil {
		return err
	}
	number := func(key string) int { return int(remote.Option[uint32](picture, key)) }
	width, height, stride := number("width"), number("height"), number("stride")
	if format := remote.Option[uint32](picture, "format"); !slices.Contains(bgrFormats, format) ||
		min(width, height) < 1 || max(height, stride/4) > maxSide || stride < 4*width {
		return fmt.Errorf("a picture of %dx%d in format %d cannot be read", width, height, format)
	}
	*into = observe.Pixels{Pix: slices.Grow(into.Pix[:0], stride*height)[:stride*height], Stride: stride, Width: width, Height: height}
	_ = from.SetReadDeadline(time.Now().Add(pixelPatience))
	_, err = io.ReadFull(from, into.Pix)
	return err
}

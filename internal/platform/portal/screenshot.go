//go:build linux

package portal

import (
	"context"
	"image/png"
	"math"
	"net/url"
	"os"

	"saccade/internal/fault"
	"saccade/internal/platform/remote"
	"saccade/internal/platform/wayland"
	"saccade/observe"
)

// A Camera implements observe.Capturer with the Screenshot portal. It is slow,
// and needs no PipeWire.
type Camera struct {
	client Client
	seat   *wayland.Seat
	life   context.Context
	end    context.CancelFunc
	// pending outlives a call that gave up, so that there is one dialog.
	pending chan shot
	refusal error
}

type shot struct {
	pixels *observe.Pixels
	err    error
}

// Camera asks for nothing yet.
func (c Client) Camera(seat *wayland.Seat) *Camera {
	life, end := context.WithCancel(context.Background())
	return &Camera{client: c, seat: seat, life: life, end: end}
}

// Close withdraws any question to the user.
func (c *Camera) Close() error {
	c.end()
	return nil
}

// Capture implements observe.Capturer.
func (c *Camera) Capture(ctx context.Context) ([]observe.Frame, error) {
	for c.refusal == nil {
		late := c.pending != nil
		if !late {
			pending := make(chan shot, 1)
			c.pending = pending
			go func() {
				pixels, err := c.shoot()
				pending <- shot{pixels, err}
			}()
		}
		s, err := remote.AwaitUser(ctx, c.pending)
		if err != nil {
			return nil, err
		}
		switch c.pending = nil; {
		case fault.Is(s.err, fault.Denied):
			c.refusal = s.err
		case late: // it shows the screen as it was
		case s.err != nil:
			return nil, s.err
		default:
			monitors, err := c.seat.Monitors(ctx)
			return split(s.pixels, monitors), err
		}
	}
	return nil, c.refusal
}

func (c *Camera) shoot() (*observe.Pixels, error) {
	results, err := c.client.request(c.life, Screenshot, Screenshot, nil, "")
	if err != nil {
		return nil, err
	}
	address, err := url.Parse(remote.Option[string](results, "uri"))
	if err != nil {
		return nil, err
	}
	file, err := os.Open(address.Path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	defer os.Remove(address.Path) // the portal leaves it among the user's pictures
	picture, err := png.Decode(file)
	if err != nil {
		return nil, err
	}
	return observe.PixelsOf(picture), nil
}

// split cuts a picture of the whole desktop into its monitors.
func split(whole *observe.Pixels, monitors []observe.Monitor) (frames []observe.Frame) {
	var desktop observe.Rect
	for _, m := range monitors {
		desktop = desktop.Union(m.Bounds)
	}
	all := observe.Frame{Monitor: observe.Monitor{Bounds: desktop, Scale: float64(whole.Width) / float64(desktop.Width())}, Pixels: whole}
	fits := math.Abs(all.Monitor.Scale*float64(desktop.Height())-float64(whole.Height)) <= 2*all.Monitor.Scale
	for _, m := range monitors {
		frame := observe.Frame{Monitor: m}
		if box := all.ToPixels(m.Bounds); fits && !box.Empty() {
			frame = remote.FrameOf(m, &observe.Pixels{
				Pix: whole.Pix[box.Min.Y*whole.Stride+4*box.Min.X:], Stride: whole.Stride, Width: box.Dx(), Height: box.Dy(),
			})
		}
		frames = append(frames, frame)
	}
	return frames
}

//go:build linux

package wayland

import (
	"context"
	"slices"
	"sync"
	"time"

	"saccade/internal/fault"
	"saccade/internal/platform/wayland/wire"
	"saccade/observe"
)

// freshFor is less than a refresh at 60 Hz: a copy this young is what the screen shows.
const freshFor = 14 * time.Millisecond

// A Capturer implements observe.Capturer with wlr-screencopy.
//
// Between calls it leaves one request with the compositor, which answers when
// the output next changes. While that is unanswered the last picture still
// holds, and a capture costs one round trip. A change shows from the output's
// next refresh. Nothing more is asked for until the next call.
type Capturer struct {
	client *Client

	mu      sync.Mutex // keeps Close from unmapping memory during a capture
	screens map[*output]*screen
}

// A screen is the capture state of one output with one geometry.
type screen struct {
	placedOutput
	// The compositor tracks damage for each manager, and starts with all of it.
	manager wire.ScreencopyManager

	front     *buffer // the newest complete picture
	yInverted bool
	back      *buffer // what change copies into
	corner    *buffer // what repaint copies into
	change    *screenCopy
	repaint   *screenCopy
	// behind means that front may be out of date until repaint ends.
	behind bool
	// stalled means that repaint has been waited for in vain.
	stalled bool

	pixels *observe.Pixels // front, upright; nil until it has been handed out
	spare  *observe.Pixels
}

// Capturer returns the source of the screen's pixels.
func (c *Client) Capturer() (*Capturer, error) {
	return once(c, &c.capturer, func() (*Capturer, error) {
		err := c.require("capturing the screen", useWlroots, new(wire.ScreencopyManager), &c.xdgOutputs, &c.shm)
		return &Capturer{client: c, screens: map[*output]*screen{}}, err
	})
}

// Capture implements observe.Capturer.
func (c *Capturer) Capture(ctx context.Context) ([]observe.Frame, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	// Outputs that change during a capture would pair pixels with the wrong geometry.
	const attempts = 5
	for range attempts {
		screens, err := c.currentScreens(ctx)
		if err != nil {
			return nil, err
		}
		steady, err := c.refresh(ctx, screens)
		if err != nil {
			return nil, err
		}
		if steady {
			return frames(screens)
		}
	}
	return nil, fault.New(fault.Unavailable, "try again in a moment", "the monitors keep changing")
}

// currentScreens returns a screen for each output, and drops those that no longer hold.
func (c *Capturer) currentScreens(ctx context.Context) ([]*screen, error) {
	// wlroots leaves a waiting request unanswered when its output goes to sleep, but fails a new one.
	probes := map[*output]*screenCopy{}
	placed, layoutErr := c.client.layout(ctx, func() {
		for o, s := range c.screens {
			if !o.removed {
				probes[o] = newCopy(s.manager.CaptureOutput(0, &o.handle), func(bufferShape) error { return nil })
			}
		}
	})
	var screens []*screen
	err := c.client.conn.Do(func() {
		for _, probe := range probes {
			probe.destroy()
		}
		if layoutErr != nil {
			return
		}
		for o, s := range c.screens {
			if !slices.Contains(placed, s.placedOutput) || s.change.failed || probes[o].failed {
				s.destroy()
				delete(c.screens, o)
			}
		}
		for _, p := range placed {
			if c.screens[p.output] == nil && !p.output.removed {
				s := &screen{placedOutput: p, behind: true}
				c.client.bind(&s.manager, 3)
				c.watch(s)
				c.screens[p.output] = s
			}
			if s := c.screens[p.output]; s != nil {
				screens = append(screens, s)
			}
		}
	})
	if layoutErr != nil {
		return nil, layoutErr
	}
	return screens, err
}

// refresh brings each screen's front buffer up to date, and reports whether their geometry held.
func (c *Capturer) refresh(ctx context.Context, screens []*screen) (steady bool, err error) {
	conn := c.client.conn
	var awaited []*screen
	steady = true
	err = conn.Do(func() {
		for _, s := range screens {
			if s.change.ready {
				s.behind = !s.change.youngerThan(freshFor)
				c.advance(s)
			}
			if s.stalled = s.stalled && !s.repaint.ended(); s.behind && !s.stalled {
				awaited = append(awaited, s)
			}
			steady = steady && s.holds()
		}
	})
	if err != nil || len(awaited) == 0 {
		return steady, err
	}
	pending := func(s *screen) bool { return !s.change.ended() && (s.front == nil || !s.repaint.ended()) }
	if _, err := conn.Wait(ctx, repaintPatience, func() bool { return !slices.ContainsFunc(awaited, pending) }); err != nil {
		return false, err
	}
	// This tells a hung compositor from an idle output, and brings in the other answer of the same repaint.
	if err := conn.Sync(ctx); err != nil {
		return false, err
	}
	var ownErr error
	err = conn.Do(func() {
		for _, s := range awaited {
			s.stalled = pending(s)
			s.behind = s.stalled || s.change.failed
			if s.change.err != nil {
				ownErr = fault.From(s.change.err)
			}
			if s.change.ready {
				c.advance(s)
			}
			steady = steady && s.holds()
		}
	})
	if err != nil {
		return false, err
	}
	return steady, ownErr
}

// advance makes the finished copy the front picture, and asks for the next.
func (c *Capturer) advance(s *screen) {
	s.front, s.back = s.back, s.front
	s.yInverted, s.pixels, s.stalled = s.change.yInverted, nil, false
	if !s.output.removed {
		c.watch(s)
	}
}

func (c *Capturer) watch(s *screen) {
	s.change.destroy()
	s.repaint.destroy()
	frame := s.manager.CaptureOutput(0, &s.output.handle)
	send := frame.CopyWithDamage
	if frame.Version < 2 {
		send = frame.Copy
	}
	s.change = c.client.copyInto(&s.back, frame, send)
	s.repaint = c.client.nextRepaint(&s.manager, s.output, &s.corner)
}

func (s *screen) holds() bool { return !s.output.removed && s.output.geometry == s.geometry }

func frames(screens []*screen) ([]observe.Frame, error) {
	out := make([]observe.Frame, len(screens))
	for i, s := range screens {
		out[i].Monitor = s.monitor()
		if s.behind || s.front == nil {
			s.pixels = nil
			continue
		}
		if out[i].Unchanged = s.pixels != nil; !out[i].Unchanged {
			var err error
			if s.pixels, err = upright(s.front, s.transform, s.yInverted, &s.spare); err != nil {
				return nil, err
			}
		}
		out[i].Pixels = s.pixels
	}
	return out, nil
}

func (s *screen) destroy() {
	s.change.destroy()
	s.repaint.destroy()
	s.manager.Destroy()
	s.front.destroy()
	s.back.destroy()
	s.corner.destroy()
}

// close frees the buffers once the connection is closed.
func (c *Capturer) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, s := range c.screens {
		s.destroy()
	}
	clear(c.screens)
}

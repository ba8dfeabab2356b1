package act

import (
	"context"
	"math"
	"time"

	"saccade/internal/fault"
	"saccade/observe"
)

// The limits of one pointer action.
const (
	MaxClicks     = 10
	MaxDragPoints = 200
	maxScroll     = 1000 * Notch
	MaxGlide      = time.Minute
)

const (
	// buttonDwell is the least time that a button stays down, or up: two frames
	// of an application that polls it at 60 Hz.
	buttonDwell = 34 * time.Millisecond
	glideStep   = 8 * time.Millisecond
	// dragDwell lets the source start a drag, and the target accept it. Each is
	// an exchange between applications that only further movement carries on.
	dragDwell = 60 * time.Millisecond
	// dragSpeed, in pixels a second, sets the time of each leg within its bounds.
	dragSpeed              = 2000
	minDragLeg, maxDragLeg = 2 * glideStep, 300 * time.Millisecond
	// dragStart is a distance in pixels past every toolkit's drag threshold.
	dragStart = 16
)

// MoveTo puts the pointer at p.
func (h *Hands) MoveTo(ctx context.Context, p observe.Point) error {
	if h.pointer == nil {
		return missing("pointer")
	}
	return h.send(ctx, func() error { return h.pointer.MoveTo(ctx, p) })
}

// Glide moves the pointer along a straight line in about the time given,
// speeding up and slowing down as a hand does.
func (h *Hands) Glide(ctx context.Context, from, to observe.Point, duration time.Duration) error {
	if duration < 0 || duration > MaxGlide {
		return fault.New(fault.InvalidArgument, "give a shorter time", "a move takes from 0 to %v, not %v", MaxGlide, duration)
	}
	return h.perform(ctx, func(ctx context.Context) error {
		if err := h.MoveTo(ctx, from); err != nil {
			return err
		}
		return h.glide(ctx, from, to, duration)
	})
}

func (h *Hands) glide(ctx context.Context, from, to observe.Point, duration time.Duration) error {
	steps := max(1, int(duration/glideStep))
	start, last := time.Now(), from
	for i := 1; i <= steps; i++ {
		t := float64(i) / float64(steps)
		if err := pause(ctx, time.Until(start.Add(time.Duration(t*float64(duration))))); err != nil {
			return err
		}
		p := between(from, to, t*t*(3-2*t))
		if p == last && i < steps {
			continue
		}
		last = p
		if err := h.passBy(ctx, p, i == steps); err != nil {
			return err
		}
	}
	return nil
}

// passBy moves to p. Unless it is required, p may lie in a gap between monitors.
func (h *Hands) passBy(ctx context.Context, p observe.Point, required bool) error {
	return h.send(ctx, func() error {
		if err := h.pointer.MoveTo(ctx, p); required || !fault.Is(err, fault.InvalidArgument) {
			return err
		}
		return nil
	})
}

func between(from, to observe.Point, t float64) observe.Point {
	d := to.Sub(from)
	return from.Add(observe.Point{X: int(math.Round(t * float64(d.X))), Y: int(math.Round(t * float64(d.Y)))})
}

func distance(from, to observe.Point) float64 {
	return math.Hypot(float64(to.X-from.X), float64(to.Y-from.Y))
}

// Click clicks count times where the pointer is, quickly enough to count as a
// double or triple click.
func (h *Hands) Click(ctx context.Context, b Button, count int, modifiers []Key) error {
	if count < 1 || count > MaxClicks {
		return fault.New(fault.InvalidArgument, "use 1, or 2 for a double click", "the click count must be from 1 to %d, not %d", MaxClicks, count)
	}
	if err := firstError(h.checkButton(b), h.checkFree(control{button: b})); err != nil {
		return err
	}
	return h.perform(ctx, func(ctx context.Context) error {
		return h.holding(ctx, keyControls(modifiers), func() error {
			for range count {
				if err := h.withButton(ctx, b, func() error { return nil }); err != nil {
					return err
				}
			}
			return nil
		})
	})
}

// withButton runs during with b down, and keeps to buttonDwell on both sides of the press.
func (h *Hands) withButton(ctx context.Context, b Button, during func() error) error {
	h.mu.Lock()
	rested := h.buttonRose.Add(buttonDwell)
	h.mu.Unlock()
	if err := pause(ctx, time.Until(rested)); err != nil {
		return err
	}
	return h.holding(ctx, []control{{button: b}}, func() error {
		if err := pause(ctx, buttonDwell); err != nil {
			return err
		}
		return during()
	})
}

// Drag presses b at the first point, passes through the others and lets go at
// the last. If it is interrupted it lets go where it is, which may drop there.
func (h *Hands) Drag(ctx context.Context, path []observe.Point, b Button, modifiers []Key) error {
	if len(path) < 2 || len(path) > MaxDragPoints {
		return fault.New(fault.InvalidArgument, "give a start and an end", "a drag has from 2 to %d points, not %d", MaxDragPoints, len(path))
	}
	if err := firstError(h.checkButton(b), h.checkFree(control{button: b})); err != nil {
		return err
	}
	return h.perform(ctx, func(ctx context.Context) error {
		if err := h.MoveTo(ctx, path[0]); err != nil {
			return err
		}
		return h.holding(ctx, keyControls(modifiers), func() error {
			return h.withButton(ctx, b, func() error { return h.carry(ctx, path) })
		})
	})
}

// carry follows path with the button down, never leaving it: the same drag may
// be drawing a line or setting a slider.
func (h *Hands) carry(ctx context.Context, path []observe.Point) error {
	at := path[0]
	if length := distance(at, path[1]); length > dragStart {
		started := between(at, path[1], dragStart/length)
		if err := h.glide(ctx, at, started, 4*glideStep); err != nil {
			return err
		}
		if err := pause(ctx, dragDwell); err != nil {
			return err
		}
		at = started
	}
	approach := at
	for _, next := range path[1:] {
		length := distance(at, next)
		leg := min(max(time.Duration(length/dragSpeed*float64(time.Second)), minDragLeg), maxDragLeg)
		if err := h.glide(ctx, at, next, leg); err != nil {
			return err
		}
		if length > 0 {
			approach = between(next, at, 1/length)
		}
		at = next
	}
	// A target accepts a drop in answer to movement over it, and a browser only
	// on the movement after that, so step back one pixel and arrive again.
	for _, p := range []observe.Point{approach, at} {
		if err := pause(ctx, dragDwell); err != nil {
			return err
		}
		if err := h.passBy(ctx, p, p == at); err != nil {
			return err
		}
	}
	return pause(ctx, dragDwell)
}

// Scroll turns the wheels where the pointer is, in the unit of Pointer.Scroll,
// one notch at a time. Positive is right and down.
func (h *Hands) Scroll(ctx context.Context, dx, dy int, modifiers []Key) error {
	if h.pointer == nil {
		return missing("pointer")
	}
	if max(dx, dy) > maxScroll || min(dx, dy) < -maxScroll {
		return fault.New(fault.InvalidArgument, "scroll in several calls", "one scroll turns at most %d notches", maxScroll/Notch)
	}
	return h.perform(ctx, func(ctx context.Context) error {
		return h.holding(ctx, keyControls(modifiers), func() error {
			for dx != 0 || dy != 0 {
				x, y := min(max(dx, -Notch), Notch), min(max(dy, -Notch), Notch)
				dx, dy = dx-x, dy-y
				err := h.send(ctx, func() error {
					h.sent.Add(1)
					return h.pointer.Scroll(ctx, x, y)
				})
				if err != nil {
					return err
				}
			}
			return nil
		})
	})
}

func (h *Hands) checkButton(b Button) error {
	if h.pointer == nil {
		return missing("pointer")
	}
	if b == "" || buttonNames[string(b)] != b {
		return fault.New(fault.InvalidArgument, "get the button from ParseButton", "%s is not a pointer button", observe.Quote(string(b)))
	}
	return nil
}

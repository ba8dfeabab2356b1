package act

import (
	"context"
	"math"
	"math/cmplx"
	"time"
)

const (
	// MaxFingers is the most that a Touchpad takes.
	MaxFingers = 5
	// PadReach is how far from its middle a Touchpad is touched, in millimetres.
	PadReach = 90
)

// A Finger is a touch, in millimetres right of and below the middle of the pad.
type Finger struct{ X, Y float64 }

// A Touchpad delivers touches. Calls are never concurrent.
type Touchpad interface {
	// Touch puts the fingers down or moves them, and lifts all others.
	Touch(ctx context.Context, fingers []Finger) error
}

// A Gesture is a movement of fingers: a swipe if Scale is 1 and Degrees 0, and else a pinch.
type Gesture struct {
	Fingers int
	// DX and DY are how far they all travel, in millimetres.
	DX, DY float64
	// Scale multiplies their spread, and Degrees turns them clockwise.
	Scale, Degrees float64
	Duration       time.Duration
}

// at returns the fingers when the share t of the gesture is done.
func (g Gesture) at(t float64) []Finger {
	const (
		pitch  = 16 // millimetres between the fingers of a swipe
		radius = 30 // of a pinch, halfway through
	)
	middle := complex(g.DX*(t-0.5), g.DY*(t-0.5))
	fingers := make([]Finger, g.Fingers)
	for i := range fingers {
		p := middle + complex(pitch*(float64(i)-float64(g.Fingers-1)/2), 0)
		if g.Scale != 1 || g.Degrees != 0 {
			// From a diagonal: libinput takes fingers side by side for a swipe.
			angle := math.Pi/4 + 2*math.Pi*(float64(i)/float64(g.Fingers)+g.Degrees*t/360)
			p = middle + cmplx.Rect(radius*math.Pow(g.Scale, t-0.5), angle)
		}
		fingers[i] = Finger{real(p), imag(p)}
	}
	return fingers
}

// Gesture performs g on the pad, and lifts the fingers whatever happens.
func (h *Hands) Gesture(ctx context.Context, pad Touchpad, g Gesture) error {
	// A real pad reports about this often, and libinput drops a jump of over 7 mm.
	const interval, leastSteps = 10 * time.Millisecond, 30
	steps := max(int(g.Duration/interval), leastSteps, int(math.Abs(g.Degrees)/4))
	return h.perform(ctx, func(ctx context.Context) (err error) {
		defer func() {
			lifting, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseLimit)
			defer cancel()
			err = firstError(err, pad.Touch(lifting, nil))
		}()
		for step := 0; step <= steps && err == nil; step++ {
			if err = h.send(ctx, func() error { return pad.Touch(ctx, g.at(float64(step)/float64(steps))) }); err == nil {
				h.sent.Add(1)
				err = pause(ctx, interval)
			}
		}
		return err
	})
}

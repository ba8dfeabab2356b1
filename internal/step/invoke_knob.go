package step

import (
	"context"
	"math"
	"slices"
	"strings"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/observe"
	"saccade/verify"
)

// A slider that is known from pixels is set by dragging its knob, as a click on its track means different things to toolkits.

// alongTrack ends the value of one that shows no number.
const alongTrack = "% along"

// A knobStop is a place of the knob, and the number that showed there.
type knobStop struct {
	x     int
	value float64
}

// dragKnob sets a slider to the number that it shows, or else to a percentage of its length.
func (s *Stage) dragKnob(ctx context.Context, slider observe.Element, value string) (verify.ReadBack, error) {
	const mostDrags = 8
	wanted, isNumber := numberIn(value)
	byLength := strings.HasSuffix(slider.Value, alongTrack)
	switch {
	case !isNumber:
		return nil, fault.New(fault.InvalidArgument, "give a number", "%s takes a number", slider)
	case byLength && (!strings.Contains(value, "%") || wanted < 0 || wanted > 100):
		return nil, fault.New(fault.InvalidArgument, `give a share of its length from "0%" to "100%", or click it and press Left or Right`, "%s shows no number", slider)
	}
	if at, _ := numberIn(slider.Value); at == wanted {
		return s.already()
	}
	if err := s.forKeys(ctx, slider); err != nil {
		return nil, err
	}
	s.remark("by dragging")
	var stops []knobStop
	for snap := s.Before; len(stops) <= mostDrags; {
		now := sliderIn(snap, slider)
		at, known := numberIn(now.Value)
		if !known || at == wanted || strings.HasSuffix(now.Value, alongTrack) != byLength {
			break
		}
		stops = append(stops, knobStop{now.Spot.X, at})
		x := nextStop(stops, wanted, slider.Bounds, byLength)
		if slices.ContainsFunc(stops, func(stop knobStop) bool { return stop.x == x }) {
			if x = nearestStop(stops, wanted).x; x == now.Spot.X || len(stops) > mostDrags-1 {
				break
			}
			stops = slices.Repeat(stops[:1], mostDrags) // the last drag
		}
		var err error
		if snap, err = s.dragAlong(ctx, now, x); err != nil {
			return nil, err
		}
	}
	reading := func(snap *observe.Snapshot) (string, bool) {
		shown := sliderIn(snap, slider).Value
		at, known := numberIn(shown)
		slack := 100 / float64(slider.Bounds.Width()) // a pixel
		return shown, known && strings.HasSuffix(shown, alongTrack) == byLength && (at == wanted || byLength && math.Abs(at-wanted) <= 1+slack)
	}
	s.thenAmend(func(result *verify.Result) {
		if shown, reached := reading(result.Snapshot); !reached && shown != "" && result.Verdict == verify.Changed {
			result.Verdict, result.Note = verify.Unknown, "it reads as "+observe.Quote(shown)+"; Left and Right may move it by one step"
		}
	})
	return func(_ context.Context, snap *observe.Snapshot) (verify.Verdict, string) {
		if _, reached := reading(snap); reached {
			return verify.Confirmed, ""
		}
		return "", ""
	}, nil
}

func sliderIn(snap *observe.Snapshot, slider observe.Element) observe.Element {
	for _, e := range snap.Elements {
		if e.Role == observe.RoleSlider && e.Window == slider.Window && slider.Bounds.Center().In(e.Bounds) {
			return e
		}
	}
	return observe.Element{}
}

func nearestStop(stops []knobStop, wanted float64) knobStop {
	return slices.MinFunc(stops, func(a, b knobStop) int {
		return int(math.Copysign(1, math.Abs(a.value-wanted)-math.Abs(b.value-wanted)))
	})
}

// nextStop returns where the knob should go. The first move is short, as each value takes effect: it may be a volume.
func nextStop(stops []knobStop, wanted float64, track observe.Rect, byLength bool) int {
	last := stops[len(stops)-1]
	perPixel := 0.0
	if byLength {
		perPixel = 100 / float64(track.Width()-track.Height())
	}
	// The stop that is nearest in value, but not the same, tells the slope there best. A very near one tells it badly.
	best := math.Inf(1)
	for _, stop := range stops {
		if away := math.Abs(stop.value - wanted); stop.value != last.value && max(stop.x-last.x, last.x-stop.x) >= 4 && away < best {
			best, perPixel = away, (stop.value-last.value)/float64(stop.x-last.x)
		}
	}
	by := math.Copysign(float64(track.Width()*len(stops))/8, wanted-last.value)
	if perPixel != 0 {
		by = (wanted - last.value) / perPixel
	}
	by = math.Copysign(min(max(math.Round(math.Abs(by)), 1), float64(track.Width())), by)
	return min(max(last.x+int(by), track.Left), track.Right-1)
}

// dragAlong drags the knob to x, takes the pointer off it and returns the look after that.
func (s *Stage) dragAlong(ctx context.Context, slider observe.Element, x int) (*observe.Snapshot, error) {
	if err := s.checkWindowFocus(ctx); err != nil {
		return nil, err
	}
	if err := s.arrive(ctx, slider.Spot, s.Match.Window.Bounds); err != nil {
		return nil, err
	}
	if err := s.Hands.Drag(ctx, []observe.Point{slider.Spot, {X: x, Y: slider.Spot.Y}}, act.Left, nil); err != nil {
		return nil, err
	}
	if err := s.moveOff(ctx, s.Before, slider.Bounds.Grow(pointerReach), s.Match.Window); err != nil {
		return nil, err
	}
	s.Watch.Restart()
	return s.Watch.Settle(ctx, s.verdictDeadline())
}

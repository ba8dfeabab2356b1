package step

import (
	"context"
	"math"
	"regexp"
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

// A gauge reads a slider: the number beside it, or the place of its knob in percent.
type gauge struct{ byLength bool }

var grouped = regexp.MustCompile(`\b[1-9]\d{0,2}((,\d{3})+|( \d{3})+|(\.\d{3}){2,})\b`)

// groupedNumberIn is numberIn for a number whose thousands may be set off, as in "$2,500".
func groupedNumberIn(text string) (float64, bool) {
	return numberIn(grouped.ReplaceAllStringFunc(text, strings.NewReplacer(",", "", ".", "", " ", "").Replace))
}

func (g gauge) read(slider observe.Element) (float64, bool) {
	if !g.byLength {
		value, known := groupedNumberIn(slider.Value)
		return value, known && !strings.HasSuffix(slider.Value, alongTrack)
	}
	box := slider.Bounds // the knob is about as wide as that is high
	share := float64(slider.Spot.X-box.Left-box.Height()/2) / float64(max(box.Width()-box.Height(), 1))
	return math.Round(100 * min(max(share, 0), 1)), slider.ID != ""
}

func (g gauge) shows(slider observe.Element, wanted float64) bool {
	at, known := g.read(slider)
	return known && (at == wanted || g.byLength && math.Abs(at-wanted) <= 1+100/float64(slider.Bounds.Width()))
}

// dragKnob sets a slider to the number that it shows, or else to a percentage of its length.
func (s *Stage) dragKnob(ctx context.Context, slider observe.Element, value string) (verify.ReadBack, error) {
	wanted, isNumber := groupedNumberIn(value)
	g := gauge{byLength: strings.HasSuffix(slider.Value, alongTrack) || strings.HasSuffix(value, alongTrack)}
	switch {
	case !isNumber:
		return nil, fault.New(fault.InvalidArgument, "give a number", "%s takes a number", slider)
	case g.byLength && (!strings.Contains(value, "%") || wanted < 0 || wanted > 100):
		return nil, fault.New(fault.InvalidArgument, `give a share of its length from "0%" to "100%", or click it and press Left or Right`, "%s shows no number", slider)
	case g.byLength && (wanted == 0 || wanted == 100): // it may be a step short of the end
	case g.shows(slider, wanted) && g.byLength:
		return s.already()
	case g.shows(slider, wanted):
		s.verdict = &verify.Result{Verdict: verify.Unknown, Note: "the number beside it is that already, so it was not moved; pixels do not say that it is the slider's", Snapshot: s.Before}
		return nil, nil
	}
	if err := s.forKeys(ctx, slider); err != nil {
		return nil, err
	}
	if err := s.seekStop(ctx, slider, g, wanted); err != nil {
		return nil, err
	}
	s.thenAmend(func(result *verify.Result) {
		if now := sliderIn(result.Snapshot, slider); !g.shows(now, wanted) && now.ID != "" && result.Verdict == verify.Changed {
			result.Verdict, result.Note = verify.Unknown, "it reads as "+observe.Quote(now.Value)+"; Left and Right may move it by one step"
		}
	})
	s.remark("by dragging")
	return func(_ context.Context, snap *observe.Snapshot) (verify.Verdict, string) {
		if g.shows(sliderIn(snap, slider), wanted) {
			return verify.Confirmed, ""
		}
		return "", ""
	}, nil
}

// seekStop drags the knob to the stop that is nearest to wanted. If the number does not follow it, or never gets there, it puts the knob back.
func (s *Stage) seekStop(ctx context.Context, slider observe.Element, g gauge, wanted float64) (err error) {
	const mostDrags = 8
	var stops []knobStop
	now := sliderIn(s.Before, slider)
	if g.byLength && (wanted == 0 || wanted == 100) && now.ID != "" {
		_, err := s.dragAlong(ctx, now, now.Bounds.Left+int(wanted/100)*(now.Bounds.Width()-1))
		return err
	}
	for aimed := -1; !g.shows(now, wanted); {
		at, known := g.read(now)
		if !known {
			return nil
		}
		stops = append(stops, knobStop{now.Spot.X, at})
		first := stops[0]
		beyond := !slices.ContainsFunc(stops, func(stop knobStop) bool { return (stop.value-wanted)*(first.value-wanted) < 0 })
		deaf := at == first.value && max(now.Spot.X-first.x, first.x-now.Spot.X) >= slider.Bounds.Width()/10
		if !g.byLength && (deaf || beyond && (aimed == slider.Bounds.Left || aimed == slider.Bounds.Right-1)) {
			if _, err := s.dragAlong(ctx, now, first.x); err != nil {
				return err
			}
			return fault.New(fault.InvalidArgument, `give a share of its length, as "60% along"`,
				"the number beside %s went only from %v to %v, so the knob was dragged back", slider, first.value, at)
		}
		aimed = nextStop(stops, wanted, slider.Bounds, g.byLength)
		last := len(stops) == mostDrags || slices.ContainsFunc(stops, func(stop knobStop) bool { return stop.x == aimed })
		if last {
			aimed = nearestStop(stops, wanted).x
		}
		if aimed == now.Spot.X {
			return nil
		}
		snap, err := s.dragAlong(ctx, now, aimed)
		if err != nil || last {
			return err
		}
		now = sliderIn(snap, slider)
	}
	return nil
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

package saccade

import (
	"cmp"
	"math"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/step"
)

// Gesture swipes, pinches or rotates on a touchpad.
type Gesture struct {
	Action     string   `json:"action" enum:"swipe,pinch,rotate"`
	Fingers    int      `json:"fingers,omitempty" jsonschema:"1 to 5. Default 3 to swipe, else 2"`
	Direction  string   `json:"direction,omitempty" enum:"up,down,left,right" jsonschema:"For swipe; no default"`
	DistanceMM float64  `json:"distance_mm,omitempty" jsonschema:"For swipe: 10 to 100. Default 50"`
	Scale      float64  `json:"scale,omitempty" jsonschema:"For pinch: 0.2 to 5; above 1 spreads the fingers"`
	Degrees    float64  `json:"degrees,omitempty" jsonschema:"For rotate: clockwise, -360 to 360"`
	DurationMS int      `json:"duration_ms,omitempty" jsonschema:"Up to 5000. Default and least 300"`
	Target     string   `json:"target,omitempty" jsonschema:"Where to put the pointer first. Default: where it is"`
	Via        []string `json:"via,omitempty"`
	Expect     string   `json:"expect,omitempty"`
	TimeoutMS  *int     `json:"timeout_ms,omitempty"`
}

var swipeDirections = map[string][2]float64{"up": {0, -1}, "down": {0, 1}, "left": {-1, 0}, "right": {1, 0}}

func (g Gesture) plan(Settings) (step.Step, error) {
	made := act.Gesture{Fingers: cmp.Or(g.Fingers, 2), Scale: cmp.Or(g.Scale, 1), Degrees: g.Degrees, Duration: milliseconds(g.DurationMS)}
	direction, known := swipeDirections[g.Direction]
	pinches := made.Fingers > 1 && g.Direction == "" && g.DistanceMM == 0 && 0.2 <= made.Scale && made.Scale <= 5 && math.Abs(g.Degrees) <= 360
	did, fits, needs := "", false, ""
	switch g.Action {
	case "swipe":
		distance := cmp.Or(g.DistanceMM, 50)
		made.Fingers, made.DX, made.DY = cmp.Or(g.Fingers, 3), direction[0]*distance, direction[1]*distance
		did, needs = "swiped", "a direction, a distance_mm from 10 to 100, and no scale or degrees"
		fits = known && 10 <= distance && distance <= 100 && g.Scale == 0 && g.Degrees == 0
	case "pinch":
		did, fits, needs = "pinched", pinches && made.Scale != 1, "two fingers or more, a scale from 0.2 to 5 other than 1, and no direction"
	case "rotate":
		did, fits, needs = "rotated", pinches && g.Degrees != 0, "two fingers or more, degrees from -360 to 360 other than 0, and no direction"
	default:
		return step.Step{}, fault.New(InvalidArgument, "use swipe, pinch or rotate", "there is no gesture %.60q", g.Action)
	}
	switch {
	case made.Fingers < 1 || made.Fingers > act.MaxFingers:
		return step.Step{}, fault.New(InvalidArgument, "use from 1 to 5", "a gesture cannot have %d fingers", g.Fingers)
	case g.DurationMS < 0 || g.DurationMS > 5000:
		return step.Step{}, fault.New(InvalidArgument, "leave it out", "duration_ms must be from 0 to 5000")
	case !fits:
		return step.Step{}, fault.New(InvalidArgument, "give "+needs, "the arguments do not fit a %s", g.Action)
	}
	approach := step.Hovered
	if g.Target == "" {
		approach = step.Named
	}
	return common{target: g.Target, via: g.Via, expect: g.Expect, timeoutMS: g.TimeoutMS}.step(step.Step{Did: did, Approach: approach, Send: step.Gesture(made)})
}

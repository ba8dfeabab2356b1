package saccade

import (
	"cmp"
	"math"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/step"
	"saccade/locate"
	"saccade/observe"
)

// Click clicks a target.
type Click struct {
	Target    string   `json:"target,omitempty" jsonschema:"What to click: a name, an id, button \"Save\", @x,y. Default: where the pointer is"`
	Button    string   `json:"button,omitempty" enum:"left,right,middle,back,forward" jsonschema:"Default left"`
	Count     int      `json:"count,omitempty" jsonschema:"2 is a double click. Default 1"`
	Modifiers []string `json:"modifiers,omitempty" jsonschema:"Keys held meanwhile: ctrl, shift, alt, super"`
	Via       []string `json:"via,omitempty"`
	Expect    string   `json:"expect,omitempty"`
	TimeoutMS *int     `json:"timeout_ms,omitempty"`
}

func (c Click) plan() (step.Step, error) {
	button, err := act.ParseButton(cmp.Or(c.Button, string(act.Left)))
	if err != nil {
		return step.Step{}, err
	}
	modifiers, err := act.ParseModifiers(c.Modifiers)
	if err != nil {
		return step.Step{}, err
	}
	if c.Count < 0 || c.Count > act.MaxClicks {
		return step.Step{}, fault.New(InvalidArgument, "give 1, or 2 for a double click", "count must be from 1 to %d", act.MaxClicks)
	}
	return common{c.Target, c.Via, c.Expect, c.TimeoutMS}.step(step.Step{
		Did: "clicked", Approach: step.Aimed, Send: step.Click(button, max(c.Count, 1), modifiers),
	})
}

// maxScroll is the most notches in one turn.
const maxScroll = 1000

// Scroll turns the wheel.
type Scroll struct {
	Direction string   `json:"direction" enum:"up,down,left,right"`
	Amount    float64  `json:"amount,omitempty" jsonschema:"Wheel notches. Default 3"`
	Target    string   `json:"target,omitempty" jsonschema:"What to scroll over. Default: the focused window"`
	Until     string   `json:"until,omitempty" jsonschema:"Keep scrolling until this target is in view"`
	Via       []string `json:"via,omitempty"`
	Expect    string   `json:"expect,omitempty"`
	TimeoutMS *int     `json:"timeout_ms,omitempty"`
}

func (s Scroll) plan() (_ step.Step, err error) {
	way, ok := map[string]observe.Point{"up": {Y: -1}, "down": {Y: 1}, "left": {X: -1}, "right": {X: 1}}[s.Direction]
	if !ok {
		return step.Step{}, fault.New(InvalidArgument, "use up, down, left or right", "unknown direction %s", observe.Quote(s.Direction))
	}
	if !(0 <= s.Amount && s.Amount <= maxScroll) {
		return step.Step{}, fault.New(InvalidArgument, "give notches; direction sets the sign", "amount must be from 0 to %d", maxScroll)
	}
	units := int(math.Ceil(cmp.Or(s.Amount, 3) * act.Notch))
	turn := step.Scrolling{DX: way.X * units, DY: way.Y * units}
	if s.Until != "" {
		if turn.Until, err = locate.Parse(s.Until); err != nil {
			return step.Step{}, err
		}
	}
	return common{s.Target, s.Via, s.Expect, s.TimeoutMS}.step(step.Step{
		Did: "scrolled " + s.Direction, Approach: step.Hovered, Send: step.Scroll(turn),
	})
}

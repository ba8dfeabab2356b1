package saccade

import (
	"cmp"
	"math"
	"slices"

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

func (c Click) plan(Settings) (step.Step, error) {
	button, modifiers, err := parseGrip(c.Button, c.Modifiers)
	if err != nil {
		return step.Step{}, err
	}
	if c.Count < 0 || c.Count > act.MaxClicks {
		return step.Step{}, fault.New(InvalidArgument, "give 1, or 2 for a double click", "count must be from 1 to %d", act.MaxClicks)
	}
	return common{c.Target, c.Via, c.Expect, c.TimeoutMS}.step(step.Step{
		Did: "clicked", Approach: step.Aimed, Send: step.Click(button, max(c.Count, 1), modifiers),
		Opens: button == act.Left && c.Count <= 1 && len(modifiers) == 0,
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
	Modifiers []string `json:"modifiers,omitempty" jsonschema:"As in click"`
	Via       []string `json:"via,omitempty"`
	Expect    string   `json:"expect,omitempty"`
	TimeoutMS *int     `json:"timeout_ms,omitempty"`
}

func (s Scroll) plan(Settings) (_ step.Step, err error) {
	way, ok := map[string]observe.Point{"up": {Y: -1}, "down": {Y: 1}, "left": {X: -1}, "right": {X: 1}}[s.Direction]
	if !ok {
		return step.Step{}, fault.New(InvalidArgument, "use up, down, left or right", "unknown direction %s", observe.Quote(s.Direction))
	}
	if !(0 <= s.Amount && s.Amount <= maxScroll) {
		return step.Step{}, fault.New(InvalidArgument, "give notches; direction sets the sign", "amount must be from 0 to %d", maxScroll)
	}
	units := max(int(math.Round(cmp.Or(s.Amount, 3)*act.Notch)), 1)
	turn := step.Scrolling{DX: way.X * units, DY: way.Y * units}
	if turn.Modifiers, err = act.ParseModifiers(s.Modifiers); err != nil {
		return step.Step{}, err
	}
	if s.Until != "" {
		if turn.Until, err = locate.Parse(s.Until); err != nil {
			return step.Step{}, err
		}
	}
	return common{s.Target, s.Via, s.Expect, s.TimeoutMS}.step(step.Step{
		Did: "scrolled " + s.Direction, Hides: true, Approach: step.Hovered, Send: step.Scroll(turn),
	})
}

// Move puts the pointer on a target, or moves it by an offset. Over an element
// it stays for about a second, or until a tooltip or anything else appears.
type Move struct {
	Target     string   `json:"target,omitempty" jsonschema:"Default: where the pointer is"`
	DX         int      `json:"dx,omitempty" jsonschema:"Pixels to the right of that. Default 0"`
	DY         int      `json:"dy,omitempty" jsonschema:"Pixels down. Default 0"`
	DurationMS int      `json:"duration_ms,omitempty" jsonschema:"Glide for this long. Default 0"`
	Via        []string `json:"via,omitempty"`
	Expect     string   `json:"expect,omitempty"`
	TimeoutMS  *int     `json:"timeout_ms,omitempty"`
}

func (m Move) plan(Settings) (step.Step, error) {
	if m.Target == "" && m.DX == 0 && m.DY == 0 {
		return step.Step{}, fault.New(InvalidArgument, "give a target, or dx and dy", "there is nowhere to move to")
	}
	if m.DurationMS < 0 || int64(m.DurationMS) > act.MaxGlide.Milliseconds() {
		return step.Step{}, fault.New(InvalidArgument, "give a shorter time", "duration_ms must be from 0 to %d", act.MaxGlide.Milliseconds())
	}
	return common{target: m.Target, via: m.Via, expect: m.Expect, timeoutMS: m.TimeoutMS}.step(step.Step{
		Did: "moved to", Approach: step.InView, Send: step.Move(observe.Point{X: m.DX, Y: m.DY}, milliseconds(m.DurationMS)),
	})
}

// Drag presses on one target and lets go on another. All of its points are
// located and checked before the press.
type Drag struct {
	From      string   `json:"from" jsonschema:"A target"`
	To        string   `json:"to" jsonschema:"A target"`
	Waypoints []string `json:"waypoints,omitempty" jsonschema:"Targets to pass through"`
	Button    string   `json:"button,omitempty" enum:"left,right,middle" jsonschema:"Default left"`
	Modifiers []string `json:"modifiers,omitempty" jsonschema:"As in click"`
	Via       []string `json:"via,omitempty"`
	Expect    string   `json:"expect,omitempty"`
	TimeoutMS *int     `json:"timeout_ms,omitempty"`
}

func (d Drag) plan(Settings) (step.Step, error) {
	button, modifiers, err := parseGrip(d.Button, d.Modifiers)
	if err != nil {
		return step.Step{}, err
	}
	if d.From == "" || d.To == "" {
		return step.Step{}, fault.New(InvalidArgument, "give a target for each", "a drag needs from and to")
	}
	if most := act.MaxDragPoints - 2; len(d.Waypoints) > most {
		return step.Step{}, fault.New(InvalidArgument, "draw it in several drags", "a drag has at most %d waypoints", most)
	}
	stops := make([]locate.Target, len(d.Waypoints)+1)
	for i, stop := range append(slices.Clone(d.Waypoints), d.To) {
		if stops[i], err = locate.Parse(stop); err != nil {
			return step.Step{}, err
		}
	}
	return common{target: d.From, via: d.Via, expect: d.Expect, timeoutMS: d.TimeoutMS}.step(step.Step{
		Did: "dragged", Approach: step.Aimed, NoTooltips: true, Send: step.Drag(stops, button, modifiers),
	})
}

func parseGrip(buttonName string, modifierNames []string) (act.Button, []act.Key, error) {
	button, err := act.ParseButton(cmp.Or(buttonName, string(act.Left)))
	if err != nil {
		return "", nil, err
	}
	modifiers, err := act.ParseModifiers(modifierNames)
	return button, modifiers, err
}

package saccade

import (
	"cmp"
	"slices"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/step"
)

// The default and the greatest time for which input stays down.
const (
	usualHoldMS = 30000
	maxHoldMS   = 300000
)

// Hold presses keys or a button and leaves them down, until they are released,
// their time is up or the Engine closes.
type Hold struct {
	Keys      string   `json:"keys,omitempty" jsonschema:"Such as shift, or ctrl+w"`
	Button    string   `json:"button,omitempty" enum:"left,right,middle,back,forward" jsonschema:"Default none"`
	Target    string   `json:"target,omitempty" jsonschema:"Where to press the button, or what gets the keys. Default: the pointer or the focus"`
	Release   bool     `json:"release,omitempty" jsonschema:"Let go of them instead. Default false"`
	LimitMS   int      `json:"limit_ms,omitempty" jsonschema:"They are released after this time. Default 30000"`
	Via       []string `json:"via,omitempty"`
	Expect    string   `json:"expect,omitempty"`
	TimeoutMS *int     `json:"timeout_ms,omitempty"`
}

func (h Hold) plan(Settings) (_ step.Step, err error) {
	var grip step.Grip
	switch {
	case h.Keys == "" && h.Button == "":
		return step.Step{}, fault.New(InvalidArgument, "give keys, a button or both", "nothing to hold is named")
	case h.LimitMS < 0 || h.LimitMS > maxHoldMS:
		return step.Step{}, fault.New(InvalidArgument, "hold again to extend the time", "limit_ms must be from 1 to %d", maxHoldMS)
	case h.Release && h.Target != "":
		return step.Step{}, fault.New(InvalidArgument, "move there first", "release takes no target")
	case h.Keys != "":
		chords, err := act.ParseKeys(h.Keys)
		if err != nil {
			return step.Step{}, err
		}
		grip.Keys = slices.Concat(chords...)
	}
	approach := step.Active
	if h.Button != "" {
		approach = step.Aimed
		if grip.Button, err = act.ParseButton(h.Button); err != nil {
			return step.Step{}, err
		}
	}
	did, send := "held", step.Hold(grip, milliseconds(cmp.Or(h.LimitMS, usualHoldMS)))
	if h.Release {
		did, send = "released", step.Release(grip)
	}
	return common{target: h.Target, via: h.Via, expect: h.Expect, timeoutMS: h.TimeoutMS}.step(step.Step{Did: did, Approach: approach, Send: send})
}

// ReleaseAll lets go of all that is held down.
type ReleaseAll struct {
	Expect    string `json:"expect,omitempty"`
	TimeoutMS *int   `json:"timeout_ms,omitempty"`
}

func (r ReleaseAll) plan(Settings) (step.Step, error) {
	return common{expect: r.Expect, timeoutMS: r.TimeoutMS}.step(step.Step{Did: "released all", Send: step.ReleaseAll})
}

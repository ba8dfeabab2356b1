//go:build linux

package uinput

import (
	"context"
	"math"

	"golang.org/x/sys/unix"

	"saccade/act"
)

// From linux/input-event-codes.h.
const (
	touchButton      = 0x14a
	slotAxis         = 0x2f
	fingerX, fingerY = 0x35, 0x36
	trackingAxis     = 0x39
	maxTracking      = 0xffff
	pointerProperty  = 0
	clickpadProperty = 2
)

const (
	// padSide, in millimetres, leaves a rim around act.PadReach, where libinput expects palms and thumbs.
	padSide    = 2*act.PadReach + 80
	resolution = 40
	padUnits   = padSide * resolution
)

// fingerTools holds the key that stands for each number of fingers, from one.
var fingerTools = [act.MaxFingers]uint16{0x145, 0x14d, 0x14e, 0x14f, 0x148}

var touchpad = blueprint{
	name:  "touchpad",
	codes: map[uint16][]uint16{unix.EV_KEY: append([]uint16{leftButton, touchButton}, fingerTools[:]...)},
	axes: []axis{
		{Code: axisX, Max: padUnits, Resolution: resolution}, {Code: axisY, Max: padUnits, Resolution: resolution},
		{Code: fingerX, Max: padUnits, Resolution: resolution}, {Code: fingerY, Max: padUnits, Resolution: resolution},
		{Code: slotAxis, Max: act.MaxFingers - 1}, {Code: trackingAxis, Max: maxTracking},
	},
	properties: []int{pointerProperty, clickpadProperty},
}

// Touch implements act.Touchpad. The kernel drops whatever has not changed.
func (s *Seat) Touch(ctx context.Context, fingers []act.Finger) error {
	units := func(mm float64) int { return int(math.Round(mm*resolution)) + padUnits/2 }
	events := []event{keyEvent(touchButton, len(fingers) > 0)}
	for slot, tool := range fingerTools {
		events = append(events, keyEvent(tool, len(fingers) == slot+1), axisEvent(slotAxis, slot))
		if slot >= len(fingers) {
			events = append(events, axisEvent(trackingAxis, -1))
			continue
		}
		events = append(events, axisEvent(trackingAxis, slot), axisEvent(fingerX, units(fingers[slot].X)), axisEvent(fingerY, units(fingers[slot].Y)))
	}
	if len(fingers) == 0 {
		return s.release(ctx, touchpad, events...)
	}
	return s.press(ctx, touchpad, append(events, axisEvent(axisX, units(fingers[0].X)), axisEvent(axisY, units(fingers[0].Y)))...)
}

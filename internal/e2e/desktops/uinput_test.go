//go:build linux && desktops

package desktops_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/desktest/contract"
	"saccade/observe"
)

const onlyUinput = "SACCADE_BACKENDS__INPUT=uinput"

// TestUinput has labwc on the guest's screen read the devices through libinput, under a German layout.
func TestUinput(t *testing.T) {
	if !inGuest(t) {
		return
	}
	d := startLabwc(t, "LIBSEAT_BACKEND=seatd", "WLR_LIBINPUT_NO_DEVICES=1", "XKB_DEFAULT_LAYOUT=de")
	on := target(d, map[string]string{"input": "uinput", "gesture": "uinput"},
		lacking("foreign-toplevel has no geometry, process or workspace", beyondToplevel...), onlyUinput)
	t.Run("touchpad", func(t *testing.T) { gestures(t, on.Serve(t), d.Fixture(t, desktest.GTK3, desktest.Scene("probe"))) })
	t.Run("other desktop", func(t *testing.T) {
		app := d.Fixture(t, desktest.GTK3, desktest.Scene("probe"))
		spot := contract.FindProbe(t, on.Serve(t)).Add(observe.Point{X: 300, Y: 200})
		a := target(startLabwc(t, headless...), nil, nil, onlyUinput).Serve(t)
		before := len(app.Find("motion", "Probe"))
		if refusal := a.Want("click", agent.Args{"target": spot.String()}, "unavailable").Text; !strings.Contains(refusal, "does not read") {
			t.Errorf("a click on a headless desktop gave %s", refusal)
		}
		if len(app.Find("press", "Probe")) > 0 || len(app.Find("motion", "Probe")) > before+1 {
			t.Errorf("the desktop on the screen received %v", app.Events())
		}
	})
	t.Run("contract", func(t *testing.T) { contract.Run(t, on) })
}

func gestures(t *testing.T, server *agent.Agent, app *desktest.App) {
	middle := contract.FindProbe(t, server).Add(observe.Point{X: 300, Y: 200}).String()
	// try waits until the events of one kind that follow the gesture add up to what is wanted.
	try := func(name string, args agent.Args, event string, wanted func(sum desktest.Event) bool) {
		t.Run(name, func(t *testing.T) {
			a := server.With(t)
			a.Want("move", agent.Args{"target": middle}, agent.Sent...)
			before := len(app.Find(event, "Probe"))
			a.Want("gesture", args, agent.Sent...)
			app.WaitUntil(t, name, func() bool {
				var sum desktest.Event
				for _, e := range app.Find(event, "Probe")[before:] {
					sum.X, sum.DX, sum.DY, sum.Turn, sum.Fingers = e.X, sum.DX+e.DX, sum.DY+e.DY, sum.Turn+e.Turn, max(sum.Fingers, e.Fingers)
					if math.Abs(e.Scale-1) > math.Abs(sum.Scale-1) || sum.Scale == 0 {
						sum.Scale = e.Scale
					}
				}
				return wanted(sum)
			})
		})
	}
	swipe := func(fingers int, direction string) agent.Args {
		return agent.Args{"action": "swipe", "fingers": fingers, "direction": direction}
	}
	try("one finger", agent.Args{"action": "swipe", "fingers": 1, "direction": "right", "distance_mm": 10}, "motion", func(e desktest.Event) bool { return e.X > 320 })
	try("two fingers", swipe(2, "down"), "wheel", func(e desktest.Event) bool { return e.DY > 1 })
	for direction, d := range map[string]struct {
		fingers int
		x, y    float64
	}{"left": {3, -1, 0}, "up": {3, 0, -1}, "right": {4, 1, 0}, "down": {4, 0, 1}} {
		try(fmt.Sprint(d.fingers, " fingers ", direction), swipe(d.fingers, direction), "swipe", func(e desktest.Event) bool {
			return e.Fingers == d.fingers && e.DX*d.x+e.DY*d.y > 100
		})
	}
	t.Run("5 fingers", func(t *testing.T) { t.Skip("libinput 1.28 passes on no gesture of five fingers") })
	for _, scale := range []float64{2, 0.5} {
		try(fmt.Sprint("pinch to ", scale), agent.Args{"action": "pinch", "scale": scale}, "pinch", func(e desktest.Event) bool {
			return e.Fingers == 2 && math.Abs(e.Scale/scale-1) < 0.15
		})
	}
	try("rotate", agent.Args{"action": "rotate", "degrees": 90}, "pinch", func(e desktest.Event) bool { return math.Abs(e.Turn-math.Pi/2) < 0.3 })
}

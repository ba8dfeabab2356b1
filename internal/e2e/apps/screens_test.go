//go:build slow

package apps_test

import (
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

// clickByBothRungs checks that the tree, the pixels and the pointer agree.
func clickByBothRungs(t *testing.T, a *agent.Agent, app *desktest.App) {
	t.Helper()
	a.Await("still")
	for _, rung := range []string{"a11y", "ocr"} {
		click(t, a, app, args{"target": "Inert", "via": []string{rung}}, "Inert", "no_change", "changed", "unknown")
	}
}

func TestNamesHitOnAnyLayout(t *testing.T) {
	d := desktest.Start(t, desktest.Sway)
	a, app := agent.On(t, d), d.Fixture(t, desktest.GTK3)
	d.Output(t, "swaymsg", "create_output")
	d.Output(t, "swaymsg", "--", "output HEADLESS-2 mode 1800x1500 position -1400 -200 scale 1.5")
	d.Output(t, "swaymsg", "[title=Fixture] move output HEADLESS-2")
	for _, transform := range strings.Fields("normal 90 180 270 flipped flipped-90 flipped-180 flipped-270") {
		d.Output(t, "swaymsg", "output HEADLESS-2 transform "+transform+"; [title=Fixture] move position center")
		clickByBothRungs(t, a, app)
		if box := a.Do("find", args{"target": "Inert"}).Matches[0].Bounds; box.Right > 0 {
			t.Fatalf("the button is at %v, not on the second monitor", box)
		}
	}
	a.Want("click", args{"target": "@-50,100"}, "invalid_argument") // between the monitors
}

// On X11 the scale is the toolkit's own.
func TestNamesHitAtAnyScale(t *testing.T) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		server := agent.On(t, d)
		for _, toolkit := range desktest.Toolkits {
			t.Run(toolkit, func(t *testing.T) { clickByBothRungs(t, server.With(t), d.Fixture(t, toolkit)) })
		}
	}, desktest.Size(2560, 1600), desktest.Scale(2))
}

func TestTextOffTheKeyboardTwentyTimes(t *testing.T) {
	const text = "Ärger Éclair Привет 東京駅 👩‍🔬 αβγδεζηθικλμνξοπρστυφχψω"
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		server := agent.On(t, d)
		for _, toolkit := range []string{desktest.GTK3, desktest.Chromium} {
			t.Run(toolkit, func(t *testing.T) {
				a, app := server.With(t), d.Fixture(t, toolkit)
				for round := range 20 {
					want := text + strings.Repeat("!", round)
					a.Want("type", args{"target": "Email", "text": want, "replace": true}, "confirmed")
					app.WaitForValue(t, "text", "Email", want)
				}
			})
		}
	})
}

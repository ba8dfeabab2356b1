//go:build linux && slow

package office

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestWindowGeometry(t *testing.T) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		a := agent.On(t, d)
		// Openbox does not tile; a maximized window likewise fills the screen and loses its shadows.
		fill := map[string]string{desktest.Sway: "tile", desktest.X11: "maximize"}[d.Display()]
		for _, toolkit := range desktest.Toolkits {
			t.Run(toolkit, func(t *testing.T) {
				a, app := a.With(t), d.Fixture(t, toolkit, desktest.Shadows())
				for i, placing := range []args{{"action": "move", "x": 70, "y": 40}, {"action": fill}} {
					a.Want("window", placing, "confirmed", "changed")
					a.Want("click", args{"target": "Increment"}, "changed")
					app.WaitForCount(t, "click", "Increment", i+1)
					a.Want("click", args{"target": "Subscribe"}, "confirmed")
					app.WaitForCount(t, "toggle", "Subscribe", i+1)
				}
				if clicks := app.Find("click", ""); len(clicks) != 2 {
					t.Errorf("the fixture got %v", clicks)
				}
			})
		}
		t.Run("twins", func(t *testing.T) {
			a, logged := a.With(t), scene(t, d, "twins")
			awaitStart(a, "appears window[2]")
			for i, w := range a.Do("windows", args{}).Windows {
				a.Want("window", args{"action": "move", "window": w.ID, "x": 100 + 500*i, "y": 100 + 200*i}, "confirmed")
			}
			for _, name := range []string{"First", "Second", "First"} {
				a.Want("click", args{"target": name}, "changed", "no_change", "unknown") // it only logs
				logged(name)
			}
		})
		t.Run("overhanging menu", func(t *testing.T) {
			const last = "Raspberries and blackberries"
			a, logged := a.With(t), scene(t, d, "overhang")
			awaitStart(a, `appears "Fruit"`)
			window := a.Do("windows", args{}).Windows[0]
			a.Want("click", args{"target": "Fruit"}, "changed")
			if at := a.Want("click", args{"target": last}, "changed", "no_change", "unknown").Point; at.In(window.Bounds) {
				t.Errorf("%v is within the window, %v", at, window.Bounds)
			}
			logged(last)
		})
		t.Run("notebook without tabs", func(t *testing.T) {
			a, logged := a.With(t), scene(t, d, "notebook")
			awaitStart(a, `appears window "Notebook"`)
			a.Want("type", args{"target": "Town", "text": "Oslo", "via": []string{"a11y"}}, "confirmed")
			logged("Oslo")
		})
		noScreenReader(t, d)
	})
}

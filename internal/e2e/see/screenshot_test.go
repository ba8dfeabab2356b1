//go:build linux

package see_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/observe"
)

func sway(t *testing.T, d *desktest.Desktop, format string, values ...any) {
	t.Helper()
	d.Output(t, "swaymsg", "--", fmt.Sprintf(format, values...))
}

// putProbe moves the probe's top left corner to a desktop point, and waits until it is drawn there.
func putProbe(t *testing.T, a *agent.Agent, x, y int) {
	t.Helper()
	a.Want("window", args{"action": "move", "window": "Fixture", "x": x, "y": y}, "confirmed", "changed", "unknown")
	awaitRedSquare(t, a, x, y)
}

func awaitRedSquare(t *testing.T, a *agent.Agent, x, y int) {
	t.Helper()
	desktest.Eventually(t, "the probe to be in place", func() bool {
		return !slices.ContainsFunc([]int{43, 116}, func(d int) bool {
			return !strings.Contains(a.Try("color_at", args{"target": observe.Point{X: x + d, Y: y + d}.String()}).Text, "#ff0000")
		})
	})
}

func TestShrunkenPicture(t *testing.T) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		probe, a := d.Fixture(t, desktest.GTK3, desktest.Scene("probe")), serve(t, d, unverified...)
		// Each of the probe's 12 px corner squares goes into that corner of the screen.
		for _, corner := range []image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
			putProbe(t, a, corner.X*(3840-600), corner.Y*(2160-400))
			crop := observe.RectAt(corner.X*(3840-200), corner.Y*(2160-100), 200, 100)
			for _, in := range []args{{}, {"region": sides(crop)}, {"region": sides(crop), "zoom": 4}} {
				s := take(t, a, in)
				reach := 30 * s.Width / s.Picture.Bounds.Width()
				square := s.spot(black, image.Rect(-reach, -reach, reach, reach).Add(image.Pt(corner.X*s.Width, corner.Y*s.Height)))
				if square.Empty() {
					t.Fatalf("%v shows no square in corner %v", in, corner)
				}
				hit(t, a, probe, s.middle(square), float64(6+588*corner.X), float64(6+388*corner.Y), 4)
			}
		}

		// A region of a reduced picture is shown at the screen's own resolution.
		whole := take(t, a, args{})
		box := whole.find(green).Inset(-3)
		closer := take(t, a, args{"frame": whole.Frame, "region": []int{box.Min.X, box.Min.Y, box.Max.X, box.Max.Y}})
		if size := closer.find(green).Size(); size != image.Pt(80, 80) {
			t.Errorf("the green square is %v, want 80x80", size)
		}
		hit(t, a, probe, closer.middle(closer.find(green)), 200, 80, 1)
	}, desktest.Size(3840, 2160))
}

func TestMonitors(t *testing.T) {
	d := desktest.Start(t, desktest.Sway, desktest.Size(800, 600))
	sway(t, d, "create_output")
	sway(t, d, "output HEADLESS-1 position 0 0; output HEADLESS-2 mode 1200x1200 scale 1.5 position -900 -100")
	probe, server := d.Fixture(t, desktest.GTK3, desktest.Scene("probe")), serve(t, d, unverified...)
	second := args{"monitor": "HEADLESS-2"}

	t.Run("mixed scales and a negative origin", func(t *testing.T) {
		a := server.With(t)
		for _, at := range []image.Point{{20, 20}, {-860, -60}} {
			putProbe(t, a, at.X, at.Y)
			for _, in := range []args{{}, {"target": "Fixture"}} {
				s := take(t, a, in)
				hit(t, a, probe, s.middle(s.find(red)), 80, 80, 1.5)
			}
		}
		if s := take(t, a, args{"target": "Fixture"}); s.Width != 900 || s.Height != 750 {
			t.Errorf("the window is %dx%d at scale 1.5, want 900x750", s.Width, s.Height)
		}
	})
	t.Run("the gap", func(t *testing.T) {
		a := server.With(t)
		s := take(t, a, args{})
		if len(s.Notes) != 1 || s.Picture.Bounds != (observe.Rect{Left: -900, Top: -100, Right: 800, Bottom: 700}) {
			t.Errorf("the desktop is %v with the notes %q", s.Picture.Bounds, s.Notes)
		}
		a.Refused(t, "click", args{"target": fmt.Sprintf("@%d,%d in %s", s.Width/2, s.Height/2, s.Frame)}, "invalid_argument")
		a.Refused(t, "screenshot", args{"region": []int{-90, 0, -10, 50}}, "invalid_argument")
	})
	t.Run("a change of scale", func(t *testing.T) {
		a := server.With(t)
		old := take(t, a, second)
		sway(t, d, "output HEADLESS-2 mode 800x800 scale 1")
		a.Refused(t, "click", args{"target": old.middle(old.find(red))}, "stale")
	})
	t.Run("transforms", func(t *testing.T) {
		a := server.With(t)
		for _, transform := range []string{"90", "180", "270", "flipped", "flipped-90", "flipped-180", "flipped-270", "normal"} {
			sway(t, d, "output HEADLESS-2 transform %s", transform)
			putProbe(t, a, -860, -60)
			s := take(t, a, second)
			if r, b := s.find(red), s.find(blue); r != image.Rect(80, 80, 160, 160) || b != image.Rect(320, 80, 400, 160) {
				t.Errorf("under %s, red is at %v and blue at %v", transform, r, b)
			}
			hit(t, a, probe, s.middle(s.find(blue)), 320, 80, 1)
		}
	})
	t.Run("both display variables set", func(t *testing.T) {
		a := server.With(t)
		if env := d.Session(); env.Getenv("DISPLAY") == "" || env.Getenv("WAYLAND_DISPLAY") == "" {
			t.Fatal("the desktop lacks a display variable")
		}
		// Xwayland's own picture would be all black, as the probe is no X client.
		if take(t, a, args{}).find(red).Empty() {
			t.Error("the picture lacks the probe")
		}
	})
}

func TestPictureFilters(t *testing.T) {
	d := desktest.Start(t, desktest.Sway, desktest.Size(640, 480))
	a := agent.On(t, d, "--deny-tools", "screenshot")
	if reply := a.Refused(t, "click", args{"target": "@5,5", "picture": true}, "denied"); len(reply.Images) > 0 || reply.Error.InputSent {
		t.Error("a denied call was carried out")
	}

	a = serve(t, d, "SACCADE_SCREENSHOT__MAX_SIDE=320", "SACCADE_SERVER__READONLY=true")
	if s := take(t, a, args{"zoom": 3}); s.Width != 320 || s.Height != 240 {
		t.Errorf("the picture is %dx%d, want 320x240", s.Width, s.Height)
	}
	a.Do("template", args{"action": "list"})
	a.Refused(t, "template", args{"action": "delete", "name": "any"}, "denied")
	a.Refused(t, "record", args{"action": "start"}, "denied")
}

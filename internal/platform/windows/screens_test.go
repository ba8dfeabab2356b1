package windows

import (
	"image"
	"testing"

	"saccade/observe"
)

func monitor(x, y, width, height int, scale float64) screen {
	return screen{Monitor: observe.Monitor{Scale: scale}, device: image.Rect(x, y, x+width, y+height)}
}

func TestEveryLogicalPixelIsReachedOnItsOwnMonitor(t *testing.T) {
	for name, all := range map[string]screens{
		"one scale":       arrange([]screen{monitor(0, 0, 1920, 1080, 1.25), monitor(1920, 0, 1366, 768, 1.25)}),
		"mixed":           arrange([]screen{monitor(0, 0, 3840, 2160, 2), monitor(3840, 300, 1920, 1080, 1)}),
		"negative origin": arrange([]screen{monitor(0, 0, 2560, 1440, 1.5), monitor(-3840, -701, 3840, 2160, 1.75)}),
	} {
		if all[0].Bounds.Overlaps(all[1].Bounds) {
			t.Errorf("%s: %v overlaps %v", name, all[0].Bounds, all[1].Bounds)
		}
		for _, s := range all {
			for i := range s.Bounds.Width() {
				p := s.Bounds.Origin().Add(observe.Point{X: i, Y: i % s.Bounds.Height()})
				if device, ok := all.device(p); !ok || !device.In(s.device) || all.point(device) != p {
					t.Fatalf("%s: %v goes to %v and comes back as %v", name, p, device, all.point(device))
				}
			}
		}
	}
}

func TestBoxesFollowTheirMonitor(t *testing.T) {
	all := arrange([]screen{monitor(0, 0, 2000, 1000, 2), monitor(2000, 0, 1000, 1000, 1)})
	for device, want := range map[image.Rectangle]observe.Rect{
		image.Rect(100, 100, 300, 200):     {Left: 50, Top: 50, Right: 150, Bottom: 100},
		image.Rect(-100, 100, 300, 200):    {Left: -50, Top: 50, Right: 150, Bottom: 100},
		image.Rect(2100, 1100, 2200, 1200): {Left: 2100, Top: 1100, Right: 2200, Bottom: 1200},
		image.Rect(1900, 100, 2100, 200):   {Left: 950, Top: 50, Right: 2100, Bottom: 200},
	} {
		if got := all.logical(device); got != want {
			t.Errorf("%v is %v, want %v", device, got, want)
		}
	}
	if _, ok := all.device(observe.Point{X: 1500, Y: 10}); ok {
		t.Error("a point between the monitors has a device pixel")
	}
}

func TestPlacesOnAScaledMonitorWithATaskbar(t *testing.T) {
	s := arrange([]screen{monitor(0, 0, 1000, 1000, 1), monitor(-3000, 0, 3000, 1500, 1.5)})[1]
	s.work = image.Rect(-3000, 0, 0, 1400)
	if got := s.corner(observe.Point{X: -2900, Y: 10}); got != image.Pt(-2850, 15) {
		t.Errorf("the corner is at %v", got)
	}
	if window := image.Rect(10, 10, 410, 210); window.Add(s.toCenter(window)) != image.Rect(-1700, 600, -1300, 800) {
		t.Errorf("the window goes to %v", window.Add(s.toCenter(window)))
	}
}

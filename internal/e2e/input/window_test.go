//go:build linux

package input_test

import (
	"slices"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/observe"
)

func testWindow(t *testing.T, a *agent.Agent, sender, receiver *desktest.App) {
	change := func(action string, more args, outcomes ...string) observe.Window {
		t.Helper()
		more["action"], more["window"] = action, "Receiver"
		a.Want("window", more, outcomes...)
		return windowTitled(t, a, "Receiver")
	}
	change("move", args{"x": 500, "y": 200}, "confirmed")
	placed := observe.RectAt(500, 200, 420, 310)
	wantEqual(t, "bounds", change("resize", args{"width": 420, "height": 310}, "confirmed").Bounds, placed)
	for _, action := range []string{"maximize", "fullscreen"} {
		wantEqual(t, action, change(action, args{}, "confirmed").Bounds.Width() > 1200, true)
		restored := change("restore", args{}, "confirmed").Bounds
		wantEqual(t, "restored size", [2]int{restored.Width(), restored.Height()}, [2]int{420, 310})
	}
	wantEqual(t, "hidden", change("minimize", args{}, "confirmed").Hidden, true)
	shown := change("focus", args{}, "confirmed")
	wantEqual(t, "in front", shown.Focused && !shown.Hidden, true)
	if unnamed := a.Want("window", args{"action": "center"}, "confirmed"); unnamed.Element == nil || unnamed.Element.ID != shown.ID {
		t.Errorf("a change without a target does not name the focused window: %s", unnamed.Text)
	}
	wantEqual(t, "middle", windowTitled(t, a, "Receiver").Bounds.Center().X/10, 64)
	change("pin", args{}, "unknown", "changed")
	change("unpin", args{}, "unknown", "changed")
	change("resize", args{"width": 3, "height": 3, "timeout_ms": 300}, "mismatch")
	away := change("workspace", args{"workspace": "2"}, "changed")
	wantEqual(t, "hidden", away.Hidden, true)

	for _, bad := range []args{{"action": "close"}, {"action": "move", "x": 1}, {"action": "shake"}, {"action": "close", "window": `button "Parcel"`}} {
		a.Want("window", bad, "invalid_argument")
	}
	a.Want("window", args{"action": "kill", "window": away.ID}, "confirmed")
	<-receiver.Process.Done()

	asked := a.Want("window", args{"action": "close", "window": "Sender"}, "changed")
	wantEqual(t, "the question is in the diff", slices.ContainsFunc(asked.Diff.Added, func(e observe.Element) bool { return e.Name == "Save the changes?" }), true)
	a.Do("click", args{"target": "Discard"})
	<-sender.Process.Done()
}

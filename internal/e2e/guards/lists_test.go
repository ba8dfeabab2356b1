//go:build linux

package guards_test

import (
	"bytes"
	"image"
	_ "image/jpeg"
	_ "image/png"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/observe"
)

// colours counts those in a box of the reply's picture, which must be of the whole screen at full size.
func colours(t *testing.T, reply agent.Reply, box observe.Rect) int {
	t.Helper()
	picture, _, err := image.Decode(bytes.NewReader(reply.Images[0].Data))
	if err != nil {
		t.Fatal(err)
	}
	seen := map[[3]uint32]bool{}
	for y := box.Top; y < box.Bottom; y++ {
		for x := box.Left; x < box.Right; x++ {
			r, g, b, _ := picture.At(x, y).RGBA()
			seen[[3]uint32{r, g, b}] = true
		}
	}
	return len(seen)
}

func TestDeniedWindowIsNeitherSeenNorWorked(t *testing.T) {
	t.Parallel()
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		s, vault := siteOn(t, d), d.Fixture(t, desktest.GTK3, desktest.Title("Vault"))
		free, a := s.serve(t), s.serve(t, "POLICY__DENY_WINDOWS=*vault*")
		free.Want("window", args{"action": "move", "window": "Vault", "x": 20, "y": 40}, "confirmed")
		rows := d.Fixture(t, desktest.GTK3, desktest.Scene("rows"))
		free.Want("window", args{"action": "move", "window": "Fixture", "x": 900, "y": 40}, "confirmed")
		button, id := boxOf(t, free, "Increment"), free.Do("find", args{"target": "Increment"}).Matches[0].Window

		unseen := func(words ...string) {
			t.Helper()
			var told string
			for _, tool := range []string{"windows", "observe", "ui_tree", "read_text", "status"} {
				told += a.Try(tool, args{}).Text
			}
			told += a.Do("observe", args{"level": "full"}).Text + a.Try("ui_tree", args{"target": id}).Text
			agent.WantIn(t, told, "Alpha")
			for _, word := range words {
				if strings.Contains(told, word) {
					t.Errorf("%s was told", word)
				}
			}
		}
		unseen("Vault", "Increment")
		// The other server has recorded that it moved the window.
		if told := a.Do("history", args{}).Text; strings.Contains(told, "Vault") {
			t.Errorf("the history tells %s", told)
		}
		for _, tool := range []string{"screenshot", "stream"} {
			arguments := args{}
			if tool == "stream" {
				a.Do(tool, args{"action": "start"})
				arguments["action"] = "next"
			}
			if n := colours(t, a.Do(tool, arguments), button); n != 1 {
				t.Errorf("%s shows %d colours there", tool, n)
			}
		}
		a.Do("stream", args{"action": "stop"})
		if colours(t, free.Do("screenshot", args{}), button) == 1 {
			t.Error("the button is blank for everyone")
		}

		nothing := untouched(vault, free)
		at := button.Center().String()
		a.Refused(t, "click", args{"target": "Increment", "timeout_ms": 0}, "not_found")
		a.Refused(t, "window", args{"action": "focus", "window": "Vault", "timeout_ms": 0}, "not_found")
		a.Refused(t, "click", args{"target": at}, "denied")
		a.Refused(t, "scroll", args{"target": at, "direction": "down"}, "denied")
		a.Refused(t, "drag", args{"from": "Alpha", "to": at}, "denied")
		a.Refused(t, "hold", args{"target": at, "button": "left"}, "denied")
		nothing(t)

		// Its dialogs have titles of their own.
		free.Want("click", args{"target": "Open dialog", "expect": `appears window "Confirm"`}, "confirmed")
		unseen("Vault", "Confirm", "Cancel")
		a.Refused(t, "press", args{"keys": "Escape"}, "denied")
		free.Want("click", args{"target": "Cancel", "expect": `gone window "Confirm"`}, "confirmed")

		a.Want("click", args{"target": `"Open" right_of "Alpha"`}, agent.Sent...)
		rows.WaitFor(t, "click", "Open#Alpha")
		rows.Do(t, "title", "Second vault")
		desktest.Eventually(t, "the retitled window to be left out", func() bool { return !strings.Contains(a.Do("observe", args{}).Text, "Alpha") })
	})
}

//go:build linux

package input_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/platform/wayland"
)

func TestNewApplicationsGetAKeymapAfterAnotherServerLeft(t *testing.T) {
	t.Parallel()
	d := desktest.Start(t, desktest.Sway)
	hasKeymap := func() bool {
		client, err := wayland.Connect(t.Context(), d.Session())
		if err != nil {
			t.Fatal(err)
		}
		defer client.Close()
		seat, err := client.Seat()
		if err != nil {
			t.Fatal(err)
		}
		keymap, err := seat.Keymap(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return keymap != ""
	}
	typist := func() *agent.Agent {
		a := agent.On(t, d)
		a.Do("press", args{"keys": "shift"})
		return a
	}
	stays := typist()

	if err := typist().Command.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	desktest.Eventually(t, "the killed server's keyboard to go", func() bool { return !hasKeymap() })
	if stays.Do("release_all", args{}); !hasKeymap() {
		t.Error("an application that an action starts would get no keymap")
	}

	if err := typist().Close(); err != nil {
		t.Fatal(err)
	}
	app := d.Fixture(t, desktest.Chromium, desktest.Scene("probe")) // it crashes without a keymap
	stays.Want("type", args{"target": "Text", "text": "Grüße"}, "confirmed")
	app.WaitForValue(t, "text", "Text", "Grüße")
}

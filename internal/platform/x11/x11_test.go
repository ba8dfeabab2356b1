package x11

import (
	"strings"
	"testing"

	"saccade/act"
	"saccade/internal/desktest"
)

func start(t *testing.T) (*desktest.Desktop, act.Keyboard) {
	d := desktest.Start(t, desktest.X11)
	c, err := Connect(t.Context(), d.Session())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { c.Close() })
	keyboard, err := c.Keyboard()
	if err != nil {
		t.Fatal(err)
	}
	return d, keyboard
}

func TestTextIsExactUnderAnyLayout(t *testing.T) {
	t.Parallel()
	for _, toolkit := range []string{desktest.GTK3, desktest.Chromium} {
		t.Run(toolkit, func(t *testing.T) {
			t.Parallel()
			d, keyboard := start(t)
			app := d.Fixture(t, toolkit, desktest.Scene("probe"))
			hands := act.NewHands(nil, keyboard, nil)
			var text strings.Builder
			for r := ' '; r <= '~'; r++ {
				text.WriteRune(r)
			}
			text.WriteString("Ärger Éclair Привет 東京駅 👩‍🔬 αβγδεζηθικλμνξοπ")
			if err := hands.Press(t.Context(), []act.Chord{{"Caps_Lock"}, {"Num_Lock"}}); err != nil {
				t.Fatal(err)
			}
			for _, layout := range []string{"de", "fr", "us(dvorak)", "ru,us"} {
				d.Output(t, "setxkbmap", layout)
				app.Do(t, "text", "Text", "")
				if _, err := hands.Type(t.Context(), layout+text.String(), nil); err != nil {
					t.Fatal(err)
				}
				app.WaitForValue(t, "text", "Text", layout+text.String())
			}
		})
	}
}

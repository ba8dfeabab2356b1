package x11

import (
	"errors"
	"strings"
	"testing"

	"saccade/act"
	"saccade/internal/desktest"
	"saccade/internal/desktest/contract"
)

func start(t *testing.T) (*desktest.Desktop, contract.Backend) {
	d := desktest.Start(t, desktest.X11)
	c, err := Connect(t.Context(), d.Session())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { c.Close() })
	var b contract.Backend
	var errs [7]error
	var windows *Windows
	b.Capturer, errs[0] = c.Capturer()
	b.Cursor, errs[1] = c.Cursor()
	b.Pointer, errs[2] = c.Pointer()
	b.Keyboard, errs[3] = c.Keyboard()
	b.Clipboard, errs[4] = c.Clipboard()
	b.Overlay, errs[5] = c.Overlay()
	windows, errs[6] = c.Windows()
	if err := errors.Join(errs[:]...); err != nil {
		t.Fatal(err)
	}
	b.Windows, b.Manager = windows, windows
	return d, b
}

func TestContract(t *testing.T) {
	t.Parallel()
	d, b := start(t)
	contract.Run(t, d, b)
}

func TestTextIsExactUnderAnyLayout(t *testing.T) {
	t.Parallel()
	for _, toolkit := range []string{desktest.GTK3, desktest.Chromium} {
		t.Run(toolkit, func(t *testing.T) {
			t.Parallel()
			d, b := start(t)
			app := d.Fixture(t, toolkit, desktest.Scene("probe"))
			hands := act.NewHands(nil, b.Keyboard, nil)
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

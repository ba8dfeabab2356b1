package verify

import (
	"image"
	"image/color"
	"image/draw"
	"testing"
	"time"

	"saccade/internal/fault"
	"saccade/observe"
)

func TestParseExpectation(t *testing.T) {
	for text, want := range map[string]struct{ shown, value string }{
		"":                                 {"", ""},
		"  Appears   Save as":              {`appears "Save as"`, ""},
		`gone button "OK"`:                 {`gone button "OK"`, ""},
		"sleep 250":                        {"sleep", ""},
		`value e5 = "a \"b\"\n"`:           {"value e5", "a \"b\"\n"},
		`value Email=""`:                   {`value "Email"`, ""},
		`value "x = y" contains "= \"z\""`: {`value "x = y"`, `= "z"`},
	} {
		if e, err := ParseExpectation(text); err != nil || e.String() != want.shown || e.text != want.value {
			t.Errorf("%q: got %q with %q, %v", text, e, e.text, err)
		}
	}
	for _, text := range []string{"appears", "shows Save", "change now", "sleep", "sleep -1", "sleep 9999999", "value e5", "value e5 = 7", `gone "Sav`} {
		if _, err := ParseExpectation(text); !fault.Is(err, fault.InvalidArgument) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestDecorationIsNoEffect(t *testing.T) {
	type stroke struct {
		box  image.Rectangle
		gray uint8
	}
	button := image.Rect(20, 20, 120, 54)
	paint := func(strokes ...stroke) observe.Frame {
		picture := image.NewGray(image.Rect(0, 0, 200, 100))
		for _, s := range append([]stroke{{picture.Rect, 240}}, strokes...) {
			draw.Draw(picture, s.box, image.NewUniform(color.Gray{Y: s.gray}), image.Point{}, draw.Src)
		}
		return observe.Frame{Monitor: observe.Monitor{Bounds: observe.RectAt(0, 0, 200, 100), Scale: 1}, Pixels: observe.PixelsOf(picture)}
	}
	var tick []stroke
	for i := range 9 {
		tick = append(tick, stroke{image.Rect(40+i, 30+i, 42+i, 31+i), 0})
	}
	for name, tt := range map[string]struct {
		strokes []stroke
		want    redraw
	}{
		"caret":         {[]stroke{{image.Rect(50, 28, 51, 46), 0}}, decoration},
		"underline":     {[]stroke{{image.Rect(30, 44, 90, 45), 0}}, decoration},
		"hover tint":    {[]stroke{{button, 222}}, decoration},
		"focus ring":    {[]stroke{{button, 60}, {button.Inset(2), 240}}, decoration},
		"selection":     {[]stroke{{button, 90}}, recolored},
		"a check's ink": {tick, reshaped},
	} {
		before, after := paint(), paint(tt.strokes...)
		regions := observe.Differences(before.Pixels, after.Pixels, after.Pixels.Bounds())
		if got := classify(before, after, regions[0]); len(regions) != 1 || got != tt.want {
			t.Errorf("%s: got %d in %v, want %d", name, got, regions, tt.want)
		}
	}
}

func TestAClockThatTurnsToThisMinuteIsNoEffect(t *testing.T) {
	turn := func(from, to time.Time) observe.Change {
		return observe.Change{Element: observe.Element{Role: observe.RoleText, Name: to.Format("Mon 15:04")}, Was: observe.Former{Name: to.Format("Mon ") + from.Format("15:04")}}
	}
	now := time.Date(2030, 1, 1, 9, 30, 0, 0, time.Local)
	step, later := turn(now.Add(-time.Minute), now), now.Add(20*time.Second)
	if !showsTheTime(step, now, now) || showsTheTime(step, later, later) || showsTheTime(turn(now.Add(-time.Hour), now), now, now) {
		t.Errorf("only the step from the last minute to this one, on time, is a clock's")
	}
}

package verify

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"testing"

	"saccade/observe"
)

// A sketch is a white screen with a chequered patch in each box.
type sketch []observe.Rect

func (s *sketch) Capture(context.Context) ([]observe.Frame, error) {
	picture := image.NewGray(image.Rect(0, 0, 300, 200))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	for _, box := range *s {
		for y := box.Top; y < box.Bottom; y++ {
			for x := box.Left; x < box.Right; x++ {
				picture.SetGray(x, y, color.Gray{Y: uint8(255 * (((x-box.Left)/4 + (y-box.Top)/4) % 2))})
			}
		}
	}
	return []observe.Frame{{Monitor: observe.Monitor{Bounds: observe.RectAt(0, 0, 300, 200), Scale: 1}, Pixels: observe.PixelsOf(picture)}}, nil
}

func TestATooltipThatGoesIsNoEffect(t *testing.T) {
	tip, under, beside := observe.RectAt(100, 80, 80, 16), observe.RectAt(110, 81, 30, 14), observe.RectAt(100, 104, 40, 12)
	for name, tt := range map[string]struct {
		bare, base, after sketch
		forgotten, effect bool
	}{
		"it goes":                 {base: sketch{tip}},
		"it stays":                {base: sketch{tip}, after: sketch{tip}},
		"it uncovers a label":     {bare: sketch{under}, base: sketch{tip}, after: sketch{under}},
		"a label came under it":   {base: sketch{tip}, after: sketch{under}, effect: true},
		"a label went under it":   {bare: sketch{under}, base: sketch{tip}, effect: true},
		"an earlier effect stays": {base: sketch{tip, beside}, after: sketch{tip, beside}},
		"an earlier effect goes":  {base: sketch{tip, beside}, after: sketch{tip}, effect: true},
		"it was forgotten":        {base: sketch{tip}, forgotten: true, effect: true},
	} {
		var screen sketch
		v := NewVerifier(observe.NewObserver(observe.Sources{Capture: &screen}), nil, 0)
		show := func(s sketch) *observe.Snapshot {
			screen = s
			snap, err := v.Look(t.Context(), observe.Options{})
			if err != nil {
				t.Fatal(err)
			}
			return snap
		}
		hover := v.Watch(show(tt.bare), Subject{})
		show(sketch{tip})
		if hover.NoteTooltip(tip); tt.forgotten {
			hover.NoteTooltip(observe.Rect{})
		}
		click := v.Watch(show(tt.base), Subject{})
		if regions := click.Diff(show(tt.after)).Regions; len(regions) > 0 != tt.effect {
			t.Errorf("%s: the effects are %v", name, regions)
		}
	}
}

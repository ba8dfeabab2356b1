package verify

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"

	"saccade/observe"
)

func TestAnOverlayIsAWholeRectangle(t *testing.T) {
	type paint struct {
		box   image.Rectangle
		shade uint8
	}
	picture := func(paints []paint) *observe.Pixels {
		img := image.NewRGBA(image.Rect(0, 0, 300, 120))
		for _, p := range slices.Concat([]paint{{img.Rect, 240}}, paints) {
			draw.Draw(img, p.box, image.NewUniform(color.Gray{Y: p.shade}), image.Point{}, draw.Src)
		}
		return observe.PixelsOf(img)
	}
	tip := image.Rect(60, 50, 200, 74)
	bordered := []paint{{tip, 0}, {tip.Inset(1), 240}}
	for name, c := range map[string]struct {
		under, over []paint
		found       bool
	}{
		"only its border differs":        {nil, bordered, true},
		"its border crosses black lines": {[]paint{{image.Rect(100, 0, 102, 120), 0}, {image.Rect(0, 60, 300, 61), 0}}, bordered, true},
		"it overlaps a highlight":        {nil, append([]paint{{image.Rect(40, 22, 72, 54), 200}}, bordered...), true},
		"a part lies black on black":     {[]paint{{image.Rect(0, 0, 100, 120), 0}}, []paint{{tip, 0}, {image.Rect(66, 57, 94, 67), 255}}, false},
	} {
		before := picture(c.under)
		got := difference{before, picture(slices.Concat(c.under, c.over)), before.Bounds()}.rectangles(image.Pt(16, 16))
		if got = slices.DeleteFunc(got, func(box image.Rectangle) bool { return box.Max.Y != tip.Max.Y }); c.found != slices.Equal(got, []image.Rectangle{tip}) || !c.found && len(got) > 0 {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

//go:build cgo

package icons

import (
	"image"
	"image/color"
	"image/draw"
	"maps"
	"slices"
	"testing"

	"saccade/observe"
)

func TestAnIconIsNamedOnAShadedToolbar(t *testing.T) {
	n, named := themeless(t), 0
	for _, name := range slices.Sorted(maps.Keys(strokes)) {
		mask := drawnThin(strokes[name], 22)
		box := mask.Bounds().Add(image.Pt(4, 4))
		screen := image.NewRGBA(box.Inset(-4))
		for y := range screen.Rect.Dy() {
			draw.Draw(screen, image.Rect(0, y, screen.Rect.Dx(), y+1), image.NewUniform(color.Gray{Y: uint8(225 - 3*y)}), image.Point{}, draw.Src)
		}
		draw.DrawMask(screen, box, image.NewUniform(color.Gray{Y: 90}), image.Point{}, mask, image.Point{}, draw.Over)
		naming, ok := n.Name(observe.PixelsOf(screen), box)
		if ok && naming.Name != name && !slices.Contains(naming.Aliases, name) {
			t.Errorf("%s was named %q", name, naming.Name)
		} else if ok {
			named++
		}
	}
	if named < len(strokes)-2 {
		t.Errorf("only %d of %d were named", named, len(strokes))
	}
}

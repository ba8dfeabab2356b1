package assemble

import (
	"context"

	"saccade/internal/imaging"
	"saccade/internal/settings"
	"saccade/observe"
)

// Image returns a read-only desktop that shows a picture file, taken at the given
// device pixels per logical pixel.
func Image(path string, scale float64, s settings.Settings) (*Desktop, error) {
	picture, err := imaging.DecodeFile(path)
	if err != nil {
		return nil, err
	}
	pixels := observe.PixelsOf(picture)
	bounds := observe.RectAt(0, 0, int(float64(pixels.Width)/scale), int(float64(pixels.Height)/scale))
	d := &Desktop{Kind: "image", ReadOnly: true}
	d.Sources.Capture = still{observe.Frame{Monitor: observe.Monitor{Name: "image", Bounds: bounds, Scale: scale}, Pixels: pixels, Unchanged: true}}
	return d, d.equip(s)
}

type still []observe.Frame

func (s still) Capture(context.Context) ([]observe.Frame, error) { return s, nil }

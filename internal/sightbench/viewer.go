package sightbench

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/jpeg"
	"math"
	"slices"

	"golang.org/x/image/draw"

	"saccade/observe"
)

// A Viewer shows a shot as the viewer of a remote desktop would. The zero value shows it as it is.
type Viewer struct {
	// Quality is that of JPEG, from 1 to 100, or 0 for no compression.
	Quality int
	// Zoom is the size at which it is shown, without the monitor's scale telling of it. 0 means 1.
	Zoom float64
	// Unscaled shows it pixel for pixel on a monitor of scale 1, as X11 does with HiDPI.
	Unscaled bool
}

// Validate says what is wrong with v.
func (v Viewer) Validate() error {
	if v.Quality < 0 || v.Quality > 100 || v.Zoom != 0 && !(v.Zoom >= 0.25 && v.Zoom <= 4) {
		return fmt.Errorf("give a quality from 1 to 100 and a zoom from 0.25 to 4, not %d and %v", v.Quality, v.Zoom)
	}
	return nil
}

// show compresses a picture and then scales it, in the order in which that happens to a remote desktop.
func (v Viewer) show(img image.Image) (image.Image, error) {
	if v.Quality > 0 {
		var packed bytes.Buffer
		err := jpeg.Encode(&packed, img, &jpeg.Options{Quality: v.Quality})
		if err == nil {
			img, err = jpeg.Decode(&packed)
		}
		if err != nil {
			return nil, err
		}
	}
	if v.Zoom == 0 {
		return img, nil
	}
	size := scaled(observe.RectAt(0, 0, img.Bounds().Dx(), img.Bounds().Dy()), v.Zoom)
	shown := image.NewRGBA(image.Rect(0, 0, size.Right, size.Bottom))
	draw.BiLinear.Scale(shown, shown.Rect, img, img.Bounds(), draw.Src, nil)
	return shown, nil
}

func scaled(r observe.Rect, by float64) observe.Rect {
	at := func(n int) int { return int(math.Round(float64(n) * by)) }
	return observe.Rect{Left: at(r.Left), Top: at(r.Top), Right: at(r.Right), Bottom: at(r.Bottom)}
}

// Through returns the shot as v shows it. Its targets stay the same.
func (s *Shot) Through(v Viewer) *Shot {
	shown, by := *s, cmp.Or(v.Zoom, 1)
	if v.Unscaled {
		by, shown.Monitor.Scale = by*s.Monitor.Scale, 1
	}
	move := func(f Fact) *Fact {
		f.Bounds, f.Label = scaled(f.Bounds, by), scaled(f.Label, by)
		return &f
	}
	shown.viewer, shown.Monitor.Bounds = v, scaled(s.Monitor.Bounds, by)
	shown.Windows, shown.Truth, shown.chosen = slices.Clone(s.Windows), slices.Clone(s.Truth), s.targets()
	for i, w := range s.Windows {
		shown.Windows[i].Bounds = scaled(w.Bounds, by)
	}
	for i, fact := range s.Truth {
		shown.Truth[i] = *move(fact)
	}
	for i, t := range shown.chosen {
		if t.fact != nil {
			shown.chosen[i].fact = move(*t.fact)
		}
	}
	return &shown
}

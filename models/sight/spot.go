package sight

import (
	"context"
	"hash/maphash"
	"image"
	"slices"

	"saccade/internal/imaging"
	"saccade/internal/memo"
	"saccade/internal/reread"
	"saccade/internal/spot"
	"saccade/models/ocr"
	"saccade/observe"
)

// A secondSight is the networks that look again at what the rules have seen.
type secondSight struct {
	spotter  *spot.Spotter
	reader   *ocr.ColourReader
	seed     maphash.Seed
	readings *memo.Cache[cropKey, []ocr.Word]
	icons    *memo.Cache[cropKey, observe.Sighting]
}

func newSecondSight(o Options) secondSight {
	const generation, mostTiles = 2048, 2 // each tile that is worked on takes some 25 MB
	return secondSight{spot.New(o.Runtime, min(o.Workers, mostTiles)), ocr.NewColourReader(o.Runtime), maphash.MakeSeed(), memo.New[cropKey, []ocr.Word](generation), memo.New[cropKey, observe.Sighting](generation)}
}

// A crop is a part of a picture, which starts at origin.
type crop struct {
	px     *observe.Pixels
	origin image.Point
	scale  imaging.Scale
}

func cropped(f observe.Frame, area image.Rectangle) crop {
	px := f.Pixels
	area = area.Intersect(px.Bounds())
	return crop{&observe.Pixels{Pix: px.Pix[area.Min.Y*px.Stride+4*area.Min.X:], Stride: px.Stride, Width: area.Dx(), Height: area.Dy()}, area.Min, scaleOf(f)}
}

type cropKey struct {
	pixels uint64
	// reach is what was hashed, from the box's corner.
	reach image.Rectangle
	size  image.Point
}

// keyOf returns that of a box of picture, whose reading depends on the pixels within reach.
func (second secondSight) keyOf(picture crop, box, reach image.Rectangle) cropKey {
	reach = reach.Intersect(picture.px.Bounds())
	return cropKey{spot.Digest(second.seed, picture.px, reach), reach.Sub(box.Min), box.Size()}
}

// mostSightings is more than the benchmark's games show. Past it a window is a table of plain text, and a second look would only be slow.
const mostSightings = 600

// Spot implements observe.Spotter.
func (s *Sight) Spot(ctx context.Context, f observe.Frame, area image.Rectangle, seen []observe.Sighting, wanted func(observe.Patch) bool) ([]observe.Sighting, error) {
	if f.Pixels == nil || !area.Overlaps(f.Pixels.Bounds()) || len(seen) > mostSightings {
		return seen, nil
	}
	things, err := s.second.spotter.Spot(ctx, f.Pixels, area, float64(scaleOf(f)))
	if err != nil {
		return seen, err
	}
	things = slices.DeleteFunc(things, func(t spot.Thing) bool {
		if t.Role.Field() {
			return !wanted(observe.Patch{Box: t.Box.Inset(-rim(scaleOf(f))), Role: observe.RoleTextbox})
		}
		return !wanted(observe.Patch{Box: t.Box, Role: t.Role})
	})
	picture := cropped(f, area)
	seen, err = s.withLabels(ctx, picture, reread.Drop(slices.Clone(seen), readingOf), things)
	seen, suspects := s.withToggles(picture, seen, things)
	return append(withFields(picture, s.withIcons(picture, seen, things), things), suspects...), err
}

func readingOf(s observe.Sighting) reread.Reading {
	if s.Role != observe.RoleText || s.Sideways {
		return reread.Reading{}
	}
	return reread.Reading{Text: s.Text, Box: s.Box, Confidence: s.Confidence, Secret: s.States.Has(observe.Protected)}
}

// share returns how much of inner lies in outer.
func share(inner, outer image.Rectangle) float64 {
	common := inner.Intersect(outer)
	return float64(common.Dx()*common.Dy()) / float64(max(inner.Dx()*inner.Dy(), 1))
}

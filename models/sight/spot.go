package sight

import (
	"context"
	"hash/maphash"
	"image"
	"slices"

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
	readings *memo.Cache[stripKey, []ocr.Word]
}

func newSecondSight(o Options) secondSight {
	const generation, mostTiles = 2048, 2 // each tile that is worked on takes some 25 MB
	return secondSight{spot.New(o.Runtime, min(o.Workers, mostTiles)), ocr.NewColourReader(o.Runtime), maphash.MakeSeed(), memo.New[stripKey, []ocr.Word](generation)}
}

// Spot implements observe.Spotter.
func (s *Sight) Spot(ctx context.Context, f observe.Frame, area image.Rectangle, seen []observe.Sighting, wanted func(observe.Patch) bool) ([]observe.Sighting, error) {
	if f.Pixels == nil || !area.Overlaps(f.Pixels.Bounds()) {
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
	return withFields(picture, withToggles(seen, things), things), err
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

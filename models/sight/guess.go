package sight

import (
	"context"
	"image"
	"slices"

	"saccade/internal/imaging"
	"saccade/observe"
)

// GuessIcons implements observe.IconGuesser. It reads no text, and so leaves it to wanted to keep words out.
func (s *Sight) GuessIcons(ctx context.Context, f observe.Frame, area image.Rectangle, name string, wanted func(box image.Rectangle) bool) ([]observe.IconGuess, error) {
	patches, err := s.Detect(ctx, f, area)
	if err != nil || f.Pixels == nil {
		return nil, err
	}
	var guesses []observe.IconGuess
	scale, guess := scaleOf(f), s.icons.Guesser(name)
	for _, patch := range patches {
		for _, box := range iconBoxes(f.Pixels, patch, scale) {
			longer, shorter := max(box.Dx(), box.Dy()), min(box.Dx(), box.Dy())
			if longer >= scale.Px(7) && longer <= scale.Px(64) && shorter >= scale.Px(2) && wanted(box) {
				guesses = append(guesses, guess(f.Pixels, box))
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	things, err := s.second.spotter.Spot(ctx, f.Pixels, area, float64(scale))
	for _, t := range things {
		found := func(g observe.IconGuess) bool { return g.Box.Overlaps(t.Box.Inset(-1)) }
		if t.Role == observe.RoleIcon && t.Score >= likelyIcon && min(t.Box.Dx(), t.Box.Dy()) >= scale.Px(8) && !slices.ContainsFunc(guesses, found) && wanted(t.Box) {
			guesses = append(guesses, guess(f.Pixels, t.Box.Inset(-1).Intersect(f.Pixels.Bounds())))
		}
	}
	return guesses, err
}

// iconBoxes cuts a patch into pieces that are about as wide as it is tall.
func iconBoxes(px *observe.Pixels, patch observe.Patch, scale imaging.Scale) (boxes []image.Rectangle) {
	if patch.Role == observe.RoleCheckbox || patch.Role == observe.RoleIcon {
		return []image.Rectangle{patch.Box}
	} else if patch.Role != observe.RoleText {
		return nil
	}
	ink := imaging.InkOf(px, patch.Box, scale)
	for _, chunk := range ink.WholeIcons(ink.Chunks(patch.Box, 1)) {
		last := len(boxes) - 1
		if last >= 0 && chunk.Min.X-boxes[last].Max.X < scale.Px(5) && 4*(chunk.Max.X-boxes[last].Min.X) <= 5*patch.Box.Dy()+scale.Px(8) {
			boxes[last] = boxes[last].Union(chunk)
		} else {
			boxes = append(boxes, chunk)
		}
	}
	return slices.DeleteFunc(boxes, func(box image.Rectangle) bool { return box.Dx() > 3*box.Dy()+scale.Px(12) })
}

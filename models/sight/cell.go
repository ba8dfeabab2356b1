package sight

import (
	"context"
	"image"
	"slices"
	"strings"

	"saccade/observe"
)

// readCell reads box as one line of text. In a spreadsheet, a character by itself is no icon, and a sign no debris.
func (l line) readCell(ctx context.Context) ([]observe.Sighting, error) {
	box := l.Tight(l.Bounds())
	if box.Empty() {
		return nil, nil
	}
	if l.isDash(box) {
		return []observe.Sighting{sightingOf([]word{{SeenWord: observe.SeenWord{Text: "-", Box: box}, confidence: cleanConfidence}})}, nil
	}
	l.EraseUnderlines(box)
	if box = l.Tight(box); box.Dy() < l.Px(5) {
		return nil, nil
	}
	if len(l.Chunks(box, 1)) == 1 && 4*box.Dx() <= 5*box.Dy() {
		if text, confidence, err := l.readRepeated(ctx, box); text != "" || err != nil {
			return []observe.Sighting{sightingOf([]word{{SeenWord: observe.SeenWord{Text: text, Box: box}, confidence: confidence}})}, err
		}
	}
	words, err := l.readWords(ctx, box, 0)
	if words = l.keepUnknownSigns(joinPictures(words)); err != nil || len(words) == 0 || slices.ContainsFunc(words, isPicture) {
		return nil, err
	}
	if s := sightingOf(words); s.Confidence >= minConfidence && strings.TrimSpace(s.Text) != "" {
		return []observe.Sighting{s}, nil
	}
	return nil, nil
}

func (l line) isDash(box image.Rectangle) bool {
	return box.Dy() <= l.Px(3) && 2*box.Dx() >= 3*box.Dy() && box.Dx() >= l.Px(3) && box.Dx() <= l.Px(8)
}

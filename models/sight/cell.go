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
	if sign := l.lowSign(box); sign != "" {
		return wordIn(box, sign, cleanConfidence), nil
	}
	l.EraseUnderlines(box)
	if box = l.Tight(box); box.Dy() < l.Px(5) {
		return nil, nil
	}
	if len(l.Chunks(box, 1)) == 1 && 4*box.Dx() <= 5*box.Dy() {
		if text, confidence, err := l.readRepeated(ctx, box); text != "" || err != nil {
			return wordIn(box, text, confidence), err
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

// lowSign returns the point, dash, equals sign or division sign that is all of box. An engine would take its height for that of a line.
func (l line) lowSign(box image.Rectangle) string {
	isBar := func(b image.Rectangle) bool { return b.Dy() <= l.Px(3) && 2*b.Dx() >= 3*b.Dy() && b.Dx() >= l.Px(3) }
	pieces := l.Pieces(box)
	switch {
	case box.Dx() > l.Px(12):
	case max(box.Dx(), box.Dy()) <= l.Px(3) && box.Dx() < 2*box.Dy():
		return "."
	case len(pieces) == 2 && box.Dx() >= box.Dy() && !slices.ContainsFunc(pieces, func(b image.Rectangle) bool { return !isBar(b) || 3*b.Dx() < 2*box.Dx() }):
		return "="
	case isBar(box):
		return "-"
	case l.isDivision(box, pieces):
		return "÷"
	}
	return ""
}

// isDivision reports whether box holds a bar with a dot over its middle and one under it.
func (l line) isDivision(box image.Rectangle, pieces []image.Rectangle) bool {
	slices.SortFunc(pieces, func(a, b image.Rectangle) int { return a.Min.Y - b.Min.Y })
	isDot := func(piece image.Rectangle) bool {
		off := piece.Min.X + piece.Max.X - box.Min.X - box.Max.X
		return 2*piece.Dx() <= box.Dx() && max(off, -off) <= l.Px(2)
	}
	return len(pieces) == 3 && isDot(pieces[0]) && isDot(pieces[2]) && 4*pieces[1].Dx() >= 3*box.Dx() && pieces[1].Dy() <= l.Px(3)
}

func wordIn(box image.Rectangle, text string, confidence float64) []observe.Sighting {
	return []observe.Sighting{sightingOf([]word{{SeenWord: observe.SeenWord{Text: text, Box: box}, confidence: confidence}})}
}

package sight

import (
	"context"
	"image"
	"regexp"
	"slices"
	"strings"

	"saccade/observe"
)

// shortStart matches a number or a word of two letters, with the space after it.
var shortStart = regexp.MustCompile(`^([0-9]+[.:)]?|\pL{2}) $`)

// mend gives back to labels their start, where that was taken for an icon: the "<" of "<none>", or an underlined "4." or "Vi".
func (l line) mend(ctx context.Context, seen []observe.Sighting) ([]observe.Sighting, error) {
	for i := 0; i+1 < len(seen); i++ {
		start, label := seen[i], seen[i+1]
		if start.Role != observe.RoleIcon || label.Role != observe.RoleText || label.Text == "" {
			continue
		}
		ink := l.Tight(label.Box)
		gap := ink.Min.X - start.Box.Max.X
		switch {
		case opensBracket(start, label) && 2*gap <= ink.Dy() && start.Box.Dy() <= ink.Dy():
			label.Words = slices.Clone(label.Words)
			first := &label.Words[0]
			first.Text, first.Box.Min.X = "<"+first.Text, start.Box.Min.X
			label.Text, label.Box.Min.X = "<"+label.Text, start.Box.Min.X
		case start.Text == "" && 3*gap <= 2*ink.Dy() && l.stripUnderline(start.Box, ink):
			whole, err := l.readText(ctx, start.Box.Union(label.Box))
			if err != nil {
				return nil, err
			}
			if len(whole) != 1 || whole[0].Confidence < cleanConfidence || !shortStart.MatchString(strings.TrimSuffix(whole[0].Text, label.Text)) {
				continue
			}
			label = whole[0]
		default:
			continue
		}
		seen = slices.Replace(seen, i, i+2, label)
	}
	return seen, nil
}

// opensBracket reports whether icon could be the "<" that label lacks.
func opensBracket(icon, label observe.Sighting) bool {
	return (icon.Text == "" || icon.Text == "Back") && strings.HasSuffix(label.Text, ">") && !strings.HasSuffix(label.Text, " >") && !strings.Contains(label.Text, "<")
}

// stripUnderline erases a line under what box holds, and reports whether that leaves something like the capitals in text.
func (l line) stripUnderline(box, text image.Rectangle) bool {
	baseline := l.Baseline(text)
	l.EraseUnderlines(box.Union(text))
	sign := l.Tight(box)
	return sign.Max.Y < box.Max.Y && max(sign.Max.Y-baseline, baseline-sign.Max.Y, text.Min.Y-sign.Min.Y) <= l.Px(1) && sign.Min.Y-text.Min.Y <= l.Px(2)
}

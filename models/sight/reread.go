package sight

import (
	"context"
	"image"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"saccade/observe"
)

// doubtfulConfidence is that below which a label is read again.
const doubtfulConfidence = 0.75

// doubtful reports whether a label is worth reading again. A sign at its start is often an icon.
func doubtful(s observe.Sighting) bool {
	return s.Confidence < doubtfulConfidence || s.Confidence < cleanConfidence && strings.IndexFunc(s.Text, alphanumeric) > 0
}

// secondOpinion returns what stands in the place of s, one of the labels read in run.
// Icons in a run disturb the reading of its words, so a doubtful label is read
// again by itself. One that was by itself is read again a little smaller.
func (l line) secondOpinion(ctx context.Context, s observe.Sighting, run image.Rectangle) (seen []observe.Sighting, err error) {
	own := l.Tight(s.Box)
	switch {
	case strings.ContainsRune(s.Text, unicode.ReplacementChar): // a cleaner reading would only have lost it
	case !doubtful(s) || utf8.RuneCountInString(s.Text) < 3 || compact(own) && own.Dy() >= l.Px(14):
	case own.Dx() < run.Dx():
		if seen, err = l.readText(ctx, own); err == nil {
			seen, err = l.peel(ctx, own, seen)
		}
	default:
		var words []word
		if words, err = l.readWords(ctx, own, max(own.Dy()/6, 1)); words != nil && !slices.ContainsFunc(words, isPicture) && len(l.splitLabels(words, own)) == 1 {
			seen = []observe.Sighting{sightingOf(trimDebris(words))}
		}
	}
	better := func(other observe.Sighting) bool {
		// Of two unsure readings with other letters, neither is known to be right.
		backed := other.Confidence >= cleanConfidence || strings.Contains(bareWords(s.Text), bareWords(other.Text))
		return other.Role == observe.RoleText && backed && other.Confidence >= max(s.Confidence, minConfidence) && credible(other)
	}
	switch {
	case err != nil || slices.ContainsFunc(seen, better):
		return seen, err
	case credible(s):
		return []observe.Sighting{s}, nil
	}
	return nil, nil
}

// bareWords returns the words of text without the signs at their ends, each between spaces.
func bareWords(text string) string {
	bare := " "
	for word := range strings.FieldsSeq(text) {
		if word = strings.TrimFunc(word, func(r rune) bool { return !alphanumeric(r) }); word != "" {
			bare += word + " "
		}
	}
	return bare
}

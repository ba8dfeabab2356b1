package sight

import (
	"context"
	"image"
	"slices"
	"strings"
	"unicode"

	"saccade/internal/imaging"
	"saccade/observe"
)

// A turnedReading is what a column says in one direction.
type turnedReading struct {
	labels []observe.Sighting
	// length is how many pixels of the column were read as text, and sure those weighed by their confidence.
	length, sure float64
}

// readSideways reads a column of ink as text that runs up or down. It returns nothing unless
// one way leaves far less doubt than the other: upside down, "150" reads fairly well as "OSL".
func (s *Sight) readSideways(ctx context.Context, px *observe.Pixels, box image.Rectangle, scale imaging.Scale) ([]observe.Sighting, error) {
	const margin = 3
	best, err := s.readTurned(ctx, imaging.Turn(px, box, true), scale)
	if err != nil {
		return nil, err
	}
	other, err := s.readTurned(ctx, imaging.Turn(px, box, false), scale)
	if other.sure > best.sure {
		best, other = other, best
	}
	if length := max(best.length, other.length); err != nil || margin*(length-best.sure) >= length-other.sure {
		return nil, err
	}
	return best.labels, nil
}

// readTurned places the labels of t as they were before the turn.
func (s *Sight) readTurned(ctx context.Context, t imaging.Turned, scale imaging.Scale) (r turnedReading, err error) {
	seen, err := line{Sight: s, px: t.Pixels, Ink: imaging.InkOf(t.Pixels, t.Box, scale)}.read(ctx)
	for _, label := range seen {
		if label.Role != observe.RoleText {
			continue
		}
		r.length, r.sure = r.length+float64(label.Box.Dx()), r.sure+label.Confidence*float64(label.Box.Dx())
		if label.Confidence < cleanConfidence || !slices.ContainsFunc(strings.Fields(label.Text), varied) {
			continue
		}
		label.Box, label.Sideways = t.Back(label.Box), true
		for i, w := range label.Words {
			label.Words[i].Box = t.Back(w.Box)
		}
		r.labels = append(r.labels, label)
	}
	return r, err
}

// varied reports whether word has three different letters, which a stack of like signs does not read as.
func varied(word string) bool {
	letters := slices.DeleteFunc([]rune(strings.ToLower(word)), func(r rune) bool { return !unicode.IsLetter(r) })
	slices.Sort(letters)
	return len(slices.Compact(letters)) >= 3
}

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
	l := line{Sight: s, px: t.Pixels, Ink: imaging.InkOf(t.Pixels, t.Box, scale)}
	seen, err := l.read(ctx)
	for _, label := range l.joinNeighbours(seen) {
		r.length, r.sure = r.length+float64(label.Box.Dx()), r.sure+label.Confidence*float64(label.Box.Dx())
		if label.Confidence < cleanConfidence || !slices.ContainsFunc(strings.Fields(label.Text), varied) || l.goesOnUnread(label, seen) {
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

// joinNeighbours returns the texts among seen, of which those that are no more than
// a space apart make one label. Tabs on their side have more room between them.
func (l line) joinNeighbours(seen []observe.Sighting) (labels []observe.Sighting) {
	for _, s := range seen {
		if s.Role != observe.RoleText {
			continue
		}
		n := len(labels) - 1
		if n < 0 || s.Box.Min.X-labels[n].Box.Max.X > l.spaceBeside(labels[n].Box.Union(s.Box)) {
			labels = append(labels, s)
			continue
		}
		labels[n] = joined(labels[n], s)
	}
	return labels
}

// spaceBeside returns the widest that a space could be in the text in box.
func (l line) spaceBeside(box image.Rectangle) int { return max(6*l.Tight(box).Dy()/5, l.Px(10)) }

// goesOnUnread reports whether label is a space away from ink that was neither read nor seen as an icon.
func (l line) goesOnUnread(label observe.Sighting, seen []observe.Sighting) bool {
	reach := label.Box.Inset(-l.spaceBeside(label.Box))
	return slices.ContainsFunc(l.Chunks(l.Bounds(), l.wordGap()), func(chunk image.Rectangle) bool {
		return chunk.Overlaps(reach) && chunk.Dy() >= l.Px(5) && chunk.Dx() >= l.Px(3) &&
			!slices.ContainsFunc(seen, func(s observe.Sighting) bool { return s.Box.Overlaps(chunk) && (s.Text != "" || !l.lettered(chunk)) })
	})
}

// varied reports whether word has three different letters, which a stack of like signs does not read as.
func varied(word string) bool {
	letters := slices.DeleteFunc([]rune(strings.ToLower(word)), func(r rune) bool { return !unicode.IsLetter(r) })
	slices.Sort(letters)
	return len(slices.Compact(letters)) >= 3
}

package sight

import (
	"context"
	"image"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"saccade/internal/spot"
	"saccade/models/ocr"
	"saccade/observe"
)

// withLabels reads again the labels that the rules missed, cut short or were unsure of.
func (s *Sight) withLabels(ctx context.Context, picture crop, seen []observe.Sighting, things []spot.Thing) ([]observe.Sighting, error) {
	// Another engine was chosen for letters that the colour reader may not know.
	foreign := !strings.HasPrefix(s.engine.String(), "builtin")
	passages := slices.DeleteFunc(passagesOf(seen, things), func(p *passage) bool { return p.settled() || foreign && len(p.first) > 0 })
	seconds := make([][]observe.Sighting, len(passages))
	var workers errgroup.Group
	workers.SetLimit(s.workers)
	for i, p := range passages {
		workers.Go(func() error {
			words, err := s.second.read(ctx, picture, p.box())
			seconds[i] = p.labelsOf(withoutIcons(words, things, len(p.first) > 0), seen, picture.scale)
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		return seen, err
	}
	var added []observe.Sighting
	for i, p := range passages {
		if p.yieldsTo(seconds[i]) && !hidesIcon(seconds[i], seen) {
			added = append(added, seconds[i]...)
			seen = slices.DeleteFunc(seen, func(old observe.Sighting) bool { return p.holds(old) || isPieceOf(old, seconds[i]) })
		}
	}
	return append(seen, added...), nil
}

// withoutIcons drops a letter or two at either end that were read from an icon. Doubt alone
// will do only where the rules have read the label too, as they would have had a real letter.
func withoutIcons(words []word, things []spot.Thing, read bool) []word {
	isIcon := func(w word) bool {
		return read && w.length() == 1 && w.confidence < firmConfidence || w.length() <= 2 && slices.ContainsFunc(things, func(t spot.Thing) bool {
			return t.Role != observe.RoleText && !t.Role.Field() && t.Score >= 0.5 && share(w.Box, t.Box) > 0.5
		})
	}
	if len(words) > 1 && isIcon(words[0]) {
		words = words[1:]
	}
	if len(words) > 1 && isIcon(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	return words
}

// isPieceOf reports whether s is a letter of one of the labels, which was taken for something else.
func isPieceOf(s observe.Sighting, labels []observe.Sighting) bool {
	return slices.ContainsFunc(labels, func(label observe.Sighting) bool { return share(s.Box, label.Box) > 0.7 })
}

// hidesIcon reports whether a whole word of the labels is an icon that has a name, or a toggle.
func hidesIcon(labels, seen []observe.Sighting) bool {
	return slices.ContainsFunc(seen, func(s observe.Sighting) bool {
		return (s.Role == observe.RoleIcon && s.Text != "" || s.Role.Checkable()) && isPieceOf(s, labels) && slices.ContainsFunc(labels, func(label observe.Sighting) bool {
			return slices.ContainsFunc(label.Words, func(w observe.SeenWord) bool { return share(w.Box, s.Box) > 0.6 })
		})
	})
}

// read returns the words of the label in box.
func (second secondSight) read(ctx context.Context, picture crop, box image.Rectangle) ([]word, error) {
	label := box.Sub(picture.origin)
	key := second.keyOf(picture, label, second.reader.Reach(label))
	read, err := second.readings.Get(key, func() ([]ocr.Word, error) { return second.reader.Read(ctx, picture.px, label) })
	return placeWords(read, box), err
}

// placeWords widens each word from the middles of its letters, at which it was read.
func placeWords(read []ocr.Word, label image.Rectangle) (words []word) {
	for i, w := range read {
		reach := label.Dy() / 4
		box := image.Rect(label.Min.X+w.Left-reach, label.Min.Y, label.Min.X+w.Right+reach, label.Max.Y)
		if i > 0 {
			box.Min.X = max(box.Min.X, label.Min.X+(read[i-1].Right+w.Left)/2+1)
		} else if w.Left < label.Dy() {
			box.Min.X = min(label.Min.X, label.Min.X+w.Left)
		}
		if i+1 < len(read) {
			box.Max.X = min(box.Max.X, label.Min.X+(w.Right+read[i+1].Left)/2-1)
		} else if label.Dx()-w.Right < label.Dy() {
			box.Max.X = max(label.Max.X, label.Min.X+w.Right)
		}
		box.Max.X = max(box.Max.X, box.Min.X+1)
		words = append(words, word{observe.SeenWord{Text: w.Text, Box: box}, w.Confidence, w.Exact, w.Picture, w.Apart})
	}
	return words
}

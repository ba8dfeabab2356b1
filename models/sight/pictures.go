package sight

import (
	"context"
	"image"
	"slices"

	"saccade/observe"
)

func isPicture(w word) bool { return w.picture }

// joinPictures makes one of those that no blank column parts.
func joinPictures(words []word) (joined []word) {
	for _, w := range words {
		if n := len(joined) - 1; n >= 0 && w.picture && joined[n].picture && w.Box.Min.X <= joined[n].Box.Max.X {
			joined[n].Box = joined[n].Box.Union(w.Box)
			continue
		}
		joined = append(joined, w)
	}
	return joined
}

// readAmongPictures returns the icons that the engine found among words, and the text between
// them. That is read again, as an icon makes its line taller and so its letters smaller.
func (l line) readAmongPictures(ctx context.Context, words []word) (seen []observe.Sighting, err error) {
	if words = joinPictures(words); len(words) == 1 {
		return nil, nil // as for any engine, it is no text
	}
	for len(words) > 0 {
		if words[0].picture {
			if box := l.Tight(words[0].Box); min(box.Dx(), box.Dy()) >= l.Px(4) && max(box.Dx(), box.Dy()) >= l.Px(6) {
				seen = append(seen, l.icon(box))
			}
			words = words[1:]
			continue
		}
		count := slices.IndexFunc(words, isPicture)
		if count < 0 {
			count = len(words)
		}
		var box image.Rectangle
		for _, w := range words[:count] {
			box = box.Union(w.Box)
		}
		text, err := l.readText(ctx, box)
		if err != nil {
			return nil, err
		}
		seen, words = append(seen, text...), words[count:]
	}
	return seen, nil
}

package sight

import (
	"context"
	"slices"
	"unicode/utf8"

	"saccade/internal/imaging"
	"saccade/observe"
)

const (
	// minPlain is the share of a ground that is of one shade, unless it is a picture or a tight frame.
	minPlain = 0.7
	// picturedConfidence is what a reading needs there, as a texture reads as letters too.
	picturedConfidence = 0.8
)

// readAnywhere reads a line on any ground.
func (l line) readAnywhere(ctx context.Context) ([]observe.Sighting, error) {
	seen, err := l.read(ctx)
	if err != nil || l.Even >= minEven && l.Plain >= minPlain {
		return seen, err
	}
	if sure, all := lettersIn(seen); sure < all || all == 0 {
		if l.Ink = imaging.InkOnPicture(l.px, l.Bounds(), l.Scale); l.Ink != nil && l.lettered(l.Bounds()) {
			other, err := l.readText(ctx, l.Bounds())
			if err != nil {
				return nil, err
			}
			if surer, _ := lettersIn(other); surer > sure {
				seen = other
			}
		}
	}
	return slices.DeleteFunc(seen, func(s observe.Sighting) bool { return s.Role == observe.RoleText && s.Text != "" && !believable(s) }), nil
}

// believable reports whether a reading from a picture is likely to be text.
func believable(s observe.Sighting) bool {
	switch letters := utf8.RuneCountInString(s.Text); {
	case letters >= 12:
		return s.Confidence >= minConfidence
	case letters >= 3:
		return s.Confidence >= picturedConfidence
	}
	return s.Confidence >= 0.92
}

// lettersIn counts the letters that were read, and those read with confidence.
func lettersIn(seen []observe.Sighting) (sure, all int) {
	for _, s := range seen {
		if letters := utf8.RuneCountInString(s.Text); s.Role == observe.RoleText {
			if all += letters; s.Confidence >= cleanConfidence {
				sure += letters
			}
		}
	}
	return sure, all
}

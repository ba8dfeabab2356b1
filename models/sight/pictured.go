package sight

import (
	"context"
	"math"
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

// readAnywhere reads a line on any ground. Where the usual way leaves a doubt, it lifts the letters in other ways.
func (l line) readAnywhere(ctx context.Context) ([]observe.Sighting, error) {
	seen, err := l.read(ctx)
	if err != nil {
		return nil, err
	}
	if l.pictured() {
		if seen, err = l.readOnPicture(ctx, seen); err != nil {
			return nil, err
		}
	}
	return l.readOutlined(ctx, seen)
}

func (l line) pictured() bool { return l.Even < minEven || l.Plain < minPlain }

// readOnPicture returns the better of seen and a reading of what stands out from the picture, less what is implausible.
func (l line) readOnPicture(ctx context.Context, seen []observe.Sighting) ([]observe.Sighting, error) {
	unsure := func(s observe.Sighting) bool { return isLabel(s) && s.Confidence < cleanConfidence }
	if !slices.ContainsFunc(seen, isLabel) || slices.ContainsFunc(seen, unsure) {
		if l.Ink = imaging.InkOnPicture(l.px, l.Bounds(), l.Scale); l.Ink != nil && l.lettered(l.Bounds()) {
			other, err := l.readText(ctx, l.Bounds())
			if err != nil {
				return nil, err
			}
			if weightOf(slices.DeleteFunc(slices.Clone(other), unsure)) > weightOf(seen) {
				seen = other
			}
		}
	}
	return slices.DeleteFunc(seen, implausible), nil
}

func isLabel(s observe.Sighting) bool { return s.Role == observe.RoleText && s.Text != "" }

// implausible reports whether a reading from a picture is unlikely to be text.
func implausible(s observe.Sighting) bool {
	switch letters := utf8.RuneCountInString(s.Text); {
	case !isLabel(s):
		return false
	case letters >= 12:
		return s.Confidence < minConfidence
	case letters >= 3:
		return s.Confidence < picturedConfidence
	}
	return s.Confidence < sureConfidence
}

// weightOf counts the letters that were read. A little doubt costs much, as a speck adds a letter too.
func weightOf(seen []observe.Sighting) (weight float64) {
	for _, s := range seen {
		if isLabel(s) {
			weight += float64(utf8.RuneCountInString(s.Text)) * math.Pow(s.Confidence, 4)
		}
	}
	return weight
}

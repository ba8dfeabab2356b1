package sight

import (
	"context"
	"image"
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
	// certainConfidence is that of a reading there which is not worth trying to better.
	certainConfidence = 0.97
)

// readAnywhere reads a line on any ground. Where the usual way leaves a doubt, it lifts the letters in other ways.
func (l line) readAnywhere(ctx context.Context) ([]observe.Sighting, error) {
	seen, err := l.read(ctx)
	if err != nil {
		return nil, err
	}
	box, scale, pictured := l.Bounds(), l.Scale, l.Even < minEven || l.Plain < minPlain
	var lifts []*imaging.Ink
	if pictured && (weightOf(seen) == 0 || slices.ContainsFunc(seen, unsureText)) {
		lifts = append(lifts, imaging.InkOnPicture(l.px, box, scale))
	}
	if l.leavesWords(seen, pictured) {
		lifts = append(lifts, imaging.InkEnclosed(l.px, box, true, scale), imaging.InkEnclosed(l.px, box, false, scale))
	}
	for _, l.Ink = range lifts {
		if l.Ink == nil || !l.lettered(box) || l.Bullets(l.Tight(box)) {
			continue
		}
		other, err := l.readText(ctx, box)
		if err != nil {
			return nil, err
		}
		if weightOf(other) > weightOf(seen) && !onlyRespellsIcons(other, seen) {
			seen = overlay(slices.DeleteFunc(other, implausible), seen)
		}
	}
	if pictured {
		seen = slices.DeleteFunc(seen, implausible)
	}
	return seen, nil
}

func unsureText(s observe.Sighting) bool {
	return s.Role == observe.RoleText && s.Text != "" && s.Confidence < cleanConfidence
}

// leavesWords reports whether the line has ink as long as a word that seen does not surely account for.
func (l line) leavesWords(seen []observe.Sighting, pictured bool) bool {
	box, sure := l.Bounds(), cleanConfidence
	if pictured {
		sure = certainConfidence
	}
	if 4*box.Dx() < 5*box.Dy() || box.Dy() < l.Px(8) {
		return false
	}
	if l.Even < minEven {
		return true
	}
	return slices.ContainsFunc(l.Chunks(box, l.wordGap()), func(chunk image.Rectangle) bool {
		known := 0
		for _, s := range seen {
			if s.Confidence >= sure || s.Role != observe.RoleText && s.Text != "" {
				known += s.Box.Intersect(chunk).Dx()
			}
		}
		return 4*chunk.Dx() >= 5*chunk.Dy() && chunk.Dy() >= l.Px(6) && 5*known < 4*chunk.Dx()
	})
}

// onlyRespellsIcons reports whether other makes short words, such as "fx Σ", of what has a name in seen.
func onlyRespellsIcons(other, seen []observe.Sighting) bool {
	long := func(word observe.SeenWord) bool { return utf8.RuneCountInString(word.Text) > 2 }
	return !slices.ContainsFunc(other, func(s observe.Sighting) bool { return slices.ContainsFunc(s.Words, long) }) &&
		slices.ContainsFunc(seen, func(s observe.Sighting) bool { return s.Role == observe.RoleIcon && s.Text != "" })
}

// overlay returns other, with what has a name or a state in seen and lies clear of it.
func overlay(other, seen []observe.Sighting) []observe.Sighting {
	return append(other, slices.DeleteFunc(seen, func(s observe.Sighting) bool {
		return s.Role == observe.RoleIcon && s.Text == "" || slices.ContainsFunc(other, func(o observe.Sighting) bool { return o.Box.Overlaps(s.Box) })
	})...)
}

// implausible reports whether a reading from a picture is unlikely to be text.
func implausible(s observe.Sighting) bool {
	switch letters := utf8.RuneCountInString(s.Text); {
	case s.Role != observe.RoleText || letters == 0:
		return false
	case letters >= 12:
		return s.Confidence < minConfidence
	case letters >= 3:
		return s.Confidence < picturedConfidence
	}
	return s.Confidence < sureConfidence
}

// weightOf counts the letters that were read with confidence. A little doubt costs much, as a speck adds a letter too.
func weightOf(seen []observe.Sighting) (weight float64) {
	for _, s := range seen {
		if s.Role == observe.RoleText && s.Confidence >= cleanConfidence {
			weight += float64(utf8.RuneCountInString(s.Text)) * math.Pow(s.Confidence, 3)
		}
	}
	return weight
}

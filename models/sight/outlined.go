package sight

import (
	"context"
	"image"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"saccade/internal/imaging"
	"saccade/observe"
)

const (
	// certainConfidence is that of a reading from a picture which is not worth trying to better.
	certainConfidence = 0.97
	// letteredConfidence is what a long word needs whose ink has the look of letters, as its font may be a fancy one.
	letteredConfidence = 0.6
)

// readOutlined returns the better of seen and a reading of the letters within an outline, a halo or a shadow.
func (l line) readOutlined(ctx context.Context, seen []observe.Sighting) ([]observe.Sighting, error) {
	// The rings around bullets would be read as letters.
	if !l.leavesWords(seen) || slices.ContainsFunc(seen, isProtected) {
		return seen, nil
	}
	for _, light := range []bool{true, false} {
		inner := l
		inner.Ink = imaging.InkEnclosed(l.px, l.Bounds(), light, l.Scale)
		if inner.Ink == nil || slices.ContainsFunc(seen, isLabel) && !l.pictured() && inner.Within(l.Ink) {
			continue
		}
		other, err := inner.readPhrases(ctx)
		if err != nil {
			return nil, err
		}
		if weightOf(other) > weightOf(seen) && !onlyRespellsIcons(other, seen) {
			seen = overlay(other, seen)
		}
	}
	return seen, nil
}

func isProtected(s observe.Sighting) bool { return s.States.Has(observe.Protected) }

// leavesWords reports whether the line has ink as long as a word that seen does not surely account for.
func (l line) leavesWords(seen []observe.Sighting) bool {
	box, sure := l.Bounds(), cleanConfidence
	if l.pictured() {
		sure = certainConfidence
	}
	wordShaped := func(ink image.Rectangle) bool { return 4*ink.Dx() >= 5*ink.Dy() && ink.Dy() >= l.Px(6) }
	return wordShaped(box) && (l.Even < minEven || slices.ContainsFunc(l.Chunks(box, l.wordGap()), func(chunk image.Rectangle) bool {
		known := 0
		for _, s := range seen {
			if s.Confidence >= sure || s.Role != observe.RoleText && s.Text != "" {
				known += s.Box.Intersect(chunk).Dx()
			}
		}
		return wordShaped(chunk) && 5*known < 4*chunk.Dx()
	}))
}

// readPhrases reads as one label the words that are less than their height apart, as outlines need wide
// spaces. It leaves out a phrase with a word that could not be read, whose rest would pass for a label.
func (l line) readPhrases(ctx context.Context) (seen []observe.Sighting, err error) {
	all := l.Tight(l.Bounds())
	for _, phrase := range l.Chunks(all, all.Dy()+l.Px(2)) {
		if !l.lettered(phrase) || l.Bullets(phrase) {
			continue
		}
		words, err := l.readWords(ctx, phrase, 0)
		if err != nil {
			return nil, err
		}
		words = withoutEndPictures(l.keepUnknownSigns(joinPictures(words)))
		if len(words) == 0 || slices.ContainsFunc(words, isPicture) {
			continue
		}
		if at := slices.IndexFunc(words, func(w word) bool { return w.length() > 2 && isMask(w.Text) }); at >= 0 {
			seen = append(seen, masked(sightingOf(words[at:])))
			if words = words[:at]; at == 0 {
				continue
			}
		}
		s := sightingOf(trimDebris(words))
		letters := utf8.RuneCountInString(s.Text)
		plausible := !implausible(s) || s.Confidence >= letteredConfidence && letters >= 5 && strings.ContainsFunc(s.Text, unicode.IsLower)
		if !words[0].exact { // such an engine guesses at a texture, and skips a word without a sign of it
			plausible = s.Confidence >= cleanConfidence && (letters < 4 || wordlike(s))
		}
		if plausible && credible(s) {
			l.markColoured(s)
			seen = append(seen, s)
		}
	}
	return seen, nil
}

// withoutEndPictures drops an icon before or after words.
func withoutEndPictures(words []word) []word {
	icon := func(w word) bool { return w.picture && 2*w.Box.Dx() <= 3*w.Box.Dy() }
	if len(words) > 0 && icon(words[0]) {
		words = words[1:]
	}
	if n := len(words) - 1; n >= 0 && icon(words[n]) {
		words = words[:n]
	}
	return words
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

package sight

import (
	"image"
	"regexp"
	"slices"
	"strings"
)

// Engines lean towards words, so a digit that ends a name is read as a letter or left out: invoice1.txt is not invoice.txt.

// stemOfName matches a word up to its end, or to the extension of a file.
var stemOfName = regexp.MustCompile(`^([\pL\pN_-]*\pL{2}[\pL\pN_-]*[\pL/])(\.\pL[\pL\pN]{0,4})?$`)

const smallLetters = "acemnorsuvwxz"

// checkLastDigit holds the last character of a name's stem to the ink in box.
func (l line) checkLastDigit(text string, box image.Rectangle) string {
	parts := stemOfName.FindStringSubmatch(text)
	if parts == nil {
		return text
	}
	stem, extension := parts[1], parts[2]
	pieces, baseline := l.Pieces(box), l.Baseline(box)
	if extension != "" {
		dot := -1
		for i, piece := range pieces {
			if 3*max(piece.Dx(), piece.Dy()) <= box.Dy() && max(piece.Max.Y-baseline, baseline-piece.Max.Y) <= l.Px(0.5) {
				dot = i
			}
		}
		pieces = pieces[:max(dot, 0)]
	}
	if len(pieces) < 2 {
		return text
	}
	last, end := slices.MaxFunc(pieces, func(a, b image.Rectangle) int { return a.Max.X - b.Max.X }), stem[len(stem)-1]
	switch {
	case last.Dy() < l.Px(8) || 5*last.Dy() < 4*(baseline-box.Min.Y) || max(last.Max.Y-baseline, baseline-last.Max.Y) > l.Px(0.5):
	case end == '/' && l.hasTopBar(last):
		return stem[:len(stem)-1] + "7" + extension
	case !l.isOne(last), stem[len(stem)-2] == '1': // it may have been read twice
	case strings.IndexByte(smallLetters, end) >= 0, end == 't' && strings.IndexByte(smallLetters, stem[len(stem)-2]) >= 0 && l.followsTall(last, box):
		return stem + "1" + extension
	case strings.IndexByte("tliIT/", end) >= 0:
		return stem[:len(stem)-1] + "1" + extension
	}
	return text
}

func (l line) hasTopBar(glyph image.Rectangle) bool {
	top := glyph
	top.Max.Y = top.Min.Y + max(glyph.Dy()/6, 2)
	return 5*l.Tight(top).Dx() >= 4*glyph.Dx() && 5*glyph.Dx() >= 2*glyph.Dy()
}

// followsTall reports whether the glyph before this one in box rises above the small letters.
func (l line) followsTall(glyph, box image.Rectangle) bool {
	before := l.Tight(image.Rect(glyph.Min.X-glyph.Dy()/2, box.Min.Y, glyph.Min.X, glyph.Max.Y))
	return !before.Empty() && 6*before.Dy() > 5*glyph.Dy()
}

// isOne reports whether glyph is an upright stroke with a flag that slopes down from its top, and
// with a wide foot or none. The l of a typewriter has a level flag, and one with serifs a narrow foot.
func (l line) isOne(glyph image.Rectangle) bool {
	h := glyph.Dy()
	rows := func(from, to int) image.Rectangle {
		return l.Tight(image.Rect(glyph.Min.X, glyph.Min.Y+from, glyph.Max.X, glyph.Min.Y+to))
	}
	// The bar of a t whose right side is too faint to count starts below the neck.
	tip, neck, flag, stem, foot := rows(0, 1), rows(0, max(h/5, 2)), rows(1, 2*h/5), rows(h/2, 3*h/4), rows(3*h/4, h)
	flagged := 6*(stem.Min.X-flag.Min.X) >= h && neck.Min.X < stem.Min.X && flag.Max.X <= stem.Max.X && tip.Max.X >= stem.Max.X-1 && tip.Min.X > flag.Min.X
	bare := foot.Min.X >= stem.Min.X && foot.Max.X <= stem.Max.X
	footed := 2*foot.Dx() >= h && 6*min(stem.Min.X-foot.Min.X, foot.Max.X-stem.Max.X) >= h
	return 4*stem.Dx() <= h+2 && flagged && (bare || footed)
}

// isZeros reports whether w is noughts that were read as such or with doubt as Os, which are wider.
func (l line) isZeros(w word, ink image.Rectangle) bool {
	glyphs := l.Chunks(ink, 1)
	return strings.Trim(w.Text, "0O") == "" && len(glyphs) == len(w.Text) && (strings.Contains(w.Text, "0") || w.confidence < cleanConfidence) &&
		!slices.ContainsFunc(glyphs, func(glyph image.Rectangle) bool { return 6*glyph.Dx() > 5*glyph.Dy() })
}

package sight

import (
	"image"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// joinAtDots mends names such as "notes.txt", whose dot was read as a space.
func (l line) joinAtDots(words []word) (joined []word) {
	for _, w := range words {
		if n := len(joined) - 1; n >= 0 && l.dotBetween(joined[n], w) {
			last := &joined[n]
			last.Text, last.Box, last.confidence = last.Text+"."+w.Text, last.Box.Union(w.Box), min(last.confidence, w.confidence)
			continue
		}
		joined = append(joined, w)
	}
	return joined
}

func (l line) dotBetween(a, b word) bool {
	last, _ := utf8.DecodeLastRuneInString(a.Text)
	first, _ := utf8.DecodeRuneInString(b.Text)
	height := l.Tight(a.Box.Union(b.Box)).Dy() // their boxes may be as tall as an icon in the line
	if !alphanumeric(last) || !alphanumeric(first) || 3*(b.Box.Min.X-a.Box.Max.X) > height {
		return false
	}
	before, after, baseline := l.Chunks(a.Box, 1), l.Chunks(b.Box, 1), l.Baseline(a.Box, b.Box)
	dot := func(box image.Rectangle) bool {
		return 3*max(box.Dx(), box.Dy()) <= height && max(box.Max.Y-baseline, baseline-box.Max.Y) <= l.Px(0.5)
	}
	return dot(before[len(before)-1]) || dot(after[0])
}

// endsInColon reports whether the last sign in box is two like dots. Those of a bitmap font are crosses, which read as a question mark.
func (l line) endsInColon(box image.Rectangle) bool {
	parts := l.Chunks(box, 1)
	dots := l.Pieces(parts[len(parts)-1])
	return len(dots) == 2 && dots[0].Size() == dots[1].Size() && dots[0].Min.X == dots[1].Min.X
}

// capitalAsL matches words such as "ltem" and "lmport", far likelier to start with an I.
var capitalAsL = regexp.MustCompile(`^l[bcdfgkmnprstvz](?:[aeiou][a-z]|[a-z]+[aeiou])`)

// checkStrokes drops a border that was read after a word, and chooses between I and l, which look the same as a bare stroke.
func (l line) checkStrokes(text string, box image.Rectangle) string {
	if bare := strings.TrimRight(text, "—|"); strings.ContainsFunc(bare, alphanumeric) {
		text = bare
	}
	if capitalAsL.MatchString(text) && l.startsWithStroke(box) {
		return "I" + text[1:]
	}
	return text
}

// checkMarks holds a word to the ink in box. Engines invent dots at
// the end, and overlook them in numbers: 7.5 is not 75.
func (l line) checkMarks(text string, box image.Rectangle) string {
	if bare := strings.TrimRight(text, ".,"); len(bare) == len(text)-1 && bare != "" {
		end := box
		end.Min.X = max(box.Min.X, box.Max.X-l.Px(2.4))
		if 2*(l.Tight(end).Min.Y-box.Min.Y) < box.Dy() || 2*l.Tight(end).Dy() > box.Dy() {
			text = bare
		}
	}
	if bare := strings.TrimRight(text, "'’‘"); bare != text && bare != "" {
		if parts := l.Chunks(box, 1); 2*(parts[len(parts)-1].Max.Y-box.Min.Y) > box.Dy()+l.Px(2) && len(l.Pieces(parts[len(parts)-1])) == 1 && parts[len(parts)-1].Dy() < box.Dy() {
			text = bare // its last piece stands on the line, where a quote would hang above it
		}
	}
	if bare, asks := strings.CutSuffix(text, "?"); asks && bare != "" && l.endsInColon(box) {
		text = bare + ":"
	}
	text = l.checkLeadingDot(l.checkLastDigit(l.checkSlashes(text, box), box), box)
	if misreadRoot.MatchString(text) && l.startsWithSlash(box) {
		text = "/" + text[1:]
	}
	if len(text) == 2 && text[0] == 'I' && 5*box.Dx() < 4*box.Dy() && len(l.Pieces(box)) == 1 {
		return "I" // Tesseract often reads it twice, as IT or I!
	}
	if text == "O" && 5*box.Dx() <= 4*box.Dy() {
		return "0" // alone, only its width tells a zero from the letter
	}
	if strings.Trim(text, "0123456789") != "" {
		return text
	}
	pieces := l.Pieces(box)
	at := slices.IndexFunc(pieces, func(piece image.Rectangle) bool {
		return 3*piece.Dx() <= box.Dy() && 3*(piece.Min.Y-box.Min.Y) >= 2*box.Dy()
	})
	if len(pieces) != len(text)+1 || at <= 0 || at == len(text) {
		return text
	}
	if pieces[at].Max.Y > pieces[at-1].Max.Y {
		return text[:at] + "," + text[at:]
	}
	return text[:at] + "." + text[at:]
}

// checkLeadingDot restores the dot of a name such as ".config", which engines drop or read as a dash.
func (l line) checkLeadingDot(text string, box image.Rectangle) string {
	parts, name := l.Chunks(box, 1), strings.TrimLeft(text, "-,_")
	if len(parts) < 3 || len(text)-len(name) > 1 || strings.IndexFunc(name, alphanumeric) != 0 {
		return text
	}
	dot, off := parts[0], parts[0].Max.Y-l.Baseline(box)
	if 3*max(dot.Dx(), dot.Dy()) > box.Dy() || dot.Dx() > dot.Dy()+1 || max(off, -off) > l.Px(0.5) || 3*(parts[1].Min.X-dot.Max.X) > box.Dy() {
		return text
	}
	return "." + name
}

// slashInNumber matches where Tesseract may have missed the top of a 7.
var slashInNumber = regexp.MustCompile(`[0-9]/|/[0-9]`)

// checkSlashes turns each slash that has a bar across its top into a 7.
func (l line) checkSlashes(text string, box image.Rectangle) string {
	if !slashInNumber.MatchString(text) {
		return text
	}
	runes, glyphs := []rune(text), l.Chunks(box, 1)
	if len(glyphs) != len(runes) {
		return text
	}
	for i, glyph := range glyphs {
		if runes[i] == '/' && l.hasTopBar(glyph) {
			runes[i] = '7'
		}
	}
	return string(runes)
}

// misreadRoot matches a path whose first slash may have been read as an upright stroke.
// An f or l is left alone, as in italics it leans as much.
var misreadRoot = regexp.MustCompile(`^[IJ|\[{][^/].*/`)

// startsWithSlash reports whether the first piece in box leans to the right in both its halves.
func (l line) startsWithSlash(box image.Rectangle) bool {
	pieces := l.Pieces(box)
	if len(pieces) == 0 || 4*pieces[0].Dx() < pieces[0].Dy() || 4*pieces[0].Dy() < 3*box.Dy() {
		return false
	}
	p := pieces[0]
	left := func(y int) int { return l.Tight(image.Rect(p.Min.X, y, p.Max.X, y+1)).Min.X }
	top, middle, bottom := left(p.Min.Y), left((p.Min.Y+p.Max.Y)/2), left(p.Max.Y-1)
	return 5*min(top-middle, middle-bottom) >= p.Dx()
}

func (l line) startsWithStroke(box image.Rectangle) bool {
	pieces := l.Pieces(box)
	return len(pieces) > 0 && 4*pieces[0].Dx() <= box.Dy()
}

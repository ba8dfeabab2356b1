package sight

import (
	"context"
	"image"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"saccade/models/ocr"
	"saccade/observe"
)

const (
	// minConfidence is what a label's words must average.
	minConfidence = 0.45
	// maxAspect bounds the width, in heights, of what an engine reads at once,
	// and with it the memory that PP-OCR takes.
	maxAspect = 40
)

type word struct {
	observe.SeenWord
	confidence float64
	// These are as for an ocr.Word.
	exact, picture bool
	apart          float64
}

func (w word) length() float64 { return float64(utf8.RuneCountInString(w.Text)) }

func (w word) legible() bool {
	return w.confidence >= minConfidence && strings.ContainsFunc(w.Text, alphanumeric)
}

// readText returns the labels in box.
func (l line) readText(ctx context.Context, box image.Rectangle) ([]observe.Sighting, error) {
	l.EraseMenuArrows(box)
	l.EraseUnderlines(box)
	if box = l.Tight(box); box.Dy() < l.Px(5) {
		return nil, nil
	}
	words, err := l.readWords(ctx, box, 0)
	if err != nil || words == nil {
		return nil, err
	}
	if words = l.keepUnknownSigns(joinPictures(words)); slices.ContainsFunc(words, isPicture) {
		return l.readAmongPictures(ctx, words)
	}
	var seen []observe.Sighting
	var unread []image.Rectangle
	for _, label := range l.splitLabels(words, box) {
		if label = trimDebris(label); l.startsWithPicture(label) {
			seen, label = append(seen, l.icon(l.Tight(label[0].Box))), label[1:]
		}
		s := sightingOf(label)
		if isMask(s.Text) {
			seen = append(seen, masked(s))
			continue
		}
		found, err := l.secondOpinion(ctx, s, box)
		if err != nil {
			return nil, err
		}
		if seen = append(seen, found...); len(found) == 0 {
			unread = append(unread, l.Tight(s.Box))
		}
	}
	return slices.DeleteFunc(seen, func(s observe.Sighting) bool { return l.isFragment(s, unread) }), nil
}

// isMask reports whether text is what stands for a password.
func isMask(text string) bool { return len(text) > 2 && strings.Trim(text, "*•●· ") == "" }

func masked(s observe.Sighting) observe.Sighting {
	return observe.Sighting{Box: s.Box, Role: observe.RoleText, States: observe.Protected, Confidence: s.Confidence}
}

// isFragment reports whether s stands a space away from a word that could not be read, as in a line
// that is scrolled half out of view. It is then not all of its label.
func (l line) isFragment(s observe.Sighting, unread []image.Rectangle) bool {
	return s.Role == observe.RoleText && slices.ContainsFunc(unread, func(word image.Rectangle) bool {
		gap := max(word.Min.X-s.Box.Max.X, s.Box.Min.X-word.Max.X)
		return word.Dx() >= 3*s.Box.Dy() && gap <= max(s.Box.Dy()/2, l.Px(6))
	})
}

func sightingOf(label []word) observe.Sighting {
	s := observe.Sighting{Role: observe.RoleText}
	var texts []string
	var letters float64
	for _, w := range label {
		texts, s.Words, s.Box = append(texts, w.Text), append(s.Words, w.SeenWord), s.Box.Union(w.Box)
		s.Confidence, letters = s.Confidence+w.confidence*w.length(), letters+w.length()
	}
	s.Text, s.Confidence = strings.Join(texts, " "), math.Round(100*s.Confidence/letters)/100
	return s
}

// credible reports whether a reading is worth listing.
func credible(s observe.Sighting) bool {
	return s.Confidence >= minConfidence && strings.ContainsFunc(s.Text, alphanumeric) || wordlike(s)
}

// startsWithPicture reports whether a label's first word is a guess at something as large as an icon.
func (l line) startsWithPicture(label []word) bool {
	first := label[0]
	ink := l.Tight(first.Box)
	return len(label) > 1 && first.length() <= 2 && first.confidence < minConfidence && label[1].confidence >= cleanConfidence &&
		min(ink.Dx(), ink.Dy()) >= l.Px(12) && 4*l.WidestPiece(ink) >= 3*ink.Dx()
}

func alphanumeric(r rune) bool { return unicode.In(r, unicode.L, unicode.N) }

// wordlike reports whether a reading has the letters and the width of real
// text. Tesseract gives a right reading next to no confidence if it doubts a space.
func wordlike(s observe.Sighting) bool {
	all := []rune(strings.ReplaceAll(s.Text, " ", ""))
	letters := len(slices.DeleteFunc(slices.Clone(all), func(r rune) bool { return !alphanumeric(r) && !strings.ContainsRune("/()", r) }))
	advance := float64(s.Box.Dx()) / float64(len(all)*s.Box.Dy())
	return letters >= 4 && 5*letters >= 4*len(all) && advance >= 0.4 && advance <= 0.9
}

// trimDebris drops what is read at the ends of a label from a piece of an icon or border.
func trimDebris(label []word) []word {
	debris := func(w word) bool {
		return strings.Trim(w.Text, "|_=~^`'‘’\"“”.,;:!{}[]()\\»«>®©@°·•■□▶►▼") == ""
	}
	bracketed := func() bool {
		end := label[len(label)-1].Text
		return slices.Contains([]string{"[]", "()", "{}"}, label[0].Text+end[max(len(end)-1, 0):])
	}
	for len(label) > 1 && debris(label[0]) && !bracketed() {
		label = label[1:]
	}
	for len(label) > 1 && strings.Trim(label[len(label)-1].Text, "|_~^`‘—{}[(\\▼") == "" && !bracketed() {
		label = label[:len(label)-1]
	}
	return label
}

// readWords runs the engine on box, with blank rows above and below, and fits its words to the ink.
func (l line) readWords(ctx context.Context, box image.Rectangle, blank int) ([]word, error) {
	if third := box.Dx() / 3; box.Dx() > maxAspect*box.Dy() {
		left, right := box, box
		left.Max.X = l.widestGap(box, box.Min.X+third, box.Max.X-third)
		right.Min.X = left.Max.X
		first, err := l.readWords(ctx, left, blank)
		if err != nil {
			return nil, err
		}
		second, err := l.readWords(ctx, right, blank)
		if len(second) > 0 {
			second[0].apart = unseenSeam
		}
		return append(first, second...), err
	}
	read, err := l.engine.Read(ctx, l.Paper(box, blank))
	var words []word
	left := box.Min.X
	for i, w := range read {
		right := box.Max.X
		if i+1 < len(read) {
			right = max(left, l.cutBetween(box, w, read[i+1]))
		}
		place := image.Rect(left, box.Min.Y, right, box.Max.Y)
		if ink := l.Tight(place); w.Picture && ink.Dx() < l.Px(4) && ink.Max.X == right && i+1 < len(read) {
			continue // it is the edge of what follows
		} else if !ink.Empty() {
			place.Min.X, place.Max.X = ink.Min.X, ink.Max.X
			litres := w.Text == "l" && i > 0 && strings.ContainsFunc(read[i-1].Text, unicode.IsDigit)
			if (w.Text == "|" || w.Text == "l" && len(read) > 1 && !litres) && ink.Max.Y <= l.Baseline(box) && 4*ink.Dx() <= ink.Dy()+2 {
				w.Text = "I" // a real bar goes on below the line
			}
			placed := word{observe.SeenWord{Text: w.Text, Box: place}, w.Confidence, w.Exact, w.Picture, w.Apart}
			words = append(words, l.withSkippedInk(placed, box.Min.X+w.Left, box.Min.X+w.Right)...)
		} else if words != nil && !words[len(words)-1].picture {
			words[len(words)-1].Text += w.Text
		}
		left = right
	}
	for i, w := range words {
		ink := l.Tight(w.Box)
		if words[i].Text = l.checkStrokes(w.Text, ink); !w.exact {
			words[i].Text = l.checkMarks(words[i].Text, ink)
		} else if l.isZeros(w, ink) {
			words[i].Text, words[i].confidence = strings.Repeat("0", len(w.Text)), max(w.confidence, cleanConfidence)
		}
	}
	if len(words) > 0 && words[0].exact {
		return words, err
	}
	return l.joinAtDots(words), err
}

// cutBetween returns the column at which two words that were read in box part.
func (l line) cutBetween(box image.Rectangle, a, b ocr.Word) int {
	from, to := box.Min.X+min(a.Right, b.Left), box.Min.X+b.Left
	switch {
	case !a.Exact:
		from, to = from-box.Dy()/4, to+box.Dy()/4
	case a.Picture:
		from, to = from-l.Px(2), min(to, from+l.Px(2))
	case b.Picture:
		from, to = max(from, to-l.Px(2)), to+l.Px(2)
	}
	return l.widestGap(box, from, to)
}

// widestGap returns a column in the widest gap of box that reaches between two columns.
func (l line) widestGap(box image.Rectangle, from, to int) int {
	around := image.Rect(from-2*box.Dy(), box.Min.Y, to+2*box.Dy(), box.Max.Y).Intersect(box)
	at, widest := min(max((from+to)/2, box.Min.X), box.Max.X), 0
	chunks := l.Chunks(around, 1)
	for i := 1; i < len(chunks); i++ {
		if start, end := chunks[i-1].Max.X, chunks[i].Min.X; end >= from && start <= to && end-start > widest {
			at, widest = (start+end)/2, end-start
		}
	}
	return at
}

package sight

import (
	"context"
	"image"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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
}

func (w word) length() float64 { return float64(utf8.RuneCountInString(w.Text)) }

// readText returns the labels in box.
func (l line) readText(ctx context.Context, box image.Rectangle) ([]observe.Sighting, error) {
	l.EraseUnderlines(box)
	if box = l.Tight(box); box.Dy() < l.Px(5) {
		return nil, nil
	}
	words, err := l.readWords(ctx, box)
	if err != nil || words == nil {
		return nil, err
	}
	var seen []observe.Sighting
	for _, label := range l.splitLabels(words, box) {
		label = trimDebris(label)
		s := observe.Sighting{Role: observe.RoleText}
		var texts []string
		var letters float64
		for _, w := range label {
			texts, s.Words, s.Box = append(texts, w.Text), append(s.Words, w.SeenWord), s.Box.Union(w.Box)
			s.Confidence, letters = s.Confidence+w.confidence*w.length(), letters+w.length()
		}
		s.Text, s.Confidence = strings.Join(texts, " "), math.Round(100*s.Confidence/letters)/100
		switch {
		case len(s.Text) > 2 && strings.Trim(s.Text, "*•●· ") == "":
			seen = append(seen, observe.Sighting{Box: s.Box, Role: observe.RoleText, States: observe.Protected, Confidence: s.Confidence})
		case s.Confidence >= minConfidence && strings.ContainsFunc(s.Text, alphanumeric), wordlike(s):
			seen = append(seen, s)
		}
	}
	return seen, nil
}

func alphanumeric(r rune) bool { return unicode.In(r, unicode.L, unicode.N) }

// wordlike reports whether a reading has the letters and the width of real
// text. Tesseract gives a right reading next to no confidence if it doubts a space.
func wordlike(s observe.Sighting) bool {
	all := []rune(strings.ReplaceAll(s.Text, " ", ""))
	letters := len(slices.DeleteFunc(slices.Clone(all), func(r rune) bool { return !alphanumeric(r) }))
	advance := float64(s.Box.Dx()) / float64(len(all)*s.Box.Dy())
	return letters >= 4 && 5*letters >= 4*len(all) && advance >= 0.4 && advance <= 0.9
}

// trimDebris drops what is read at the ends of a label from a piece of an icon or border.
func trimDebris(label []word) []word {
	debris := func(w word) bool {
		return strings.Trim(w.Text, "|_=~^`'‘’\"“”.,;:!{}[]()\\»«>®©@°·•■□▶►▼") == ""
	}
	for len(label) > 1 && debris(label[0]) {
		label = label[1:]
	}
	for len(label) > 1 && strings.Trim(label[len(label)-1].Text, "|_~^`‘—{}[(\\▼") == "" {
		label = label[:len(label)-1]
	}
	return label
}

// readWords runs the engine on box, and fits its words to the ink.
func (l line) readWords(ctx context.Context, box image.Rectangle) ([]word, error) {
	if third := box.Dx() / 3; box.Dx() > maxAspect*box.Dy() {
		left, right := box, box
		left.Max.X = l.widestGap(box, box.Min.X+third, box.Max.X-third)
		right.Min.X = left.Max.X
		first, err := l.readWords(ctx, left)
		if err != nil {
			return nil, err
		}
		second, err := l.readWords(ctx, right)
		return append(first, second...), err
	}
	read, err := l.engine.Read(ctx, l.Paper(box))
	var words []word
	left := box.Min.X
	for i, w := range read {
		right := box.Max.X
		if slack := box.Dy() / 4; i+1 < len(read) {
			right = max(left, l.widestGap(box, box.Min.X+min(w.Right, read[i+1].Left)-slack, box.Min.X+read[i+1].Left+slack))
		}
		place := image.Rect(left, box.Min.Y, right, box.Max.Y)
		if ink := l.Tight(place); !ink.Empty() {
			place.Min.X, place.Max.X = ink.Min.X, ink.Max.X
			if w.Text == "|" && ink.Max.Y <= l.Baseline(box) {
				w.Text = "I" // a real bar goes on below the line
			}
			words = append(words, word{observe.SeenWord{Text: l.checkMarks(w.Text, ink), Box: place}, w.Confidence})
		} else if words != nil {
			words[len(words)-1].Text += w.Text
		}
		left = right
	}
	return words, err
}

// capitalAsL matches words such as "ltem" and "lmport", far likelier to start with an I.
var capitalAsL = regexp.MustCompile(`^l[bcdfgkmnprstvz](?:[aeiou][a-z]|[a-z]+[aeiou])`)

// checkMarks holds a word to the ink in box. Engines invent dots at
// the end, and overlook them in numbers: 7.5 is not 75.
func (l line) checkMarks(text string, box image.Rectangle) string {
	if bare := strings.TrimRight(text, "—|"); strings.ContainsFunc(bare, alphanumeric) {
		text = bare // a border nearby
	}
	if bare := strings.TrimRight(text, ".,"); len(bare) == len(text)-1 && bare != "" {
		end := box
		end.Min.X = max(box.Min.X, box.Max.X-l.Px(2.4))
		if 2*(l.Tight(end).Min.Y-box.Min.Y) < box.Dy() || 2*l.Tight(end).Dy() > box.Dy() {
			text = bare
		}
	}
	if len(text) == 2 && text[0] == 'I' && 5*box.Dx() < 4*box.Dy() && len(l.Pieces(box)) == 1 {
		return "I" // Tesseract often reads it twice, as IT or I!
	}
	if capitalAsL.MatchString(text) && l.startsWithStroke(box) {
		return "I" + text[1:] // as a bare stroke the two look the same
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

func (l line) startsWithStroke(box image.Rectangle) bool {
	pieces := l.Pieces(box)
	return len(pieces) > 0 && 4*pieces[0].Dx() <= box.Dy()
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

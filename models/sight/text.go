package sight

import (
	"context"
	"image"
	"math"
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
	for _, label := range splitLabels(words, l.Baseline(box)-box.Min.Y) {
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
		case s.Confidence >= minConfidence && strings.ContainsFunc(s.Text, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N) }):
			seen = append(seen, s)
		}
	}
	return seen, nil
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
			words = append(words, word{observe.SeenWord{Text: w.Text, Box: place}, w.Confidence})
		} else if words != nil {
			words[len(words)-1].Text += w.Text
		}
		left = right
	}
	return words, err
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

// splitLabels cuts a line where a gap is too wide for a space. ascent is the
// height of its ink above the baseline.
func splitLabels(words []word, ascent int) (labels [][]word) {
	var inked, letters float64
	em := float64(ascent) / 0.53 // unless a letter rises above the x-height
	for _, w := range words {
		inked, letters = inked+float64(w.Box.Dx()), letters+w.length()
		if strings.ContainsFunc(w.Text, func(r rune) bool { return !strings.ContainsRune("acegmnopqrsuvwxyz.,:-", r) }) {
			em = float64(ascent) / 0.75
		}
	}
	advance := inked / letters
	em = max(em, 1.6*advance)
	space := 0.62 * em
	if monospaced(words) {
		return [][]word{words}
	}
	start := 0
	for i := 1; i < len(words); i++ {
		limit := space
		if before := words[i-1].Text; strings.ContainsAny(before[len(before)-1:], ".,1") || words[i].Text[0] == '1' {
			limit += 0.1 * em // these have room at their sides
		}
		if float64(words[i].Box.Min.X-words[i-1].Box.Max.X) > limit {
			labels, start = append(labels, words[start:i]), i
		}
	}
	return append(labels, words[start:])
}

// monospaced reports whether the words fill equal cells, one apart. Such a
// space is as wide as the gap between two menus.
func monospaced(words []word) bool {
	var inked, letters float64
	for _, w := range words {
		inked, letters = inked+float64(w.Box.Dx()), letters+w.length()
	}
	const bearings = 0.25 // of a cell, left blank at the two ends of a word
	count := float64(len(words))
	fromWords := inked / (letters - bearings*count)
	span := float64(words[len(words)-1].Box.Max.X - words[0].Box.Min.X)
	cell := span / (letters + count - 1 - bearings)
	if math.Abs(cell-fromWords)*(letters+count-1) > 0.45*cell*(count-1) {
		return false
	}
	misfits := len(slices.DeleteFunc(slices.Clone(words), func(w word) bool {
		return math.Abs(float64(w.Box.Dx())/cell-w.length()+bearings) <= 0.55
	}))
	return 5*misfits <= len(words)
}

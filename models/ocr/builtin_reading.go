package ocr

import (
	"slices"
)

// A step lies in one of the zones of train/alphabet.py. The one for a gap between two labels
// is not used: it parts too many single labels, such as "No Thanks" in a monospaced font.
const zonePicture, zones = 1, 3

// A reading is the reader's output: for each step, the probability of each symbol and of each zone.
type reading struct{ symbols, zones []float32 }

func (r reading) steps() int { return len(r.zones) / zones }

func (r reading) symbolsAt(step int) []float32 { return r.symbols[step*len(alphabet):][:len(alphabet)] }

// A stroke is the steps from start up to end, at which one symbol is the likeliest.
type stroke struct {
	symbol, start, end int
	probability        float32
}

// strokes returns the symbols that were read. One that was nearly read between two of them makes them doubtful.
func (r reading) strokes() (strokes []stroke) {
	for step := range r.steps() {
		all := r.symbolsAt(step)
		best := slices.Max(all)
		symbol, last := slices.Index(all, best), len(strokes)-1
		switch {
		case symbol == blank:
		case last >= 0 && strokes[last].symbol == symbol && strokes[last].end == step:
			strokes[last].end, strokes[last].probability = step+1, max(strokes[last].probability, best)
		default:
			strokes = append(strokes, stroke{symbol, step, step + 1, best})
		}
	}
	for i := 1; i < len(strokes); i++ {
		before, after := &strokes[i-1], &strokes[i]
		for step := before.end; step < after.start; step++ {
			all := r.symbolsAt(step)
			nothing := all[blank] + all[space]
			for _, symbol := range slices.Compact([]int{before.symbol, after.symbol}) {
				nothing += all[symbol]
			}
			before.probability, after.probability = min(before.probability, nothing), min(after.probability, nothing)
		}
	}
	return strokes
}

// pictures returns the icons in the line, placed in steps.
func (r reading) pictures() (pictures []Word) {
	for step := range r.steps() {
		switch probability, last := float64(r.zones[step*zones+zonePicture]), len(pictures)-1; {
		case probability < 0.5:
		case last >= 0 && pictures[last].Right == step:
			pictures[last].Right = step + 1
			pictures[last].Confidence += probability
		default:
			pictures = append(pictures, Word{Left: step, Right: step + 1, Confidence: probability, Picture: true})
		}
	}
	for i, picture := range pictures {
		pictures[i].Confidence /= float64(picture.Right - picture.Left)
	}
	return slices.DeleteFunc(pictures, func(picture Word) bool { return picture.Right-picture.Left < 2 })
}

// words returns the words and pictures from left to right, placed in steps.
func (r reading) words() []Word {
	var words []Word
	var spellings [][]int
	pictures, open := r.pictures(), false
	for _, s := range r.strokes() {
		if s.symbol == space || slices.ContainsFunc(pictures, func(p Word) bool { return p.Left <= s.start && s.end <= p.Right }) {
			open = false
			continue
		}
		last := len(words) - 1
		if !open || slices.ContainsFunc(pictures, func(p Word) bool { return words[last].Right <= p.Left && p.Right <= s.start }) {
			words, spellings, open, last = append(words, Word{Left: s.start, Confidence: 1}), append(spellings, nil), true, last+1
		}
		spellings[last] = append(spellings[last], s.symbol)
		words[last].Right, words[last].Confidence = s.end, min(words[last].Confidence, float64(s.probability))
	}
	for i, text := range spell(spellings) {
		if words[i].Text = text; slices.Contains(spellings[i], foreign) {
			words[i].Confidence = 0
		}
	}
	words = append(words, pictures...)
	slices.SortFunc(words, func(a, b Word) int { return a.Left - b.Left })
	return words
}

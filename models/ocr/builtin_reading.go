package ocr

import (
	"slices"
)

// A step lies in one of the zones of train/alphabet.py. A seam is the gap between two labels.
const zonePicture, zoneSeam, zones = 1, 2, 3

// A reading is the reader's output: for each step, the probability of each symbol and of each zone.
type reading struct{ symbols, zones []float32 }

func (r reading) steps() int { return len(r.zones) / zones }

func (r reading) symbolsAt(step int) []float32 { return r.symbols[step*len(alphabet):][:len(alphabet)] }

// openWideGaps puts a space wherever the line is blank for about its height. The reader has learnt
// few gaps so wide, and may read nothing or underscores there. Whether labels part is left in doubt.
func (r reading) openWideGaps(inked []bool) {
	const wide, reach = 10, 2 // steps; a letter is read within reach of its ink
	last := -1
	for step := range inked {
		if !inked[step] {
			continue
		}
		for within := last + 1 + reach; last >= 0 && step-last > wide && within < step-reach; within++ {
			clear(r.symbolsAt(within))
			r.symbolsAt(within)[space] = 1
			r.zones[within*zones+zoneSeam] = max(r.zones[within*zones+zoneSeam], 0.5)
		}
		last = step
	}
}

// A stroke is the steps from start up to end, at which one symbol was read.
type stroke struct {
	symbol, start, end int
	probability        float32
}

// chance returns the probability that symbol is at any step from start up to end. The reader
// may be sure of a letter and not of its step.
func (r reading) chance(symbol, start, end int) float32 {
	absent := float32(1)
	for step := max(start, 0); step < min(end, r.steps()); step++ {
		absent *= 1 - r.symbolsAt(step)[symbol]
	}
	return 1 - absent
}

// likeliest returns the symbol at step. One that is spread over two steps is at the likelier.
func (r reading) likeliest(step int) int {
	all := r.symbolsAt(step)
	symbol := 1 + slices.Index(all[1:], slices.Max(all[1:]))
	peak := all[symbol] >= max(r.chance(symbol, step-1, step), r.chance(symbol, step+1, step+2))
	if all[symbol] > all[blank] || peak && r.chance(symbol, step-1, step+2) > 0.5 {
		return symbol
	}
	return blank
}

// strokes returns the symbols that were read. One that was nearly read next to them makes them doubtful.
func (r reading) strokes() (strokes []stroke) {
	for step := range r.steps() {
		switch symbol, last := r.likeliest(step), len(strokes)-1; {
		case symbol == blank:
		case last >= 0 && strokes[last].symbol == symbol && strokes[last].end == step:
			strokes[last].end++
		default:
			strokes = append(strokes, stroke{symbol: symbol, start: step, end: step + 1})
		}
	}
	for i, s := range strokes {
		before, after := stroke{}, stroke{start: r.steps()}
		if i > 0 {
			before = strokes[i-1]
		}
		if i+1 < len(strokes) {
			after = strokes[i+1]
		}
		read := r.chance(s.symbol, max(s.start-1, before.end), min(s.end+1, after.start))
		strokes[i].probability = min(read, r.emptiness(before, s), r.emptiness(s, after))
	}
	return strokes
}

// emptiness returns the probability that no letter stands between two strokes.
func (r reading) emptiness(before, after stroke) float32 {
	least := float32(1)
	for step := before.end; step < after.start; step++ {
		var nothing float32
		for symbol, probability := range r.symbolsAt(step)[:max(space, before.symbol, after.symbol)+1] {
			if symbol <= space || symbol == before.symbol || symbol == after.symbol {
				nothing += probability
			}
		}
		least = min(least, nothing)
	}
	return least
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

// seam returns the probability that two labels part between two steps.
func (r reading) seam(from, to int) (probability float64) {
	for step := from; step < to; step++ {
		probability = max(probability, float64(r.zones[step*zones+zoneSeam]))
	}
	return probability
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
		if i > 0 {
			words[i].Apart = r.seam(words[i-1].Right, words[i].Left)
		}
	}
	words = append(words, pictures...)
	slices.SortFunc(words, func(a, b Word) int { return a.Left - b.Left })
	return words
}

package sight

import (
	"context"
	"image"
	"slices"
	"strings"
)

// keepShortWords takes back from the pictures those that the engine reads as words of a label,
// as in "0 B" or "Z Depth". By its shape, a letter alone is as likely an icon.
func (l line) keepShortWords(ctx context.Context, chunks []image.Rectangle, pictures []bool) error {
	small := func(chunk image.Rectangle) bool { return chunk.Dy() <= l.Px(14) }
	for start, end := 0, 1; start < len(chunks); start, end = end, end+1 {
		if pictures[start] && !small(chunks[start]) {
			continue
		}
		box := chunks[start]
		for ; end < len(chunks) && (!pictures[end] || small(chunks[end])) && chunks[end].Min.X-box.Max.X <= max(box.Dy(), chunks[end].Dy()); end++ {
			box = box.Union(chunks[end])
		}
		if end-start < 2 || !slices.Contains(pictures[start:end], true) {
			continue
		}
		words, err := l.readWords(ctx, box, 0)
		if err != nil {
			return err
		}
		for i := start; i < end; i++ {
			pictures[i] = pictures[i] && !isWordOfLabel(chunks[i], words)
		}
	}
	return nil
}

// isWordOfLabel reports whether chunk was surely read as a word, a space away from another.
func isWordOfLabel(chunk image.Rectangle, words []word) bool {
	sure := func(i int) bool { return words[i].exact && !words[i].picture && words[i].confidence >= cleanConfidence }
	spaced := func(i int) bool { return i > 0 && i < len(words) && sure(i-1) && sure(i) && words[i].apart < noSeam }
	at := slices.IndexFunc(words, func(w word) bool { return w.Box.Overlaps(chunk) })
	if at < 0 || !spaced(at) && !spaced(at+1) {
		return false
	}
	text := words[at].Text
	between := spaced(at) && spaced(at+1) && words[at-1].legible() && words[at+1].legible()
	return between || strings.ContainsFunc(text, alphanumeric) && (len(text) > 1 || !strings.Contains(iconLetters, strings.ToUpper(text)))
}

package sight

import (
	"slices"

	"saccade/observe"
)

// markColoured flags the words of s whose hue differs from that of its plainest one.
func (l line) markColoured(s observe.Sighting) {
	if len(s.Words) < 2 {
		return
	}
	plainest := slices.MinFunc(s.Words, func(a, b observe.SeenWord) int { return l.Chroma(l.px, a.Box) - l.Chroma(l.px, b.Box) })
	for i, w := range s.Words {
		s.Words[i].Coloured = l.Unlike(l.px, w.Box, plainest.Box)
	}
}

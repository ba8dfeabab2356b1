package locate

import (
	"strings"

	"saccade/observe"
)

// inlineLinks matches a run of coloured words in a line that only pixels show, as "Sign up" is in "New here? Sign up".
func (v *view) inlineLinks(w wanted) matcher {
	return func(h hit, c caption) (hits []hit) {
		e := h.element
		if !c.inWords || e.Role != observe.RoleText || e.From(observe.SourceA11y) {
			return nil
		}
		for start, end := 0, 1; start < len(e.Words); start, end = end, end+1 {
			if !e.Words[start].Coloured {
				continue
			}
			h.bounds = e.Words[start].Bounds
			for ; end < len(e.Words) && e.Words[end].Coloured; end++ {
				h.bounds = h.bounds.Union(e.Words[end].Bounds)
			}
			// The sentence's own punctuation touches the link.
			run := joinWords(e.Words[start:end])
			if h.grade = min(w.label.compare(v.label(run), false), w.label.compare(v.label(strings.Trim(run, ".,;!?()")), false)); h.grade != different {
				hits = append(hits, h)
			}
		}
		return hits
	}
}

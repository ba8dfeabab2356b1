package locate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"saccade/internal/fault"
	"saccade/observe"
)

const (
	maxCandidates = 10
	maxNearMisses = 5
	pickHint      = "pass one candidate's target"
)

func (v *view) ambiguous(subject string, hits []hit) error {
	err := fault.New(fault.Ambiguous, pickHint, "%s matches %d things equally well", subject, len(hits))
	err.Candidates = v.candidates(hits, maxCandidates)
	return err
}

func (v *view) tooFew(sel *selector, hits []hit) error {
	v.sortForReading(hits)
	err := fault.New(fault.NotFound, pickHint, "%s counts past the last match in the foremost window", sel)
	err.Candidates = v.candidates(hits, maxCandidates)
	return err
}

// A miss is a not_found error whose near misses are not worked out yet: most
// misses are followed by a harder look, and never reported.
type miss struct {
	err    *fault.Error
	view   *view
	wanted wanted
}

func (m *miss) Error() string { return m.err.Error() }

func (m *miss) Unwrap() error { return m.err }

func (v *view) notFound(w wanted) error {
	return &miss{fault.New(fault.NotFound, "observe to see what is there", "nothing matches %s", w.selector), v, w}
}

// explain returns err with its near misses.
func explain(err error) *fault.Error {
	explained := fault.From(err)
	if m, ok := errors.AsType[*miss](err); ok {
		if explained.Candidates = m.view.candidates(m.view.nearMisses(m.wanted), maxNearMisses); len(explained.Candidates) > 0 {
			explained.Hint = "if a candidate is what you meant, pass its target"
		}
	}
	return explained
}

// joinMisses makes one error of the misses of all alternatives, and says which
// sources were lacking.
func (v *view) joinMisses(misses []*fault.Error) error {
	var reasons []string
	var candidates []fault.Candidate
	for _, m := range misses {
		reasons = append(reasons, m.Message)
		for _, c := range m.Candidates {
			listed := slices.ContainsFunc(candidates, func(other fault.Candidate) bool { return other.Target == c.Target })
			if !listed && len(candidates) < maxCandidates {
				candidates = append(candidates, c)
			}
		}
	}
	if v != nil {
		// Windows that are degraded alike are named together.
		var lacks, windows []string
		for _, d := range v.Degraded[:min(len(v.Degraded), 3)] {
			if d.Lasting && d.Window != "" { // an observation has the remedy
				d.Reason, _, _ = strings.Cut(d.Reason, "; ")
			}
			text := fmt.Sprintf("%s is degraded: %s", d.Source, d.Reason)
			if at := slices.Index(lacks, text); at >= 0 {
				windows[at] += " " + d.Window
			} else {
				lacks, windows = append(lacks, text), append(windows, d.Window)
			}
		}
		for i, text := range lacks {
			reasons = append(reasons, strings.TrimSpace(windows[i]+" "+text))
		}
	}
	err := fault.New(fault.NotFound, misses[0].Hint, "%s", strings.Join(reasons, "; "))
	err.Candidates = candidates
	return err
}

// nearMisses lists what the caller may have meant, likeliest first.
func (v *view) nearMisses(w wanted) []hit {
	var hits []hit
	consider := func(h hit, texts ...string) {
		h.distance = unlike
		for _, text := range texts {
			h.distance = min(h.distance, v.unlikeness(w, text))
		}
		if h.distance < unlike {
			hits = append(hits, h)
		}
	}
	for _, e := range v.all {
		plays, _ := playsRole(e, w.selector)
		switch h := v.hit(e, A11y); {
		case h.tier == tooltipTier || w.id != "":
		case w.name == "" && plays:
			hits = append(hits, h)
		case w.name != "":
			consider(h, append([]string{e.Name, e.Value}, e.Aliases...)...)
		}
	}
	for _, window := range v.Windows {
		if h := windowHit(window, nil); w.name != "" && window.Kind != observe.KindTooltip {
			h.tier = otherTier
			consider(h, window.Title)
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.tier, b.tier)) })
	return hits
}

const unlike = 100

// unlikeness is 0 for the same name, and unlike for one that is no near miss.
func (v *view) unlikeness(w wanted, text string) int {
	const longestName = 200
	if text == "" {
		return unlike
	}
	seen := newPhrase(text)
	if len(seen.runes) > longestName {
		if seen.find(w.phrase) != nil {
			return 4
		}
		return unlike
	}
	a, b := []rune(w.label.bare.folded), []rune(v.label(text).bare.folded)
	allowed := min(len(a)/4+min(len(a)/3, 1), 4)
	switch {
	case slices.Equal(a, b):
		return 0
	case seen.find(w.phrase) != nil:
		return 1
	case max(len(a)-len(b), len(b)-len(a)) <= allowed && editDistance(a, b) <= allowed:
		return 1 + editDistance(a, b)
	case len(b) > 2 && w.phrase.find(newPhrase(string(b))) != nil:
		return 3
	case len(a) > 2 && strings.HasPrefix(string(b), string(a)):
		return 5
	}
	return unlike
}

func editDistance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// candidates describes the first few hits.
func (v *view) candidates(hits []hit, most int) []fault.Candidate {
	hits = hits[:min(len(hits), most)]
	var list []fault.Candidate
	clues := make([][]string, len(hits))
	for i, h := range hits {
		c := fault.Candidate{Target: h.window.ID, Role: string(h.window.Kind), Name: shorten(h.window.Title)}
		if e := h.element; e != nil {
			c = fault.Candidate{Target: cmp.Or(e.ID, h.bounds.Center().String()), Role: string(e.Role), Name: shorten(cmp.Or(e.Name, e.Value))}
			if h.span != (span{}) {
				scope := relation{inside, &selector{id: e.ID}}
				c.Target = (&selector{role: wordText, name: h.wanted, index: h.occurrence, relations: []relation{scope}}).String()
			}
		}
		list, clues[i] = append(list, c), v.clues(h)
	}
	for i := range list {
		namesake := func(j int) bool { return j != i && Same(list[i].Name, list[j].Name) }
		for _, clue := range clues[i] {
			shared := false
			for j := range list {
				shared = shared || namesake(j) && slices.Contains(clues[j], clue)
			}
			if list[i].Where = clue; !shared {
				break
			}
		}
	}
	return list
}

// clues lists ways of saying where h is, the most telling first.
func (v *view) clues(h hit) []string {
	at := "at " + h.bounds.Center().String()
	e := h.element
	switch {
	case e == nil:
		return []string{at}
	case h.span != span{}:
		return []string{at, fmt.Sprintf("from character %d", h.span.start+1)}
	}
	var clues []string
	if e.Cell != "" {
		clues = append(clues, "holding "+excerpt(e.Value))
	}
	namesakes := map[string]int{}
	for _, other := range v.visible() {
		namesakes[other.Name]++
	}
	neighbour := func(kind relationKind) {
		name, nearest := "", 0
		for _, other := range v.visible() {
			if other.Name == "" || other.Role.Container() || other.Name == e.Name || other.Window != e.Window {
				continue
			}
			distance, beside := v.beside(h, anchor{hit: hit{element: other, window: h.window, bounds: other.Bounds}, kind: kind})
			if other.Role.Control() && !other.Role.Item() {
				distance += 10 * nearPixels // every row has the same buttons
			}
			if !beside {
				continue
			}
			if namesakes[other.Name] > 1 || !strings.ContainsFunc(other.Name, unicode.IsLetter) {
				distance += 5 * nearPixels // it is a poor anchor
			}
			if name == "" || distance < nearest {
				name, nearest = other.Name, distance
			}
		}
		if name != "" {
			clues = append(clues, fmt.Sprintf("%s %s", kind, excerpt(name)))
		}
	}
	if h.window.Title != "" && len(v.Windows) > 1 {
		clues = append(clues, "in window "+excerpt(h.window.Title))
	}
	for _, outer := range v.ancestors(e) {
		if outer.Name != "" {
			clues = append(clues, fmt.Sprintf("in %s %s", outer.Role, excerpt(outer.Name)))
			break
		}
	}
	neighbour(rightOf)
	neighbour(below)
	neighbour(leftOf)
	return append(clues, at, at+" in "+cmp.Or(h.window.ID, "no window")+", as "+string(e.Role))
}

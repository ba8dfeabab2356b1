package locate

import (
	"slices"
	"strings"

	"saccade/observe"
)

// A caption is a text that an element answers to, with the rung that supplied it.
type caption struct {
	text string
	rung Rung
	// content marks what a text box or terminal holds, which is not its name.
	content bool
	// value marks what any element holds or has chosen.
	value bool
	// inTree means that Scene.TextBounds can place parts of text, and inWords
	// that the element's Words can.
	inTree, inWords bool
}

// captions lists the texts of e, in ladder order.
func captions(e *observe.Element) []caption {
	tree, read, icon := e.From(observe.SourceA11y), e.From(observe.SourceOCR), e.From(observe.SourceIcon)
	drawn := joinWords(e.Words)
	// A cell's content and a drop-down's choice are what a person calls them by.
	valueIsContent := !e.Role.Item() && e.Role != observe.RoleCombobox
	var list []caption
	add := func(c caption) {
		// The tree is right where it and OCR disagree on a number or a "not".
		if c.text != "" && (c.rung != OCR || !tree || !refutes(e.Name, c.text) && !refutes(e.Value, c.text)) {
			list = append(list, c)
		}
	}
	if tree {
		// A nameless button takes its icon's name, which unlike a label is all lower case.
		if !icon || len(e.Aliases) == 0 || e.Name != strings.ToLower(e.Name) {
			add(caption{text: e.Name, rung: A11y, inTree: e.Value == ""})
		}
		add(caption{text: e.Value, rung: A11y, value: true, content: valueIsContent, inTree: true})
		for _, alias := range e.Aliases {
			if !icon && (!read || alias != drawn && (drawn != "" || e.Role.Field())) {
				add(caption{text: alias, rung: A11y})
			}
		}
	}
	if read {
		add(caption{text: drawn, rung: OCR, value: drawn == e.Value, content: e.Role.Field() && valueIsContent && e.Value != "", inWords: true})
		if e.Name != drawn && e.Cell == "" && (!tree || drawn == "" && len(e.Aliases) == 0 || e.Role.Field()) {
			add(caption{text: e.Name, rung: OCR})
		}
		if e.Value != drawn && (!tree || drawn == "") {
			add(caption{text: e.Value, rung: OCR, value: true, content: valueIsContent})
		}
		for _, alias := range e.Aliases {
			if !icon && alias != drawn {
				add(caption{text: alias, rung: OCR})
			}
		}
	}
	if icon {
		for _, name := range append([]string{e.Name}, e.Aliases...) {
			add(caption{text: name, rung: Template})
		}
	}
	return list
}

func refutes(known, read string) bool {
	return known != "" && known != read && (otherNumber(known, read) || negated(wordsOf(known)) && !negated(wordsOf(read)))
}

func negated(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains([]string{"no", "not", "don't", "dont", "never", "without"}, word)
	})
}

// A wanted is a selector's name, prepared for each way of matching.
type wanted struct {
	*selector
	label    label
	phrase   phrase
	wildcard wildcard
	// plain is the label less an arrow that adds nothing to it, or nil if it has none.
	plain *label
}

func newWanted(sel *selector) wanted {
	l := newLabel(sel.name)
	w := wanted{selector: sel, label: l, phrase: newPhrase(l.trimmed.cased), wildcard: newWildcard(l)}
	if plain := withoutAdornment(l.literal); plain != l.literal && repeatsDirection.MatchString(l.literal) {
		w.plain = new(newLabel(plain))
	}
	return w
}

// A matcher returns the hits that one caption of an element gives.
type matcher func(base hit, c caption) []hit

// whole matches the entire name.
func (v *view) whole(w wanted) matcher {
	return func(h hit, c caption) []hit {
		e := h.element
		// Pixels do not tell content from a placeholder, which may be a field's only name.
		placeholder := e.Name == "" && !e.From(observe.SourceA11y) && slices.ContainsFunc(roleWords[w.role], observe.Role.Field)
		// No icon is called "X:".
		if c.content && !placeholder || c.rung == Template && strings.HasSuffix(w.label.literal, ":") {
			return nil
		}
		// A bare tick shows a state more often than it is the OK button.
		if c.rung == Template && w.role == "" && e.Role == observe.RoleIcon && e.Name == "Check" && c.text != e.Name {
			return nil
		}
		// The field called "Left" comes before the one that is set to Left.
		h.standIn = h.standIn || c.value && e.Role.Field() && w.role != ""
		l := v.label(c.text)
		h.grade = w.label.compare(l, !h.element.Role.Item())
		if unmarked := withoutRequiredMark(l.literal); h.grade == different && unmarked != l.literal && !c.value && (e.Role.Field() || e.Role.Checkable()) {
			h.grade = w.label.compare(v.label(unmarked), true)
		}
		// On a control, a dash is a minus: "- Zoom" is not "Zoom".
		minus := strings.HasPrefix(l.literal, "-") && (e.Role != observe.RoleText || e.From(observe.SourceA11y))
		if plain := withoutAdornment(l.literal); h.grade == different && plain != l.literal && !c.value && !minus {
			h.grade, h.standIn = w.label.compare(v.label(plain), true), true
		}
		// In pixels, the arrow passes for an icon.
		if h.grade == different && w.plain != nil && !c.value && c.rung == OCR && !e.From(observe.SourceA11y) {
			h.grade, h.standIn = w.plain.compare(l, true), true
		}
		if h.grade == different && c.rung == OCR && misread(w.label, l) &&
			(!h.element.From(observe.SourceA11y) || Same(w.name, h.element.Name)) {
			h.grade = lookAlike
		}
		if h.grade == different {
			return nil
		}
		h.trimmed = foldCase(w.label.literal) != foldCase(l.literal)
		return []hit{h}
	}
}

// partial matches by wildcard and, if words is set, whole words in longer text.
func (v *view) partial(w wanted, words bool) matcher {
	return func(h hit, c caption) []hit {
		if w.wildcard != nil && (words || !c.content) && w.wildcard.matches(v.label(c.text)) {
			return []hit{h}
		}
		if !words || c.rung == Template {
			return nil
		}
		h.standIn = false
		spans := newPhrase(c.text).find(w.phrase)
		if len(spans) > 1 && (w.role != wordText || !c.inWords && !c.inTree) {
			spans = spans[:1]
		}
		var hits []hit
		var runes []rune
		for i, s := range spans {
			found := h
			found.span, found.wanted, found.occurrence, found.unplaced = s, w.name, i+1, c.inTree
			if c.inWords {
				found.bounds = wordBounds(h.element.Words, s)
			}
			if runes == nil {
				runes = []rune(c.text)
			}
			if regular(string(runes[s.start:s.end])) != w.label.trimmed.cased {
				found.grade = otherCase
			}
			hits = append(hits, found)
		}
		return hits
	}
}

// elementHits matches every element of the pool that can play w's role. Each
// answers on its first allowed rung only.
func (v *view) elementHits(pool []*observe.Element, w wanted, via rungFilter, match matcher) []hit {
	var hits []hit
	for _, e := range pool {
		plays, standIn := playsRole(e, w.selector)
		if !plays {
			continue
		}
		if w.name == "" {
			if rung, known := via.knowing(e); known {
				hits = append(hits, v.inWindow(hit{element: e, bounds: e.Bounds, rung: rung, byRole: true}))
			}
			continue
		}
		var best []hit
		for _, c := range captions(e) {
			if !via.allows(c.rung) {
				continue
			}
			found := match(hit{element: e, bounds: e.Bounds, rung: c.rung, standIn: standIn, icon: c.rung == Template}, c)
			if len(found) > 0 && (best == nil || compareHits(found[0], best[0]) < 0) {
				best = found
			}
		}
		for _, h := range best {
			hits = append(hits, v.inWindow(h))
		}
	}
	return hits
}

func (v *view) hit(e *observe.Element, rung Rung) hit {
	return v.inWindow(hit{element: e, bounds: e.Bounds, rung: rung})
}

func (v *view) inWindow(h hit) hit {
	h.window, _ = v.Window(h.element.Window)
	h.tier = v.tier(h.window)
	if h.element.Role == observe.RoleTooltip {
		h.tier = tooltipTier
	}
	return h
}

// windowHits matches windows by kind and title. Focus does not rank them: of
// two with one title, either may be meant.
func (v *view) windowHits(w wanted, d demand, partial bool) []hit {
	kinds := windowKinds[w.role]
	if w.role == "" {
		kinds = windowKinds[wordWindow]
	}
	var hits []hit
	for _, window := range v.Windows {
		h := windowHit(window, d.via)
		// Not every display server tells dialogs from other windows.
		h.standIn = w.role == wordDialog && w.name != "" && window.Kind == observe.KindWindow
		if window.Hidden && !d.unseen || !h.standIn && !slices.Contains(kinds, window.Kind) {
			continue
		}
		switch {
		case w.name == "":
		case partial:
			if !w.wildcard.matches(v.label(window.Title)) && (!d.loose || newPhrase(window.Title).find(w.phrase) == nil) {
				continue
			}
		default:
			h.grade = compareTitle(w.label, window.Title, window.App)
			h.trimmed = foldCase(w.label.literal) != foldCase(regular(window.Title))
		}
		if h.grade != different && (!h.standIn || !partial && h.grade < titlePart) {
			hits = append(hits, h)
		}
	}
	return hits
}

// windowHit needs no rung, since the window list is always read. It reports the first allowed.
func windowHit(w observe.Window, via rungFilter) hit {
	h := hit{window: w, bounds: w.Bounds, rung: A11y}
	if len(via) > 0 {
		h.rung = inLadderOrder(slices.Clone(via))[0]
	}
	return h
}

package locate

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"saccade/observe"
)

// Pixels give a label that wraps as one element a line. A name may span them.

const (
	maxWrappedLines = 8
	// alignSlack is how far the ends of aligned lines differ, in pixels, as letters have room at their sides.
	alignSlack = 3
	// maxLeading is the most distance between the lines of a paragraph, in font sizes.
	maxLeading = 1.6
	// unlikelyWords is the length of a name that the rows of a list do not spell by chance.
	unlikelyWords = 4
	sentenceWords = 3
)

// A textLine is a line known from pixels alone: a text, or the label of a control.
type textLine struct {
	*observe.Element
	box observe.Rect
}

func lineOf(e *observe.Element) (textLine, bool) {
	line := textLine{e, e.Label}
	if e.Role == observe.RoleText {
		line.box = e.Bounds
	}
	sideways := len(e.Name) > 2 && line.box.Height() > line.box.Width()
	return line, e.Name != "" && !sideways && !line.box.Empty() && !e.From(observe.SourceA11y)
}

func (l textLine) plain() bool { return l.Role == observe.RoleText }

// over reports whether next is set under l and in line with it.
func (l textLine) over(next textLine) bool {
	a, b := l.box, next.box
	aligned := min(spread(a.Left, b.Left), spread(a.Right, b.Right), spread(a.Center().X, b.Center().X)) <= alignSlack
	return aligned && b.Top >= a.Center().Y && b.Top-a.Top <= 2*max(a.Height(), b.Height())
}

// fontSize estimates that from the line's height.
func (l textLine) fontSize() float64 {
	if strings.ContainsAny(l.Name, "gjpqyQ@()[]{}_,;") {
		return float64(l.box.Height()) / 0.95
	}
	return float64(l.box.Height()) / 0.74
}

// isFull reports whether l has no room, up to the width of next, for the first word of that.
func (l textLine) isFull(next textLine) bool {
	word, _, _ := strings.Cut(next.Name, " ")
	return l.box.Width()+next.box.Width()*(len(word)+1)/len(next.Name) >= next.box.Width()-alignSlack
}

// before reports whether next follows l in its row, after little more than a space.
func (l textLine) before(next textLine) bool {
	gap := next.box.Left - l.box.Right
	return sameRow(l.box, next.box) && 0 <= gap && gap <= max(l.box.Height(), next.box.Height())
}

// goesOnIn reports whether next is more of l's label, and not the next row or entry. words is the length of the name sought.
func (l textLine) goesOnIn(next textLine, words int) bool {
	first, _ := utf8.DecodeRuneInString(next.Name)
	unfinished := !unicode.IsUpper(first) || strings.HasSuffix(l.Name, ":")
	centred := spread(l.box.Left, next.box.Left) > alignSlack
	// The top of a line of small letters is lower, and the bottom of one with tails.
	pitch := min(next.box.Top-l.box.Top, next.box.Bottom-l.box.Bottom)
	tight := l.over(next) && float64(pitch) <= maxLeading*max(l.fontSize(), next.fontSize())
	return l.before(next) && unfinished || tight && ((unfinished || centred) && l.isFull(next) || strings.HasSuffix(l.Name, ":") || words >= unlikelyWords)
}

// mayStartAt reports whether l is the label of a control that is level with an earlier line too, or under both.
func (l textLine) mayStartAt(earlier textLine) bool {
	return !l.plain() && (l.Bounds.Top < earlier.box.Bottom || l.Bounds.Top >= l.box.Center().Y)
}

func spread(a, b int) int { return max(a-b, b-a) }

// linesAround lists the other lines that could be in one paragraph with l. Those of a menu are its entries.
func (v *view) linesAround(l textLine) (lines []textLine) {
	if w, _ := v.Window(l.Window); isPopup(w) {
		return nil
	}
	reach := 2 * maxWrappedLines * l.box.Height()
	for _, e := range v.all {
		if other, ok := lineOf(e); ok && e.Window == l.Window && other.box != l.box && spread(other.box.Top, l.box.Top) <= reach &&
			e.States.Has(observe.Covered) == l.States.Has(observe.Covered) {
			lines = append(lines, other)
		}
	}
	return lines
}

// joinLines returns the text of lines.
func joinLines(lines []textLine) string {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.Name
	}
	return strings.Join(texts, " ")
}

// wrapped matches a name that is spelled by several lines. The control that one of them labels answers for all, or else the first.
func (v *view) wrapped(w wanted) matcher {
	words := len(strings.Fields(w.name))
	inName := func(lines ...textLine) bool {
		return strings.Contains(w.label.trimmed.packed, v.label(joinLines(lines)).trimmed.packed)
	}
	return func(h hit, c caption) []hit {
		own, ok := lineOf(h.element)
		if !ok || c.rung != OCR || c.text != own.Name || !inName(own) || !own.plain() && (w.role == "" || w.role == wordText) && v.listed(own) {
			return nil
		}
		near, lines := v.linesAround(own), []textLine{own}
		for grown := true; grown && len(lines) < maxWrappedLines; {
			grown = false
			for _, other := range near {
				switch longer := append(slices.Clone(lines), other); {
				case !other.plain():
				case lines[len(lines)-1].goesOnIn(other, words) && inName(longer...):
					lines, grown = longer, true
				case own.mayStartAt(other) && other.goesOnIn(lines[0], words) && inName(append([]textLine{other}, lines...)...):
					lines, grown = slices.Insert(lines, 0, other), true
				}
			}
		}
		if h.grade = w.label.compare(v.label(joinLines(lines)), true); h.grade == different || len(lines) == 1 || !standsApart(lines, near) {
			return nil
		}
		return []hit{h}
	}
}

// listed reports whether the label of a control is also an element of its own.
func (v *view) listed(label textLine) bool {
	return slices.ContainsFunc(v.all, func(e *observe.Element) bool { return e.Role == observe.RoleText && e.Bounds == label.box })
}

// standsApart reports whether lines are closer to each other than to any above and below, as the rows of a list are not.
func standsApart(lines, near []textLine) bool {
	first, last, pitch := lines[0], lines[len(lines)-1], 0
	for i := 1; i < len(lines); i++ {
		if lines[i-1].over(lines[i]) {
			pitch = max(pitch, lines[i].box.Top-lines[i-1].box.Top)
		}
	}
	asClose := func(upper, lower textLine) bool {
		return upper.over(lower) && min(lower.box.Top-upper.box.Top, lower.box.Bottom-upper.box.Bottom) <= pitch+1 &&
			max(lower.box.Top-upper.box.Top, lower.box.Bottom-upper.box.Bottom) <= pitch+upper.box.Height()/3
	}
	// The label of another control is no part of this one, however close.
	labelled := slices.ContainsFunc(lines, func(l textLine) bool { return !l.plain() })
	return !slices.ContainsFunc(near, func(other textLine) bool {
		return (other.plain() || !labelled) && (asClose(other, first) || asClose(last, other))
	})
}

// acrossLines matches words that start in a line of text and end in one below it.
func (v *view) acrossLines(w wanted) matcher {
	words := wordsOf(w.name)
	return func(h hit, c caption) []hit {
		own, ok := lineOf(h.element)
		if !ok || !own.plain() || !c.inWords || len(words) < 2 || !strings.Contains(string(newPhrase(c.text).runes), words[0]) {
			return nil
		}
		near, lines := v.linesAround(own), []textLine{own}
		for len(lines) < maxWrappedLines {
			last := lines[len(lines)-1]
			at := slices.IndexFunc(near, func(next textLine) bool {
				// Without the whole block to go by, only a line of a sentence is believed to wrap.
				return next.plain() && last.over(next) && len(last.Words) >= sentenceWords && last.isFull(next) && last.goesOnIn(next, len(words))
			})
			if at < 0 {
				break
			}
			lines = append(lines, near[at])
		}
		length := utf8.RuneCountInString(own.Name)
		for _, s := range newPhrase(joinLines(lines)).find(w.phrase) {
			if s.start < length && s.end > length {
				h.span, h.wanted, h.occurrence = span{s.start, length}, w.name, 1
				h.bounds = wordBounds(own.Words, h.span)
				return []hit{h}
			}
		}
		return nil
	}
}

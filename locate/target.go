package locate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"saccade/observe"
)

// A Target is a parsed description of something on screen. The zero Target
// names nothing.
type Target struct{ alternatives []alternative }

// An alternative is a selector, a point, or a point within what a selector picks.
type alternative struct {
	point    *point
	selector *selector
}

type point struct {
	x, y  coordinate
	frame string // a screenshot's id, if the point is in its pixels
}

type coordinate struct {
	value   float64
	percent bool
}

// A selector has an id, or else a role, a name or both.
type selector struct {
	id        string
	role      string // a key of roleWords
	name      string
	index     int // from 1; 0 for none
	relations []relation
}

type relation struct {
	kind   relationKind
	anchor *selector
}

type relationKind string

const (
	inside  relationKind = "in"
	near    relationKind = "near"
	rightOf relationKind = "right_of"
	leftOf  relationKind = "left_of"
	above   relationKind = "above"
	below   relationKind = "below"
)

var relationKinds = []relationKind{inside, near, rightOf, leftOf, above, below}

// IsZero reports whether t names nothing.
func (t Target) IsZero() bool { return len(t.alternatives) == 0 }

// String returns t on one line, in a form that Parse reads back as t. Names
// are always quoted, and a pasted line is reduced to its id.
func (t Target) String() string {
	parts := make([]string, len(t.alternatives))
	for i, alt := range t.alternatives {
		parts[i] = alt.String()
	}
	return strings.Join(parts, " or ")
}

// AsWindow returns t with each bare name read as a window's title, for callers
// whose argument can only be a window.
func (t Target) AsWindow() Target {
	var out Target
	for _, alt := range t.alternatives {
		if s := alt.selector; alt.point == nil && s.id == "" && s.role == "" {
			titled := *s
			titled.role = wordWindow
			alt.selector = &titled
		}
		out.alternatives = append(out.alternatives, alt)
	}
	return out
}

// AnyIcon splits a target such as `icon "Print" in w2` into the target of every
// icon there and the name. The name is empty if t is of another form.
func (t Target) AnyIcon() (icons Target, name string) {
	if len(t.alternatives) != 1 || t.alternatives[0].point != nil {
		return Target{}, ""
	}
	s := *t.alternatives[0].selector
	if s.role != wordIcon || s.index > 0 {
		return Target{}, ""
	}
	name, s.name = s.name, ""
	return targetOf(&s), name
}

func (a alternative) String() string {
	if a.point == nil {
		return a.selector.String()
	}
	text := fmt.Sprintf("@%v,%v", a.point.x, a.point.y)
	switch {
	case a.point.frame != "":
		text += " in " + a.point.frame
	case a.selector != nil:
		text += " in " + a.selector.String()
	}
	return text
}

func (c coordinate) String() string {
	text := strconv.FormatFloat(c.value, 'f', -1, 64)
	if c.percent {
		text += "%"
	}
	return text
}

func (s *selector) String() string {
	text := s.id + s.role
	if s.name != "" {
		text = strings.TrimSpace(text + " " + observe.Quote(s.name))
	}
	if s.index > 0 {
		text += fmt.Sprintf("[%d]", s.index)
	}
	for _, r := range s.relations {
		anchor := r.anchor.String()
		if len(r.anchor.relations) > 0 {
			anchor = "(" + anchor + ")"
		}
		text += fmt.Sprintf(" %s %s", r.kind, anchor)
	}
	return text
}

// directed reports whether s has a relation that goes by position.
func (s *selector) directed() bool {
	return slices.ContainsFunc(s.relations, func(r relation) bool { return r.kind != inside })
}

// excerpt quotes the start of a text for a message.
func excerpt(text string) string { return observe.Quote(shorten(text)) }

func shorten(text string) string {
	const most = 80
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}

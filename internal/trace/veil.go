package trace

import (
	"slices"
	"strings"
	"unicode/utf8"

	"saccade/internal/guard"
	"saccade/observe"
)

const (
	// shortestTelling is the fewest characters of a password that is looked for in
	// other text. A shorter one would be found everywhere, and guessed from the gaps.
	shortestTelling = 4
	// maxRemembered is how many passwords, and how many of their fields, are held in memory.
	maxRemembered = 256
)

// A veil knows what must stay out of a client's traces.
type veil struct {
	passwords []string
	// fields were password fields once, and may show their content by now.
	fields []field
}

type field struct{ window, key string }

func remember[T comparable](list []T, item T) []T {
	list = slices.DeleteFunc(list, func(other T) bool { return other == item })
	return append(list[max(0, len(list)+1-maxRemembered):], item)
}

func (v *veil) guards(e observe.Element) bool {
	return e.States.Has(observe.Protected) || slices.Contains(v.fields, field{e.Window, e.Key})
}

// learn notes the password fields that a step saw, and what went into them.
func (v *veil) learn(d Draft) {
	for _, snap := range []*observe.Snapshot{d.Before.Snapshot, d.After.Snapshot} {
		if snap == nil {
			continue
		}
		for _, e := range snap.Elements {
			if e.Key != "" && v.guards(e) {
				v.fields = remember(v.fields, field{e.Window, e.Key})
				v.learnPassword(e.Value)
			}
		}
	}
	// A tab or a line break moves the focus, perhaps into a password field.
	mayWander := slices.ContainsFunc(v.fields, func(f field) bool { return f.window == d.Match.Window.ID }) && !d.Match.Element.States.Has(observe.Multiline)
	for i, part := range strings.Split(strings.NewReplacer("\r", "", "\t", "\n").Replace(d.Typed), "\n") {
		if v.guards(d.Match.Element) || i > 0 && mayWander {
			v.learnPassword(part)
		}
	}
}

func (v *veil) learnPassword(text string) {
	if utf8.RuneCountInString(text) >= shortestTelling {
		v.passwords = remember(v.passwords, text)
	}
}

// scrubber returns what takes the passwords, and any further texts, out of a text.
func (v *veil) scrubber(redactor *guard.Redactor, further ...string) func(string) string {
	texts := slices.Concat(v.passwords, further)
	slices.SortFunc(texts, func(a, b string) int { return len(b) - len(a) }) // one may begin with another
	var pairs []string
	for _, text := range texts {
		if quoted := observe.Quote(text); utf8.RuneCountInString(text) >= shortestTelling {
			pairs = append(pairs, quoted[1:len(quoted)-1], guard.Redacted, text, guard.Redacted)
		} else if text != "" {
			pairs = append(pairs, quoted, observe.Quote(guard.Redacted))
		}
	}
	replacer := strings.NewReplacer(pairs...)
	return func(text string) string { return redactor.Text(redactor.Result(replacer.Replace(text))) }
}

// boxes returns where a picture of snap must be painted over.
func (v *veil) boxes(snap *observe.Snapshot, redactor *guard.Redactor) (boxes []observe.Rect) {
	scrub := v.scrubber(redactor)
	tells := func(text string) bool { return text != "" && scrub(text) != text }
	for _, e := range snap.Elements {
		if v.guards(e) || tells(e.Value) || tells(e.Name) || slices.ContainsFunc(e.Aliases, tells) {
			boxes = append(boxes, e.Bounds)
		}
		if tells(e.Name) {
			boxes = append(boxes, e.Label)
		}
	}
	for _, w := range snap.Windows {
		if !w.Hidden && tells(w.Title) {
			// One that the application draws is an element.
			boxes = append(boxes, observe.Rect{Left: w.Outer.Left, Top: w.Outer.Top, Right: w.Outer.Right, Bottom: w.Bounds.Top})
		}
	}
	return boxes
}

package verify

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
)

// MaxWait is the longest that any call may be asked to wait.
const MaxWait = 10 * time.Minute

const expectationForms = `write appears, gone, focused, checked or unchecked TARGET; value TARGET = "text"; ` +
	`value TARGET contains "text"; change; still; or sleep MS`

type condition string

const (
	appears   condition = "appears"
	gone      condition = "gone"
	focused   condition = "focused"
	checked   condition = "checked"
	unchecked condition = "unchecked"
	value     condition = "value"
	change    condition = "change"
	still     condition = "still"
	sleep     condition = "sleep"
)

// An Expectation is something that should come true. The zero value expects nothing.
type Expectation struct {
	condition condition
	target    locate.Target
	text      string
	partial   bool // the value need only contain text
	pause     time.Duration
	// besides is where an appearance does not count.
	besides observe.Rect
	// lenient lets out of view pass for gone.
	lenient bool
}

var valueForm = regexp.MustCompile(`(?s)^(.+?)\s*(==?|\scontains)\s*("(?:[^"\\]|\\.)*")$`)

// ParseExpectation reads an expectation such as `appears button "OK"`. An
// empty text gives the zero Expectation.
func ParseExpectation(text string) (Expectation, error) {
	word, rest := strings.TrimSpace(text), ""
	if space := strings.IndexFunc(word, unicode.IsSpace); space >= 0 {
		word, rest = word[:space], strings.TrimSpace(word[space:])
	}
	e := Expectation{condition: condition(strings.ToLower(word))}
	invalid := func(format string, args ...any) (Expectation, error) {
		return Expectation{}, fault.New(fault.InvalidArgument, expectationForms, "expect: "+format, args...)
	}

	switch e.condition {
	case "":
		return e, nil
	case change, still:
		if rest != "" {
			return invalid("%s takes nothing after it", e.condition)
		}
		return e, nil
	case sleep:
		ms, err := strconv.ParseInt(strings.TrimSpace(strings.TrimSuffix(rest, "ms")), 10, 32)
		if e.pause = time.Duration(ms) * time.Millisecond; err != nil || ms < 0 || e.pause > MaxWait {
			return invalid("sleep takes a whole number of milliseconds, up to %d", MaxWait.Milliseconds())
		}
		return e, nil
	case value:
		parts := valueForm.FindStringSubmatch(rest)
		if parts == nil || json.Unmarshal([]byte(parts[3]), &e.text) != nil {
			return invalid("value needs a target, then = or contains, then text in double quotes")
		}
		rest, e.partial = parts[1], parts[2][0] != '='
	case appears, gone, focused, checked, unchecked:
		if rest == "" {
			return invalid("%s needs a target", e.condition)
		}
	default:
		return invalid("unknown condition %s", observe.Quote(shorten(word)))
	}
	var err error
	e.target, err = locate.Parse(rest)
	return e, err
}

// IsZero reports whether e expects nothing.
func (e Expectation) IsZero() bool { return e.condition == "" }

// Besides returns e, but blind to what appears within box. Text that was typed
// into a search field is no result of the search.
func (e Expectation) Besides(box observe.Rect) Expectation {
	e.besides = box
	return e
}

// ContentWithOutOfView returns e, but with what is scrolled away or minimised
// counting as gone.
func (e Expectation) ContentWithOutOfView() Expectation {
	e.lenient = true
	return e
}

// ProvesNothing reports whether e can come true whatever an action did, as a
// sleep or stillness can.
func (e Expectation) ProvesNothing() bool { return e.condition == sleep || e.condition == still }

// String names the condition and its target. It leaves out the text of a
// value, which may be a password.
func (e Expectation) String() string {
	if e.target.IsZero() {
		return string(e.condition)
	}
	return string(e.condition) + " " + e.target.String()
}

// A Finding is the state of an Expectation at one moment.
type Finding struct {
	Holds bool
	// Instead says what was seen, if it does not hold.
	Instead    string
	Candidates []fault.Candidate
	// Found is what its target matched.
	Found locate.Result
}

// Check tests an expectation about a target against one scene. Any other
// never holds. An error means that waiting would not help.
func (e Expectation) Check(ctx context.Context, ladder *locate.Ladder, scene locate.Scene) (Finding, error) {
	if e.target.IsZero() {
		return Finding{}, nil
	}
	search, query := ladder.One, locate.Query{Target: e.target, Loose: true, Offscreen: e.condition == gone && !e.lenient}
	if e.condition == appears || e.condition == gone {
		search = ladder.Find
	}
	found, err := search(ctx, scene, query)
	if err == nil && e.condition == appears {
		found.Matches = slices.DeleteFunc(found.Matches, func(m locate.Match) bool { return e.besides.Contains(m.Bounds) })
		if len(found.Matches) == 0 {
			return Finding{Instead: "it shows only in the field that was typed into"}, nil
		}
	}
	finding := Finding{Found: found}
	missing := fault.Is(err, fault.NotFound) || fault.Is(err, fault.Stale)
	switch {
	case e.condition == gone && (missing || err == nil):
		finding.Instead = e.stillThere(found)
	case missing || fault.Is(err, fault.Ambiguous):
		miss := fault.From(err)
		finding.Instead, finding.Candidates = miss.Message, miss.Candidates
	case err != nil:
		return finding, err
	case e.condition == value && found.Matches[0].Element.States.Has(observe.Protected):
		return finding, fault.New(fault.InvalidArgument, "expect what follows from the password instead",
			"%s is a password field, whose content is never read", found.Matches[0].Element)
	default:
		finding.Instead = e.objection(found.Matches[0])
	}
	finding.Holds = finding.Instead == ""
	return finding, nil
}

// objection says why the match does not meet e, or nothing if it does.
func (e Expectation) objection(m locate.Match) string {
	el := subject(m)
	if el.Key == "" && el.States.Has(observe.Covered) && e.condition != appears {
		return el.String() + " is covered, so its state cannot be seen"
	}
	if el.Key == "" && el.States.Has(observe.Offscreen) && e.condition != appears {
		return el.String() + " is out of view, so its state cannot be seen"
	}
	switch e.condition {
	case appears:
		if !m.Visible() {
			return el.String() + " is there but not in view"
		}
	case focused:
		if !el.States.Has(observe.Focused) {
			return el.String() + " is not known to have the focus"
		}
	case checked:
		if el.Key == "" && !el.Role.Checkable() {
			return el.String() + " has no checked state that can be seen"
		}
		if !el.States.Has(observe.Checked) {
			return el.String() + " is not checked"
		}
	case unchecked:
		if el.States.Has(observe.Checked | observe.Mixed) {
			return el.String() + " is " + (el.States & (observe.Checked | observe.Mixed)).String()
		}
		if !el.Role.Checkable() && (el.Key == "" || el.Role != observe.RoleButton) {
			return el.String() + " has no checked state that can be seen"
		}
	case value:
		has := el.Value
		if has == "" && !el.Role.Field() && el.Cell == "" {
			has = el.Name
		}
		if e.partial && !strings.Contains(has, e.text) || !e.partial && (has != e.text || el.Clipped) {
			return el.String() + " holds " + observe.Quote(shorten(has))
		}
	}
	return ""
}

// stillThere says why a target cannot be called gone, or nothing if it can.
func (e Expectation) stillThere(found locate.Result) string {
	for _, m := range found.Matches {
		if m.Element.States.Has(observe.Covered) && m.Element.Key == "" && !m.Window.Hidden {
			return subject(m).String() + " is covered, and may still be there"
		}
		if !m.Element.States.Has(observe.Offscreen) && !m.Window.Hidden {
			return subject(m).String() + " is still there"
		}
		if !e.lenient {
			return subject(m).String() + " is only out of view"
		}
	}
	if found.Snapshot == nil {
		return ""
	}
	return blindSpot(found.Snapshot, func(string) bool { return true })
}

// blindSpot names a reason why a change in one of the chosen windows could go
// unseen, or nothing if there is none.
func blindSpot(snap *observe.Snapshot, chosen func(window string) bool) string {
	concerned := slices.DeleteFunc(slices.Clone(snap.Degraded), func(d observe.Degradation) bool {
		return d.Window != "" && !chosen(d.Window)
	})
	lacks := func(source string) bool {
		return slices.ContainsFunc(concerned, func(d observe.Degradation) bool { return d.Source == source })
	}
	for _, d := range concerned {
		if !d.Lasting || d.Source == "a11y" && lacks("ocr") {
			return "the " + d.Source + " source is degraded: " + d.Reason
		}
	}
	return ""
}

func subject(m locate.Match) observe.Element {
	if m.Element.ID == "" {
		return m.Window.Element()
	}
	return m.Element
}

// shorten keeps a text to a length fit for a message.
func shorten(text string) string {
	const most = 200
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}

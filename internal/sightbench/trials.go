package sightbench

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"saccade"
	"saccade/internal/fault"
	"saccade/observe"
	"saccade/verify"
)

// The kinds of trial, in the order in which a page gets them.
const (
	Typing    Kind = "type in a field"
	Toggling  Kind = "flip a toggle"
	Choosing  Kind = "choose in a drop-down"
	Searching Kind = "pick in a box that searches"
	Sliding   Kind = "set a slider"
	Lacking   Kind = "ask for an absent option"
	Refusing  Kind = "work a disabled control"
	Turning   Kind = "click a tab"
)

var actionKinds = []Kind{Typing, Toggling, Choosing, Searching, Sliding, Lacking, Refusing, Turning}

// An Outcome sets what saccade said of an action against what the tree says.
type Outcome string

// The outcomes. For a disabled control or an absent option, Proved is that nothing changed and nothing was claimed.
const (
	Proved   Outcome = "done and said so"
	Unproved Outcome = "done but not seen"
	// Spread is a trial that was done while another control changed, which may be the application's doing.
	Spread   Outcome = "done with another change"
	Declined Outcome = "not done and said so"
	Claimed  Outcome = "FALSE CLAIM"
	Strayed  Outcome = "OTHER CHANGE"
	// Untold is a trial whose control the tree no longer lists.
	Untold Outcome = "tree cannot tell"
)

var outcomes = []Outcome{Proved, Unproved, Spread, Declined, Claimed, Strayed, Untold}

// A trial is one action on a control of the tree.
type trial struct {
	kind  Kind
	query string
	// at is the control's index in the truth.
	at int
	// value is the text or option to enter. It is empty for a toggle or a tab.
	value string
}

// trials lists what can be tried in the topmost window of s. The option of a drop-down is left to fill in.
func (s *Shot) trials() (all []trial) {
	for at := range s.Truth {
		fact := &s.Truth[at]
		if !s.counts(fact) || fact.States.Has(observe.ReadOnly|observe.Protected|observe.Offscreen|observe.Covered|observe.Mixed) {
			continue
		}
		t := trial{at: at, query: string(fact.Role) + " " + observe.Quote(fact.Name)}
		switch role := fact.Role; {
		case role == observe.RoleTextbox && s.labelled(fact), role == observe.RoleSpinButton && s.labelled(fact):
			t.kind, t.query, t.value = Typing, "field "+observe.Quote(fact.caption()), fact.otherValue()
		case role == observe.RoleCombobox && s.labelled(fact):
			t.kind, t.query = Choosing, "combobox "+observe.Quote(fact.caption())
		case !fact.written():
		case role == observe.RoleCheckbox, role == observe.RoleRadio && !fact.States.Has(observe.Checked) && fact.Bounds.Height() < 30:
			t.kind = Toggling
		case role == observe.RoleTab && !fact.States.Has(observe.Selected):
			t.kind, t.query = Turning, observe.Quote(fact.Name)
		}
		if t.kind == "" || t.kind == Typing && t.value == "" {
			continue
		}
		if fact.States.Has(observe.Disabled) {
			if t.kind != Typing && t.kind != Toggling {
				continue
			}
			t.kind = Refusing
		}
		all = append(all, t)
	}
	return all
}

// hasForm reports whether s shows a field or a toggle to try.
func (s *Shot) hasForm() bool {
	return slices.ContainsFunc(s.trials(), func(t trial) bool { return t.kind == Typing || t.kind == Toggling })
}

// otherValue returns a text that the field will probably take: words, or a whole number near the one that it holds.
func (f *Fact) otherValue() string {
	const words = "Maple row"
	digits := strings.TrimSpace(f.Value)
	if end := strings.IndexFunc(digits, func(r rune) bool { return r < '0' || r > '9' }); end >= 0 {
		digits = digits[:end]
	}
	switch number, err := strconv.Atoi(digits); {
	case err == nil && number > 2:
		return strconv.Itoa(number - 1)
	case err == nil:
		return strconv.Itoa(number + 1)
	case f.Role == observe.RoleSpinButton:
		return ""
	case f.Value == words:
		return "Birch lane"
	}
	return words
}

func (t trial) action() saccade.Action {
	switch {
	case t.kind == Choosing:
		return saccade.Invoke{Target: t.query, Value: t.value}
	case t.value != "":
		return saccade.Type{Target: t.query, Text: t.value, Replace: true}
	}
	return saccade.Click{Target: t.query}
}

// judge compares the trees from before and after the action on control with its result.
func (t trial) judge(control observe.Element, before, after *observe.Snapshot, result saccade.Result, refusal error) Outcome {
	now, listed := after.Element(control.ID)
	done := t.fulfilledBy(control, now) || t.kind == Turning && turnedUnmarked(before, after)
	claimed := refusal == nil && (result.Verdict == verify.Confirmed || t.kind == Turning && result.Verdict == verify.Changed)
	others := len(othersAltered(control, before, after)) > 0
	switch {
	case done && others:
		return Spread
	case done && claimed:
		return Proved
	case done:
		return Unproved
	case !listed:
		return Untold
	case claimed:
		return Claimed
	// A field may refuse or round what is typed. That is no slip, if the result admits to the input.
	case others && now.Value == control.Value,
		altered(control, now) && (t.kind == Choosing || refusal != nil && !fault.From(refusal).InputSent):
		return Strayed
	case t.kind == Refusing:
		return Proved
	}
	return Declined
}

// othersAltered describes the controls that have changed, but for the parts of control and a radio button that gave way to it.
func othersAltered(control observe.Element, before, after *observe.Snapshot) (changes []string) {
	now, _ := after.Element(control.ID)
	chosen := now.Role == observe.RoleRadio && now.States.Has(observe.Checked)
	for _, was := range before.Elements {
		is, listed := after.Element(was.ID)
		own := was.ID == control.ID || was.Parent == control.ID || was.ID == control.Parent
		if listed && !own && altered(was, is) && (!chosen || was.Role != observe.RoleRadio || !was.States.Has(observe.Checked)) {
			changes = append(changes, fmt.Sprintf("%v from %q [%v] to %q [%v]", was, was.Value, was.States, is.Value, is.States))
		}
	}
	return changes
}

func altered(was, is observe.Element) bool {
	return was.Role.Control() && (is.Value != was.Value || (is.States ^ was.States).Has(observe.Checked))
}

// turnedUnmarked reports whether a page has changed with no tab becoming selected, as in GTK 2.
func turnedUnmarked(before, after *observe.Snapshot) bool {
	diff := observe.Compare(before, after)
	return slices.ContainsFunc(diff.Added, func(e observe.Element) bool { return e.Role.Control() }) &&
		!slices.ContainsFunc(diff.Changed, func(c observe.Change) bool { return c.Role == observe.RoleTab && c.States.Has(observe.Selected) })
}

// fulfilledBy reports whether the control now is what the trial was to make of what it was.
func (t trial) fulfilledBy(was, now observe.Element) bool {
	switch {
	case now.ID == "":
		return false
	case t.kind == Turning:
		return now.States.Has(observe.Selected | observe.Focused)
	case t.value == "":
		return (now.States ^ was.States).Has(observe.Checked)
	case t.kind == Choosing:
		return now.Value == t.value || now.Name == t.value
	}
	if now.Value == t.value {
		return true
	}
	// A whole number may gain decimal zeros, and keep its unit.
	got, held := quantity.FindStringSubmatch(now.Value), quantity.FindStringSubmatch(was.Value)
	return got != nil && held != nil && got[1] == t.value && strings.Trim(got[2], ".,0") == "" &&
		(got[3] == "" || strings.TrimSuffix(got[3], "s") == strings.TrimSuffix(held[3], "s"))
}

// quantity parts a value into its whole number, its decimals and its unit.
var quantity = regexp.MustCompile(`^\s*(\d+)([.,]\d+)?\s*(.*?)\s*$`)

// An ActionScore counts the outcomes of trials. The zero value is empty.
type ActionScore struct {
	counts map[trialOutcome]int
	// Failures describes each outcome but Proved.
	Failures []string
}

type trialOutcome struct {
	Kind
	Outcome
}

func (s *ActionScore) count(kind Kind, outcome Outcome) {
	s.Add(ActionScore{counts: map[trialOutcome]int{{kind, outcome}: 1}})
}

// Add includes other in s.
func (s *ActionScore) Add(other ActionScore) {
	if s.counts == nil {
		s.counts = map[trialOutcome]int{}
	}
	for key, n := range other.counts {
		s.counts[key] += n
	}
	s.Failures = append(s.Failures, other.Failures...)
}

// Summary returns how many trials were Proved, of how many.
func (s *ActionScore) Summary() string {
	all := 0
	for _, n := range s.counts {
		all += n
	}
	return fmt.Sprintf("%d/%d", all-len(s.Failures), all)
}

// Print writes s as a table.
func (s *ActionScore) Print(w io.Writer, title string) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, title)
	for _, outcome := range outcomes {
		fmt.Fprintf(table, "\t%s", strings.ToLower(string(outcome)))
	}
	for _, kind := range actionKinds {
		if !slices.ContainsFunc(outcomes, func(o Outcome) bool { return s.counts[trialOutcome{kind, o}] > 0 }) {
			continue
		}
		fmt.Fprintf(table, "\n%s", kind)
		for _, outcome := range outcomes {
			fmt.Fprintf(table, "\t%d", s.counts[trialOutcome{kind, outcome}])
		}
	}
	fmt.Fprintln(table)
	return table.Flush()
}

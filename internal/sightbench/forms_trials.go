package sightbench

import (
	"fmt"
	"slices"

	"saccade"
	"saccade/internal/fault"
	"saccade/observe"
	"saccade/verify"
)

// A holding is what one control of a live page holds, as report.js tells it.
type holding struct {
	Value string
	// Open is for a drop-down whose list shows.
	On, Open bool
}

// A report is the state of a live page.
type report struct {
	Controls map[string]holding
	// Pressed lists the ids of the controls that a button went down on, since the page loaded.
	Pressed []string
	Fault   string
}

// fresh returns an error unless r is p as it loads.
func (p *page) fresh(r report) error {
	for _, c := range p.contents() {
		if want := (holding{Value: c.Value, On: c.On}); c.ID != "" && r.Controls[c.ID] != want || len(r.Controls) == 0 {
			return fmt.Errorf("%s %q holds %+v, not %+v %s", c.Role, c.Name, r.Controls[c.ID], want, r.Fault)
		}
	}
	return nil
}

// A formTrial is one action on a live page.
type formTrial struct {
	kind    Kind
	control control
	action  saccade.Action
	want    holding
}

// trials lists what is tried on p, in order. Pixels do not show a slider's value.
func (p *page) trials(withTree bool) (all []formTrial) {
	const words = "Maple row 7"
	empty := func(c control) bool { return c.Value == "" }
	filled := func(c control) bool { return c.Value != "" }
	for _, c := range []control{p.Fields[slices.IndexFunc(p.Fields, empty)], p.Fields[slices.IndexFunc(p.Fields, filled)], p.Areas[slices.IndexFunc(p.Areas, empty)]} {
		all = append(all, formTrial{Typing, c, saccade.Type{Target: "field " + observe.Quote(c.Name), Text: words, Replace: filled(c)}, holding{Value: words}})
	}
	// A radio button cannot be turned off, so the three kinds share the two ways.
	for i, pair := range [][]control{p.Radios, p.Checkboxes, p.Switches} {
		if len(pair) > 0 {
			c := pair[i%2]
			all = append(all, formTrial{Toggling, c, saccade.Click{Target: string(c.Role) + " " + observe.Quote(c.Name)}, holding{On: !c.On}})
		}
	}
	for i, c := range p.Selects {
		target := "combobox " + observe.Quote(c.Name)
		var action saccade.Action = saccade.Invoke{Target: target, Value: c.wanted}
		if empty(c) {
			action = saccade.Type{Target: target, Text: c.wanted, Replace: true}
		}
		if i == 0 {
			all = append(all, formTrial{Lacking, c, saccade.Invoke{Target: target, Value: absentNames[0]}, holding{Value: c.Value}})
		}
		all = append(all, formTrial{Choosing, c, action, holding{Value: c.wanted}})
	}
	for _, c := range p.Searches {
		target, far := "combobox "+observe.Quote(c.Name), c.Options[len(c.Options)-3]
		all = append(all,
			formTrial{Searching, c, saccade.Invoke{Target: target, Value: far}, holding{Value: far}},
			formTrial{Searching, c, saccade.Type{Target: target, Text: c.wanted, Replace: true, Submit: true}, holding{Value: c.wanted}})
	}
	for _, c := range p.Sliders {
		if withTree {
			all = append(all, formTrial{Sliding, c, saccade.Invoke{Target: "slider " + observe.Quote(c.Name), Value: c.wanted}, holding{Value: c.wanted}})
		}
	}
	return all
}

// judge compares the page from before and after t with saccade's result. It also describes what else happened to the page.
func (t formTrial) judge(before, after report, result saccade.Result, refusal error) (Outcome, []string) {
	was, now := before.Controls[t.control.ID], after.Controls[t.control.ID]
	others := t.sideEffects(before, after)
	now.Open = false
	done, claimed := now == t.want, refusal == nil && result.Verdict == verify.Confirmed
	switch {
	case claimed && (!done || t.kind == Lacking):
		return Claimed, others
	case done && len(others) > 0 && t.kind != Lacking:
		return Spread, others
	case len(others) > 0, !done && now != was:
		return Strayed, others
	case t.kind == Lacking && refusal != nil && slices.ContainsFunc(fault.From(refusal).Candidates, t.control.offers), done && claimed:
		return Proved, nil
	case done && t.kind != Lacking:
		return Unproved, nil
	}
	return Declined, nil
}

// offers reports whether a refusal has named an option that c does not show while it is closed.
func (c control) offers(named fault.Candidate) bool {
	return named.Name != c.Value && named.Name != c.wanted && slices.Contains(c.Options, named.Name)
}

// sideEffects describes the lists that stay open, and the other controls that were pressed or have changed.
func (t formTrial) sideEffects(before, after report) (effects []string) {
	for id, now := range after.Controls {
		gaveWay := t.control.Role == observe.RoleRadio && id == "radio1" && !now.On
		if now.Open || id != t.control.ID && now != before.Controls[id] && !gaveWay {
			effects = append(effects, fmt.Sprintf("%s is %+v", id, now))
		}
	}
	for _, id := range after.Pressed[min(len(before.Pressed), len(after.Pressed)):] {
		if id != t.control.ID {
			effects = append(effects, id+" was pressed")
		}
	}
	slices.Sort(effects)
	return effects
}

package history

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"saccade/act"
	"saccade/internal/guard"
	"saccade/internal/macro"
	"saccade/observe"
)

// maxText is the most bytes kept of one argument.
const maxText = 64 << 10

// withholdText escapes the step's text, puts a parameter in the place of what may not be kept, and returns that.
func (d *draft) withholdText() (withheld string) {
	argument := d.textArgument()
	if text := d.Step.Get(argument); text != "" && !d.mayKeep(text) {
		withheld = text
	}
	for _, a := range d.Step.Arguments {
		for i, value := range a.Values {
			redacted := d.rules.Redactor.Text(value)
			if d.Step.IsTarget(a.Name) || a.Name == "expect" || d.Step.IsMenuPath(a.Name) {
				redacted = d.rules.Redactor.Result(value) // "Password: " is only a label here
			}
			switch {
			case a.Name == argument && withheld != "":
				a.Values[i] = macro.Mark(ownText)
			case len(value) > maxText:
				a.Values[i] = guard.Redacted
				d.unfit(a.Name + " was too long to keep")
			case redacted != value:
				a.Values[i] = macro.Escape(redacted)
				d.unfit(a.Name + " held a credential")
			default:
				a.Values[i] = macro.Escape(value)
			}
		}
	}
	if withheld != "" {
		d.withholdExpected(withheld)
	}
	return withheld
}

// withholdExpected keeps the text out of the step's own expectation.
func (d *draft) withholdExpected(text string) {
	e := macro.SplitExpectation(d.Step.Get("expect"))
	var value string
	_ = json.Unmarshal([]byte(e.Quoted), &value) // it is empty for other conditions
	switch {
	case e.Quoted != "" && value == macro.Escape(text):
		e.Quoted = observe.Quote(macro.Mark(ownText))
	case e.Quoted != "":
		e = macro.Expectation{} // a part of the text, or more
	}
	only := macro.Step{Do: "wait_for"}
	only.Set("expect", e.String())
	if text = strings.TrimSpace(text); len(text) >= shortestTelling || strings.Contains(e.Target, observe.Quote(text)) {
		only.Abstract(text, ownText, true)
	}
	d.Step.Set("expect", only.Get("expect"))
}

// textArgument names the argument that holds typed or copied text, if there is one.
func (d *draft) textArgument() string {
	s := d.Step
	switch {
	case s.Get("keys") != "" && spells(s.Get("keys"), d.Tool == "press"):
		return "keys"
	case d.Tool == "invoke" && !d.chooses():
		return "value"
	case s.Get("text") == "" && strings.HasPrefix(s.Get("image"), "data:"):
		return "image"
	case strings.HasPrefix(s.Get("image"), "data:"):
		d.Step.Set("image", "")
		d.unfit("its picture was not kept")
	}
	return "text"
}

// spells reports whether pressing the keys writes characters.
func spells(keys string, pressed bool) bool {
	chords, err := act.ParseKeys(keys)
	return err != nil || pressed && slices.ContainsFunc(chords, func(chord act.Chord) bool {
		shortcut := slices.ContainsFunc(chord, func(k act.Key) bool { return k == act.Ctrl || k == act.Alt || k == act.Super })
		return !shortcut && slices.ContainsFunc(chord, func(k act.Key) bool { return k != " " && utf8.RuneCountInString(string(k)) == 1 })
	})
}

// chooses reports whether an invoke's value is one that the application offers.
func (d *draft) chooses() bool {
	if action := d.Step.Get("action"); d.Step.IsMenuPath("value") || action == "select" || action == "toggle" {
		return true
	}
	if d.Result == nil || len(d.Result.Aims) == 0 || d.Step.Get("action") == "set_text" {
		return false
	}
	e := d.Result.Aims[0].Match.Element
	editable := slices.ContainsFunc(d.Result.Aims[0].Snapshot.Elements, func(inner observe.Element) bool { return inner.Parent == e.ID && inner.Role == observe.RoleTextbox })
	return e.Role.Checkable() || e.Role == observe.RoleSlider || (e.Role == observe.RoleCombobox || e.Role == observe.RoleListbox) && !editable
}

// mayKeep reports whether the operator wants text kept, and this is known to be no password.
func (d *draft) mayKeep(text string) bool {
	r := d.Result
	switch {
	case !d.rules.KeepText || r == nil || len(text) > maxText || d.rules.Redactor.Text(text) != text:
		return false
	case d.Tool == "clipboard":
		return true
	case r.Before == nil:
		return false
	}
	var field observe.Element
	if r.Element != nil && (r.Element.Role.Field() || r.Element.Cell != "") {
		field = *r.Element
	}
	// Keys can move the focus, so what they were aimed at says little about where they went.
	wanders := field.Key == "" || d.Tool == "press" || strings.ContainsAny(strings.TrimRight(text, "\n"), "\t\n")
	for _, snap := range []*observe.Snapshot{r.Before, r.Snapshot} {
		if snap != nil && wanders && slices.ContainsFunc(slices.Concat(snap.Elements, snap.Unseen), func(e observe.Element) bool { return e.States.Has(observe.Protected) }) {
			return false
		}
	}
	treeKnows := field.Key != "" || r.Element == nil && slices.ContainsFunc(r.Before.Elements, func(e observe.Element) bool { return e.Key != "" && e.States.Has(observe.Focused) })
	// Without a tree, only text that can be read on the screen is known not to be hidden.
	return !field.States.Has(observe.Protected) && (treeKnows || shows(r.Snapshot, strings.TrimSpace(text), true) && !shows(r.Before, strings.TrimSpace(text), true))
}

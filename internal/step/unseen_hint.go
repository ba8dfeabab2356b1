package step

import (
	"slices"

	"saccade/internal/fault"
	"saccade/observe"
)

// withTreelessHint says what else to try for a target that is not found, where only pixels know the focused window.
func (p *pursuit) withTreelessHint(err error, snap *observe.Snapshot) error {
	if !fault.Is(err, fault.NotFound) || snap == nil || p.beganTooltips {
		return err
	}
	w, ok := snap.FocusedWindow()
	has := func(wanted func(observe.Element) bool) bool {
		return slices.ContainsFunc(snap.Elements, func(e observe.Element) bool { return e.Window == w.ID && wanted(e) })
	}
	if !ok || has(func(e observe.Element) bool { return e.Key != "" && !e.Role.Container() }) {
		return err
	}
	refusal := fault.From(err)
	refusal.Hint += "; scroll with until for what is out of view"
	switch {
	case p.Step.WantsField:
		refusal.Hint += "; in an editor's page, type without a target"
	case has(func(e observe.Element) bool { return e.From(observe.SourceIcon) }):
		refusal.Hint += `; icon "Name" reads tooltips`
	}
	return refusal
}

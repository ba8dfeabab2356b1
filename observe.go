package saccade

import (
	"context"
	"slices"

	"saccade/internal/step"
	"saccade/locate"
	"saccade/observe"
)

// Observe says what Client.Observe should list.
type Observe struct {
	Level  observe.Level `json:"level,omitempty" enum:"minimal,normal,full" jsonschema:"minimal: windows and cursor only. normal (default). full: also OCR what the tree explains"`
	Since  string        `json:"since,omitempty" jsonschema:"An observation id such as s7, or last: list only what changed since"`
	Target string        `json:"target,omitempty" jsonschema:"List only what is in this window or element"`
}

// An Observation is a snapshot, and how it differs from an earlier one if that was asked for.
type Observation struct {
	*observe.Snapshot
	Diff *observe.Diff `json:"diff,omitempty"`
}

// Observe lists what is on screen now.
func (c *Client) Observe(ctx context.Context, o Observe) (Observation, error) {
	return call(ctx, c.engine, func(ctx context.Context) (Observation, error) {
		var before *observe.Snapshot
		var err error
		if o.Since != "" {
			if before, err = c.recall(o.Since); err != nil {
				return Observation{}, err
			}
			if o.Level == "" {
				o.Level = before.Level
			}
		}
		scene := c.scene()
		narrow := func(snap *observe.Snapshot) *observe.Snapshot { return snap }
		if o.Target != "" {
			scope, err := c.locateOne(ctx, scene, o.Target, nil)
			if err != nil {
				return Observation{}, err
			}
			narrow = func(snap *observe.Snapshot) *observe.Snapshot { return within(snap, scope.Matches[0]) }
		}
		snap, err := scene.Look(ctx, observe.Options{Level: o.Level})
		if err != nil {
			return Observation{}, err
		}
		if snap, err = c.publish(snap); err != nil {
			return Observation{}, err
		}

		seen := Observation{Snapshot: narrow(snap)}
		if before == nil {
			c.tell(seen.Elements...)
			return seen, nil
		}
		base := *narrow(step.Within(before, c.view().Region()))
		if snap.Level == observe.Minimal {
			base.Elements = nil
		}
		seen.Diff = new(observe.Compare(&base, seen.Snapshot))
		c.tellDiff(*seen.Diff)
		return seen, nil
	})
}

// within returns snap with only the matched window or element and what is in it.
func within(snap *observe.Snapshot, m locate.Match) *observe.Snapshot {
	part := *snap
	part.Windows = slices.DeleteFunc(slices.Clone(snap.Windows), func(w observe.Window) bool {
		ownPopup := m.Element.ID == "" && w.Kind == observe.KindPopup && w.Owner == m.Window.ID
		return w.ID != m.Window.ID && !ownPopup
	})
	inside := map[string]bool{m.Element.ID: true}
	part.Elements = slices.DeleteFunc(slices.Clone(snap.Elements), func(e observe.Element) bool {
		if m.Element.ID == "" {
			_, listed := part.Window(e.Window)
			return !listed && e.Window != m.Window.ID
		}
		drawnIn := e.Key == "" && e.Window == m.Window.ID && m.Element.Bounds.Contains(e.Bounds)
		inside[e.ID] = inside[e.ID] || inside[e.Parent] || drawnIn
		return !inside[e.ID]
	})
	part.Degraded = slices.DeleteFunc(slices.Clone(snap.Degraded), func(d observe.Degradation) bool {
		return d.Window != "" && d.Window != m.Window.ID
	})
	return &part
}

package saccade

import (
	"context"
	"slices"

	"saccade/internal/fault"
	"saccade/internal/step"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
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

// Find says what Client.Find should look for.
type Find struct {
	Target string   `json:"target" jsonschema:"What to look for. Whole words inside longer text match too"`
	Via    []string `json:"via,omitempty"`
}

// Found is what a target matches, best first.
type Found struct {
	// Matches holds a window as an element with the window's id, and a bare
	// point as one without an id.
	Matches []observe.Element `json:"matches"`
	Rung    locate.Rung       `json:"rung"`
	Tried   []locate.Rung     `json:"tried"`
	// Degraded lists the sources that gave less than they should.
	Degraded []observe.Degradation `json:"degraded,omitempty"`
}

// Find looks once for a target. If nothing matches, the error is NotFound and
// offers near misses.
func (c *Client) Find(ctx context.Context, f Find) (Found, error) {
	return call(ctx, c.engine, func(ctx context.Context) (Found, error) {
		query, err := queryOf(f.Target, f.Via)
		if err != nil {
			return Found{}, err
		}
		query.Loose = true
		result, err := c.engine.runner.Ladder.Find(ctx, c.scene(), query)
		if err != nil {
			return Found{}, err
		}
		found := Found{Rung: result.Rung, Tried: result.Tried, Degraded: result.Snapshot.Degraded}
		for _, m := range result.Matches {
			e := m.Element
			switch {
			case e.ID != "":
			case m.Rung == locate.Coordinate:
				e = observe.Element{
					Role: observe.RoleGeneric, Bounds: observe.RectAt(m.Point.X, m.Point.Y, 1, 1),
					Window: m.Window.ID, Sources: []observe.Source{}, Confidence: 1,
				}
			default:
				e = m.Window.Element()
			}
			found.Matches = append(found.Matches, e)
		}
		c.tell(found.Matches...)
		return found, nil
	})
}

// locateOne resolves a target that a call only looks at, without waiting.
func (c *Client) locateOne(ctx context.Context, scene *step.Scene, target string, via []string) (locate.Result, error) {
	query, err := queryOf(target, via)
	if err != nil {
		return locate.Result{}, err
	}
	found, err := c.engine.runner.Ladder.One(ctx, scene, query)
	if fault.Is(err, NotFound) {
		// A bare name may be a window's title.
		query.Target, query.AskModel = query.Target.AsWindow(), false
		if window, windowErr := c.engine.runner.Ladder.One(ctx, scene, query); windowErr == nil {
			return window, nil
		}
	}
	return found, err
}

func queryOf(target string, via []string) (query locate.Query, err error) {
	query = locate.Query{Offscreen: true, AskModel: true}
	if query.Target, err = locate.Parse(target); err != nil {
		return query, err
	}
	query.Via, err = locate.ParseRungs(via)
	return query, err
}

// WaitFor says what Client.WaitFor should wait for.
type WaitFor struct {
	Expect    string `json:"expect" jsonschema:"appears|gone|focused|checked|unchecked TARGET; value TARGET = \"text\"; value TARGET contains \"text\"; change; still; sleep MS"`
	TimeoutMS *int   `json:"timeout_ms,omitempty"`
}

// WaitFor waits until an expectation holds, and returns what changed
// meanwhile. If time runs out the error is Timeout.
func (c *Client) WaitFor(ctx context.Context, w WaitFor) (Result, error) {
	return call(ctx, c.engine, func(ctx context.Context) (Result, error) {
		expect, err := verify.ParseExpectation(w.Expect)
		if err == nil && expect.IsZero() {
			err = fault.New(InvalidArgument, `give one, such as: appears button "OK"`, "expect is empty")
		}
		if err != nil {
			return Result{}, err
		}
		timeout, err := timeoutOf(w.TimeoutMS)
		if err != nil {
			return Result{}, err
		}
		return c.finish(c.engine.runner.Wait(ctx, c.view(), expect, timeout))
	})
}

// Window returns the one window that a title or an id names, as ChangeWindow would find it.
func (c *Client) Window(ctx context.Context, name string) (observe.Window, error) {
	return call(ctx, c.engine, func(ctx context.Context) (observe.Window, error) {
		target, err := locate.Parse(name)
		if err != nil {
			return observe.Window{}, err
		}
		found, err := c.engine.runner.Ladder.One(ctx, c.scene(), locate.Query{Target: target.AsWindow(), Offscreen: true})
		if err != nil {
			return observe.Window{}, err
		}
		if m := found.Matches[0]; m.Element.ID == "" && m.Rung != locate.Coordinate {
			return m.Window, nil
		}
		return observe.Window{}, fault.New(InvalidArgument, "give a title or an id from windows, such as w3", "%s is not a window", target)
	})
}

// Windows lists the windows, topmost first, hidden ones included.
func (c *Client) Windows(ctx context.Context) ([]observe.Window, error) {
	return call(ctx, c.engine, func(ctx context.Context) ([]observe.Window, error) {
		// Only their trees tell which windows are dialogs, and which menus are open.
		snap, err := c.engine.runner.Verifier.Look(ctx, observe.Options{})
		if err != nil {
			return nil, err
		}
		for _, d := range snap.Degraded {
			if d.Source == "windows" {
				return nil, fault.New(Unavailable, "call status for the remedy", "windows cannot be listed: %s", d.Reason)
			}
		}
		return snap.Windows, nil
	})
}

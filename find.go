package saccade

import (
	"context"

	"saccade/internal/fault"
	"saccade/internal/step"
	"saccade/locate"
	"saccade/observe"
)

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

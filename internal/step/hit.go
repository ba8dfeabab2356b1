package step

import (
	"cmp"
	"context"
	"time"

	"saccade/act"
	"saccade/internal/delay"
	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
)

// hitWaits are the pauses before each question to a browser, once the pointer has
// moved. It takes the motion in, acts on it at its next frame, and answers each
// question with what it worked out for the one before.
var hitWaits = []time.Duration{0, 18 * time.Millisecond, 6 * time.Millisecond}

// otherSpots are tried, in percent of the target's box, if its middle is no
// good: under a banner, or between the two lines of a link.
var otherSpots = []observe.Point{{X: 50, Y: 20}, {X: 50, Y: 80}, {X: 92, Y: 20}, {X: 8, Y: 80}, {X: 8, Y: 20}, {X: 92, Y: 80}}

// findClearSpot makes sure that a click at the match would reach it, and not
// something that a page lays over it. It returns false without an error if it
// has scrolled the target, which must then be located again.
func (p *pursuit) findClearSpot(ctx context.Context, snap *observe.Snapshot) (clear bool, err error) {
	m := p.Match
	if p.Hits == nil || m.Element.Key == "" || m.Rung == locate.Coordinate || m.Element.Role.Container() {
		return true, nil
	}
	spots := []observe.Point{m.Point}
	for _, percent := range otherSpots {
		spot := m.Bounds.Origin().Add(observe.Point{X: m.Bounds.Width() * percent.X / 100, Y: m.Bounds.Height() * percent.Y / 100})
		if front, _ := snap.WindowAt(spot); front.ID == m.Window.ID && m.Point == m.Element.Spot {
			spots = append(spots, spot)
		}
	}
	var obstacle observe.Hit
	for i, spot := range spots {
		hit, err := p.hitTest(ctx, snap, spot)
		if err != nil || hit.Reaches {
			p.Match.Point = spot
			return err == nil, err
		}
		if i == 0 {
			obstacle = hit
		}
	}
	if scrolled, err := p.reveal.bringClear(ctx, p, snap); scrolled || err != nil {
		return false, err
	}
	return false, fault.New(fault.Covered, "dismiss or scroll away what covers it, or use invoke", "%s is behind %s",
		m.Element, observe.Element{Role: obstacle.Role, Name: obstacle.Name})
}

func (p *pursuit) hitTest(ctx context.Context, snap *observe.Snapshot, spot observe.Point) (observe.Hit, error) {
	key := p.Match.Element.Key
	hit, err := p.Hits.HitTest(ctx, key, spot)
	if err != nil || !hit.Asked {
		return hit, err
	}
	// What shows on hovering counts too, so the pointer goes there first.
	p.touch()
	err = p.Hands.MoveTo(ctx, spot)
	for _, wait := range hitWaits {
		if err = cmp.Or(err, delay.For(ctx, wait)); err != nil {
			return hit, err
		}
		p.Verifier.Sync(ctx, snap, p.Match.Window, p.deadline)
		hit, err = p.Hits.HitTest(ctx, key, spot)
	}
	return hit, err
}

// bringClear scrolls a covered target away from the edge of its view, where
// sticky bars lie. It reports whether it tried.
func (r *revealer) bringClear(ctx context.Context, p *pursuit, snap *observe.Snapshot) (bool, error) {
	m := p.Match
	if r.cleared == m.Bounds {
		return false, nil // it is fixed in place
	}
	r.cleared = m.Bounds
	if !r.askedTree {
		p.touch()
		if scrolled, err := r.throughTree(ctx, p.Stage); scrolled || err != nil {
			r.cleared = observe.Rect{} // it does not move what it believes to be in view
			return true, err
		}
	}
	const mostNudges = 2
	view := largestView(snap, m.Window)
	away := m.Bounds.Center().Y - view.Center().Y
	spot, clear, ok := p.wheelSpot(snap, m.Window, view)
	if !view.Overlaps(m.Bounds) || !ok || r.nudges >= mostNudges || 5*max(away, -away) < view.Height() {
		return false, nil
	}
	r.nudges++
	p.touch()
	_, err := turnWheelAt(ctx, p.Stage, spot, clear, Scrolling{DY: cmp.Compare(away, 0) * act.Notch})
	return true, err
}

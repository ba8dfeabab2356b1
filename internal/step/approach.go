package step

import (
	"context"
	"slices"
	"time"

	"saccade/act"
	"saccade/internal/delay"
	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

const (
	pollEvery = 10 * time.Millisecond
	maxPause  = 200 * time.Millisecond
	// stillTime is how long a target that was being redrawn must keep its
	// place: two frames of a 60 Hz screen.
	stillTime = 35 * time.Millisecond
	// focusTime is how long a window or a field gets to take the focus.
	focusTime = 1500 * time.Millisecond
	// hoverTime is how long the highlight under the pointer gets to finish.
	hoverTime = 400 * time.Millisecond
)

// A pursuit is the state of one search for a step's target.
type pursuit struct {
	*Stage
	deadline time.Time
	// done ends the verifier's notion of an action, once something was touched.
	done func()

	askedModel bool
	modelMiss  error
	// searched is the look of the last search.
	searched *observe.Snapshot

	beganTooltips, askedTooltips bool
	tooltipMiss                  *tooltipMiss
	// tested is the combo box that was tested for a split button, and split the outcome.
	tested observe.Rect
	split  bool
	// place is where the target was last seen, and placed since when.
	place  observe.Rect
	placed time.Time
	// focused is the window that was last given the focus.
	focused string
	reveal  revealer
}

// approach waits until the target is fit for the step, and sets Match and
// Before. The caller calls done when the step is over.
func (s *Stage) approach(ctx context.Context) (done func(), err error) {
	p := &pursuit{Stage: s, deadline: s.deadline()}
	if s.Step.Target.IsZero() {
		err = s.takeDefaults(ctx)
	} else {
		err = p.run(ctx)
	}
	p.touch()
	return p.done, err
}

// takeDefaults aims a step that has no target at the pointer or the focus.
func (s *Stage) takeDefaults(ctx context.Context) (err error) {
	if s.Before, err = s.look(ctx); err != nil {
		return err
	}
	s.Match.Window, _ = s.Before.FocusedWindow()
	if at := s.Before.Cursor; at != nil && (s.Step.Approach == Aimed || s.Step.Approach == Hovered) {
		s.Match.Point = *at
		s.Match.Window, _ = s.Before.WindowAt(*at)
	}
	return nil
}

func (p *pursuit) touch() {
	if p.done == nil {
		p.done = p.Verifier.Acting()
	}
}

func (p *pursuit) run(ctx context.Context) error {
	// Steps that make progress, such as scrolling, may finish after a short deadline.
	const grace = 12
	progress := 0
	for pause := pollEvery; ; pause = min(2*pause, maxPause) {
		began := time.Now()
		ready, err := p.attempt(ctx)
		late := !began.Before(p.deadline)
		if late {
			progress++
		}
		switch {
		case err == nil && ready:
			return nil
		case err == nil && progress > grace && p.Match.Element.States.Has(observe.Offscreen):
			return fault.New(fault.Timeout, "call again to scroll on, or raise timeout_ms", "%s is still out of view", p.Step.Target)
		case err == nil && progress > grace:
			return fault.New(fault.Timeout, "wait_for still, then try again", "%s does not keep still", p.Step.Target)
		case err == nil:
			pause = pollEvery / 2
		case late || !mayPass(err):
			return p.withTreelessHint(p.tooltipMiss.addTo(err), p.searched)
		default:
			if err := delay.For(ctx, min(pause, time.Until(p.deadline))); err != nil {
				return err
			}
		}
	}
}

// mayPass reports whether waiting could remove the obstacle.
func mayPass(err error) bool {
	return slices.Contains([]fault.Code{fault.NotFound, fault.Ambiguous, fault.Covered, fault.Disabled}, fault.From(err).Code)
}

// attempt locates the target and checks it. It returns false without an error
// if it did something towards the goal, and the target must be located again.
func (p *pursuit) attempt(ctx context.Context) (ready bool, err error) {
	snap, err := p.find(ctx, observe.Rect{})
	if moved, moveErr := p.leaveTooltip(ctx, err); moved || moveErr != nil {
		return false, moveErr
	}
	if p.wantsTooltips(err) {
		if err != nil {
			p.Match = locate.Match{}
		}
		search, lookErr := p.newTooltipSearch(ctx)
		if lookErr != nil {
			return false, lookErr
		}
		if search != nil {
			return p.askTooltips(ctx, search, err)
		}
	}
	if err != nil {
		return false, err
	}
	m, approach := p.Match, p.Step.Approach
	if m.Rung == locate.Coordinate {
		if err := p.Fence.checkPoint(ctx, m.Point); err != nil {
			return false, err
		}
	}
	if approach >= InView && m.Element.States.Has(observe.Offscreen) && !m.Window.Hidden {
		p.touch()
		return false, p.reveal.bringIn(ctx, p.Stage, snap)
	}
	if err := p.check(snap); err != nil {
		// Sway lets a window come before its own dialog, which no person would be shown.
		if front, _ := snap.Window(m.Element.CoveredBy); approach >= Active && m.Window.Kind == observe.KindDialog &&
			front.Kind == observe.KindWindow && front.PID == m.Window.PID {
			if changed, raiseErr := p.activate(ctx, snap); changed || raiseErr != nil {
				return false, raiseErr
			}
		}
		return false, err
	}
	if approach >= InView && p.mayBeMoving(snap) {
		return false, delay.For(ctx, stillTime)
	}
	if approach >= Active {
		if changed, err := p.activate(ctx, snap); changed || err != nil {
			return false, err
		}
	}
	if p.Step.Opens {
		if hovered, err := p.spareSplitButton(ctx, snap); hovered || err != nil {
			return false, err
		}
	}
	if approach == Aimed || approach == Active && !hasFocus(snap, m.Element) && (m.Element.Key == "" || m.Element.Role.Field()) {
		// Both come before the last check, so that nothing can change unseen.
		if wait := p.untilNextClick(); wait > 0 {
			return false, delay.For(ctx, wait)
		}
		if clear, err := p.findClearSpot(ctx, snap); !clear {
			return false, err
		}
	}
	if approach == Aimed || approach == Hovered {
		return p.hover(ctx, snap)
	}
	p.Before, err = p.look(ctx)
	return true, err
}

// find sets Match to the one thing that the target picks.
func (p *pursuit) find(ctx context.Context, recheck observe.Rect) (*observe.Snapshot, error) {
	scene := p.Scene(p.View)
	scene.recheck = recheck
	query := locate.Query{Target: p.Step.Target, Via: p.Step.Via, Offscreen: true}
	found, err := p.Ladder.One(ctx, scene, query)
	if fault.Is(err, fault.NotFound) && p.Ladder.Slow() && !p.askedModel {
		query.AskModel, p.askedModel = true, true
		began := time.Now()
		found, err = p.Ladder.One(ctx, scene, query)
		p.deadline, p.modelMiss = p.deadline.Add(time.Since(began)), err
		if err == nil && found.Matches[0].Element.ID != "" {
			// The model is asked once, so from here on its answer is the target.
			if p.Step.Target, err = locate.Parse(found.Matches[0].Element.ID); err == nil {
				p.Step.Via = nil
			}
		}
	}
	p.noteTried(found.Tried...)
	p.searched = found.Snapshot
	if fault.Is(err, fault.NotFound) && p.modelMiss != nil {
		err = p.modelMiss // it says more than a later look without the model
	}
	field, ok := onlyField(err)
	if err == nil {
		field, ok = fieldLabelledBy(found.Matches[0].Element, found.Snapshot)
	}
	if ok && p.Step.WantsField {
		found, err = p.Ladder.One(ctx, scene, locate.Query{Target: field})
	}
	if err != nil {
		return nil, err
	}
	rung := p.Match.Rung
	if p.Match = found.Matches[0]; p.askedModel && p.Step.Target.String() == p.Match.Element.ID && rung != "" {
		p.Match.Rung = rung
	}
	p.noteAim(query.Target, found.Snapshot)
	return found.Snapshot, p.checkUnread()
}

// fieldLabelledBy returns the field that took its name from label, if pixels left both listed.
func fieldLabelledBy(label observe.Element, snapshot *observe.Snapshot) (locate.Target, bool) {
	for _, e := range snapshot.Elements {
		if label.Role == observe.RoleText && e.Role.Field() && !e.From(observe.SourceA11y) && e.Window == label.Window && e.Label == label.Bounds {
			field, err := locate.Parse(e.ID)
			return field, err == nil
		}
	}
	return locate.Target{}, false
}

// onlyField returns the one field among the few candidates of an ambiguous error.
func onlyField(err error) (locate.Target, bool) {
	const surelyAllListed = 4
	if !fault.Is(err, fault.Ambiguous) || len(fault.From(err).Candidates) > surelyAllListed {
		return locate.Target{}, false
	}
	fields := slices.DeleteFunc(slices.Clone(fault.From(err).Candidates), func(c fault.Candidate) bool { return !observe.Role(c.Role).Field() })
	if len(fields) != 1 {
		return locate.Target{}, false
	}
	field, err := locate.Parse(fields[0].Target)
	return field, err == nil
}

// checkUnread refuses an id whose text was rewritten since the client saw it.
// From pixels alone, a relabelled button looks like a label that was updated.
func (p *pursuit) checkUnread() error {
	e := p.Match.Element
	if e.Key != "" || e.Role != observe.RoleText || p.Step.Target.String() != e.ID {
		return nil
	}
	if was := p.View.Reread(e.ID, e.Name); was != "" && !locate.Same(was, e.Name) {
		return fault.New(fault.Stale, "use the id again if that is still what you mean",
			"%s read %s when you saw it, and now reads %s", e.ID, observe.Quote(was), observe.Quote(e.Name))
	}
	return nil
}

// check applies as much of locate.Check as the approach needs.
func (p *pursuit) check(snap *observe.Snapshot) error {
	m := p.Match
	switch p.Step.Approach {
	case Named:
		return nil
	case Operable:
		if m.Element.Key == "" && m.Element.States.Has(observe.Covered) {
			break // only a tree reaches what is covered, or knows what it holds now
		}
		m.Element.States &^= observe.Covered | observe.Offscreen
		if err := locate.Check(snap, m); fault.Is(err, fault.Disabled) || blockedByDialog(snap, m.Window) {
			return err
		}
		return nil
	case InView, Hovered:
		m.Element.States &^= observe.Disabled
	case Active, Aimed:
	}
	return locate.Check(snap, m)
}

func blockedByDialog(snap *observe.Snapshot, w observe.Window) bool {
	return slices.ContainsFunc(snap.Windows, func(d observe.Window) bool { return d.Modal && !d.Hidden && d.Owner == w.ID })
}

// mayBeMoving reports whether the target was redrawn just now and has not yet
// been seen to keep its place.
func (p *pursuit) mayBeMoving(snap *observe.Snapshot) bool {
	box := p.Match.Bounds
	if p.Match.Rung == locate.Coordinate {
		return false
	}
	if p.placed.IsZero() || !nearlySame(box, p.place) {
		moved := !p.placed.IsZero()
		p.place, p.placed = box, snap.Taken
		if moved {
			return true
		}
	}
	return snap.Taken.Sub(p.placed) < stillTime && slices.ContainsFunc(p.Observer.Damage(snap.Taken.Add(-stillTime)), func(d observe.Damage) bool {
		return box.Share(d.Bounds) > 0.5 || d.Bounds.Overlaps(box) && !box.Contains(d.Bounds)
	})
}

// nearlySame allows for the pixel by which a highlight can change a box.
func nearlySame(a, b observe.Rect) bool {
	return a == b || a.Grow(1).Contains(b) && b.Grow(1).Contains(a)
}

// activate gives the target's window the focus, so that taking it is not
// mistaken for the action's effect, nor eats the click.
func (p *pursuit) activate(ctx context.Context, snap *observe.Snapshot) (changed bool, err error) {
	w := p.Match.Window
	// Moving the focus would close an open menu.
	menuOpen := slices.ContainsFunc(snap.Windows, func(m observe.Window) bool { return m.Kind == observe.KindPopup && m.PID == w.PID })
	if w.ID == "" || w.Focused || w.ID == p.focused || menuOpen || p.inMenu || w.Kind == observe.KindPanel || p.Manager == nil {
		return false, nil
	}
	p.touch()
	p.focused = w.ID
	if front, _ := snap.FocusedWindow(); p.Match.Element.Key == "" && front.PID == w.PID && front.Bounds.Share(w.Bounds) > 0.8 && front.Bounds.Area() < w.Bounds.Area() {
		p.buried = front
	}
	watch := p.Verifier.Watch(snap, verify.Subject{Window: w})
	defer watch.Close()
	if err := p.askGate(ctx); err != nil {
		return false, err
	}
	if err := p.Manager.Change(ctx, w, act.WindowChange{Action: act.FocusWindow}); err != nil {
		return false, err
	}
	if _, _, err := p.until(ctx, observe.Minimal, focusTime, func(now *observe.Snapshot) bool {
		front, _ := now.FocusedWindow()
		return front.ID == w.ID
	}); err != nil {
		return false, err
	}
	watch.Restart()
	_, err = watch.Settle(ctx, time.Now().Add(hoverTime))
	return true, err
}

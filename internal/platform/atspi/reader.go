package atspi

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"saccade/observe"
)

const (
	// maxNodes is the most objects that are read of one window or popup.
	maxNodes = 10000
	// maxDepth is how deep a tree is read.
	maxDepth = 120
	// inFlight is how many objects of one application are read at a time.
	inFlight = 32
)

// A scope is what an object inherits from those above it.
type scope struct {
	depth int
	// view is what the viewports above leave visible; empty if there is none.
	view                      observe.Rect
	protected, inSheet, inWeb bool
}

// inside returns the scope of o's children.
func (s scope) inside(o *object) scope {
	s.depth++
	if s.popsUp(o) || s.opensMenu(o) {
		s.view = observe.Rect{}
	}
	if o.viewport() && !o.box.Empty() {
		// A web page has a scale of its own, so outer boxes do not compare with it.
		if shared := s.view.Intersect(o.box); shared.Empty() || o.role == roleDocumentWeb {
			s.view = o.box
		} else {
			s.view = shared
		}
	}
	s.protected = o.protected
	s.inSheet = s.inSheet || o.role == roleSpreadsheet
	s.inWeb = s.inWeb || o.role == roleDocumentWeb
	return s
}

func (o *object) viewport() bool { return o.role.scrolls() || o.windowed && o.can.has(hasTable) }

type visibility int

const (
	hidden visibility = iota
	scrolledOut
	shown
)

func (s scope) visibility(o *object, t toolkit) visibility {
	if !o.complete || o.state.has(stateDefunct) {
		return hidden
	}
	outside := !s.view.Empty() && !o.box.Empty() && !o.box.Overlaps(s.view)
	switch {
	case !t.present(o.state):
		if o.state.has(stateVisible) && (outside || o.slot.cell || s.inWeb) {
			return scrolledOut
		}
		return hidden
	case outside && !s.inWeb && !s.popsUp(o):
		return scrolledOut
	}
	return shown
}

// A reader brings one application's cached trees up to date, in waves: it
// walks what it has, reads in parallel all that is in doubt, and walks again.
type reader struct {
	app      *app
	ctx      context.Context
	deadline time.Time
}

type root struct {
	*object
	offscreen bool
}

type job struct {
	object *object
	probe  probe
}

func (r *reader) read(roots []root) error {
	for {
		var jobs []job
		for _, root := range roots {
			s := survey{toolkit: r.app.toolkit, offscreen: root.offscreen, jobs: jobs}
			s.visit(root.object, scope{})
			jobs = s.jobs
		}
		if len(jobs) == 0 || time.Now().After(r.deadline) {
			return nil
		}
		if err := r.run(jobs); err != nil {
			return err
		}
	}
}

// run leaves in doubt whatever it had no time for.
func (r *reader) run(jobs []job) error {
	found := make([]*facts, len(jobs))
	group, ctx := errgroup.WithContext(r.ctx)
	group.SetLimit(inFlight)
	for i, j := range jobs {
		if ctx.Err() != nil || time.Now().After(r.deadline) && !j.probe.topLevel {
			break
		}
		group.Go(func() error {
			q := &inquiry{ctx: ctx, peer: r.app.peer}
			found[i] = new(q.read(j.probe))
			return q.err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, j := range jobs {
		if found[i] != nil {
			j.object.update(*found[i], r.app.pass)
			j.object.offscreen = j.probe.offscreen
		}
	}
	return r.ctx.Err()
}

// A survey lists what must be read of one tree.
type survey struct {
	toolkit   toolkit
	offscreen bool
	seen      int
	jobs      []job
}

func (s *survey) visit(o *object, in scope) {
	if s.seen++; s.seen > maxNodes || in.depth > maxDepth {
		return
	}
	offscreen := s.offscreen && !in.view.Empty() || s.offscreen && o.windowed
	dependsOnView := o.windowed || !o.complete && o.state.has(stateVisible)
	if o.stale || dependsOnView && o.offscreen != offscreen {
		s.jobs = append(s.jobs, job{o, probe{
			slot: o.slot, toolkit: s.toolkit, view: in.view, offscreen: offscreen,
			topLevel: o.parent == nil, protected: in.protected, inSheet: in.inSheet,
		}})
	}
	if v := in.visibility(o, s.toolkit); v == shown || v == scrolledOut && s.offscreen {
		for _, kid := range o.kids {
			s.visit(kid, in.inside(o))
		}
	}
}

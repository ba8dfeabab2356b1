package atspi

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// maxNodes is the most objects that are read of one window or popup.
	maxNodes = 10000
	// maxDepth is how deep a tree is read.
	maxDepth = 120
	// inFlight is how many objects of one application are read at a time.
	inFlight = 32
)

// A reader brings one application's cached trees up to date, in waves: it
// walks what it has, reads in parallel all that is in doubt, and walks again.
type reader struct {
	app      *app
	ctx      context.Context
	deadline time.Time
	// ranOut means that the deadline left something unread.
	ranOut bool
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
			s := survey{offscreen: root.offscreen, jobs: jobs}
			s.visit(root.object, scope{toolkit: r.app.toolkit})
			jobs = s.jobs
		}
		if r.ranOut = len(jobs) > 0 && time.Now().After(r.deadline); r.ranOut || len(jobs) == 0 {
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
			q := r.app.inquire(ctx)
			q.top = j.object.top().slot.path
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
	offscreen bool
	seen      int
	jobs      []job
}

func (s *survey) visit(o *object, in scope) {
	if s.seen++; s.seen > maxNodes || in.depth > maxDepth {
		return
	}
	offscreen := s.offscreen && (!in.view.Empty() || o.windowed)
	dependsOnView := o.windowed || !o.complete && o.state.has(stateVisible)
	if o.stale || dependsOnView && o.offscreen != offscreen {
		s.jobs = append(s.jobs, job{o, probe{
			slot: o.slot, view: in.view, offscreen: offscreen, far: o.mark() != 0, topLevel: o.parent == nil,
			inPassword: in.inPassword, inSheet: in.inSheet, inMenu: in.inMenu, inPane: in.inPane, inLabel: in.inLabel, inWeb: in.inWeb,
		}})
	}
	if v := in.visibility(o); v == shown || v == scrolledOut && s.offscreen {
		inside := in.inside(o)
		for _, kid := range o.kids {
			s.visit(kid, inside)
		}
	}
}

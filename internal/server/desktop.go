package server

import (
	"cmp"
	"context"
	"sync/atomic"

	"saccade"
	"saccade/internal/fault"
	"saccade/internal/guard"
	"saccade/internal/roster"
)

// A desktop opens the Engine on first use, and again after its desktop has died.
type desktop struct {
	name string
	open func(context.Context) (*saccade.Engine, error)
	// kept is set if a daemon owns it. Calls are then forwarded, and fail here only if it has gone.
	kept *roster.Entry
	// loan is set in that daemon.
	loan *loan
	// opened is the scope of its latest Engine, which a reload of the settings does not change.
	opened atomic.Pointer[guard.Scope]

	// turn guards the rest, and lets a caller give up waiting for a slow start.
	turn    chan struct{}
	current *saccade.Engine
	// ended says why it is closed for good.
	ended error
	// hide closes its viewer, if it has one.
	hide func()
}

func newDesktop(name string) *desktop {
	return &desktop{name: name, turn: make(chan struct{}, 1)}
}

// unusable returns a desktop on which every call fails with why.
func unusable(name string, why error) *desktop {
	d := newDesktop(name)
	d.ended = why
	return d
}

func (d *desktop) isHost() bool { return d.name == roster.Host }

// scope says which windows its Engine shows.
func (d *desktop) scope() guard.Scope {
	if d.loan != nil {
		return d.loan.scope
	}
	return *cmp.Or(d.opened.Load(), &guard.Scope{Host: d.isHost()})
}

func (d *desktop) engine(ctx context.Context) (*saccade.Engine, error) {
	select {
	case d.turn <- struct{}{}:
		defer func() { <-d.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if d.ended != nil {
		return nil, d.ended
	}
	if d.current == nil {
		engine, err := d.open(ctx)
		if err != nil {
			return nil, err
		}
		d.current = engine
	}
	return d.current, nil
}

// running returns the Engine if there is one that works, and starts none.
func (d *desktop) running() *saccade.Engine {
	if d.loan != nil {
		return d.loan.engine
	}
	d.turn <- struct{}{}
	defer func() { <-d.turn }()
	if d.current == nil || d.current.Err() != nil {
		return nil
	}
	return d.current
}

func (d *desktop) whyEnded() error {
	d.turn <- struct{}{}
	defer func() { <-d.turn }()
	return d.ended
}

func (d *desktop) clientOf(engine *saccade.Engine) *saccade.Client {
	if d.loan != nil {
		return d.loan.client
	}
	return engine.Client
}

// explain returns err. If the engine's desktop has died, the caller is now
// told so, and the next call starts afresh: never the other way round, or an
// agent would go on with an empty desktop and not know why.
func (d *desktop) explain(engine *saccade.Engine, err error) error {
	dead := engine.Err()
	if dead == nil {
		return err
	}
	d.turn <- struct{}{}
	if d.current == engine {
		d.current = nil
	}
	<-d.turn
	_ = engine.Close() // it has already failed

	failure := fault.From(dead)
	failure.InputSent = fault.From(err).InputSent
	switch {
	case d.isHost():
		failure.Hint = "observe, which connects afresh"
	case d.loan != nil:
		failure.Hint = "start the desktop again"
	default:
		failure.Hint = "call again to connect afresh; a private desktop starts empty, so launch the applications again"
	}
	return failure
}

// replaceViewer closes the desktop's viewer, and keeps hide as the way to close the next.
func (d *desktop) replaceViewer(hide func()) {
	d.turn <- struct{}{}
	old := d.hide
	d.hide = hide
	<-d.turn
	if old != nil {
		old()
	}
}

// close ends the Engine and the viewer. Later calls fail with why, or if that is nil start afresh.
func (d *desktop) close(why error) error {
	d.replaceViewer(nil)
	d.turn <- struct{}{}
	defer func() { <-d.turn }()
	engine := d.current
	if d.ended = cmp.Or(d.ended, why); d.ended == nil {
		d.current = nil
	}
	if engine == nil || d.loan != nil {
		return nil
	}
	return engine.Close()
}

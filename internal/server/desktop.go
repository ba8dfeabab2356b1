package server

import (
	"context"

	"saccade"
	"saccade/internal/fault"
)

// A desktop opens the Engine on first use, and again after its desktop has died.
type desktop struct {
	open func(context.Context) (*saccade.Engine, error)
	// turn guards the rest, and lets a caller give up waiting for a slow start.
	turn    chan struct{}
	current *saccade.Engine
	closed  bool
}

func newDesktop(open func(context.Context) (*saccade.Engine, error)) *desktop {
	return &desktop{open: open, turn: make(chan struct{}, 1)}
}

func (d *desktop) engine(ctx context.Context) (*saccade.Engine, error) {
	select {
	case d.turn <- struct{}{}:
		defer func() { <-d.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if d.closed {
		return nil, fault.New(fault.Unavailable, "start it again", "the server is shutting down")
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
	failure.Hint = "call again to connect afresh; a private desktop starts empty, so launch the applications again"
	return failure
}

func (d *desktop) close() error {
	d.turn <- struct{}{}
	defer func() { <-d.turn }()
	d.closed = true
	if d.current == nil {
		return nil
	}
	return d.current.Close()
}

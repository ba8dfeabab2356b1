package server

import (
	"context"
	"slices"
	"sync"
	"time"

	"saccade"
	"saccade/internal/fault"
)

// A desktopPool bounds the desktops of all keys together.
type desktopPool struct {
	limit int

	mu       sync.Mutex
	starting int
	engines  []*saccade.Engine
}

func alive(engines []*saccade.Engine) []*saccade.Engine {
	return slices.DeleteFunc(engines, func(e *saccade.Engine) bool { return e.Err() != nil })
}

func (p *desktopPool) count() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.engines = alive(p.engines)
	return len(p.engines)
}

func (p *desktopPool) open(start func() (*saccade.Engine, error)) (engine *saccade.Engine, err error) {
	p.mu.Lock()
	if p.engines = alive(p.engines); len(p.engines)+p.starting >= p.limit {
		p.mu.Unlock()
		return nil, fault.New(fault.RateLimited, "try again later, or ask the operator to raise http.max_desktops", "all %d of this server's desktops are in use", p.limit)
	}
	p.starting++
	p.mu.Unlock()
	defer func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.starting--; engine != nil {
			p.engines = append(p.engines, engine)
		}
	}()
	return start()
}

// A desktopShare is the desktops of one key.
type desktopShare struct {
	pool  *desktopPool
	start Opener

	mu      sync.Mutex
	engines []*saccade.Engine
	// idled holds those closed for idleness of which no call has been told.
	idled    []*saccade.Engine
	calls    int
	lastCall time.Time
}

func (d *desktopShare) open(ctx context.Context, s saccade.Settings) (*saccade.Engine, error) {
	engine, err := d.pool.open(func() (*saccade.Engine, error) { return d.start(ctx, s) })
	if err == nil {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.engines = append(alive(d.engines), engine)
	}
	return engine, err
}

// use marks a call as under way, until done.
func (d *desktopShare) use() (done func()) {
	add := func(calls int) {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.calls, d.lastCall = d.calls+calls, time.Now()
	}
	add(1)
	return func() { add(-1) }
}

// closeIfIdle leaves the Server its closed engines, so that the next call is
// told of the loss before one gets an empty desktop.
func (d *desktopShare) closeIfIdle(limit time.Duration) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.calls == 0 && time.Since(d.lastCall) >= limit {
		for _, engine := range alive(d.engines) {
			d.idled = append(d.idled, engine)
			_ = engine.Close() // the Server closes it again, and gets the same error
		}
		d.engines = nil
	}
}

// explain names the cause if a call failed because its engine was closed for idleness.
func (d *desktopShare) explain(engine *saccade.Engine, failure *fault.Error) *fault.Error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if i := slices.Index(d.idled, engine); i >= 0 {
		d.idled = slices.Delete(d.idled, i, i+1)
		failure.Message = "the desktop was closed, as this key made no call for http.idle_ms"
	}
	return failure
}

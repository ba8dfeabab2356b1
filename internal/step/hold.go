package step

import (
	"context"
	"strings"
	"sync"
	"time"

	"saccade/act"
	"saccade/verify"
)

// A Grip is keys and a button, any of which may be absent.
type Grip struct {
	Keys   []act.Key
	Button act.Button
}

// leases ends each hold when its time is up.
type leases struct {
	mu     sync.Mutex
	timers map[any]*time.Timer // by act.Key or act.Button
}

// renew replaces the control's lease with one that calls release after limit.
func (l *leases) renew(control any, limit time.Duration, release func() error) {
	l.end(control)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.timers == nil {
		l.timers = map[any]*time.Timer{}
	}
	// What fails to be released stays in the ledger of Hands, for ReleaseAll.
	l.timers[control] = time.AfterFunc(limit, func() { _ = release() })
}

// end cancels the control's lease, or every lease for nil.
func (l *leases) end(control any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for held, timer := range l.timers {
		if control == nil || held == control {
			timer.Stop()
			delete(l.timers, held)
		}
	}
}

// Hold returns the input of a step that presses and leaves down, for limit at most.
func Hold(g Grip, limit time.Duration) Sender {
	return func(ctx context.Context, s *Stage) (verify.ReadBack, error) {
		if g.Button == "" && !s.Step.Target.IsZero() {
			if _, err := s.focusTarget(ctx); err != nil {
				return nil, err
			}
			if err := s.rebase(ctx); err != nil {
				return nil, err
			}
		}
		for _, key := range g.Keys {
			if err := s.Hands.HoldKey(ctx, key); err != nil {
				return nil, err
			}
			s.leases.renew(key, limit, func() error { return s.Hands.ReleaseKey(ctx, key) })
		}
		if g.Button != "" {
			if err := s.Hands.HoldButton(ctx, g.Button); err != nil {
				return nil, err
			}
			s.leases.renew(g.Button, limit, func() error { return s.Hands.ReleaseButton(ctx, g.Button) })
		}
		s.reportHeld()
		return nil, nil
	}
}

// Release returns the input of a step that lets go of g.
func Release(g Grip) Sender {
	return func(ctx context.Context, s *Stage) (verify.ReadBack, error) {
		s.sent = true
		if g.Button != "" {
			if err := s.Hands.ReleaseButton(ctx, g.Button); err != nil {
				return nil, err
			}
			s.leases.end(g.Button)
		}
		for _, key := range g.Keys {
			if err := s.Hands.ReleaseKey(ctx, key); err != nil {
				return nil, err
			}
			s.leases.end(key)
		}
		s.reportHeld()
		return nil, nil
	}
}

// ReleaseAll is the input of a step that lets go of everything.
func ReleaseAll(ctx context.Context, s *Stage) (verify.ReadBack, error) {
	held := s.Hands.Held()
	s.sent = len(held) > 0
	if err := s.watchAnew(ctx, verify.Subject{}); err != nil {
		return nil, err
	}
	s.unreadable("nothing showed")
	if len(held) == 0 {
		s.remark("nothing was held")
	} else {
		s.remark("let go of " + strings.Join(held, ", "))
	}
	return nil, s.LetGo(ctx)
}

// LetGo releases whatever is held, even if ctx has ended.
func (r *Runner) LetGo(ctx context.Context) error {
	r.leases.end(nil)
	return r.Hands.ReleaseAll(ctx)
}

func (s *Stage) reportHeld() {
	s.unreadable("nothing showed")
	if held := s.Hands.Held(); len(held) > 0 {
		s.remark("down now: " + strings.Join(held, ", "))
	}
}

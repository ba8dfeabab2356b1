package server

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"saccade"
	"saccade/internal/fault"
	"saccade/internal/glimpse"
)

// A witness learns of every call, and of every step of one. It must be safe for concurrent use.
type witness interface {
	// before is told of a job that has passed every guard, status and stop
	// aside. After an error from it the job does not run.
	before(ctx context.Context, c *call, j *job) error
	// after is told of each job that ran, and of each call that was refused.
	after(ctx context.Context, c *call, j *job, o outcome)
	io.Closer
}

// An outcome is how a job ended.
type outcome struct {
	// ran is false if a guard or a witness refused the job.
	ran bool
	// result is set for an action or a batch that gave one.
	result *saccade.Result
	err    *fault.Error
	took   time.Duration
}

// word returns the error's code, the verdict, or "ok".
func (o outcome) word() string {
	switch {
	case o.err != nil:
		return string(o.err.Code)
	case o.result != nil:
		return string(o.result.Verdict)
	}
	return "ok"
}

// shared is what all the Servers of a process have in common.
type shared struct {
	witnesses []witness
	// calls counts those under way, which the witnesses must outlast.
	calls   sync.RWMutex
	closing sync.Once
}

// share makes the witnesses, in the order in which they are asked.
func share(o Options) (*shared, error) {
	s := &shared{}
	for _, open := range []func(Options) (witness, error){
		// Each returns nil if the settings switch it off.
		openAudit,
		openHistory,
		openMeter,
		openReporter,
		openTrace,
	} {
		w, err := open(o)
		if err != nil {
			return nil, errors.Join(err, s.close())
		}
		if w != nil {
			s.witnesses = append(s.witnesses, w)
		}
	}
	return s, nil
}

// witnessOf returns the witness of that type, for a tool that reports on it.
func witnessOf[W witness](s *Server) (found W, ok bool) {
	for _, w := range s.witnesses {
		if found, ok = w.(W); ok {
			break
		}
	}
	return found, ok
}

func (s *shared) close() (err error) {
	s.closing.Do(func() {
		s.calls.Lock()
		defer s.calls.Unlock()
		for _, w := range s.witnesses {
			err = errors.Join(err, w.Close())
		}
	})
	return err
}

func (c *call) tellBefore(ctx context.Context, j *job) error {
	for _, w := range c.server.witnesses {
		if j.tool.category == Always {
			break // nothing may delay a stop
		}
		if err := w.before(ctx, c, j); err != nil {
			return err
		}
	}
	j.ran, c.running = true, j
	return nil
}

// An onlooker is a witness that also sees into actions, between before and after.
type onlooker interface {
	glimpse(c *call, j *job, g glimpse.Glimpse)
}

func (c *call) tellGlimpse(g glimpse.Glimpse) {
	c.running.aim = g.Match
	for _, w := range c.server.witnesses {
		if o, ok := w.(onlooker); ok {
			o.glimpse(c, c.running, g)
		}
	}
}

func (c *call) tellAfter(ctx context.Context, j *job, result *saccade.Result, err error) {
	o := outcome{ran: j.ran, result: result, took: time.Since(j.began)}
	if err != nil {
		o.err = fault.From(err)
	}
	// A cancelled call is recorded too.
	ctx = context.WithoutCancel(ctx)
	for _, w := range c.server.witnesses {
		w.after(ctx, c, j, o)
	}
}

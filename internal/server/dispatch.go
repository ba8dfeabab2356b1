package server

import (
	"context"
	"encoding/json"
	"runtime/debug"
	"strings"
	"time"

	"saccade"
	"saccade/internal/fault"
	"saccade/internal/glimpse"
	"saccade/internal/guard"
)

// A Request is one call of a tool.
type Request struct {
	Tool      string
	Arguments json.RawMessage
	// Person is how the client reaches one, if it can.
	Person Person
	// allowance, in a daemon, spends from the rate limits of the server that forwarded the call.
	allowance func(actions, commands int) error
}

// A call is what a tool's handler works with.
type call struct {
	server *Server
	job    *job
	// running is the job, or the step of it, that the witnesses last let run.
	running *job
	// allowance is the Request's.
	allowance func(actions, commands int) error
	// engine and Client are nil until connect, and so for a headless tool.
	engine *saccade.Engine
	*saccade.Client
}

// connect starts the desktop, if need be.
func (c *call) connect(ctx context.Context) (err error) {
	if c.engine == nil {
		if c.engine, err = c.server.desktop.engine(ctx); err == nil {
			c.Client = c.server.desktop.clientOf(c.engine)
		}
	}
	return err
}

// Call runs one tool. Whatever goes wrong comes back as an Output.
func (s *Server) Call(ctx context.Context, request Request) Output {
	if strings.HasPrefix(request.Tool, "macro") {
		s.syncMacros(false)
		defer s.syncMacros(false) // a daemon may have saved one
	}
	s = s.current()
	if out, forwarded := s.forward(ctx, request); forwarded {
		return out
	}
	s.calls.RLock()
	defer s.calls.RUnlock()
	s.redactor.Reread()
	c := &call{server: s, job: newJob(request.Tool, request.Arguments, nil)}
	c.allowance = request.allowance
	r := c.dispatch(ctx, request.Person)
	c.tellAfter(ctx, c.job, r.result, r.err())
	// Arguments and results stay out of the log: they may hold a password.
	s.log.Debug("call", "tool", c.job.name, "failed", r.failure != nil, "took", time.Since(c.job.began))
	out := s.render(r)
	out.Acted = c.job.mayHaveActed(r)
	return out
}

// dispatch is the one path of every call: filters, policy, rate, stop, approval, witnesses, run.
func (c *call) dispatch(ctx context.Context, person Person) (r reply) {
	j := c.job
	defer func() {
		if cause := recover(); cause != nil {
			c.server.log.Error("tool panicked", "tool", j.name, "cause", cause, "stack", string(debug.Stack()))
			bug := fault.New(fault.Unavailable, "observe before going on, and report this as a bug", "%s failed inside saccade: %v", j.name, cause)
			bug.InputSent, j.stack = true, callers() // for all that is known
			r = failureReply(bug)
		}
	}()
	question, err := c.clear(ctx, person)
	if err != nil {
		r = failureReply(c.explain(err))
		r.question = question
		return r
	}
	if r, err = j.tool.run(glimpse.With(ctx, c.tellGlimpse), c, j.in); err != nil {
		r = failureReply(c.explain(err))
	}
	if j.picture {
		r = c.withPicture(ctx, r)
	}
	return r
}

// clear takes the call through every guard. With an error it may return a question for a person.
func (c *call) clear(ctx context.Context, person Person) (*Question, error) {
	j := c.job
	if err := c.admit(ctx, j); err != nil {
		return nil, err
	}
	if err := c.pace(j); err != nil {
		return nil, err
	}
	if err := c.server.checkStop(j); err != nil {
		return nil, err
	}
	if question, err := c.approve(ctx, person); err != nil {
		return question, err
	}
	// A person may have taken minutes, and stopped everything meanwhile.
	if j.approval != "" {
		if err := c.server.checkStop(j); err != nil {
			return nil, err
		}
	}
	if !j.tool.headless {
		if err := c.connect(ctx); err != nil {
			return nil, err
		}
	}
	return nil, c.tellBefore(ctx, j)
}

func (c *call) explain(err error) *fault.Error {
	if c.engine != nil {
		err = c.server.desktop.explain(c.engine, err)
	}
	if t := c.server.tenant; t != nil {
		return t.desktops.explain(c.engine, fault.From(err))
	}
	return fault.From(err)
}

// pace spends the call's actions and commands from the client's allowance.
func (c *call) pace(call *job) error {
	var actions, commands int
	for _, j := range call.leaves() {
		if j.risk > Reads && !j.tool.whileStopped {
			actions++
		}
		if j.command {
			commands++
		}
	}
	if c.allowance != nil && actions+commands > 0 {
		return c.allowance(actions, commands)
	}
	return c.server.rates.Take(actions, commands)
}

func (s *Server) stop() guard.Stop { return guard.StopIn(s.settings.State.Path()) }

func (s *Server) checkStop(j *job) error {
	if j.risk == Reads || j.tool.whileStopped {
		return nil
	}
	return s.stop().Err()
}

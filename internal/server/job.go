package server

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"time"

	"saccade"
	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
)

// maxArguments is the most bytes of arguments in one call.
const maxArguments = 48 << 20

// A job is one call, or one step of a batch, macro or replay.
type job struct {
	// id is random, and the same in the audit, the history and a trace.
	id string
	// name is as the client gave it. It is a tool's only if tool is set.
	name      string
	arguments json.RawMessage
	// parent is the call that a step belongs to.
	parent *job
	began  time.Time

	// The rest is filled in as the job passes the guards.
	tool *tool
	// in is the tool's input. A vetter may narrow it, as to a resolved path.
	in      any
	risk    Risk
	picture bool
	// command marks a job that runs one.
	command bool
	// action is what a step does.
	action saccade.Action
	steps  []*job
	needs  []need
	// approval says how the needs were met, and is empty if there were none.
	approval approval
	ran      bool
	// stack is where it panicked, if it did.
	stack []uintptr
	// aim is what its action was aimed at, also if that failed.
	aim locate.Match
}

func newJob(name string, arguments json.RawMessage, parent *job) *job {
	return &job{id: rand.Text()[:16], name: clip(name, maxName), arguments: arguments, parent: parent, began: time.Now()}
}

// leaves returns the steps of a job that has any, or else the job.
func (j *job) leaves() []*job {
	if len(j.steps) > 0 {
		return j.steps
	}
	return []*job{j}
}

// A tool's input type can have these methods.
type (
	// A riskier knows its risk from more than the action argument, as for a dry run.
	riskier interface{ risk() Risk }
	// A vetter applies the policy to its arguments, and says in j.needs what must
	// be approved. It changes nothing, and calls c.connect if it must look.
	vetter interface {
		vet(ctx context.Context, c *call, j *job) error
	}
	// A compound stands for steps, each of which is admitted as a call of its own would be.
	compound interface {
		// expand returns none for a call that runs no steps.
		expand(ctx context.Context, c *call) ([]stepIn, error)
	}
	// An actionSource acts in only some of its calls.
	actionSource interface {
		// action returns nil for a call that only reads.
		action() (saccade.Action, error)
	}
)

// admit applies the filters and the policy to a job and all its steps.
func (c *call) admit(ctx context.Context, j *job) (err error) {
	s := c.server
	j.tool = findTool(s.all, j.name)
	switch {
	case j.tool == nil:
		return fault.New(fault.InvalidArgument, "use one of: "+toolNames(s.offered), "unknown tool %s", observe.Quote(j.name))
	case findTool(s.offered, j.name) == nil:
		return s.caller.notOffered(j.name)
	case len(j.arguments) > maxArguments:
		return fault.New(fault.InvalidArgument, "send less at a time", "the arguments are over %d MiB", maxArguments>>20)
	}
	if j.in, err = j.tool.decode(j.arguments); err != nil {
		return err
	}
	if j.picture, err = s.wantsPicture(j.arguments); err != nil {
		return err
	}
	j.risk = j.tool.riskOfCall(j.arguments)
	if in, ok := j.in.(riskier); ok {
		j.risk = in.risk()
	}
	if s.settings.Server.ReadOnly && j.risk > Reads && j.tool.category != Always {
		return fault.New(fault.Denied, s.caller.remedy("ask the user to start saccade without --readonly"), "this server is read-only")
	}
	if role := s.caller.Role; role != "" && !hostAllows(s.settings.Roles[role], j.tool, j.risk) {
		return fault.New(fault.Denied, "ask the operator for a key whose role sets host to input", "this key may only read the machine")
	}
	if action, ok := j.in.(saccade.Action); ok {
		if err := saccade.Check(action, s.settings); err != nil {
			return err
		}
	}
	if err := c.vet(ctx, j); err != nil {
		return err
	}
	if in, ok := j.in.(compound); ok && j.parent == nil {
		return c.admitSteps(ctx, j, in)
	}
	return nil
}

func (c *call) admitSteps(ctx context.Context, j *job, in compound) error {
	steps, err := in.expand(ctx, c)
	if err != nil {
		return err
	}
	if len(steps) > saccade.MaxSteps {
		return fault.New(fault.InvalidArgument, "split them into several calls", "there are %d steps, and the limit is %d", len(steps), saccade.MaxSteps)
	}
	for i, step := range steps {
		admitted, err := c.admitStep(ctx, j, step)
		if err != nil {
			return inStep(i, err)
		}
		for _, n := range admitted.needs {
			n.deed = fmt.Sprintf("%s (step %d of %d)", n.deed, i+1, len(steps))
			j.needs = append(j.needs, n)
		}
		j.steps, j.risk = append(j.steps, admitted), max(j.risk, admitted.risk)
	}
	return nil
}

func inStep(index int, err error) error {
	failure := fault.From(err)
	failure.Message = fmt.Sprintf("step %d: %s", index+1, failure.Message)
	return failure
}

func (c *call) admitStep(ctx context.Context, parent *job, step stepIn) (_ *job, err error) {
	if step.Do == "" {
		return nil, fault.New(fault.InvalidArgument, `write it as {"do": "click", "target": "OK"}`, "do must name a tool")
	}
	j := newJob(step.Do, step.arguments, parent)
	if err := c.admit(ctx, j); err != nil {
		return nil, err
	}
	if j.picture || tokenIn(j.arguments) != "" {
		return nil, fault.New(fault.InvalidArgument, "give it to "+parent.name+" itself", "a step takes no picture or approval")
	}
	j.action, _ = j.in.(saccade.Action)
	if source, ok := j.in.(actionSource); ok {
		if j.action, err = source.action(); err != nil {
			return nil, err
		}
	}
	if j.action == nil {
		return nil, fault.New(fault.InvalidArgument, "call it by itself", "this call of %s cannot be a step: only desktop actions and waits can", step.Do)
	}
	if step.recalled != nil {
		step.recalled.Action = j.action
		j.action = *step.recalled
	}
	return j, nil
}

// runSteps runs the admitted steps of the call, each before the witnesses.
func (c *call) runSteps(ctx context.Context) (reply, error) {
	if err := c.connect(ctx); err != nil {
		return reply{}, err
	}
	actions := make([]saccade.Action, len(c.job.steps))
	for i, j := range c.job.steps {
		if len(j.needs) > 0 {
			j.approval = c.job.approval
		}
		actions[i] = saccade.Watched{
			Action: j.action,
			Before: func(ctx context.Context) error {
				j.began = time.Now()
				err := c.tellBefore(ctx, j)
				if err != nil {
					c.tellAfter(ctx, j, nil, err)
				}
				return err
			},
			After: func(ctx context.Context, result saccade.Result, err error) {
				if err != nil {
					c.tellAfter(ctx, j, nil, err)
				} else {
					c.tellAfter(ctx, j, &result, nil)
				}
			},
		}
	}
	run, err := c.RunSteps(ctx, actions...)
	if run.Did == "" || err != nil && c.engine.Err() != nil {
		return reply{}, err
	}
	return c.stepsReply(run, err), nil
}

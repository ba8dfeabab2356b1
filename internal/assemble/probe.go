package assemble

import (
	"context"
	"errors"
	"slices"
	"strings"

	"saccade/internal/fault"
	"saccade/observe"
)

// A candidate is a back end that might serve a capability.
type candidate struct {
	name string
	// use connects it and puts it in its place in the Desktop.
	use func() error
}

// errElsewhere means that a back end is for another kind of desktop.
var errElsewhere = errors.New("not for this desktop")

// A telling error comes from the desktop's own back end. What the others lack is then beside the point.
type telling struct{ error }

// choose uses the first candidate that works, in the order given or else in
// their own, and records the outcome. It returns why none did.
func (d *Desktop) choose(need string, order []string, candidates ...candidate) error {
	if len(order) == 0 {
		for _, c := range candidates {
			order = append(order, c.name)
		}
	}
	var problems, remedies []string
	told := false
	for _, name := range order {
		i := slices.IndexFunc(candidates, func(c candidate) bool { return c.name == name })
		if i < 0 {
			continue
		}
		err := candidates[i].use()
		if err == nil {
			d.probed = append(d.probed, Capability{Name: need, Backend: name})
			return nil
		}
		if own, ok := errors.AsType[telling](err); ok && !told {
			problems, remedies, told = []string{fault.From(own.error).Message}, []string{fault.From(own.error).Hint}, true
		} else if !told && !errors.Is(err, errElsewhere) {
			failure := fault.From(err)
			if problems = append(problems, failure.Message); !slices.Contains(remedies, failure.Hint) {
				remedies = append(remedies, failure.Hint)
			}
		}
	}
	if len(problems) == 0 {
		problems = []string{"no back end for " + need + " that the settings allow fits this desktop"}
		remedies = []string{"change the setting backends." + need}
	}
	err := fault.New(fault.Unavailable, strings.Join(remedies, "; or "), "%s", strings.Join(slices.Compact(problems), "; "))
	d.probed = append(d.probed, capability(need, "", err))
	return err
}

// pingers asks the first of ways that can reach a window's application, and
// then that application's workers.
type pingers struct {
	ways    []observe.Pinger
	workers observe.Pinger
}

// pacing adds to a pinger one that answers only once the input has been worked through.
type pacing struct {
	observe.Pinger
	drained observe.Pinger
}

// CatchUp implements step.Pacer.
func (p pacing) CatchUp(ctx context.Context, w observe.Window) {
	_ = p.drained.Ping(ctx, w) // without an answer, typing goes on
}

func (p pingers) Ping(ctx context.Context, w observe.Window) error {
	for _, way := range p.ways {
		err := way.Ping(ctx, w)
		if err == nil {
			return p.workers.Ping(ctx, w)
		}
		if !errors.Is(err, errors.ErrUnsupported) {
			return err
		}
	}
	return errors.ErrUnsupported
}

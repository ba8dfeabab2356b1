// Package glimpse lets the audit and traces see into a step, failed ones too.
// As with net/http/httptrace, the onlooker travels in the context.
package glimpse

import (
	"context"

	"saccade/locate"
	"saccade/observe"
)

// A Glimpse is a step just before its input, or at its end. One that fails
// before its input has only the second.
type Glimpse struct {
	Over bool
	// Match is what the step is aimed at, as far as that is known.
	Match locate.Match
	// Tried lists the rungs that were searched for it.
	Tried []locate.Rung
	// See returns the desktop now, with a copy of its pixels. It is good only during the call.
	See func() (*observe.Snapshot, []observe.Frame, error)
}

type key struct{}

// With returns a context in which steps call onlooker, which holds them up.
func With(ctx context.Context, onlooker func(Glimpse)) context.Context {
	return context.WithValue(ctx, key{}, onlooker)
}

// Give shows g to the context's onlooker, if it has one.
func Give(ctx context.Context, g Glimpse) {
	if onlooker, ok := ctx.Value(key{}).(func(Glimpse)); ok {
		onlooker(g)
	}
}

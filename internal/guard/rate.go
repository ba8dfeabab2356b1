package guard

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"golang.org/x/time/rate"

	"saccade/internal/fault"
	"saccade/internal/settings"
)

// A Rate is a token bucket that holds a minute's worth.
type Rate struct {
	limiter *rate.Limiter
	what    string
}

// Rates bound one client.
type Rates struct{ Actions, Commands Rate }

// NewRates returns full buckets.
func NewRates(s settings.Policy) Rates {
	bucket := func(what string, perMinute int) Rate {
		return Rate{rate.NewLimiter(rate.Limit(perMinute)/60, perMinute), what}
	}
	return Rates{bucket("actions", cmp.Or(s.ActionsPerMinute, 1200)), bucket("commands", cmp.Or(s.CommandsPerMinute, 60))}
}

// Take spends n, or else nothing.
func (r Rate) Take(n int) error {
	if r.limiter.AllowN(time.Now(), n) {
		return nil
	}
	hint := "send fewer in one call"
	if n <= r.limiter.Burst() {
		hint = fmt.Sprintf("wait %.0f s", math.Ceil((float64(n)-r.limiter.Tokens())/float64(r.limiter.Limit())))
	}
	return fault.New(fault.RateLimited, hint, "policy.%s_per_minute allows %d", r.what, r.limiter.Burst())
}

// Take spends a call's actions and commands.
func (r Rates) Take(actions, commands int) error {
	if err := r.Commands.Take(commands); err != nil {
		return err
	}
	return r.Actions.Take(actions)
}

// KeptFor returns the rates of new settings. A limit that is unchanged is not refilled.
func (r Rates) KeptFor(s settings.Policy) Rates {
	fresh := NewRates(s)
	if fresh.Actions.limiter.Burst() == r.Actions.limiter.Burst() {
		fresh.Actions = r.Actions
	}
	if fresh.Commands.limiter.Burst() == r.Commands.limiter.Burst() {
		fresh.Commands = r.Commands
	}
	return fresh
}

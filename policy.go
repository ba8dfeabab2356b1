package saccade

import (
	"context"
	"slices"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/guard"
	"saccade/observe"
)

// bound puts the policy's lists of applications and windows on the back ends.
func (b *Backends) bound(policy *guard.Policy) error {
	if denied := policy.Mask(); denied != nil {
		if b.Sources.Windows == nil || slices.ContainsFunc(b.Sources.Missing, func(d observe.Degradation) bool { return d.Source == "windows" }) {
			return fault.New(Unavailable, "run saccade doctor for the remedy, or remove the lists from the policy",
				"the policy lists applications or windows, and this desktop does not say where its windows are")
		}
		own := b.Sources.Mask
		b.Sources.Mask = func(w observe.Window, all []observe.Window) bool { return denied(w, all) || own != nil && own(w, all) }
	}
	if b.Devices.Launcher != nil && policy.ListsApps() {
		b.Devices.Launcher = boundLauncher{b.Devices.Launcher, policy}
	}
	return nil
}

// A boundLauncher starts only what the policy allows.
type boundLauncher struct {
	act.Launcher
	policy *guard.Policy
}

func (l boundLauncher) Launch(ctx context.Context, argv []string) (act.Process, error) {
	installed, err := l.Apps(ctx)
	if err == nil {
		err = l.policy.CheckApp(argv, installed)
	}
	if err != nil {
		return nil, err
	}
	return l.Launcher.Launch(ctx, argv)
}

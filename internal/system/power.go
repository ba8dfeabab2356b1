package system

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"saccade/internal/fault"
	"saccade/verify"
)

// Power asks for the machine to sleep or end.
type Power struct {
	Action string `json:"action" enum:"suspend,hibernate,reboot,poweroff,halt"`
}

// powerActions holds logind's method for each, and its word for the inhibitors that apply.
var powerActions = map[string]struct{ method, inhibited, verb string }{
	"suspend":   {"Suspend", "sleep", "suspend"},
	"hibernate": {"Hibernate", "sleep", "hibernate"},
	"reboot":    {"Reboot", "shutdown", "reboot"},
	"poweroff":  {"PowerOff", "shutdown", "power off"},
	"halt":      {"Halt", "shutdown", "halt"},
}

// PlanPower refuses what logind would, before anyone is asked.
func (h *Host) PlanPower(ctx context.Context, in Power) (Change, error) {
	if err := oneOf("action", in.Action, sortedKeys(powerActions)...); err != nil {
		return Change{}, err
	}
	action := powerActions[in.Action]
	ready := func(ctx context.Context) (*bus, error) {
		b, err := h.dial(ctx, System)
		if err != nil {
			return nil, err
		}
		return b, b.mayPower(ctx, in.Action)
	}
	if _, err := ready(ctx); err != nil {
		return Change{}, err
	}
	name, _ := os.Hostname() // only for the question
	return Change{
		Deed: fmt.Sprintf("%s the machine %s", action.verb, show(name)), NeedsApproval: true,
		Apply: func(ctx context.Context) (Report, error) {
			b, err := ready(ctx)
			if err != nil {
				return Report{}, err
			}
			sudo, err := h.orSudo(ctx, System, b.call(ctx, logind, action.method, []any{false}), "systemctl", in.Action)
			// No one is left to see the effect.
			return Report{Verdict: verify.Unknown, Did: fmt.Sprintf("the request to %s was accepted%s; expect the connection to drop", action.verb, through(sudo))}, err
		},
	}, nil
}

func (b *bus) mayPower(ctx context.Context, name string) error {
	action := powerActions[name]
	// Older versions of logind let root through an inhibitor.
	inhibitors, err := b.inhibitors(ctx)
	if err != nil {
		return err
	}
	for _, i := range inhibitors {
		if strings.HasPrefix(i.Mode, "block") && slices.Contains(strings.Split(i.What, ":"), action.inhibited) {
			return fault.New(fault.Denied, "wait until it has finished, or ask the user", "%s (pid %d) blocks %s: %s", b.host.quote(i.Who), i.PID, action.inhibited, b.host.quote(i.Why))
		}
	}
	var can string
	switch err := b.call(ctx, logind, "Can"+action.method, nil, &can); {
	case fault.Is(err, fault.Unavailable):
		return fault.New(fault.Unavailable, "use another action", "this machine cannot %s: %s", action.verb, fault.From(err).Message)
	case err != nil:
		return err
	case can == "na":
		return fault.New(fault.Unavailable, "use another action", "this machine cannot %s", action.verb)
	case can != "yes" && !b.host.canSudo(System):
		return fault.New(fault.Denied, permissionHint, "polkit does not let user %d %s the machine: logind answers %s", os.Getuid(), action.verb, show(can))
	}
	return nil
}

package system

import (
	"context"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/godbus/dbus/v5"

	"saccade/internal/fault"
	"saccade/observe"
	"saccade/verify"
)

// maxArgs is the most bytes of arguments, all of which a person must be shown.
const maxArgs = 4000

var (
	// asks matches the methods that change nothing, in systemd, logind and the bus.
	asks = regexp.MustCompile(`^(Get|List|Can|Lookup)[A-Z]\w*$|^(NameHasOwner|Ping)$`)
	// harmless lists logind's writes that end no session and no machine.
	harmless = []string{"Lock", "LockSession", "LockSessions", "SetBrightness", "SetIdleHint", "SetWallMessage", "CancelScheduledShutdown"}
	// powers matches what desktops call their own ways to logind's methods.
	powers = regexp.MustCompile(`(?i)^(request|force)?(power_?off|reboot|shut_?down|halt|suspend|hibernate|hybrid_?sleep|kexec|log_?out)`)
	// sessionManager matches those whose Stop or Restart is the machine's.
	sessionManager = regexp.MustCompile(`(?i)session_?manager|session\.manager|consolekit`)
)

// Writes reports whether the call can change anything.
func (in DBus) Writes() bool {
	in = in.completed()
	known := slices.Contains([]string{systemd.name, logind.name, driver.name}, in.Service)
	return in.Action == "set" || in.Action == "call" && (!known || !asks.MatchString(in.Member))
}

// aimsAt reports whether any part of the call names the daemon.
func (in DBus) aimsAt(s service) bool {
	return in.Service == s.name || strings.HasPrefix(in.Interface, s.name+".") || strings.HasPrefix(in.Path+"/", string(s.path)+"/")
}

// forbidden keeps a write from going round the floor or os_power. systemd has
// too many ways to stop a unit for a list of them, so it takes none. It and
// logind answer only under their own paths, whatever name they are called by.
func (in DBus) forbidden() error {
	switch calls := in.Action == "call"; {
	case calls && asks.MatchString(in.Member):
	case calls && powers.MatchString(in.Member),
		calls && sessionManager.MatchString(in.Service+in.Path+in.Interface) && (in.Member == "Stop" || in.Member == "Restart"):
		return powerError("%s could end or suspend the machine or the session, which os_dbus never does", show(in.Member))
	case in.aimsAt(systemd):
		return fault.New(fault.Denied, "use os_service, which keeps to the floor", "os_dbus only reads from systemd")
	case in.aimsAt(logind) && (!calls || !slices.Contains(harmless, in.Member)):
		return powerError("the only writes that os_dbus sends to logind are %s", strings.Join(harmless, ", "))
	}
	return nil
}

// PlanDBus works out a set or a call, taking the types from the object itself.
func (h *Host) PlanDBus(ctx context.Context, in DBus) (Change, error) {
	in = in.completed()
	if err := in.forbidden(); err != nil {
		return Change{}, err
	}
	if err := in.check(); err != nil {
		return Change{}, err
	}
	b, err := h.dial(ctx, in.Scope)
	if err != nil {
		return Change{}, err
	}
	members, err := b.members(ctx, in)
	if err != nil {
		return Change{}, err
	}
	if len(members) > 1 {
		return Change{}, fault.New(fault.Ambiguous, "give interface", "%s is in %s and in %s", in.Member, show(members[0].Interface), show(members[1].Interface))
	}
	in.Interface = members[0].Interface
	if err := in.forbidden(); err != nil {
		return Change{}, err
	}
	args, err := in.arguments(members[0])
	if err != nil {
		return Change{}, err
	}
	quoted := make([]string, len(in.Args))
	for i, arg := range in.Args {
		quoted[i] = observe.Quote(arg)
	}
	deed := fmt.Sprintf("%s %s at %s of %s on the %s bus", in.Action, observe.Quote(in.Interface+"."+in.Member), in.Path, in.Service, in.Scope)
	if len(quoted) > 0 {
		deed += map[string]string{"set": " to ", "call": " with "}[in.Action] + strings.Join(quoted, ", ")
	}
	return Change{Deed: deed, NeedsApproval: in.Writes(), Apply: func(ctx context.Context) (Report, error) {
		b, err := h.dial(ctx, in.Scope)
		if err != nil {
			return Report{}, err
		}
		if in.Action == "set" {
			return b.set(ctx, in, args[0])
		}
		return b.invoke(ctx, in, args)
	}}, nil
}

func (in DBus) arguments(m member) (args []any, err error) {
	switch {
	case m.Interface == properties:
		return nil, fault.New(fault.InvalidArgument, "use action get or set", "properties are not reached by a call")
	case in.Action == "set" && len(m.types) == 0:
		return nil, fault.New(fault.InvalidArgument, "look for a method that changes it with action introspect", "%s is read-only", in.Member)
	case len(in.Args) != len(m.types):
		return nil, fault.New(fault.InvalidArgument, "correct args", "%s takes %d args: %s", in.Member, len(m.types), show(m.Takes))
	case len(strings.Join(in.Args, "")) > maxArgs:
		return nil, fault.New(fault.InvalidArgument, "send less", "args are over %d bytes", maxArgs)
	}
	args = make([]any, len(in.Args))
	for i, text := range in.Args {
		if args[i], err = argument(m.types[i], text); err != nil {
			return nil, err
		}
	}
	return args, nil
}

func (b *bus) set(ctx context.Context, in DBus, value any) (Report, error) {
	s := in.target()
	read := func() (any, error) {
		var now dbus.Variant
		err := b.call(ctx, s, properties+".Get", []any{s.iface, in.Member}, &now)
		return plain(now), err
	}
	was, _ := read() // it may be for writing only
	if err := b.call(ctx, s, properties+".Set", []any{s.iface, in.Member, dbus.MakeVariant(value)}); err != nil {
		return Report{}, err
	}
	var now any
	held, unread := poll(ctx, b.host.Quiet, func() (_ bool, err error) {
		now, err = read()
		return reflect.DeepEqual(now, plain(value)), err
	})
	r := Report{Verdict: verify.Confirmed, Did: "set " + in.Member, Tables: []Table{table("properties", []property{{in.Member, now}})}}
	switch {
	case unread != nil:
		r.Verdict, r.Tables, r.Note = verify.Unknown, nil, "it cannot be read back: "+fault.From(unread).Message
	case !held:
		r.Verdict = verify.Mismatch
	case reflect.DeepEqual(was, now):
		r.Verdict = verify.NoChange
	}
	return r, nil
}

func (b *bus) invoke(ctx context.Context, in DBus, args []any) (Report, error) {
	type row struct {
		Value any `json:"value"`
	}
	s := in.target()
	call := b.Object(s.name, s.path).CallWithContext(ctx, s.iface+"."+in.Member, 0, args...)
	if err := b.explain(ctx, s, call.Err); err != nil {
		if in.Writes() && !fault.Is(err, fault.Denied) {
			err = sent(err)
		}
		return Report{}, err
	}
	values := plain(call.Body).([]any)
	// One list is what most methods return, and can then be paged.
	if len(values) == 1 {
		if list, ok := values[0].([]any); ok {
			values = list
		}
	}
	rows := make([]row, len(values))
	for i, value := range values {
		rows[i] = row{value}
	}
	r := report(table("returned", rows))
	if in.Writes() {
		r.Verdict, r.Did = verify.Unknown, in.Member+" returned without an error; its effect is not read back"
	}
	return r, nil
}

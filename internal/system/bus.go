package system

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/go-viper/mapstructure/v2"
	"github.com/godbus/dbus/v5"

	"saccade/internal/fault"
)

const (
	busDriver  = "org.freedesktop.DBus"
	properties = busDriver + ".Properties"
)

// A service is a daemon's main object.
type service struct {
	name  string
	path  dbus.ObjectPath
	iface string
	// daemon is what a person knows it as.
	daemon string
}

var (
	systemd   = service{"org.freedesktop.systemd1", "/org/freedesktop/systemd1", "org.freedesktop.systemd1.Manager", "systemd"}
	logind    = service{"org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager", "systemd-logind"}
	polkit    = service{"org.freedesktop.PolicyKit1", "/org/freedesktop/PolicyKit1/Authority", "org.freedesktop.PolicyKit1.Authority", "polkit"}
	timedated = plainService("timedate1", "systemd-timedated")
	hostnamed = plainService("hostname1", "systemd-hostnamed")
	localed   = plainService("locale1", "systemd-localed")
	notifier  = plainService("Notifications", "a notification daemon")
	driver    = plainService("DBus", "the bus")
)

func plainService(name, daemon string) service {
	return service{"org.freedesktop." + name, dbus.ObjectPath("/org/freedesktop/" + name), "org.freedesktop." + name, daemon}
}

// address never autolaunches a bus, as libraries do for want of one.
func (h *Host) address(scope Scope) string {
	if scope != User {
		return cmp.Or(h.getenv("DBUS_SYSTEM_BUS_ADDRESS"), "unix:path=/run/dbus/system_bus_socket")
	}
	runtime := cmp.Or(h.getenv("XDG_RUNTIME_DIR"), fmt.Sprint("/run/user/", os.Getuid()))
	return cmp.Or(h.getenv("DBUS_SESSION_BUS_ADDRESS"), "unix:path="+dbus.EscapeBusAddressValue(runtime+"/bus"))
}

// A bus is a connection that ends with the context that it was dialled in.
type bus struct {
	*dbus.Conn
	host  *Host
	scope Scope
}

func (h *Host) dial(ctx context.Context, scope Scope) (*bus, error) {
	conn, err := dbus.Connect(h.address(scope), dbus.WithContext(ctx))
	if err != nil {
		hint := "use a machine that runs systemd and D-Bus, or set DBUS_SYSTEM_BUS_ADDRESS"
		if scope == User {
			hint = "ask the user to log in, run loginctl enable-linger, or set DBUS_SESSION_BUS_ADDRESS"
		}
		return nil, fault.New(fault.Unavailable, hint, "the %s bus, and so systemd, cannot be reached: %s", scope, h.quote(err.Error()))
	}
	return &bus{conn, h, scope}, nil
}

// call runs a method of the service's interface, and stores what it returns.
func (b *bus) call(ctx context.Context, s service, method string, args []any, results ...any) error {
	if !strings.Contains(method, ".") {
		method = s.iface + "." + method
	}
	call := b.Object(s.name, s.path).CallWithContext(ctx, method, 0, args...)
	if call.Err != nil || len(results) == 0 {
		return b.explain(ctx, s, call.Err)
	}
	return call.Store(results...)
}

func (b *bus) variants(ctx context.Context, s service) (all map[string]dbus.Variant, err error) {
	err = b.call(ctx, s, properties+".GetAll", []any{s.iface}, &all)
	return all, err
}

// read fills the fields of structs from the properties of the same names.
func (b *bus) read(ctx context.Context, s service, into ...any) error {
	all, err := b.variants(ctx, s)
	if err != nil {
		return err
	}
	values := make(map[string]any, len(all))
	for name, v := range all {
		values[name] = v.Value()
	}
	for _, target := range into {
		err = cmp.Or(err, mapstructure.Decode(values, target))
	}
	return err
}

// errNotPermitted is in the chain of a refusal that root would not get.
var errNotPermitted = errors.New("not permitted")

// explain turns an error of D-Bus into one with a cause and a remedy.
func (b *bus) explain(ctx context.Context, s service, err error) error {
	remote, ok := errors.AsType[dbus.Error](err)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return fault.New(fault.Timeout, "call os_diag", "%s did not answer: %w", s.daemon, ctx.Err())
	case !ok:
		return fault.New(fault.Unavailable, "call os_diag", "talking to %s: %s", s.daemon, b.host.quote(err.Error()))
	}
	said := b.host.quote(remote.Error())
	switch kind := remote.Name[strings.LastIndex(remote.Name, ".")+1:]; kind {
	case "AccessDenied", "InteractiveAuthorizationRequired":
		if os.Getuid() == 0 {
			return fault.New(fault.Denied, "ask the user to do it another way", "the bus's policy or %s refuses even root: %s", s.daemon, said)
		}
		return fault.New(fault.Denied, permissionHint, "%w: %s refuses user %d: %s", errNotPermitted, s.daemon, os.Getuid(), said)
	case "ServiceUnknown", "NameHasNoOwner", "ChildExited", "ExecFailed":
		return fault.New(fault.Unavailable, "ask the user to install and start it", "%s is not on the %s bus: %s", s.daemon, b.scope, said)
	case "NoSuchUnit":
		return fault.New(fault.NotFound, findUnitHint, "%s says %s", s.daemon, said)
	case "UnknownObject", "UnknownInterface", "UnknownMethod", "UnknownProperty":
		return fault.New(fault.NotFound, "see what there is with os_dbus tree and introspect", "%s says %s", s.daemon, said)
	case "UnitMasked":
		return fault.New(fault.Disabled, "unmask it, if the user wants that", "%s says %s", s.daemon, said)
	case "InvalidArgs", "JobTypeNotApplicable", "PropertyReadOnly", "OnlyByDependency", "UnitExists":
		return fault.New(fault.InvalidArgument, "correct the arguments", "%s says %s", s.daemon, said)
	case "NoReply", "Timeout", "TimedOut":
		return sent(fault.New(fault.Timeout, "call os_diag", "%s did not answer: %s", s.daemon, said))
	default:
		return fault.New(fault.Unavailable, "look at os_journal", "%s says %s (%s)", s.daemon, said, kind)
	}
}

const (
	permissionHint = "ask the user to do it, to allow it in a polkit rule, or to set system.sudo and allow it in sudoers"
	findUnitHint   = "look for it with os_services list or files, in both scopes"
)

package system

import (
	"context"
	"fmt"
	"os"
	"os/user"
	"slices"
	"time"

	"saccade/internal/fault"
)

// A check is one thing that the tools need, and how it stands.
type check struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
	Remedy string `json:"remedy"`
}

func checked(name, detail string, err error) check {
	if err != nil {
		failure := fault.From(err)
		return check{name, false, failure.Message, failure.Hint}
	}
	return check{name, true, detail, ""}
}

// Diag says what works for this account, and the remedy for what does not.
func (h *Host) Diag(ctx context.Context) Report {
	type account struct {
		User     string   `json:"user"`
		UID      int      `json:"uid"`
		Sudo     bool     `json:"sudo"`
		Units    []string `json:"own_units"`
		Floor    []string `json:"floor"`
		Programs []string `json:"programs"`
		Missing  []string `json:"missing_programs"`
	}
	a := account{UID: os.Getuid(), Sudo: h.canSudo(System), Floor: floor, Programs: sortedKeys(h.Programs)}
	if u, err := user.Current(); err == nil {
		a.User = u.Username
	}
	a.Units = slices.Compact(slices.Sorted(slices.Values(append(h.footing(System).own, h.footing(User).own...))))
	a.Missing = slices.DeleteFunc(sortedKeys(packageOf), func(name string) bool { return h.Programs[name] != "" })

	// One daemon that hangs must not hide the others.
	probe := func(name string, look func(context.Context) (string, error)) check {
		ctx, cancel := context.WithTimeout(ctx, 4*time.Second)
		defer cancel()
		detail, err := look(ctx)
		return checked(name, detail, err)
	}
	return report(Record("account", a), table("checks", []check{
		probe("system manager", func(ctx context.Context) (string, error) { return h.managerState(ctx, System) }),
		probe("user manager", func(ctx context.Context) (string, error) { return h.managerState(ctx, User) }),
		probe("journal", func(ctx context.Context) (string, error) {
			r, err := h.journal(ctx, Journal{Lines: 1})
			return r.Note, err
		}),
		probe("manage units", h.mayManage),
		probe("power", func(ctx context.Context) (string, error) {
			_, err := h.PlanPower(ctx, Power{"poweroff"})
			return "", err
		}),
		probe("notifications", func(ctx context.Context) (string, error) {
			_, err := h.PlanNotify(ctx, Notify{Title: "probe"})
			return "", err
		}),
	}))
}

func (h *Host) managerState(ctx context.Context, scope Scope) (string, error) {
	b, err := h.dial(ctx, scope)
	if err != nil {
		return "", err
	}
	var is struct {
		Version, SystemState string
		NFailedUnits         uint32
	}
	err = b.read(ctx, systemd, &is)
	return fmt.Sprintf("systemd %s at %s is %s, with %d failed units", is.Version, h.address(scope), is.SystemState, is.NFailedUnits), err
}

// mayManage asks polkit, without a prompt. A rule may still allow single units.
func (h *Host) mayManage(ctx context.Context) (string, error) {
	b, err := h.dial(ctx, System)
	if err != nil || os.Getuid() == 0 {
		return "as root", err
	}
	subject, err := argument("(sa{sv})", fmt.Sprintf(`["system-bus-name", {"name": %q}]`, b.Names()[0]))
	if err != nil {
		return "", err
	}
	var answer struct {
		Allowed, Challenge bool
		Details            map[string]string
	}
	err = b.call(ctx, polkit, "CheckAuthorization", []any{subject, systemd.name + ".manage-units", map[string]string{}, uint32(0), ""}, &answer)
	switch {
	case err == nil && answer.Allowed:
		return "through polkit", nil
	case h.canSudo(System):
		return "through sudo, as far as sudoers allows", nil
	case err == nil:
		err = fault.New(fault.Denied, permissionHint, "polkit does not let user %d manage all the system's units", os.Getuid())
	}
	return "", err
}

package system

import (
	"context"

	"github.com/godbus/dbus/v5"

	"saccade/internal/fault"
)

type inhibitor struct {
	What string `json:"what"`
	Who  string `json:"who"`
	Why  string `json:"why"`
	Mode string `json:"mode"`
	UID  uint32 `json:"uid"`
	PID  uint32 `json:"pid"`
}

func (b *bus) inhibitors(ctx context.Context) (all []inhibitor, err error) {
	err = b.call(ctx, logind, "ListInhibitors", nil, &all)
	return all, err
}

func (h *Host) inhibitors(ctx context.Context, _ Info) (Report, error) {
	b, err := h.dial(ctx, System)
	if err != nil {
		return Report{}, err
	}
	all, err := b.inhibitors(ctx)
	return report(table("inhibitors", all)), err
}

// logins reads each of logind's objects of a kind, Session or User, into a Row.
func logins[Row any](ctx context.Context, h *Host, kind, name string) (Report, error) {
	b, err := h.dial(ctx, System)
	if err != nil {
		return Report{}, err
	}
	var listed [][]any
	if err := b.call(ctx, logind, "List"+kind+"s", nil, &listed); err != nil {
		return Report{}, err
	}
	var rows []Row
	for _, fields := range listed {
		s := logind
		s.path, _ = fields[len(fields)-1].(dbus.ObjectPath)
		s.iface = s.name + "." + kind
		var row Row
		if err := b.read(ctx, s, &row); err == nil {
			rows = append(rows, row)
		} else if !fault.Is(err, fault.NotFound) { // which has ended meanwhile
			return Report{}, err
		}
	}
	return report(table(name, rows)), nil
}

func (h *Host) sessions(ctx context.Context, _ Info) (Report, error) {
	type row struct {
		ID         string `json:"session"`
		Name       string `json:"user"`
		Class      string `json:"class"`
		Type       string `json:"type"`
		State      string `json:"state"`
		TTY        string `json:"tty"`
		RemoteHost string `json:"from"`
		LockedHint bool   `json:"locked"`
	}
	return logins[row](ctx, h, "Session", "sessions")
}

func (h *Host) users(ctx context.Context, _ Info) (Report, error) {
	type row struct {
		Name   string `json:"user"`
		UID    uint32 `json:"uid"`
		State  string `json:"state"`
		Linger bool   `json:"linger"`
	}
	return logins[row](ctx, h, "User", "users")
}

// Package system reads and changes the machine itself: systemd's units, the
// journal, power, settings and D-Bus.
//
// A read returns a [Report]. A change takes two steps: a Plan method works out
// what it would do and refuses what the floor forbids, and [Change.Apply] does
// it and reads the effect back. Approval, between the two, is the caller's.
// Nothing is kept between calls, so a restarted bus needs no recovery: a
// connection ends with the context that it was made in, which must end.
package system

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"saccade/internal/fault"
	"saccade/observe"
	"saccade/verify"
)

// A Host is the machine, as this process may reach it.
type Host struct {
	// Env names the buses, and is all that helper programs inherit.
	Env      []string
	Programs Programs
	// Sudo lets a change that polkit refuses go through sudo -n.
	Sudo bool
	// Protect holds patterns of more units that the agent stands on.
	Protect []string
	// Quiet is how long a started unit must stay up to count as started.
	Quiet time.Duration
	// Gate is asked before each unit of a batch, and ends it with an error.
	Gate func() error
	// Redact takes credentials out of text that goes into an error.
	Redact func(string) string
}

func (h *Host) getenv(name string) string {
	for _, entry := range slices.Backward(h.Env) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// quote makes text from another program fit for a message.
func (h *Host) quote(text string) string { return show(h.Redact(strings.TrimSpace(text))) }

// show makes the caller's own text fit for a message.
func show(text string) string {
	const most = 300
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	return observe.Quote(text)
}

// A Report is what was read, or what a change did. Its tables are neither
// redacted nor cut to length.
type Report struct {
	// Verdict and Did are set for a change or a wait.
	Verdict verify.Verdict
	Did     string
	Tables  []Table
	// Note says what the tables lack. Text that is not ours is quoted in it.
	Note string
}

// A Table holds structs of one type, whose JSON tags name the columns.
type Table struct {
	Name string
	Rows []any
	// Record means that there is one row, to be shown a field a line.
	Record bool
	// Log means that the rows run from newest to oldest, and are shown the other way round.
	Log bool
	// Older says how to get the rows of a log before those shown.
	Older string
	// Top, if set, is how many rows are worth showing at a time.
	Top int
	// More means that there are rows beyond these.
	More bool
}

func table[Row any](name string, rows []Row) Table {
	t := Table{Name: name, Rows: make([]any, len(rows))}
	for i, row := range rows {
		t.Rows[i] = row
	}
	return t
}

// Record returns a table of one struct.
func Record(name string, row any) Table { return Table{Name: name, Rows: []any{row}, Record: true} }

func report(tables ...Table) Report { return Report{Tables: tables} }

// A Change is something that may be done, and has not been.
type Change struct {
	// Deed completes "Allow the agent to ...?", with all that is known to follow.
	Deed          string
	NeedsApproval bool
	Apply         func(context.Context) (Report, error) `json:"-"`
}

// A Scope chooses the system's manager and bus, or the user's.
type Scope string

// The scopes. The zero value means System.
const (
	System Scope = "system"
	User   Scope = "user"
)

func (s Scope) String() string { return string(cmp.Or(s, System)) }

func oneOf[T ~string](argument string, value T, allowed ...string) error {
	if slices.Contains(allowed, string(value)) {
		return nil
	}
	allowed = slices.DeleteFunc(slices.Clone(allowed), func(s string) bool { return s == "" })
	return fault.New(fault.InvalidArgument, "use one of: "+strings.Join(allowed, ", "), "%s cannot be %s", argument, show(string(value)))
}

func (s Scope) check() error { return oneOf("scope", s, "", "system", "user") }

// within returns value, or usual if that is 0.
func within(argument string, value, usual, most int) (int, error) {
	if value < 0 || value > most {
		return 0, fault.New(fault.InvalidArgument, "correct it, or leave it out", "%s must be from 1 to %d", argument, most)
	}
	return cmp.Or(value, usual), nil
}

// longestWait is the most that timeout_ms can be.
const longestWait = 10 * time.Minute

func patience(timeoutMS int) (time.Duration, error) {
	ms, err := within("timeout_ms", timeoutMS, 30000, int(longestWait.Milliseconds()))
	return time.Duration(ms) * time.Millisecond, err
}

// poll calls done until it returns true or an error, or the time is up.
func poll(ctx context.Context, limit time.Duration, done func() (bool, error)) (bool, error) {
	deadline := time.Now().Add(limit)
	for pause := 10 * time.Millisecond; ; pause = min(2*pause, 100*time.Millisecond) {
		if ok, err := done(); ok || err != nil || !time.Now().Before(deadline) {
			return ok, err
		}
		select {
		case <-ctx.Done():
			return false, ctx.Err()
		case <-time.After(min(pause, time.Until(deadline))):
		}
	}
}

// sent marks an error as one that came after the machine may have changed.
func sent(err error) error {
	if err == nil {
		return nil
	}
	failure := fault.From(err)
	failure.InputSent = true
	return failure
}

// stamp writes systemd's microseconds in local time. 0 and the greatest value mean never.
func stamp(microseconds uint64) string {
	if microseconds == 0 || microseconds == unset {
		return ""
	}
	return time.UnixMicro(int64(microseconds)).Format("2006-01-02T15:04:05")
}

// unset is systemd's value for a figure that it does not have.
const unset = ^uint64(0)

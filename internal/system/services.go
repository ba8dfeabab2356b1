package system

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"

	"saccade/internal/fault"
)

// Services asks about units.
type Services struct {
	Action     string   `json:"action,omitempty" enum:"list,timers,files,status,show,cat,dependencies" jsonschema:"The last four are of one unit. Default status for one unit, else list"`
	Unit       string   `json:"unit,omitempty" jsonschema:"A name, or for the lists a pattern such as *.socket. Default all services"`
	Scope      Scope    `json:"scope,omitempty" enum:"system,user" jsonschema:"Default system"`
	State      string   `json:"state,omitempty" jsonschema:"For list: failed, running and so on. For files: enabled, masked and so on"`
	Properties []string `json:"properties,omitempty" jsonschema:"For show: names or patterns, such as Exec*. Default all that are set"`
}

// Services reads units and their files.
func (h *Host) Services(ctx context.Context, in Services) (Report, error) {
	if in.Action == "" && in.Unit != "" && !isPattern(in.Unit) {
		in.Action = "status"
	}
	if err := oneOf("action", in.Action, "", "list", "timers", "files", "status", "show", "cat", "dependencies"); err != nil {
		return Report{}, err
	}
	var name string
	var err error
	switch ofOne := !slices.Contains([]string{"", "list", "timers", "files"}, in.Action); {
	case ofOne:
		name, err = oneName(in.Unit)
	case in.Unit != "":
		if name, err = fullName(in.Unit); typeOf(in.Unit) == "" && !isPattern(name) {
			name = stem(name) + ".*"
		}
	case in.State == "failed" || in.Action == "timers":
		name = "*"
	default:
		name = "*.service"
	}
	if err != nil {
		return Report{}, err
	}
	m, err := h.manager(ctx, in.Scope)
	if err != nil {
		return Report{}, err
	}
	defer m.close()
	switch in.Action {
	case "", "list":
		return m.list(ctx, name, strings.Fields(in.State))
	case "timers":
		return m.timers(ctx, name)
	case "files":
		return m.files(ctx, name, strings.Fields(in.State))
	}
	u, err := m.existing(ctx, name)
	if err != nil {
		return Report{}, err
	}
	switch in.Action {
	case "status":
		return m.status(ctx, u)
	case "show":
		all, err := m.variants(ctx, object(u.ID, ""))
		return report(propertyTable(all, in.Properties)), err
	case "cat":
		return cat(u)
	}
	return dependencies(u), nil
}

func (m *manager) list(ctx context.Context, pattern string, states []string) (Report, error) {
	type row struct {
		Unit        string `json:"unit"`
		Active      string `json:"active"`
		Sub         string `json:"sub"`
		Description string `json:"description"`
	}
	units, err := m.loaded(ctx, states, pattern)
	var rows []row
	for _, u := range units {
		// Others merely mention such a unit.
		if u.LoadState != "not-found" || u.ActiveState != "inactive" || len(states) > 0 {
			rows = append(rows, row{u.Name, u.ActiveState, u.SubState, u.Description})
		}
	}
	// What matters most comes first, in case the list is cut.
	rank := map[string]int{"failed": -1, "inactive": 1}
	slices.SortStableFunc(rows, func(a, b row) int { return rank[a.Active] - rank[b.Active] })
	r := report(table("units", rows))
	if len(rows) == 0 && len(states) == 0 {
		r.Note = "no such unit is loaded; action files lists those on disk"
	}
	return r, err
}

func (m *manager) files(ctx context.Context, pattern string, states []string) (Report, error) {
	type row struct {
		Unit  string `json:"unit"`
		State string `json:"state"`
	}
	files, err := m.sd.ListUnitFilesByPatternsContext(ctx, states, []string{pattern})
	var rows []row
	for _, file := range files {
		rows = append(rows, row{path.Base(file.Path), file.Type})
	}
	slices.SortFunc(rows, func(a, b row) int { return strings.Compare(a.Unit, b.Unit) })
	return report(table("files", rows)), m.explain(ctx, err)
}

func (m *manager) timers(ctx context.Context, pattern string) (Report, error) {
	type row struct {
		Unit   string `json:"unit"`
		Active string `json:"active"`
		Next   string `json:"next"`
		Last   string `json:"last"`
		Starts string `json:"starts"`
	}
	units, err := m.loaded(ctx, nil, pattern)
	if err != nil {
		return Report{}, err
	}
	var rows []row
	for _, u := range units {
		if typeOf(u.Name) != "timer" || u.LoadState == "not-found" {
			continue
		}
		var t struct {
			Unit                                                             string
			NextElapseUSecRealtime, NextElapseUSecMonotonic, LastTriggerUSec uint64
		}
		if err := m.read(ctx, object(u.Name, "timer"), &t); err != nil {
			return Report{}, err
		}
		next := cmp.Or(t.NextElapseUSecRealtime, unset)
		if at := t.NextElapseUSecMonotonic; at != 0 && at != unset {
			next = min(next, uint64(time.Now().Add(-monotonicNow()).UnixMicro())+at)
		}
		rows = append(rows, row{u.Name, u.ActiveState, stamp(next), stamp(t.LastTriggerUSec), t.Unit})
	}
	return report(table("timers", rows)), nil
}

// usage is a unit's accounting. A figure that systemd does not keep is nil.
type usage struct {
	MemoryMB   *float64 `json:"memory_mb"`
	CPUSeconds *float64 `json:"cpu_seconds"`
	Tasks      *float64 `json:"tasks"`
}

const megabyte = 1 << 20

func round(value float64) float64 { return math.Round(value*100) / 100 }

func (r running) usage() usage {
	scaled := func(value uint64, by float64) *float64 {
		if value == unset {
			return nil
		}
		return new(round(float64(value) / by))
	}
	return usage{scaled(r.MemoryCurrent, megabyte), scaled(r.CPUUsageNSec, 1e9), scaled(r.TasksCurrent, 1)}
}

func (m *manager) status(ctx context.Context, u *unit) (Report, error) {
	type row struct {
		Unit        string   `json:"unit"`
		Aliases     []string `json:"aliases,omitempty"`
		Description string   `json:"description"`
		Load        string   `json:"load"`
		Active      string   `json:"active"`
		Sub         string   `json:"sub"`
		Since       string   `json:"since,omitempty"`
		File        string   `json:"file,omitempty"`
		Path        string   `json:"path,omitempty"`
		PID         uint32   `json:"pid,omitempty"`
		Result      string   `json:"result,omitempty"`
		Exit        string   `json:"exit,omitempty"`
		Restarts    uint32   `json:"restarts,omitempty"`
		TriggeredBy []string `json:"triggered_by,omitempty"`
		NeedsReload bool     `json:"needs_daemon_reload,omitempty"`
		usage
	}
	is, err := m.running(ctx, u.ID)
	if err != nil {
		return Report{}, err
	}
	aliases := slices.DeleteFunc(u.Names, func(name string) bool { return name == u.ID })
	r := report(Record("status", row{
		u.ID, aliases, u.Description, u.LoadState, u.ActiveState, u.SubState, stamp(u.StateChangeTimestamp), u.UnitFileState,
		u.FragmentPath, is.MainPID, is.Result, is.exit(), is.NRestarts, u.TriggeredBy, u.NeedDaemonReload, is.usage(),
	}))
	log, err := m.host.journal(ctx, Journal{Unit: u.ID, Scope: m.scope, Lines: 10})
	if err != nil {
		log.Note = fault.From(err).Message
	}
	for _, t := range log.Tables {
		t.More = false // no one expects the whole journal here
		r.Tables = append(r.Tables, t)
	}
	r.Note = log.Note
	return r, nil
}

type property struct {
	Name  string `json:"name"`
	Value any    `json:"value"`
}

// propertyTable lists the properties that match, or else all that have a value.
func propertyTable(all map[string]dbus.Variant, patterns []string) Table {
	var rows []property
	for _, name := range sortedKeys(all) {
		value := plainProperty(name, all[name])
		wanted := slices.ContainsFunc(patterns, func(pattern string) bool { return matches(strings.ToLower(pattern), strings.ToLower(name)) })
		if wanted || len(patterns) == 0 && isSet(value) {
			rows = append(rows, property{name, value})
		}
	}
	return table("properties", rows)
}

func plainProperty(name string, value dbus.Variant) any {
	if value := plain(value); !strings.HasPrefix(name, "SetCredential") || !isSet(value) {
		return value
	}
	return "[redacted]"
}

func isSet(value any) bool {
	if list, ok := value.([]any); ok {
		return slices.ContainsFunc(list, isSet)
	}
	if _, ok := value.(map[string]any); ok {
		return true
	}
	return !slices.Contains([]any{"", false, uint64(0), int64(0), unset}, value)
}

func cat(u *unit) (Report, error) {
	type row struct {
		Path string `json:"path"`
		Text string `json:"text" long:""`
	}
	var rows []row
	for _, name := range u.files() {
		file, err := os.Open(name)
		if errors.Is(err, os.ErrPermission) {
			return Report{}, fault.New(fault.Denied, "use action show", "saccade's account has no permission to read %s", show(name))
		} else if err != nil {
			return Report{}, fault.New(fault.NotFound, "call os_service with daemon-reload", "a file of %s cannot be read: %s", u.ID, show(err.Error()))
		}
		text, err := io.ReadAll(io.LimitReader(file, 1<<16))
		if err := errors.Join(err, file.Close()); err != nil {
			return Report{}, err
		}
		rows = append(rows, row{name, credentialLine.ReplaceAllString(string(text), "${1}[redacted]")})
	}
	r := report(table("files", rows))
	if u.NeedDaemonReload {
		r.Note = "the files have changed since systemd read them"
	}
	return r, nil
}

var credentialLine = regexp.MustCompile(`(?m)^(\s*SetCredential\w*\s*=[^:\n]*:)(?:.*\\\r?\n)*.*`)

func dependencies(u *unit) Report {
	type row struct {
		Relation string   `json:"relation"`
		Units    []string `json:"units"`
	}
	rows := slices.DeleteFunc([]row{
		{"requires", u.Requires}, {"requisite", u.Requisite}, {"wants", u.Wants}, {"binds_to", u.BindsTo}, {"part_of", u.PartOf}, {"upholds", u.Upholds},
		{"required_by", u.RequiredBy}, {"requisite_of", u.RequisiteOf}, {"wanted_by", u.WantedBy}, {"bound_by", u.BoundBy}, {"consists_of", u.ConsistsOf},
		{"propagates_stop_to", u.PropagatesStopTo}, {"conflicts", slices.Concat(u.Conflicts, u.ConflictedBy)},
		{"triggers", u.Triggers}, {"triggered_by", u.TriggeredBy}, {"on_failure", u.OnFailure}, {"on_success", u.OnSuccess},
		{"after", u.After}, {"before", u.Before},
	}, func(r row) bool { return len(r.Units) == 0 })
	for _, r := range rows {
		slices.Sort(r.Units)
	}
	return report(table("dependencies", rows))
}

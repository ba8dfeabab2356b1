package system

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	sd "github.com/coreos/go-systemd/v22/dbus"
	"github.com/godbus/dbus/v5"

	"saccade/internal/fault"
)

var (
	unitTypes = strings.Fields("service socket target timer mount automount swap path slice scope device")
	// unitSyntax is systemd's, with the characters of a pattern.
	unitSyntax = regexp.MustCompile(`^[A-Za-z0-9:_.\\@*?\[\]!^-]{1,255}$`)
)

func isPattern(name string) bool { return strings.ContainsAny(name, "*?[") }

func isTemplate(name string) bool { return strings.HasSuffix(stem(name), "@") }

// typeOf returns "service" and so on, or nothing for a short name.
func typeOf(name string) string {
	if suffix := strings.TrimPrefix(path.Ext(name), "."); slices.Contains(unitTypes, suffix) {
		return suffix
	}
	return ""
}

func stem(name string) string { return strings.TrimSuffix(name, "."+typeOf(name)) }

// fullName checks a name or pattern, and completes a short name as systemctl does.
func fullName(given string) (string, error) {
	name := strings.TrimSpace(given)
	// Only the root slice and mount begin with a dash.
	option := strings.HasPrefix(name, "-") && !strings.HasPrefix(name, "-.")
	if _, err := path.Match(goPattern(name), ""); err != nil || option || !unitSyntax.MatchString(name) {
		return "", fault.New(fault.InvalidArgument, "write it as nginx, nginx.service or nginx*", "%s is no unit's name or pattern", show(given))
	}
	if typeOf(name) == "" && !isPattern(name) {
		name += ".service"
	}
	return name, nil
}

// oneName is fullName where a pattern will not do.
func oneName(given string) (string, error) {
	name, err := fullName(given)
	if given == "" || isPattern(name) {
		return "", fault.New(fault.InvalidArgument, "find it with os_services list", "unit must name one unit")
	}
	return name, err
}

// goPattern translates from systemd's patterns, where a backslash is itself.
var goPattern = strings.NewReplacer(`\`, `\\`, "[!", "[^").Replace

func matches(pattern, name string) bool {
	ok, _ := path.Match(goPattern(pattern), name) // a bad pattern matches nothing
	return ok
}

// A unit holds the properties that all units have, under systemd's names.
type unit struct {
	ID, Description, FragmentPath                   string
	Names, DropInPaths                              []string
	LoadState, ActiveState, SubState, UnitFileState string
	InvocationID                                    []byte
	StateChangeTimestamp, ConditionTimestamp        uint64
	ConditionResult, NeedDaemonReload               bool
	DefaultDependencies                             bool
	SuccessAction, FailureAction, StartLimitAction  string
	JobTimeoutAction                                string
	OnSuccessJobMode, OnFailureJobMode              string
	Requires, Requisite, Wants, BindsTo, Upholds    []string
	RequiredBy, RequisiteOf, WantedBy, BoundBy      []string
	PartOf, ConsistsOf, PropagatesStopTo            []string
	Conflicts, ConflictedBy                         []string
	Triggers, TriggeredBy, OnFailure, OnSuccess     []string
	Before, After                                   []string
}

func (u *unit) down() bool { return u.ActiveState == "inactive" || u.ActiveState == "failed" }

func (u *unit) files() []string {
	return slices.DeleteFunc(append([]string{u.FragmentPath}, u.DropInPaths...), func(path string) bool { return path == "" })
}

// running holds the properties of a unit's own type. Most types lack most of them.
type running struct {
	Result                                    string
	MainPID, NRestarts                        uint32
	ExecMainCode, ExecMainStatus              int32
	MemoryCurrent, TasksCurrent, CPUUsageNSec uint64
}

// A manager is a connection to one systemd.
type manager struct {
	*bus
	sd *sd.Conn
}

func (h *Host) manager(ctx context.Context, scope Scope) (*manager, error) {
	if err := scope.check(); err != nil {
		return nil, err
	}
	m := &manager{}
	var err error
	m.sd, err = sd.NewConnection(func() (*dbus.Conn, error) {
		b, err := h.dial(ctx, scope)
		if err != nil {
			return nil, err
		}
		m.bus = b
		return b.Conn, nil
	})
	return m, err
}

func (m *manager) close() { m.sd.Close() }

func (m *manager) explain(ctx context.Context, err error) error {
	return m.bus.explain(ctx, systemd, err)
}

// object returns a unit's interface of that type, or with "unit" the one that all have.
func object(name, kind string) service {
	s := systemd
	s.path, s.iface = s.path+"/unit/"+dbus.ObjectPath(sd.PathBusEscape(name)), ""
	if kind != "" {
		s.iface = s.name + "." + strings.ToUpper(kind[:1]) + kind[1:]
	}
	return s
}

// unit reads one by any of its names, loading it if need be.
func (m *manager) unit(ctx context.Context, name string) (*unit, error) {
	u := &unit{}
	if !isTemplate(name) {
		return u, m.read(ctx, object(name, "unit"), u)
	}
	// A template cannot be loaded, and is only a file.
	u = &unit{ID: name, Names: []string{name}, LoadState: "not-found", ActiveState: "inactive", SubState: "template"}
	files, err := m.sd.ListUnitFilesByPatternsContext(ctx, nil, []string{name})
	if len(files) > 0 {
		u.LoadState, u.FragmentPath, u.UnitFileState = "loaded", files[0].Path, files[0].Type
	}
	return u, m.explain(ctx, err)
}

// existing is unit for one that must have a file, or be running without.
func (m *manager) existing(ctx context.Context, name string) (*unit, error) {
	u, err := m.unit(ctx, name)
	if err == nil && u.LoadState == "not-found" && u.ActiveState == "inactive" {
		err = fault.New(fault.NotFound, findUnitHint, "there is no %s unit %s", m.scope, name)
	}
	return u, err
}

func (m *manager) running(ctx context.Context, name string) (running, error) {
	r := running{MemoryCurrent: unset, TasksCurrent: unset, CPUUsageNSec: unset}
	if isTemplate(name) {
		return r, nil
	}
	err := m.read(ctx, object(name, typeOf(name)), &r)
	return r, err
}

// snapshot is unit and running at one instant. Read apart, a service that dies
// in between looks like one that is active and needs no process.
func (m *manager) snapshot(ctx context.Context, name string) (u *unit, r running, err error) {
	if isTemplate(name) {
		u, err = m.unit(ctx, name)
		return u, r, err
	}
	u = &unit{}
	err = m.read(ctx, object(name, ""), u, &r)
	return u, r, err
}

// loaded lists the units in memory, by name.
func (m *manager) loaded(ctx context.Context, states []string, patterns ...string) ([]sd.UnitStatus, error) {
	units, err := m.sd.ListUnitsByPatternsContext(ctx, states, patterns)
	slices.SortFunc(units, func(a, b sd.UnitStatus) int { return strings.Compare(a.Name, b.Name) })
	return units, m.explain(ctx, err)
}

package system

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"saccade/internal/fault"
)

// maxUnits is the most units that one call can name.
const maxUnits = 64

// Service asks for a change to units.
type Service struct {
	Action    string   `json:"action" enum:"start,stop,restart,reload,enable,disable,mask,unmask,kill,reset-failed,daemon-reload"`
	Units     []string `json:"units,omitempty" jsonschema:"Names or patterns: nginx, backup.timer, app-*"`
	Scope     Scope    `json:"scope,omitempty" enum:"system,user" jsonschema:"Default system"`
	Signal    string   `json:"signal,omitempty" enum:"TERM,KILL,HUP,INT,QUIT,ABRT,USR1,USR2" jsonschema:"For kill. Default TERM"`
	Force     bool     `json:"force,omitempty" jsonschema:"Also sever what you stand on: your own unit, the session, ssh, the network. Implies confirm. Default false"`
	TimeoutMS int      `json:"timeout_ms,omitempty" jsonschema:"For all the jobs. Default 30000"`
}

// pastOf lists the actions.
var pastOf = map[string]string{
	"start": "started", "stop": "stopped", "restart": "restarted", "reload": "reloaded", "kill": "signalled",
	"enable": "enabled", "disable": "disabled", "mask": "masked", "unmask": "unmasked",
	"reset-failed": "reset", "daemon-reload": "reloaded",
}

// Subject names the scope, and those of the units that are well formed.
func (in Service) Subject() string {
	names := slices.DeleteFunc(slices.Clone(in.Units), func(name string) bool { return !unitSyntax.MatchString(name) })
	if in.Scope == User {
		return "user: " + strings.Join(names, " ")
	}
	return strings.Join(names, " ")
}

// Severs reports whether an action takes a unit down, or keeps it down.
func Severs(action string) bool {
	return slices.Contains([]string{"stop", "restart", "kill", "disable", "mask"}, action)
}

func onFiles(action string) bool {
	return slices.Contains([]string{"enable", "disable", "mask", "unmask"}, action)
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// check refuses all that can be refused by name alone, and completes the names.
func (in Service) check(f footing) (names []string, err error) {
	// The floor comes first, so that it is the answer whatever else is wrong.
	for _, given := range in.Units {
		name := onFloor(given)
		if name == "" && in.Scope != User {
			name = aliasOnFloor(given)
		}
		if name != "" && Severs(in.Action) {
			return nil, floorError("to %s %s would take down %s", in.Action, show(given), name)
		}
	}
	_, err = patience(in.TimeoutMS)
	if err = cmp.Or(oneOf("action", in.Action, sortedKeys(pastOf)...), in.Scope.check(), err); err != nil {
		return nil, err
	}
	switch {
	case in.Signal != "" && in.Action != "kill":
		err = fault.New(fault.InvalidArgument, "leave it out", "only kill takes a signal")
	case in.Action == "daemon-reload" && len(in.Units) > 0:
		err = fault.New(fault.InvalidArgument, "leave units out, or use reload", "daemon-reload is for the whole manager")
	case len(in.Units) == 0 && in.Action != "daemon-reload" && in.Action != "reset-failed" || len(in.Units) > maxUnits:
		err = fault.New(fault.InvalidArgument, `give units, such as ["nginx"]`, "%s takes from 1 to %d units", in.Action, maxUnits)
	case in.Signal != "":
		err = oneOf("signal", in.Signal, sortedKeys(signals)...)
	}
	if err != nil {
		return nil, err
	}
	for _, given := range in.Units {
		name, err := fullName(given)
		if err != nil {
			return nil, err
		}
		if powerUnit.MatchString(name) && slices.Contains([]string{"start", "restart", "enable"}, in.Action) {
			return nil, powerError("%s ends or suspends the machine or the session", name)
		}
		if why := f.why(name); why != "" && Severs(in.Action) && !in.Force && !isPattern(name) {
			return nil, forceError(name + " " + why)
		}
		names = append(names, name)
	}
	return names, nil
}

func forceError(risks ...string) error {
	return fault.New(fault.Denied, "if the user wants this and knows that it may cut you off, call again with force set to true",
		"this needs force as well as approval: %s", listOf(risks, "; "))
}

// listOf joins as many items as a person will read.
func listOf(items []string, separator string) string {
	if len(items) > maxUnits {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:maxUnits], separator), len(items)-maxUnits)
	}
	return strings.Join(items, separator)
}

// expand returns the names that a pattern stands for.
func (m *manager) expand(ctx context.Context, action, pattern string) (names []string, err error) {
	var states []string
	switch action {
	case "reset-failed":
		states = []string{"failed"}
	case "kill", "reload", "restart":
		states = []string{"active", "activating", "reloading", "deactivating"}
	}
	loaded, err := m.loaded(ctx, states, pattern)
	for _, u := range loaded {
		if u.LoadState != "not-found" || u.ActiveState != "inactive" {
			names = append(names, u.Name)
		}
	}
	if err != nil || action != "start" && !onFiles(action) {
		return names, err
	}
	files, err := m.sd.ListUnitFilesByPatternsContext(ctx, nil, []string{pattern})
	for _, file := range files {
		if name := path.Base(file.Path); !isTemplate(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), m.explain(ctx, err)
}

// resolve returns each unit that the names mean, once.
func (m *manager) resolve(ctx context.Context, action string, names []string) (units []*unit, err error) {
	if len(names) == 0 && action == "reset-failed" {
		names = []string{"*"}
	}
	for _, name := range names {
		meant := []string{name}
		if isPattern(name) {
			if meant, err = m.expand(ctx, action, name); err != nil {
				return nil, err
			}
			if len(meant) == 0 && action != "reset-failed" {
				return nil, fault.New(fault.NotFound, findUnitHint, "%s matches no %s unit to %s", show(name), m.scope, action)
			}
		}
		for _, name := range meant {
			if isTemplate(name) && !onFiles(action) {
				return nil, fault.New(fault.InvalidArgument, "put an instance after the @", "%s is a template", name)
			}
			u, err := m.existing(ctx, name)
			if err != nil {
				return nil, err
			}
			if !slices.ContainsFunc(units, func(other *unit) bool { return other.ID == u.ID }) {
				units = append(units, u)
			}
			if len(units) > maxUnits {
				return nil, fault.New(fault.InvalidArgument, "use a narrower pattern", "that is over %d units", maxUnits)
			}
		}
	}
	return units, nil
}

func idsOf(units []*unit) []string {
	ids := make([]string, len(units))
	for i, u := range units {
		ids[i] = u.ID
	}
	return ids
}

// A plan is a Service with its meaning on the machine as it is.
type plan struct {
	Change
	units []*unit
}

func (m *manager) plan(ctx context.Context, in Service, names []string, f footing) (p plan, err error) {
	if p.units, err = m.resolve(ctx, in.Action, names); err != nil {
		return p, err
	}
	r := reach{m: m, units: map[string]*unit{}, seen: map[string]bool{}}
	for _, u := range p.units {
		if err := r.follow(ctx, in.Action, u); err != nil {
			return p, err
		}
	}
	risks := r.risks
	var others []string
	for _, u := range r.severed {
		if why := f.why(u.Names...); why != "" {
			risks = append(risks, u.ID+" "+why)
		}
		if !Severs(in.Action) || !slices.Contains(idsOf(p.units), u.ID) {
			others = append(others, u.ID)
		}
	}
	slices.Sort(risks)
	slices.Sort(others)
	if len(risks) > 0 && !in.Force {
		return p, forceError(risks...)
	}

	p.NeedsApproval = len(r.severed)+len(risks) > 0
	p.Deed = in.deed(idsOf(p.units))
	if len(others) > 0 {
		p.Deed += ", and with that take down " + listOf(others, ", ")
	}
	if len(risks) > 0 {
		p.Deed += " (" + listOf(risks, "; ") + ")"
	}
	return p, nil
}

func (in Service) deed(ids []string) string {
	verb, noun := in.Action, "unit"
	switch {
	case in.Action == "daemon-reload":
		return fmt.Sprintf("reload the %s manager's unit files", in.Scope)
	case len(ids) == 0:
		return "reset nothing, as no such unit has failed"
	case in.Action == "kill":
		verb = "send SIG" + cmp.Or(in.Signal, "TERM") + " to"
	}
	if len(ids) > 1 {
		noun = "units"
	}
	return fmt.Sprintf("%s the %s %s %s", verb, in.Scope, noun, strings.Join(ids, ", "))
}

// PlanService works out what a change to units would take down.
func (h *Host) PlanService(ctx context.Context, in Service) (Change, error) {
	f := h.footing(in.Scope)
	names, err := in.check(f)
	if err != nil {
		return Change{}, err
	}
	m, err := h.manager(ctx, in.Scope)
	if err != nil {
		return Change{}, err
	}
	defer m.close()
	approved, err := m.plan(ctx, in, names, f)
	if err != nil {
		return Change{}, err
	}
	approved.Apply = func(ctx context.Context) (Report, error) {
		m, err := h.manager(ctx, in.Scope)
		if err != nil {
			return Report{}, err
		}
		defer m.close()
		// A person may have taken minutes.
		now, err := m.plan(ctx, in, names, f)
		if err != nil {
			return Report{}, err
		}
		if now.Deed != approved.Deed {
			return Report{}, fault.New(fault.Stale, "call again", "nothing was done, as the call would now %s", now.Deed)
		}
		return m.apply(ctx, in, now.units)
	}
	return approved.Change, nil
}

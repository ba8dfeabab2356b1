package system

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	unitfile "github.com/coreos/go-systemd/v22/unit"

	"saccade/internal/fault"
)

// maxReach is the most units that one change is followed through.
const maxReach = 2000

// A reach follows an action through systemd's dependencies, as a transaction
// would, and refuses it where it arrives at the floor or at power.
type reach struct {
	m *manager
	// deed is what was asked for, as in "stop a.service".
	deed  string
	units map[string]*unit
	seen  map[string]bool
	// severed holds the units that would be stopped, disabled or masked.
	severed []*unit
	// risks holds what would follow if a unit on the way failed.
	risks []string
}

// visit returns a unit, unless it has been this way before.
func (r *reach) visit(ctx context.Context, way, name string) (u *unit, err error) {
	if u = r.units[name]; u == nil {
		if len(r.units) >= maxReach {
			return nil, fault.New(fault.InvalidArgument, "name fewer units, or smaller ones", "to %s reaches over %d units", r.deed, maxReach)
		}
		if u, err = r.m.unit(ctx, name); err != nil {
			return nil, err
		}
		r.units[name] = u
	}
	if r.seen[way+u.ID] {
		return nil, nil
	}
	r.seen[way+u.ID] = true
	return u, nil
}

func each(ctx context.Context, step func(context.Context, string) error, lists ...[]string) error {
	for _, name := range slices.Concat(lists...) {
		if err := step(ctx, name); err != nil {
			return err
		}
	}
	return nil
}

func (r *reach) sever(u *unit) error {
	for _, name := range u.Names {
		if slices.Contains(floor, name) {
			return floorError("to %s would take down %s", r.deed, u.ID)
		}
	}
	if !slices.ContainsFunc(r.severed, func(other *unit) bool { return other.ID == u.ID }) {
		r.severed = append(r.severed, u)
	}
	return nil
}

// acts reports whether a SuccessAction or the like is set.
func acts(action string) bool { return action != "" && action != "none" }

// ends follows what a unit sets off by ending well.
func (r *reach) ends(ctx context.Context, u *unit) error {
	if acts(u.SuccessAction) {
		return powerError("to %s would lead to %s, when %s ends", r.deed, u.SuccessAction, u.ID)
	}
	return r.handlers(ctx, u, u.OnSuccess, u.OnSuccessJobMode)
}

// fails follows what a unit sets off by failing.
func (r *reach) fails(ctx context.Context, u *unit) error {
	for _, action := range []string{u.FailureAction, u.StartLimitAction, u.JobTimeoutAction} {
		if risk := fmt.Sprintf("a failure of %s leads to %s", u.ID, action); acts(action) && !slices.Contains(r.risks, risk) {
			r.risks = append(r.risks, risk)
		}
	}
	return r.handlers(ctx, u, u.OnFailure, u.OnFailureJobMode)
}

// handlers follows the units of an OnSuccess or OnFailure.
func (r *reach) handlers(ctx context.Context, u *unit, names []string, jobMode string) error {
	if len(names) > 0 && jobMode == "isolate" {
		return floorError("to %s could isolate %s when %s ends, and so take down systemd-logind.service", r.deed, names[0], u.ID)
	}
	return each(ctx, r.start, names)
}

func (r *reach) stop(ctx context.Context, name string) error {
	u, err := r.visit(ctx, "stop ", name)
	if u == nil {
		return err
	}
	if !u.down() {
		if err := r.sever(u); err != nil {
			return err
		}
		if err := r.ends(ctx, u); err != nil {
			return err
		}
		// Many a program exits with an error when it is stopped. A target has none.
		if typeOf(u.ID) != "target" {
			if err := r.fails(ctx, u); err != nil {
				return err
			}
		}
	}
	// A stop passes through a unit that is down.
	return each(ctx, r.stop, u.RequiredBy, u.RequisiteOf, u.BoundBy, u.ConsistsOf, u.PropagatesStopTo)
}

func (r *reach) start(ctx context.Context, name string) error {
	u, err := r.visit(ctx, "start ", name)
	if u == nil {
		return err
	}
	if slices.ContainsFunc(u.Names, powerUnit.MatchString) {
		return powerError("to %s would start %s", r.deed, u.ID)
	}
	if u.down() {
		if err := r.ends(ctx, u); err != nil {
			return err
		}
		// Boot's own units, such as the check of the root, stay down by a condition and are pulled in by many.
		if skipped := !u.DefaultDependencies && u.ConditionTimestamp != 0 && !u.ConditionResult; !skipped {
			if err := r.fails(ctx, u); err != nil {
				return err
			}
		}
	}
	// Nearly every unit needs these two, and what they pull in has run at boot.
	pulled := slices.DeleteFunc(slices.Concat(u.Requires, u.Wants, u.BindsTo, u.Upholds, u.Triggers), func(name string) bool {
		return name == "sysinit.target" || name == "basic.target"
	})
	if err := each(ctx, r.start, pulled); err != nil {
		return err
	}
	return each(ctx, r.stop, u.Conflicts, u.ConflictedBy)
}

// launch is start for a unit that was asked for, which may fail however it stands now.
func (r *reach) launch(ctx context.Context, u *unit) error {
	if err := r.start(ctx, u.ID); err != nil {
		return err
	}
	return r.fails(ctx, u)
}

// also follows the Also= lines of a unit's files, which systemd does not publish.
func (r *reach) also(ctx context.Context, name string, step func(*unit) error) error {
	u, err := r.visit(ctx, "also ", name)
	if u == nil {
		return err
	}
	if err := step(u); err != nil {
		return err
	}
	for _, path := range u.files() {
		text, err := os.ReadFile(path)
		if err != nil && !os.IsNotExist(err) {
			return fault.New(fault.Denied, "ask the user to do it", "what else it takes to %s is unknown, as %s cannot be read", r.deed, show(path))
		}
		options, err := unitfile.DeserializeOptions(strings.NewReader(string(text)))
		if err != nil {
			return fault.New(fault.Denied, "ask the user to do it", "what else it takes to %s is unknown, as %s is malformed", r.deed, show(path))
		}
		for _, option := range options {
			if option.Section != "Install" || option.Name != "Also" {
				continue
			}
			for other := range strings.FieldsSeq(specifiers(u.ID).Replace(option.Value)) {
				if other = strings.Trim(other, `"'`); typeOf(other) != "" && unitSyntax.MatchString(other) {
					if err := r.also(ctx, other, step); err != nil {
						return err
					}
				}
			}
		}
	}
	return nil
}

// specifiers expands those that come from a unit's name.
func specifiers(name string) *strings.Replacer {
	prefix, instance, _ := strings.Cut(stem(name), "@")
	return strings.NewReplacer("%n", name, "%N", stem(name), "%p", prefix, "%i", instance, "%j", prefix[strings.LastIndex(prefix, "-")+1:])
}

// follow applies one action to one unit.
func (r *reach) follow(ctx context.Context, action string, u *unit) error {
	r.deed, r.units[u.ID] = action+" "+u.ID, u
	if Severs(action) {
		if err := r.sever(u); err != nil {
			return err
		}
	}
	switch action {
	case "disable":
		return r.also(ctx, u.ID, r.sever)
	case "enable":
		// What is enabled is started, at the next boot if not before.
		return r.also(ctx, u.ID, func(u *unit) error { return r.launch(ctx, u) })
	case "stop", "mask":
		return r.stop(ctx, u.ID)
	case "kill":
		if acts(u.FailureAction) {
			return powerError("to %s would lead to %s, as its FailureAction", r.deed, u.FailureAction)
		}
		return r.stop(ctx, u.ID)
	case "reload":
		return r.fails(ctx, u)
	case "restart":
		if err := r.stop(ctx, u.ID); err != nil {
			return err
		}
		return r.launch(ctx, u)
	case "start":
		return r.launch(ctx, u)
	}
	return nil
}

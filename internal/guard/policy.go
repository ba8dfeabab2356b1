package guard

import (
	"cmp"
	"slices"
	"strings"

	"saccade/internal/fault"
	"saccade/internal/settings"
)

// A Policy is the operator's lists, ready to be asked. It does not change.
type Policy struct {
	settings settings.Policy
	host     bool

	allowApps, denyApps, allowWindows, denyWindows names
	commands                                       []rule
	// paths may be named, and own never. Both have their links resolved.
	paths, own []string
}

// NewPolicy checks the settings, and pins each listed command to the program that it names now.
func NewPolicy(s settings.Settings) (*Policy, error) {
	given := s.Policy
	given.Mode = cmp.Or(given.Mode, "standard")
	p := &Policy{
		settings: given, host: s.Desktop.OnHost(),
		allowApps: namesOf(given.AllowApps), denyApps: namesOf(given.DenyApps),
		allowWindows: namesOf(given.AllowWindows), denyWindows: namesOf(given.DenyWindows),
	}
	exact := slices.Clone([]string(given.AllowApps))
	for _, command := range given.Commands {
		r, err := ruleOf(command)
		if err != nil {
			return nil, err
		}
		p.commands, exact = append(p.commands, r), append(exact, command...)
	}
	if p.strict() && strings.Contains(strings.Join(exact, ""), "*") {
		return nil, fault.New(fault.InvalidArgument, "spell each out, or use policy.mode standard", "strict mode takes no * in policy.allow_apps or policy.commands")
	}
	return p, p.resolvePaths(s)
}

// Mode is permissive, standard or strict.
func (p *Policy) Mode() string { return p.settings.Mode }

func (p *Policy) strict() bool { return p.settings.Mode == "strict" }

// denied returns a refusal whose next step is for the user to change a setting.
func denied(setting, format string, args ...any) error {
	return fault.New(fault.Denied, "do without it, or ask the user to change "+setting, format, args...)
}

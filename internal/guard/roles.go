package guard

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"saccade/internal/fault"
	"saccade/internal/settings"
	"saccade/observe"
)

// DefaultRole is that of a key that names none. Unless the settings define it,
// it narrows nothing and grants no host desktop.
const DefaultRole = "default"

// RoleOf returns the role of that name.
func RoleOf(s settings.Settings, name string) (settings.Role, error) {
	role, ok := s.Roles[name]
	if !ok && name != DefaultRole {
		known := append(slices.Collect(maps.Keys(s.Roles)), DefaultRole)
		slices.Sort(known)
		return role, fault.New(fault.InvalidArgument, "define it under roles in the settings and start the server again, or use one of: "+strings.Join(slices.Compact(known), ", "),
			"there is no role %s", observe.Quote(name))
	}
	return role, nil
}

// Narrow returns the settings as they hold for a key with the role, the tool
// filters aside. It allows nothing that s does not.
func Narrow(s settings.Settings, role settings.Role) (settings.Settings, error) {
	seesHost := role.Host == "read" || role.Host == "input"
	if !seesHost && s.Desktop.OnHost() {
		// A private desktop is no substitute: on it the key could start programs.
		return s, fault.New(fault.Denied, "ask the operator for a key whose role sets host to read or input", "this server works the host desktop, which the key's role does not grant")
	}
	s.Desktop.AllowSwitch = s.Desktop.AllowSwitch && seesHost
	s.Desktop.AllowHostInput = s.Desktop.AllowHostInput && role.Host == "input"
	s.Server.ReadOnly = s.Server.ReadOnly || role.ReadOnly
	loosestFirst := []string{"permissive", "standard", "strict"}
	if slices.Index(loosestFirst, role.Mode) > slices.Index(loosestFirst, cmp.Or(s.Policy.Mode, "standard")) {
		s.Policy.Mode = role.Mode
	}
	return s, nil
}

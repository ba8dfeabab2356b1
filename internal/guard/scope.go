package guard

import (
	"slices"

	"saccade/internal/settings"
)

// A Scope says which windows can be seen. The zero value is all those of private desktops.
type Scope struct {
	Host bool `json:"host,omitempty"`
	// OnlyApps means that AllowApps binds, also if it is empty.
	OnlyApps     bool     `json:"only_apps,omitempty"`
	AllowApps    []string `json:"allow_apps,omitempty"`
	DenyApps     []string `json:"deny_apps,omitempty"`
	AllowWindows []string `json:"allow_windows,omitempty"`
	DenyWindows  []string `json:"deny_windows,omitempty"`
}

// ScopeOf returns the scope of a desktop that was opened with s.
func ScopeOf(s settings.Settings) Scope {
	p := s.Policy
	return Scope{
		Host: s.Desktop.OnHost(), OnlyApps: p.Mode == "strict" || len(p.AllowApps) > 0,
		AllowApps: p.AllowApps, DenyApps: p.DenyApps, AllowWindows: p.AllowWindows, DenyWindows: p.DenyWindows,
	}
}

// Hides reports whether a window can be off limits.
func (s Scope) Hides() bool {
	return s.OnlyApps || len(s.DenyApps)+len(s.AllowWindows)+len(s.DenyWindows) > 0
}

// Covers reports whether s is sure to show all that other does. Patterns are compared as they are written.
func (s Scope) Covers(other Scope) bool {
	return (s.Host || !other.Host) &&
		subset(s.DenyApps, other.DenyApps) && subset(s.DenyWindows, other.DenyWindows) &&
		(!s.OnlyApps || other.OnlyApps && subset(other.AllowApps, s.AllowApps)) &&
		(len(s.AllowWindows) == 0 || len(other.AllowWindows) > 0 && subset(other.AllowWindows, s.AllowWindows))
}

func subset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(pattern string) bool { return !slices.Contains(all, pattern) })
}

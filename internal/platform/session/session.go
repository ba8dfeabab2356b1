// Package session describes how to reach a desktop, and finds the user's own.
package session

import (
	"slices"
	"strings"
)

// PrivateVar is set in the environment of everything on a private desktop. Its
// value is the desktop's folder.
const PrivateVar = "SACCADE_PRIVATE_DESKTOP"

// DefaultPath stands in for a PATH that is not set.
const DefaultPath = "/usr/local/bin:/usr/bin:/bin"

// A Session is the complete environment of a desktop. Back ends connect from a
// Session only, never from the environment of the process.
type Session struct {
	// Env holds "KEY=value" entries, ready for exec.Cmd.Env.
	Env []string
	// Private is true for a desktop that saccade started.
	Private bool
}

// Getenv returns the value of key, or "" if it is not set. As in exec.Cmd, the
// last entry wins.
func (s Session) Getenv(key string) string {
	for _, entry := range slices.Backward(s.Env) {
		if value, ok := strings.CutPrefix(entry, key+"="); ok {
			return value
		}
	}
	return ""
}

// With returns a copy of s in which each "KEY=value" entry is set.
func (s Session) With(entries ...string) Session {
	for _, entry := range entries {
		key, _, _ := strings.Cut(entry, "=")
		s = s.Without(key)
		s.Env = append(s.Env, entry)
	}
	return s
}

// Without returns a copy of s that lacks the keys.
func (s Session) Without(keys ...string) Session {
	s.Env = slices.DeleteFunc(slices.Clone(s.Env), func(entry string) bool {
		key, _, _ := strings.Cut(entry, "=")
		return slices.Contains(keys, key)
	})
	return s
}

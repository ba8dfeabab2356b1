package icons

import (
	"slices"
	"strings"
)

// Knows reports whether name, but for case and a trailing ellipsis, is in the
// vocabulary. The installed themes may know further names.
func Knows(name string) bool {
	name = strings.TrimRight(name, ".…")
	return slices.ContainsFunc(concepts().names, func(names []string) bool {
		return slices.ContainsFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
	})
}

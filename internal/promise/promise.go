// Package promise lets tests hold a release to what earlier ones offered, and to what its manual says.
package promise

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// Keep fails if a line of the file is no longer among those offered, or if one
// that is offered is not in the file. `make promises` adds lines, and never removes one.
func Keep(t *testing.T, file string, offered []string) {
	t.Helper()
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range without(promised, offered) {
		t.Errorf("this was promised in %s, and is gone or changed: %s", file, line)
	}
	added := without(offered, promised)
	if len(added) == 0 {
		return
	}
	if os.Getenv("ADD_PROMISES") == "" {
		t.Fatalf("if these are meant to keep working for good, run make promises:\n%s", strings.Join(added, "\n"))
	}
	all := slices.Compact(slices.Sorted(slices.Values(append(promised, added...))))
	if err := os.WriteFile(file, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
		t.Fatal(err)
	}
}

func without(lines, others []string) []string {
	sorted := slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		_, found := slices.BinarySearch(sorted, line)
		return found
	})
}

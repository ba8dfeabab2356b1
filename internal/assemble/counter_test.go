package assemble

import (
	"os"
	"path/filepath"
	"testing"

	"saccade/observe"
)

func TestIDsGoOnFromAFileOfVersion1(t *testing.T) {
	dir := t.TempDir()
	stored := `{"version": 1, "reserved": {"e": 128, "w": 16, "s": 16, "f": 16}}`
	if err := os.WriteFile(filepath.Join(dir, counterFile), []byte(stored), 0o600); err != nil {
		t.Fatal(err)
	}
	if n, err := newFileCounter(dir).Next(observe.ElementIDs); n != 129 || err != nil {
		t.Errorf("the next id is %d (%v), want 129", n, err)
	}
}

func TestBusyProcessesShareNoIDAndKeepThemShort(t *testing.T) {
	const each = 2000
	dir := t.TempDir()
	counters := []*fileCounter{newFileCounter(dir), newFileCounter(dir)}
	seen := map[uint64]bool{}
	for range each {
		for _, c := range counters {
			n, err := c.Next(observe.ElementIDs)
			if err != nil || seen[n] || !c.Issued(observe.ElementIDs, n) {
				t.Fatalf("the id %d (%v) came twice or was not reserved", n, err)
			}
			seen[n] = true
		}
	}
	if n, err := newFileCounter(dir).Next(observe.ElementIDs); err != nil || seen[n] || n > 3*each+1 {
		t.Errorf("after %d ids a new process starts at %d (%v)", len(seen), n, err)
	}
}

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

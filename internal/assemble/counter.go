package assemble

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"

	"saccade/internal/fault"
	"saccade/observe"
)

const (
	counterFile    = "ids.json"
	counterVersion = 1
)

// blockSize is how many numbers of a series a process reserves at a time, once it has used so many.
// Unused ones are lost at exit, so blocks start small to keep ids short. They grow to spare a busy process the file.
func blockSize(s observe.Series, used uint64) uint64 {
	if s == observe.ElementIDs {
		return max(128, used/2)
	}
	return max(16, used/2)
}

// storedCounters is the content of the counter file.
type storedCounters struct {
	Version int `json:"version"`
	// Reserved holds, by series, the highest number that any process may have used.
	Reserved map[string]uint64 `json:"reserved"`
}

// A fileCounter is an observe.Counter that all of a user's processes share,
// so that an id from an earlier run or another desktop never names anything here.
type fileCounter struct {
	path string

	mu              sync.Mutex
	used, last, end map[observe.Series]uint64
}

func newFileCounter(dir string) *fileCounter {
	return &fileCounter{
		path: filepath.Join(dir, counterFile),
		used: map[observe.Series]uint64{}, last: map[observe.Series]uint64{}, end: map[observe.Series]uint64{},
	}
}

func (c *fileCounter) Next(s observe.Series) (uint64, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.last[s] == c.end[s] {
		if err := c.reserve(s); err != nil {
			return 0, fault.New(fault.Unavailable, "make the folder writable, or set state.dir to another",
				"cannot reserve ids in %s: %w", c.path, err)
		}
	}
	c.used[s]++
	c.last[s]++
	return c.last[s], nil
}

func (c *fileCounter) Issued(s observe.Series, n uint64) bool {
	// Windows cannot replace a file that is being read.
	if lock := flock.New(c.path + ".lock"); lock.RLock() == nil {
		defer lock.Close()
	}
	stored, err := c.read()
	return err == nil && 0 < n && n <= stored.Reserved[string(rune(s))]
}

func (c *fileCounter) reserve(s observe.Series) error {
	if err := os.MkdirAll(filepath.Dir(c.path), 0o700); err != nil {
		return err
	}
	lock := flock.New(c.path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()

	stored, err := c.read()
	if err != nil {
		return err
	}
	start := max(stored.Reserved[string(rune(s))], c.end[s])
	end := start + blockSize(s, c.used[s])
	stored.Reserved[string(rune(s))] = end
	data, err := json.Marshal(stored)
	if err != nil {
		return err
	}
	if err := os.WriteFile(c.path+".new", data, 0o600); err != nil {
		return err
	}
	if err := os.Rename(c.path+".new", c.path); err != nil {
		return err
	}
	c.last[s], c.end[s] = start, end
	return nil
}

func (c *fileCounter) read() (storedCounters, error) {
	stored := storedCounters{Version: counterVersion}
	data, err := os.ReadFile(c.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return stored, err
	case json.Unmarshal(data, &stored) != nil || stored.Version != counterVersion:
		return stored, fmt.Errorf("it is damaged or not of format %d; deleting it starts ids from 1 again", counterVersion)
	}
	if stored.Reserved == nil {
		stored.Reserved = map[string]uint64{}
	}
	return stored, nil
}

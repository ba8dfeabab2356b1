package observe

import (
	"strconv"
	"sync"
)

// A Series is the letter that starts an id.
type Series byte

// The series of ids.
const (
	ElementIDs  Series = 'e'
	WindowIDs   Series = 'w'
	SnapshotIDs Series = 's'
	FrameIDs    Series = 'f'
)

// A Counter numbers things. It is safe for concurrent use.
type Counter interface {
	// Next returns a number of the series, from 1, that it never gave before.
	Next(s Series) (uint64, error)
	// Issued reports whether n may have been given out.
	Issued(s Series, n uint64) bool
}

// NextID returns a new id of the series, such as "e12".
func NextID(c Counter, s Series) (string, error) {
	n, err := c.Next(s)
	return string(rune(s)) + strconv.FormatUint(n, 10), err
}

// ProcessCounter never repeats itself while the process lives.
var ProcessCounter Counter = &memoryCounter{last: map[Series]uint64{}}

type memoryCounter struct {
	mu   sync.Mutex
	last map[Series]uint64
}

func (c *memoryCounter) Next(s Series) (uint64, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.last[s]++
	return c.last[s], nil
}

func (c *memoryCounter) Issued(s Series, n uint64) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return 0 < n && n <= c.last[s]
}

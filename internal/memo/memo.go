// Package memo keeps the results of costly work that were used lately.
package memo

import "sync"

// A Cache holds from one to two generations of values. It is safe for concurrent use.
type Cache[K comparable, V any] struct {
	generation    int
	mu            sync.Mutex
	recent, older map[K]V
}

// New returns a Cache with that many values in a generation.
func New[K comparable, V any](generation int) *Cache[K, V] {
	return &Cache[K, V]{generation: generation, recent: map[K]V{}}
}

// Get returns the value of key, from compute if none is kept. A failure is not kept.
func (c *Cache[K, V]) Get(key K, compute func() (V, error)) (value V, err error) {
	c.mu.Lock()
	value, ok := c.recent[key]
	if !ok {
		value, ok = c.older[key]
	}
	c.mu.Unlock()
	if !ok {
		if value, err = compute(); err != nil {
			return value, err
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.recent[key] = value; len(c.recent) >= c.generation {
		c.older, c.recent = c.recent, map[K]V{}
	}
	return value, nil
}

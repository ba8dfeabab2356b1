package guard

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/time/rate"

	"saccade/internal/fault"
	"saccade/internal/settings"
	"saccade/observe"
)

// A Keyring holds every key that the settings lead to. It is safe for concurrent use.
type Keyring struct {
	settings settings.Settings
	// misses bounds how often unknown keys have the files read again.
	misses *rate.Limiter

	mu       sync.Mutex
	byDigest map[string]heldKey
}

type heldKey struct {
	Key
	source keySource
}

// NewKeyring returns one that has read nothing yet.
func NewKeyring(s settings.Settings) *Keyring {
	return &Keyring{settings: s, misses: rate.NewLimiter(20, 20)}
}

// Load reads the keys afresh, and returns them by name, the expired too. With
// an error it still returns, and admits, those that the error is not about.
func (r *Keyring) Load() ([]Key, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	stored, storeErr := KeysIn(r.settings.State.Path()).sources()
	written, err := writtenKeys(r.settings)
	err = errors.Join(storeErr, err)
	r.byDigest = map[string]heldKey{}
	byName := map[string]Key{}
	for _, source := range slices.Concat(stored, written) {
		keys, _, readErr := source()
		err = errors.Join(err, readErr)
		for _, key := range keys {
			first, taken := byName[key.Name]
			if held, ok := r.byDigest[key.SHA256]; ok {
				first, taken = held.Key, true
			}
			if !taken {
				byName[key.Name], r.byDigest[key.SHA256] = key, heldKey{key, source}
			} else if first != key {
				err = errors.Join(err, fault.New(fault.InvalidArgument, "remove one of them",
					"key %s in %s repeats the name or text of key %s in %s", observe.Quote(key.Name), key.Source, observe.Quote(first.Name), first.Source))
			}
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b Key) int { return strings.Compare(a.Name, b.Name) }), err
}

// Find returns the key with this text, if its file still has it. It may have expired.
func (r *Keyring) Find(text string) (Key, bool) {
	// Looking up a digest tells a stopwatch nothing of any key.
	sum := digest(text)
	held, ok := r.held(sum)
	if ok {
		if keys, _, _ := held.source(); slices.Contains(keys, held.Key) {
			return held.Key, true
		}
	}
	if ok || r.misses.Allow() {
		_, _ = r.Load() // what cannot be read admits no one
		held, ok = r.held(sum)
	}
	return held.Key, ok
}

func (r *Keyring) held(sum string) (heldKey, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	held, ok := r.byDigest[sum]
	return held, ok
}

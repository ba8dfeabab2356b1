//go:build linux || windows

package assemble

import (
	"context"
	"time"

	"github.com/gofrs/flock"

	"saccade/internal/fault"
)

// lockAt returns a lock that processes share through a file.
func lockAt(path string) func(context.Context) (func(), error) {
	const retryEvery = 5 * time.Millisecond
	lock := flock.New(path)
	return func(ctx context.Context) (func(), error) {
		if _, err := lock.TryLockContext(ctx, retryEvery); err != nil {
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			return nil, fault.New(fault.Unavailable, "make its folder writable", "cannot lock %s: %w", lock.Path(), err)
		}
		return func() { _ = lock.Unlock() }, nil // closing the file unlocks it whatever happens
	}
}

// keepHandsOff asks first before an action looks for its target, and later before each event.
func (d *Desktop) keepHandsOff(first, later func() error) {
	take := d.Lock
	d.HandsOff, d.Lock = later, func(ctx context.Context) (func(), error) {
		unlock, err := take(ctx)
		if err != nil {
			return nil, err
		}
		if err := first(); err != nil {
			unlock()
			return nil, err
		}
		return unlock, nil
	}
}

// Package delay sleeps for no longer than a context lasts.
package delay

import (
	"context"
	"time"
)

// For returns nil after d, or the error of ctx as soon as that has ended.
func For(ctx context.Context, d time.Duration) error {
	if d <= 0 {
		return ctx.Err()
	}
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

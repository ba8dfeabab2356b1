//go:build linux

package wayland

import (
	"context"
	"time"
)

const (
	burst    = 32
	interval = 2 * time.Millisecond
)

// A flow paces a run of events.
type flow struct {
	sent int
}

func newFlow(*Client) *flow { return &flow{} }

func (f *flow) wait(ctx context.Context) error {
	if f.sent++; f.sent <= burst {
		return nil
	}
	return sleepUntil(ctx, time.Now().Add(interval))
}

//go:build linux

package sway

import (
	"context"
	"fmt"
	"time"

	"saccade/observe"
)

// answerTime is how long an application is given to draw itself at a new size.
const answerTime = 500 * time.Millisecond

type resizing struct {
	id int64
	at time.Time
}

// A target is a window being changed. After an error its methods do nothing.
type target struct {
	client *Client
	view
	err error
}

func (t *target) send(ctx context.Context, command string) error {
	_, err := t.client.Command(ctx, fmt.Sprintf("[con_id=%d] %s", t.ID, command))
	return err
}

// run sends command and reads the window's new state.
func (t *target) run(ctx context.Context, command string) {
	before := t.outer()
	if t.err == nil {
		t.err = t.send(ctx, command)
	}
	if t.reread(ctx); t.err != nil || sameSize(before, t.outer()) {
		return
	}
	previous := t.client.resized.Swap(&resizing{t.ID, time.Now()})
	if previous != nil && previous.id == t.ID && t.floating && !t.fullscreen && !t.minimized() {
		t.holdSize(ctx, previous.at.Add(answerTime))
	}
}

func (t *target) reread(ctx context.Context) {
	if t.err == nil {
		var v view
		if v, t.err = t.client.find(ctx, t.handle()); t.err == nil {
			t.view = v
		}
	}
}

// holdSize defends the window's size against the application's late answer to
// an earlier one, which sway would adopt. An application that insists wins.
func (t *target) holdSize(ctx context.Context, until time.Time) {
	wanted := t.outer()
	for tries := 3; tries > 0 && t.err == nil && time.Now().Before(until); {
		time.Sleep(10 * time.Millisecond)
		if t.reread(ctx); t.err == nil && !sameSize(wanted, t.outer()) {
			tries--
			t.err = t.send(ctx, placeCommand(wanted))
			t.client.resized.Store(&resizing{t.ID, time.Now()})
			until = time.Now().Add(answerTime)
		}
	}
}

func sameSize(a, b observe.Rect) bool { return a.Width() == b.Width() && a.Height() == b.Height() }

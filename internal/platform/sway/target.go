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
	if t.reread(ctx); !sameSize(before, t.outer()) {
		t.client.resized.Store(&resizing{t.ID, time.Now()})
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

// place floats the window at outer, after the commands in prefix.
//
// Sway adopts whatever size a floating window draws itself at, even in late
// answer to an earlier change. So this is one command, and it is repeated if
// such an answer undoes it. An application that insists on its own size wins.
func (t *target) place(ctx context.Context, prefix string, outer observe.Rect) {
	command := fmt.Sprintf("fullscreen disable, floating enable, resize set width %d px height %d px, %s",
		outer.Width(), outer.Height(), moveCommand(outer.Origin()))
	previous := t.client.resized.Load()
	t.run(ctx, prefix+command)
	if previous == nil || previous.id != t.ID {
		return
	}
	for until, tries := previous.at.Add(answerTime), 3; tries > 0 && t.err == nil && time.Now().Before(until); {
		time.Sleep(10 * time.Millisecond)
		if t.reread(ctx); !sameSize(outer, t.outer()) {
			t.run(ctx, command)
			until, tries = time.Now().Add(answerTime), tries-1
		}
	}
}

func sameSize(a, b observe.Rect) bool { return a.Width() == b.Width() && a.Height() == b.Height() }

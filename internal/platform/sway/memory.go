//go:build linux

package sway

import (
	"context"
	"fmt"

	"saccade/observe"
)

// An occasion is a change that Restore can undo. Where the window was before it
// is kept in a hidden mark, which outlasts this process and goes with the window.
type occasion string

const (
	beforeMinimize   occasion = "minimize"
	beforeMaximize   occasion = "maximize"
	beforeFullscreen occasion = "fullscreen"
)

type placement struct {
	floating bool
	outer    observe.Rect // relative to the workspace
}

// markFormat holds the window's id because no two windows can have the same mark.
func (t *target) markFormat(o occasion) string {
	return fmt.Sprintf("_saccade:%s:%d", o, t.ID) + ":%d:%d:%d:%d:%t"
}

func (t *target) mark(o occasion, p placement) string {
	return fmt.Sprintf(t.markFormat(o), p.outer.Left, p.outer.Top, p.outer.Right, p.outer.Bottom, p.floating)
}

func (t *target) remember(ctx context.Context, o occasion) {
	t.forget(ctx, o)
	if t.fullscreen {
		t.run(ctx, "fullscreen disable")
	}
	outer := t.outer().Add(observe.Point{}.Sub(t.workspace.Rect.rect().Origin()))
	t.run(ctx, "mark --add "+t.mark(o, placement{t.floating, outer}))
}

func (t *target) recall(o occasion) (p placement, found bool) {
	for _, mark := range t.Marks {
		if _, err := fmt.Sscanf(mark, t.markFormat(o), &p.outer.Left, &p.outer.Top, &p.outer.Right, &p.outer.Bottom, &p.floating); err == nil {
			return p, true
		}
	}
	return placement{}, false
}

func (t *target) forget(ctx context.Context, o occasion) {
	if p, found := t.recall(o); found {
		t.run(ctx, "unmark "+t.mark(o, p))
	}
}

// putBack undoes o, if it happened. The commands in prefix come before a floating window is placed.
func (t *target) putBack(ctx context.Context, o occasion, prefix string) {
	switch p, found := t.recall(o); {
	case !found:
		return
	case p.floating:
		t.place(ctx, prefix, p.outer.Add(t.workspace.Rect.rect().Origin()))
	default:
		t.run(ctx, "floating disable")
	}
	t.forget(ctx, o)
}

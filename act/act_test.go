package act

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"saccade/internal/fault"
	"saccade/observe"
)

func TestParseKeys(t *testing.T) {
	for keys, want := range map[string]string{
		"ctrl+S": "[ctrl+s]", "Ctrl + S": "[ctrl+s]", "ctrl-s": "[ctrl+s]", "cmd+a": "[ctrl+a]",
		"Control+Shift+T": "[ctrl+shift+t]", "ctrl++ plus": "[ctrl++ +]", "A a": "[shift+a a]",
		"Enter esc Page Down ArrowLeft f5": "[Return Escape Page_Down Left F5]",
		"1 + 2":                            "[1 + 2]", "volume up XF86Eject": "[XF86AudioRaiseVolume XF86Eject]",
	} {
		if got, err := ParseKeys(keys); err != nil || fmt.Sprint(got) != want {
			t.Errorf("ParseKeys(%q) = %v, %v; want %s", keys, got, err, want)
		}
	}
	for _, keys := range []string{"", "ctrl+", "a,b", "ctrl+ctrl", "\x1b", "\xff"} {
		if _, err := ParseKeys(keys); !fault.Is(err, fault.InvalidArgument) {
			t.Errorf("ParseKeys(%q) gave %v", keys, err)
		}
	}
}

// devices records what is down.
type devices map[string]bool

func (d devices) MoveTo(context.Context, observe.Point) error { return nil }
func (d devices) Scroll(context.Context, int, int) error      { return nil }
func (d devices) Type(context.Context, string, func() error) (int, error) {
	return 0, errors.ErrUnsupported
}
func (d devices) Key(ctx context.Context, k Key, down bool) error {
	return d.Button(ctx, Button(k), down)
}
func (d devices) Button(ctx context.Context, b Button, down bool) error {
	if ctx.Err() == nil {
		d[string(b)] = down
	}
	return ctx.Err()
}

func TestInterruptedDragLeavesNothingDown(t *testing.T) {
	for stopAt := 1; stopAt <= 6; stopAt++ {
		ctx, cancel := context.WithCancel(t.Context())
		down, asked := devices{}, 0
		h := NewHands(down, down, func(context.Context) error {
			if asked++; asked == stopAt {
				cancel()
			}
			return nil
		})
		err := h.Drag(ctx, []observe.Point{{}, {X: 200}}, Left, []Key{Shift})
		cancel()
		if !errors.Is(err, context.Canceled) || down[string(Shift)] || down[string(Left)] || h.Held() != nil || h.Sent() != uint64(len(down)) {
			t.Errorf("stopped at event %d: error %v, down %v, held %v, sent %d", stopAt, err, down, h.Held(), h.Sent())
		}
	}
}

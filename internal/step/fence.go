package step

import (
	"context"
	"sync/atomic"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/observe"
)

// A Fence keeps input out of the windows that a mask hides. Targets cannot name
// those, but a point or the keyboard focus can reach them. A nil Fence lets all through.
type Fence struct {
	windows observe.WindowSource
	mask    observe.Mask
	cursor  observe.CursorSource
	// moved is where the pointer was last put, for a desktop that does not tell.
	moved atomic.Pointer[observe.Point]
}

// Fenced returns the fence of the sources' mask, and the devices behind it.
func Fenced(src observe.Sources, devices act.Devices) (*Fence, act.Devices) {
	if src.Mask == nil || src.Windows == nil {
		return nil, devices
	}
	f := &Fence{windows: src.Windows, mask: src.Mask, cursor: src.Cursor}
	if devices.Pointer != nil {
		devices.Pointer = fencedPointer{devices.Pointer, f}
	}
	if devices.Keyboard != nil {
		devices.Keyboard = fencedKeyboard{devices.Keyboard, f}
	}
	return f, devices
}

func offLimits(format string, args ...any) error {
	return fault.New(fault.Denied, "focus or name a window that observe lists", format+" a window that the policy denies", args...)
}

func (f *Fence) checkPoint(ctx context.Context, p observe.Point) error {
	if f == nil {
		return nil
	}
	windows, err := f.windows.Windows(ctx)
	if err != nil {
		return err
	}
	_, boxes := f.mask.Apply(windows)
	for _, box := range boxes {
		if p.In(box) {
			return offLimits("%s is in", p)
		}
	}
	return nil
}

func (f *Fence) checkPointer(ctx context.Context) error {
	at := f.moved.Load()
	if f.cursor != nil {
		if now, known, err := f.cursor.Cursor(ctx); err == nil && known {
			at = &now
		}
	}
	if at == nil {
		return offLimits("the pointer's place is unknown, and may be in")
	}
	return f.checkPoint(ctx, *at)
}

func (f *Fence) checkFocus(ctx context.Context) error {
	if f == nil {
		return nil
	}
	windows, err := f.windows.Windows(ctx)
	if err != nil {
		return err
	}
	masked, _ := f.mask.Apply(windows)
	for _, w := range windows {
		if w.Focused && masked[w.Handle] {
			return offLimits("the keyboard focus is in")
		}
	}
	return nil
}

type fencedPointer struct {
	act.Pointer
	fence *Fence
}

func (p fencedPointer) MoveTo(ctx context.Context, to observe.Point) error {
	err := p.Pointer.MoveTo(ctx, to)
	if err == nil {
		p.fence.moved.Store(&to)
	}
	return err
}

func (p fencedPointer) Button(ctx context.Context, b act.Button, down bool) error {
	if down {
		if err := p.fence.checkPointer(ctx); err != nil {
			return err
		}
	}
	return p.Pointer.Button(ctx, b, down)
}

func (p fencedPointer) Scroll(ctx context.Context, dx, dy int) error {
	if err := p.fence.checkPointer(ctx); err != nil {
		return err
	}
	return p.Pointer.Scroll(ctx, dx, dy)
}

type fencedKeyboard struct {
	act.Keyboard
	fence *Fence
}

func (k fencedKeyboard) Key(ctx context.Context, key act.Key, down bool) error {
	if down {
		if err := k.fence.checkFocus(ctx); err != nil {
			return err
		}
	}
	return k.Keyboard.Key(ctx, key, down)
}

func (k fencedKeyboard) Type(ctx context.Context, text string, before func() error) (int, error) {
	return k.Keyboard.Type(ctx, text, func() error {
		if err := k.fence.checkFocus(ctx); err != nil {
			return err
		}
		return before()
	})
}

//go:build linux

package wayland

import (
	"context"
	"os"

	"saccade/internal/platform/wayland/wire"
)

// When the keyboard that was used last goes, sway picks no other until a key is
// pressed. It gives new applications no keymap meanwhile, and Chromium crashes.

// vacant reports whether the seat has keyboards, and none of them is in use.
func (k *Keyboard) vacant(ctx context.Context) (bool, error) {
	c := k.client
	var asked *wire.Keyboard
	var vacant bool // guarded by the connection
	err := c.conn.Call(ctx, func() {
		if vacant = c.capabilities&wire.SeatCapabilityKeyboard != 0; vacant {
			asked = c.seat.GetKeyboard()
			asked.OnKeymap = func(format uint32, file *os.File, _ uint32) {
				vacant = format != wire.KeyboardKeymapFormatXkbV1
				file.Close()
			}
		}
	})
	if err != nil || asked == nil {
		return false, err
	}
	var answer bool
	err = c.conn.Do(func() { answer = vacant; asked.Release() })
	return answer, err
}

// Occupy makes k the seat's keyboard if that has none in use. It presses no key.
func (k *Keyboard) Occupy(ctx context.Context) error {
	if vacant, err := k.vacant(ctx); !vacant {
		return err
	}
	return k.client.conn.Call(ctx, func() {
		k.handle.Modifiers(mod3Mask, 0, k.locks, 0) // only a change counts as use
		k.sendMasks(0)
	})
}

// Unplug takes k off the seat for good, and reports whether that leaves other
// keyboards of which none is in use.
func (k *Keyboard) Unplug(ctx context.Context) (vacant bool, err error) {
	k.releaseAll()
	if err := k.client.conn.Call(ctx, k.handle.Destroy); err != nil {
		return false, err
	}
	return k.vacant(ctx)
}

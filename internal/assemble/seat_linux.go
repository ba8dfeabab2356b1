package assemble

import (
	"context"
	"time"

	"saccade/internal/platform/sway"
	"saccade/internal/platform/wayland"
)

// A swaySeat sees to it that sway has a keyboard in use, without which Chromium
// crashes as it starts: before each action, and after our own keyboard has gone.
type swaySeat struct {
	compositor *sway.Client
	keyboard   *wayland.Keyboard
}

func (d *Desktop) tendSeat(keyboard *wayland.Keyboard) {
	compositor, ok := d.Devices.Compositor.(*sway.Client)
	if !ok {
		return
	}
	d.closers = append(d.closers, swaySeat{compositor, keyboard})
	take := d.Lock
	d.Lock = func(ctx context.Context) (func(), error) {
		unlock, err := take(ctx)
		if err == nil {
			_ = keyboard.Occupy(ctx) // the action reports a compositor that does not answer
		}
		return unlock, err
	}
}

// Close does what it can: sway may be frozen, or on its way out.
func (s swaySeat) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if vacant, _ := s.keyboard.Unplug(ctx); vacant {
		_ = s.compositor.PickKeyboard(ctx)
	}
	return nil
}

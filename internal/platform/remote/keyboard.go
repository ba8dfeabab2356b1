//go:build linux

package remote

import (
	"context"
	"errors"
	"slices"
	"time"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/keysym"
	"saccade/internal/platform/wayland"
	"saccade/internal/platform/xkb"
	"saccade/observe"
)

const (
	leftShiftCode = 42
	shiftSym      = 0xffe1
	altGrSym      = 0xfe03
	// releasePatience bounds the releases that follow an error or a cancellation.
	releasePatience = 2 * time.Second
)

// KeysymDevices are Devices that look a keysym up in the layout that is in use.
// One that the layout lacks is dropped in silence.
type KeysymDevices interface {
	Keysym(ctx context.Context, sym uint32, down bool) error
}

// UnknownLayout stands for a desktop that does not tell which layout is in use.
const UnknownLayout = -1

// KeyState is what changes the meaning of keys.
type KeyState struct {
	// Layout counts from 0.
	Layout            int
	CapsLock, NumLock bool
}

// A Keyboard implements act.Keyboard with the user's own keymap, which it
// cannot change. Text that the keymap cannot produce is pasted.
type Keyboard struct {
	Seat    *wayland.Seat
	Devices DeviceSource
	State   func(context.Context) KeyState
	// Clipboard, Windows and Pinger may be nil.
	Clipboard act.Clipboard
	Windows   observe.WindowSource
	Pinger    observe.Pinger

	keymap  string
	layouts []xkb.Layout
	held    map[uint32]heldKey // by keysym
}

// A press is one event: a key code, or else a keysym for the desktop to look up.
type press struct{ code, sym uint32 }

// A heldKey remembers its devices, so that a release never starts a session.
type heldKey struct {
	devices Devices
	presses []press
}

// keys is the keyboard at one moment.
type keys struct {
	devices Devices
	KeyState
	// possible holds the layouts that may be in use, and all every one.
	possible, all []xkb.Layout
}

// ensureKeyboard strikes Shift if the seat has no keyboard: a desktop adds its own at the first key.
func ensureKeyboard(ctx context.Context, seat *wayland.Seat, devices Devices) error {
	return seat.Ensure(ctx, wayland.KeyboardDevice, func() error { return tap(ctx, devices, []press{{code: leftShiftCode}}) })
}

func (k *Keyboard) look(ctx context.Context) (keys, error) {
	devices, err := k.Devices(ctx)
	if err != nil {
		return keys{}, err
	}
	if err := ensureKeyboard(ctx, k.Seat, devices); err != nil {
		return keys{}, err
	}
	keymap, err := k.Seat.Keymap(ctx)
	if err != nil {
		return keys{}, err
	}
	if keymap != k.keymap {
		k.keymap, k.layouts = keymap, xkb.Parse(keymap)
	}
	if len(k.layouts) == 0 {
		return keys{}, fault.New(fault.Unavailable, "choose a keyboard layout in the desktop's settings", "the compositor has sent no keymap")
	}
	now := keys{devices, k.State(ctx), k.layouts, k.layouts}
	if 0 <= now.Layout && now.Layout < len(k.layouts) {
		now.possible = k.layouts[now.Layout : now.Layout+1]
	}
	return now, nil
}

// pressesIn returns the keys that make sym in the layout, modifiers first.
func (n keys) pressesIn(layout xkb.Layout, sym uint32) (presses []press) {
	stroke, ok := layout.Find(sym)
	if !ok || stroke.NumLock && !n.NumLock {
		return nil
	}
	for modifier, needed := range map[uint32]bool{shiftSym: stroke.Shift, altGrSym: stroke.AltGr} {
		key, ok := layout.Find(modifier)
		if needed && !ok {
			return nil
		} else if needed {
			presses = append(presses, press{code: key.Code})
		}
	}
	slices.SortFunc(presses, func(a, b press) int { return int(a.code) - int(b.code) })
	return append(presses, press{code: stroke.Code})
}

// ways returns how each of the layouts that have sym makes it, and whether all have it.
func (n keys) ways(layouts []xkb.Layout, sym uint32) (ways [][]press, everywhere bool) {
	for _, layout := range layouts {
		if presses := n.pressesIn(layout, sym); presses != nil {
			ways = append(ways, presses)
		}
	}
	everywhere = len(ways) == len(layouts)
	return slices.CompactFunc(ways, slices.Equal), everywhere
}

// exact returns presses that are sure to produce sym, or nil.
func (n keys) exact(sym uint32) []press {
	ways, everywhere := n.ways(n.possible, sym)
	_, looksUp := n.devices.(KeysymDevices)
	switch {
	case everywhere && len(ways) == 1:
		return ways[0]
	case everywhere && looksUp:
		return []press{{sym: sym}}
	}
	return nil
}

// shortcut also takes the key of another layout, as applications do for ctrl+c
// under a Cyrillic one.
func (n keys) shortcut(sym uint32) []press {
	if presses := n.exact(sym); presses != nil {
		return presses
	}
	if ways, _ := n.ways(n.all, sym); len(ways) == 1 && sym < 0x7f {
		return ways[0]
	}
	return nil
}

// Key implements act.Keyboard. A character that needs Shift, such as "+", gets it.
func (k *Keyboard) Key(ctx context.Context, key act.Key, down bool) error {
	sym, ok := keysym.FromKey(key)
	if !ok {
		return fault.New(fault.InvalidArgument, `use one character, or a name such as "Return" or "F5"`, "there is no key %q", key)
	}
	if held, isHeld := k.held[sym]; isHeld || !down {
		if down {
			return nil
		}
		delete(k.held, sym)
		return release(ctx, held.devices, held.presses)
	}
	now, err := k.look(ctx)
	if err != nil {
		return err
	}
	presses := now.exact(sym)
	if len(k.held) > 0 {
		presses = now.shortcut(sym)
	}
	if presses == nil {
		return fault.New(fault.InvalidArgument, "use type for text; the keypad's digits need Num_Lock",
			"the user's keyboard layout may have no key %q", key)
	}
	for _, held := range k.held {
		presses = slices.DeleteFunc(presses, func(p press) bool { return slices.Contains(held.presses, p) })
	}
	if err := pressAll(ctx, now.devices, presses); err != nil {
		return err
	}
	if k.held == nil {
		k.held = map[uint32]heldKey{}
	}
	k.held[sym] = heldKey{now.devices, presses}
	return nil
}

func (p press) send(ctx context.Context, devices Devices, down bool) error {
	if p.sym != 0 {
		return devices.(KeysymDevices).Keysym(ctx, p.sym, down)
	}
	return devices.Key(ctx, p.code, down)
}

// pressAll leaves nothing down if it fails.
func pressAll(ctx context.Context, devices Devices, presses []press) error {
	for i, p := range presses {
		if err := p.send(ctx, devices, true); err != nil {
			_ = release(ctx, devices, presses[:i+1])
			return err
		}
	}
	return nil
}

func release(ctx context.Context, devices Devices, presses []press) (err error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releasePatience)
	defer cancel()
	for _, p := range slices.Backward(presses) {
		err = errors.Join(err, p.send(ctx, devices, false))
	}
	return err
}

func tap(ctx context.Context, devices Devices, presses []press) error {
	if err := pressAll(ctx, devices, presses); err != nil {
		return err
	}
	return release(ctx, devices, presses)
}

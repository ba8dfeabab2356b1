//go:build linux

package wayland

import (
	"bytes"
	"context"
	"io"
	"maps"
	"os"
	"slices"
	"time"
	"unicode"
	"unicode/utf8"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/keysym"
	"saccade/internal/platform/wayland/wire"
	"saccade/observe"
)

// rereadTime is how long a lent key keeps its meaning after use. X clients
// look a key up in the keymap of the moment they get round to it.
const rereadTime = 400 * time.Millisecond

// A Keyboard implements act.Keyboard with a virtual keyboard. That has a
// keymap and lock state of its own, so the user's make no difference to it.
type Keyboard struct {
	device
	handle  *wire.VirtualKeyboard
	keymap  *keymap
	windows observe.WindowSource // may be nil
	held    map[uint32]stroke    // by keysym, what Key has pressed

	// Guarded by the connection.
	down     map[uint32]bool // by code, what the compositor has been told
	locks    uint32
	uploaded bool // the compositor is known to have keymap
}

// Keyboard adds a keyboard to the seat.
func (c *Client) Keyboard() (*Keyboard, error) {
	return once(c, &c.keyboard, func() (*Keyboard, error) {
		var manager wire.VirtualKeyboardManager
		if err := c.require("typing", useWlroots, &manager, &c.seat); err != nil {
			return nil, err
		}
		k := &Keyboard{device: device{client: c}, keymap: newKeymap(), held: map[uint32]stroke{}, down: map[uint32]bool{}}
		err := k.withKeymap(func(send func()) error {
			// The requests travel together. An application that asked for the new
			// keyboard between them would be told of no keymap, and some then abort.
			return k.plug(wire.SeatCapabilityKeyboard, func() {
				c.bind(&manager, 1)
				k.handle = manager.CreateVirtualKeyboard(&c.seat)
				send()
			})
		})
		if err != nil {
			return nil, err
		}
		return k, c.conn.Call(context.Background(), func() {
			k.uploaded = false
			if c.capabilities&wire.SeatCapabilityKeyboard != 0 {
				c.seat.GetKeyboard().OnKeymap = k.noteKeymap
			}
		})
	})
}

// noteKeymap watches the seat's keymap, because sway replaces ours whenever
// its input settings change. While another keyboard is in use that goes unseen.
func (k *Keyboard) noteKeymap(_ uint32, file *os.File, size uint32) {
	defer file.Close()
	const longest = 1 << 20
	text, _ := io.ReadAll(io.NewSectionReader(file, 0, int64(min(size, longest))))
	k.uploaded = bytes.Contains(text, []byte(k.keymap.name))
}

func (k *Keyboard) upload(ctx context.Context) error {
	return k.withKeymap(func(send func()) error { return k.client.conn.Call(ctx, send) })
}

// withKeymap gives use the request that hands the compositor the keymap.
func (k *Keyboard) withKeymap(use func(send func()) error) error {
	text := k.keymap.String()
	file, err := memoryFile(len(text) + 1)
	if err != nil {
		return fault.From(err)
	}
	defer file.Close()
	if _, err := file.WriteString(text); err != nil {
		return fault.From(err)
	}
	return use(func() {
		k.handle.Keymap(wire.KeyboardKeymapFormatXkbV1, file, uint32(len(text)+1))
		k.uploaded = true
	})
}

// prepare returns a stroke for the first of syms, and makes sure that the
// compositor has it. If that takes a new keymap, the others are provided for too.
func (k *Keyboard) prepare(ctx context.Context, syms []uint32, suits func(stroke) bool) (stroke, error) {
	s, found := k.keymap.find(syms[0], suits)
	var current bool
	if err := k.client.conn.Do(func() { current = k.uploaded && found; k.uploaded = current }); err != nil || current {
		return s, err
	}
	if !found {
		lastUse := k.keymap.lend(syms, suits)
		s, _ = k.keymap.find(syms[0], suits)
		if err := sleepUntil(ctx, lastUse.Add(rereadTime)); err != nil {
			return s, err
		}
	}
	return s, k.upload(ctx)
}

// Key implements act.Keyboard. A character that needs Shift, such as "+", gets it.
func (k *Keyboard) Key(ctx context.Context, key act.Key, down bool) error {
	sym, ok := keysym.FromKey(key)
	if !ok {
		return fault.New(fault.InvalidArgument, `use one character, or a name such as "Return" or "F5"`, "there is no key %q", key)
	}
	if !down {
		return k.sendRelease(ctx, func() {
			if s, ok := k.held[sym]; ok {
				delete(k.held, sym)
				k.set(s.code, false, s.group)
				k.setModifiers(k.heldModifiers(), 0)
			}
		})
	}
	shifted := false
	if err := k.send(ctx, func() { shifted = maskOf(k.heldModifiers())&shiftMask != 0 }); err != nil {
		return err
	}
	wanted := sym
	if _, fixed := k.keymap.fixed[sym]; !fixed && shifted {
		if r, ok := keysym.Rune(sym); ok {
			wanted = keysym.FromRune(unicode.ToUpper(r))
		}
	}
	s, err := k.prepare(ctx, []uint32{wanted}, func(s stroke) bool { return s.shifted == shifted })
	if err != nil {
		return err
	}
	return k.send(ctx, func() {
		k.press(s, k.heldModifiers())
		k.held[sym] = s
	})
}

// Type implements act.Keyboard. Modifiers that are held are lifted meanwhile.
func (k *Keyboard) Type(ctx context.Context, text string, before func() error) (sent int, err error) {
	syms, err := keysymsOf(text)
	if err != nil || len(syms) == 0 {
		return 0, err
	}
	if err := k.send(ctx, func() {}); err != nil {
		return 0, err
	}
	var locks uint32
	_ = k.client.conn.Do(func() { locks, k.locks = k.locks, 0 })
	defer func() {
		restored := k.sendRelease(ctx, func() {
			k.locks = locks
			k.setModifiers(k.heldModifiers(), 0)
		})
		if err == nil {
			err = restored
		}
	}()
	flow, spell := newFlow(k.client), k.needsSpelling(ctx, text)
	for sent < len(syms) {
		s, err := k.prepare(ctx, syms[sent:], anyStroke)
		if err == nil {
			err = flow.wait(ctx)
		}
		if err == nil && before != nil {
			err = before()
		}
		if err != nil {
			return sent, err
		}
		// The press and the release travel together, so no delay can start auto-repeat.
		err = k.send(ctx, func() {
			if r, _ := keysym.Rune(syms[sent]); spell && r > maxChromiumKey {
				k.spell(r)
			} else {
				k.tap(s)
			}
			sent++
		})
		if err != nil {
			return sent, err
		}
	}
	return sent, nil
}

func keysymsOf(text string) ([]uint32, error) {
	if !utf8.ValidString(text) {
		return nil, fault.New(fault.InvalidArgument, "send UTF-8", "the text is not valid UTF-8")
	}
	var syms []uint32
	for _, r := range text {
		sym := keysym.FromRune(r)
		if sym == 0 {
			return nil, fault.New(fault.InvalidArgument, "leave it out, or press the key", "the control character %U cannot be typed", r)
		}
		if !unicode.IsControl(r) {
			sym = keysym.Unicode(r)
		}
		syms = append(syms, sym)
	}
	return syms, nil
}

// The methods below must be called with the connection locked.

func (k *Keyboard) heldModifiers() []uint32 {
	var codes []uint32
	for _, s := range k.held {
		if modifierMasks[s.code] != 0 {
			codes = append(codes, s.code)
		}
	}
	return codes
}

func maskOf(codes []uint32) (mask uint32) {
	for _, code := range codes {
		mask |= modifierMasks[code]
	}
	return mask
}

func (k *Keyboard) tap(s stroke, modifiers ...uint32) {
	k.press(s, modifiers)
	k.set(s.code, false, s.group)
}

func (k *Keyboard) press(s stroke, modifiers []uint32) {
	if s.shifted && maskOf(modifiers)&shiftMask == 0 {
		modifiers = append(modifiers, leftShiftCode)
	}
	k.setModifiers(modifiers, s.group)
	k.set(s.code, false, s.group)
	k.set(s.code, true, s.group)
}

// setModifiers leaves exactly the given modifier keys down. Xwayland goes by
// the keys and Wayland clients by the masks, so both are sent.
func (k *Keyboard) setModifiers(codes []uint32, group uint32) {
	for code := range modifierMasks {
		k.set(code, slices.Contains(codes, code), group)
	}
	k.sendMasks(group)
}

func (k *Keyboard) set(code uint32, down bool, group uint32) {
	switch {
	case k.down[code] == down:
		return
	case down:
		k.down[code] = true
		k.locks ^= lockMasks[code]
		k.handle.Key(eventTime(), code, pressed)
	default:
		delete(k.down, code)
		k.handle.Key(eventTime(), code, released)
	}
	if modifierMasks[code]|lockMasks[code] != 0 {
		k.sendMasks(group)
	}
}

func (k *Keyboard) sendMasks(group uint32) {
	k.handle.Modifiers(maskOf(slices.Collect(maps.Keys(k.down))), 0, k.locks, group)
}

func (k *Keyboard) releaseAll() {
	_ = k.client.conn.Do(func() {
		for code := range k.down {
			k.set(code, false, 0)
		}
	})
}

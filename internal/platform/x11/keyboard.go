package x11

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/jezek/xgb/xproto"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/keysym"
	"saccade/observe"
)

// Keyboard returns a keyboard that gives the same characters under any layout.
func (c *Client) Keyboard() (act.Keyboard, error) {
	if !c.extensions.xtest {
		return nil, c.lacks("XTEST", "keyboard input")
	}
	if !c.extensions.xkb {
		return nil, c.lacks(xkbName, "keyboard input")
	}
	k := &keyboard{client: c, held: map[act.Key]heldKey{}, readers: map[xproto.Window]time.Time{}}
	c.onClose(k.releaseAll)
	c.onClose(k.returnCodes)
	return k, nil
}

type keyboard struct {
	client *Client
	held   map[act.Key]heldKey
	down   [256]int // how many strokes need each code down

	hasBorrowed bool
	lastUsed    [256]time.Time
	// readers are the windows that may not have looked up a borrowed code yet,
	// each with when it was last sent one.
	readers map[xproto.Window]time.Time
}

type heldKey struct {
	stroke
	before locks
}

func (k *keyboard) layout(ctx context.Context) (*layout, error) {
	return ask(ctx, k.client, func(context.Context) (*layout, error) { return k.client.readLayout() })
}

func (k *keyboard) Key(ctx context.Context, key act.Key, down bool) error {
	sym, ok := keysym.FromKey(key)
	if !ok {
		return fault.New(fault.InvalidArgument, `name a key such as "Enter" or "F5"; use type for text`, "%s is not a key", observe.Quote(string(key)))
	}
	c := k.client
	if !down {
		return c.do(ctx, func(context.Context) error {
			k.release(key)
			return c.sync()
		})
	}
	l, err := k.layout(ctx)
	if err != nil {
		return err
	}
	if l, err = k.provide(ctx, l, []uint32{sym}); err != nil {
		return err
	}
	s, _ := l.find(sym)
	return c.do(ctx, func(ctx context.Context) error {
		k.release(key)
		k.held[key] = heldKey{stroke: s, before: l.state.locks}
		k.push(s, l.state.locks)
		err := k.deliver(l, s)
		if ctx.Err() != nil {
			k.release(key) // the caller has given up, and its release may have too
		}
		return err
	})
}

func (k *keyboard) release(key act.Key) {
	if h, ok := k.held[key]; ok {
		k.lift(h.stroke, h.before)
		delete(k.held, key)
	}
}

func (k *keyboard) releaseAll(ctx context.Context) error {
	return k.client.do(ctx, func(context.Context) error {
		for key := range k.held {
			k.release(key)
		}
		return k.client.sync()
	})
}

func (s stroke) codes() []byte { return append(slices.Clone(s.modifiers), s.code) }

func (k *keyboard) push(s stroke, before locks) {
	changeLocks(k.client.conn, before, s.locks)
	for _, code := range s.codes() {
		if k.down[code]++; k.down[code] == 1 {
			k.client.fake(xproto.KeyPress, code)
		}
	}
}

func (k *keyboard) lift(s stroke, before locks) {
	for _, code := range slices.Backward(s.codes()) {
		if k.down[code]--; k.down[code] == 0 {
			k.client.fake(xproto.KeyRelease, code)
		}
	}
	changeLocks(k.client.conn, s.locks, before)
}

// deliver waits for the server to take s, and notes who got it if it was borrowed.
func (k *keyboard) deliver(l *layout, s stroke) error {
	focus, err := k.client.focus()
	if err == nil && l.borrowed[s.code] != 0 {
		k.hasBorrowed = true
		k.lastUsed[s.code], k.readers[focus] = time.Now(), time.Now()
	}
	return err
}

func (k *keyboard) Type(ctx context.Context, text string, before func() error) (sent int, err error) {
	var syms []uint32
	for _, r := range text {
		sym := keysym.FromRune(r)
		if sym == 0 {
			return 0, fault.New(fault.InvalidArgument, "remove it", "character %d of the text, %U, cannot be typed", len(syms)+1, r)
		}
		syms = append(syms, sym)
	}
	c := k.client
	l, err := k.layout(ctx)
	if err != nil {
		return 0, err
	}
	if l.state.pressedMods != 0 {
		return 0, fault.New(fault.Unavailable, "let go of it, or press and release it if it is stuck",
			"a modifier key is down, and would change what is typed")
	}
	for ; sent < len(syms); sent++ {
		if l, err = k.provide(ctx, l, syms[sent:]); err != nil {
			return sent, err
		}
		if before != nil {
			if err := before(); err != nil {
				return sent, err
			}
		}
		// Each character is one exchange that leaves the keyboard as it found it,
		// so nothing is left to undo wherever typing stops.
		now, first := l, sent == 0
		s, _ := l.find(syms[sent])
		var struck atomic.Bool
		err = c.do(ctx, func(ctx context.Context) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			struck.Store(true)
			if first {
				clearLatches(c.conn, now.state.latchedMods)
			}
			k.push(s, now.state.locks)
			k.lift(s, now.state.locks)
			return k.deliver(now, s)
		})
		if err != nil {
			if struck.Load() {
				sent++
			}
			return sent, err
		}
	}
	return sent, nil
}

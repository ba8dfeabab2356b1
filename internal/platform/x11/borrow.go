package x11

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"
	"unicode"

	"github.com/jezek/xgb/xproto"

	"saccade/internal/delay"
	"saccade/internal/fault"
	"saccade/internal/platform/keysym"
)

// A keysym that the layout lacks is put on a key code that has none.
//
// An application looks a key up when it gets round to the event, in the mapping
// as it is then. So a code keeps its keysym until it is needed for another, and
// changes only once the application has answered a ping sent after the key.
// The borrowed codes are listed on the root window, so that they are not lost
// when a process is killed before it could return them.

// readingTime is allowed to an application that cannot be pinged.
const readingTime = 300 * time.Millisecond

// canBorrow leaves out the codes of a PC keyboard's control, editing and function keys.
func canBorrow(code byte) bool {
	const lastCommon, f13, f24 = 135, 191, 202
	return isCharacterKey(code) || code > lastCommon && (code < f13 || code > f24)
}

// spareCodes lists the free codes, then the borrowed ones, least recently used first.
func (k *keyboard) spareCodes(l *layout) []byte {
	var codes []byte
	for n := int(k.client.setup.MinKeycode); n <= int(k.client.setup.MaxKeycode); n++ {
		code := byte(n)
		free := l.keys[code].mods == 0 && !slices.ContainsFunc(l.keys[code].syms, func(sym uint32) bool { return sym != 0 })
		if canBorrow(code) && k.down[code] == 0 && (free || l.borrowed[code] != 0) {
			codes = append(codes, code)
		}
	}
	slices.SortStableFunc(codes, func(a, b byte) int {
		return cmp.Or(cmp.Compare(min(l.borrowed[a], 1), min(l.borrowed[b], 1)), k.lastUsed[a].Compare(k.lastUsed[b]))
	})
	return codes
}

// levels returns the keysyms, without and with Shift, of a key that gives sym.
func levels(sym uint32) [2]uint32 {
	r, ok := keysym.Rune(sym)
	if !ok {
		return [2]uint32{sym, sym}
	}
	lower, upper := unicode.ToLower(r), unicode.ToUpper(r)
	if r != lower && r != upper || unicode.ToUpper(lower) != upper || unicode.ToLower(upper) != lower {
		lower, upper = r, r
	}
	return [2]uint32{keysym.Unicode(lower), keysym.Unicode(upper)}
}

// plan gives codes to as many of the coming keysyms as fit, because every
// change makes every application read the mapping again.
func (k *keyboard) plan(l *layout, coming []uint32) map[byte][2]uint32 {
	spare := k.spareCodes(l)
	bindings := map[byte][2]uint32{}
	planned := map[[2]uint32]bool{}
	for _, sym := range coming {
		if len(spare) == 0 {
			break
		}
		if s, ok := l.find(sym); ok {
			spare = slices.DeleteFunc(spare, func(code byte) bool { return code == s.code })
		} else if pair := levels(sym); !planned[pair] {
			planned[pair], bindings[spare[0]] = true, pair
			spare = spare[1:]
		}
	}
	return bindings
}

// provide returns a layout that has the first of the coming keysyms.
func (k *keyboard) provide(ctx context.Context, l *layout, coming []uint32) (*layout, error) {
	if _, ok := l.find(coming[0]); ok {
		return l, nil
	}
	c := k.client
	bindings, err := ask(ctx, c, func(context.Context) (map[byte][2]uint32, error) { return k.plan(l, coming), nil })
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(slices.Collect(maps.Keys(bindings)), func(code byte) bool { return l.borrowed[code] != 0 }) {
		if err := k.awaitReaders(ctx, c.patience); err != nil {
			return nil, err
		}
	}
	return ask(ctx, c, func(context.Context) (*layout, error) {
		k.hasBorrowed = true
		k.bind(l, bindings)
		fresh, err := c.readLayout()
		if err != nil {
			return nil, err
		}
		fresh.state = l.state // the locks may be set aside just now
		if _, ok := fresh.find(coming[0]); !ok {
			return nil, fault.New(fault.Unavailable, "paste the text instead", "the keyboard layout lacks a character, and has no free key code to put it on")
		}
		return fresh, nil
	})
}

// bind changes the mapping and the list on the root window. Zeros free a code.
func (k *keyboard) bind(l *layout, bindings map[byte][2]uint32) {
	c := k.client
	l.rebind(c.conn, c.setup, bindings)
	borrowed := maps.Clone(l.borrowed)
	for code, pair := range bindings {
		borrowed[code] = pair[0]
	}
	var record words
	for code, sym := range borrowed {
		if sym != 0 {
			record = append(record, uint32(code), sym)
		}
	}
	if len(record) == 0 {
		xproto.DeleteProperty(c.conn, c.root, c.atoms.borrowedKeys)
		return
	}
	c.setWords(c.root, c.atoms.borrowedKeys, xproto.AtomCardinal, record...)
}

// awaitReaders returns once every application that was sent a borrowed code has looked it up.
func (k *keyboard) awaitReaders(ctx context.Context, limit time.Duration) error {
	c := k.client
	readers, err := ask(ctx, c, func(context.Context) (map[xproto.Window]time.Time, error) { return maps.Clone(k.readers), nil })
	if err != nil {
		return err
	}
	for w, sent := range readers {
		// One that was frozen and left behind must not stop typing elsewhere for ever.
		limited, cancel := context.WithDeadline(ctx, sent.Add(limit))
		err := c.ping(limited, w)
		cancel()
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, errors.ErrUnsupported):
			err = delay.For(ctx, time.Until(sent.Add(readingTime)))
		case errors.Is(err, context.DeadlineExceeded):
			err = k.refuseIfFrozen(ctx, w, limit)
		}
		if err != nil {
			return err
		}
	}
	return c.do(ctx, func(context.Context) error { clear(k.readers); return nil })
}

// refuseIfFrozen fails if w has the focus and does not answer.
func (k *keyboard) refuseIfFrozen(ctx context.Context, w xproto.Window, limit time.Duration) error {
	c := k.client
	focus, err := ask(ctx, c, func(context.Context) (xproto.Window, error) { return c.focus() })
	if err != nil || focus != w {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if err := c.ping(limited, w); !errors.Is(err, context.DeadlineExceeded) {
		return ctx.Err()
	}
	return fault.New(fault.Timeout, "wait until it responds, then send the rest", "the application has stopped reading what is typed")
}

// returnCodes puts the mapping back as it was.
func (k *keyboard) returnCodes(ctx context.Context) error {
	c := k.client
	hasBorrowed, err := ask(ctx, c, func(context.Context) (bool, error) { return k.hasBorrowed, nil })
	if err != nil || !hasBorrowed {
		return err
	}
	_ = k.awaitReaders(ctx, closeLimit/4) // a frozen application does not get to keep the codes
	return c.do(ctx, func(context.Context) error {
		l, err := c.readLayout()
		if err != nil {
			return err
		}
		bindings := map[byte][2]uint32{}
		for code := range l.borrowed {
			bindings[code] = [2]uint32{}
		}
		k.bind(l, bindings)
		return c.sync()
	})
}

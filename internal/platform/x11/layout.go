package x11

import (
	"slices"

	"github.com/jezek/xgb/xproto"

	"saccade/internal/platform/keysym"
)

const (
	symShift  = 0xffe1
	symLevel3 = 0xfe03
	// levelLocks are Caps Lock and Shift Lock, which change what character keys give.
	levelLocks = xproto.ModMaskLock | xproto.ModMaskShift
)

// A stroke is a way to produce a keysym.
type stroke struct {
	modifiers []byte // key codes to hold
	code      byte
	locks     locks
}

// A layout is the keyboard as it is at one moment.
type layout struct {
	*keymap
	state keyboardState
	// borrowed holds the keysym that each borrowed key code was given.
	borrowed map[byte]uint32
	strokes  map[uint32]stroke
}

func (c *Client) readLayout() (*layout, error) {
	// The core keyboard takes on the keymap of the device that was used last.
	// Releasing a key that is up switches it to ours, and reaches no application.
	c.fake(xproto.KeyRelease, byte(c.setup.MinKeycode))
	record := c.property(c.root, c.atoms.borrowedKeys)
	m, err := getKeymap(c.conn)
	if err != nil {
		return nil, err
	}
	l := &layout{keymap: m, borrowed: map[byte]uint32{}, strokes: map[uint32]stroke{}}
	if l.state, err = getKeyboardState(c.conn); err != nil {
		return nil, err
	}
	for pair := range slices.Chunk(record.words(), 2) {
		// A new layout may have put the code to its own use since.
		if code, sym := byte(pair.at(0)), pair.at(1); sym != 0 && m.keys[code].syms.at(0) == sym {
			l.borrowed[code] = sym
		}
	}
	return l, nil
}

// find prefers the active group, and then the fewest modifiers.
func (l *layout) find(sym uint32) (stroke, bool) {
	if s, ok := l.strokes[sym]; ok {
		return s, true
	}
	want, isCharacter := keysym.Rune(sym)
	wanted := l.state.locks
	if isCharacter {
		wanted.mods &^= levelLocks
	} else {
		wanted.mods &^= xproto.ModMaskShift
	}
	gives := func(code, group, mods byte) bool {
		found := l.sym(code, group, mods)
		if !isCharacter || found == 0 {
			return found == sym
		}
		r, ok := keysym.Rune(found)
		return ok && r == want && (isCharacterKey(code) || l.borrowed[code] != 0)
	}
	for _, group := range []byte{l.state.group, 0, 1, 2, 3} {
		for _, modifiers := range l.levelKeys(group) {
			mods := wanted.mods
			for _, code := range modifiers {
				mods |= l.keys[code].mods
			}
			if code, ok := firstCode(func(code byte) bool { return gives(code, group, mods) }); ok {
				l.strokes[sym] = stroke{modifiers: modifiers, code: code, locks: locks{mods: wanted.mods, group: group}}
				return l.strokes[sym], true
			}
		}
	}
	return stroke{}, false
}

// levelKeys lists the combinations of Shift and AltGr that a group has keys for.
func (l *layout) levelKeys(group byte) [][]byte {
	combinations := [][]byte{nil}
	for _, sym := range []uint32{symShift, symLevel3} {
		code, ok := firstCode(func(code byte) bool {
			return l.keys[code].mods != 0 && l.keys[code].mods&xproto.ModMask1 == 0 && l.sym(code, group, 0) == sym
		})
		if !ok {
			continue
		}
		for _, others := range combinations {
			combinations = append(combinations, append([]byte{code}, others...))
		}
	}
	return combinations
}

func firstCode(matches func(code byte) bool) (byte, bool) {
	for code := range 256 {
		if matches(byte(code)) {
			return byte(code), true
		}
	}
	return 0, false
}

// isCharacterKey reports whether a code is that of a PC keyboard's key for a
// letter, digit, sign or space. Chromium acts on what the other keys are for,
// whatever keysym they carry.
func isCharacterKey(code byte) bool {
	const backslash, space, lessGreater, ro, yen = 51, 65, 94, 97, 132
	switch {
	case 10 <= code && code <= 21, 24 <= code && code <= 35, 38 <= code && code <= 49, backslash <= code && code <= 61:
		return true
	}
	return code == space || code == lessGreater || code == ro || code == yen
}

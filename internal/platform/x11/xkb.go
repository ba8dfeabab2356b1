package x11

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// xgb has no bindings for the keyboard extension. These are the five requests
// that typing needs, laid out as in the X Keyboard Extension protocol.
const (
	xkbName = "XKEYBOARD"

	xkbUseExtension   = 0
	xkbGetState       = 4
	xkbLatchLockState = 5
	xkbGetMap         = 8
	xkbSetMap         = 9
)

// xkbRequest sends a request about the core keyboard. fields start at byte 6.
func xkbRequest(conn *xgb.Conn, minor byte, size int, hasReply bool, fields ...byte) *xgb.Cookie {
	const coreKeyboard = 0x100
	request := make([]byte, size)
	request[0], request[1] = conn.Extensions[xkbName], minor
	xgb.Put16(request[2:], uint16(size/4))
	xgb.Put16(request[4:], coreKeyboard)
	if minor == xkbUseExtension {
		xgb.Put16(request[4:], 1) // the major version stands where the device does
	}
	copy(request[6:], fields)
	cookie := conn.NewCookie(hasReply, hasReply)
	conn.NewRequest(request, cookie)
	return cookie
}

func useXKB(conn *xgb.Conn) bool {
	reply, err := xkbRequest(conn, xkbUseExtension, 8, true).Reply()
	return err == nil && reply[1] != 0
}

// locks is the part of the keyboard's state that outlasts key presses.
type locks struct {
	mods  byte
	group byte
}

type keyboardState struct {
	locks
	pressedMods, latchedMods byte
}

func getKeyboardState(conn *xgb.Conn) (keyboardState, error) {
	reply, err := xkbRequest(conn, xkbGetState, 8, true).Reply()
	if err != nil {
		return keyboardState{}, err
	}
	return keyboardState{pressedMods: reply[9], latchedMods: reply[10], locks: locks{mods: reply[11], group: reply[13]}}, nil
}

// changeLocks touches only what differs between from and to.
func changeLocks(conn *xgb.Conn, from, to locks) {
	if from == to {
		return
	}
	var lockGroup byte
	if from.group != to.group {
		lockGroup = 1
	}
	affected := from.mods ^ to.mods
	xkbRequest(conn, xkbLatchLockState, 16, false, affected, to.mods&affected, lockGroup, to.group)
}

// clearLatches drops sticky modifiers, as the next key press would.
func clearLatches(conn *xgb.Conn, mods byte) {
	if mods != 0 {
		xkbRequest(conn, xkbLatchLockState, 16, false, 0, 0, 0, 0, mods)
	}
}

// A keyType says which level of a key each combination of modifiers selects.
type keyType struct {
	relevant byte
	levels   map[byte]byte
}

// A keyDef is what one key code means.
type keyDef struct {
	types     [4]byte // for each group
	groupInfo byte
	width     int
	syms      words
	mods      byte // the modifiers that the key sets
}

type keymap struct {
	types []keyType
	keys  [256]keyDef
}

func getKeymap(conn *xgb.Conn) (*keymap, error) {
	const keyTypes, keySyms, modifierMap = 1, 2, 4
	reply, err := xkbRequest(conn, xkbGetMap, 28, true, keyTypes|keySyms|modifierMap).Reply()
	if err != nil {
		return nil, err
	}
	typeCount, firstKey, keyCount, modifierKeyCount := int(reply[15]), int(reply[17]), int(reply[20]), int(reply[33])
	rest := reply[40:]
	m := &keymap{types: make([]keyType, typeCount)}
	for i := range m.types {
		t := keyType{relevant: rest[0], levels: map[byte]byte{}}
		entries, hasPreserve := int(rest[5]), rest[6] != 0
		rest = rest[8:]
		for range entries {
			active, mods, level := rest[0] != 0, rest[1], rest[2]
			if _, taken := t.levels[mods]; active && !taken {
				t.levels[mods] = level
			}
			rest = rest[8:]
		}
		if hasPreserve {
			rest = rest[4*entries:]
		}
		m.types[i] = t
	}
	for code := firstKey; code < firstKey+keyCount; code++ {
		end := 8 + 4*int(xgb.Get16(rest[6:]))
		m.keys[code] = keyDef{types: [4]byte(rest), groupInfo: rest[4], width: int(rest[5]), syms: decodeWords(rest[8:end])}
		rest = rest[end:]
	}
	for i := range modifierKeyCount {
		m.keys[rest[2*i]].mods = rest[2*i+1]
	}
	return m, nil
}

// sym returns what a key gives in a group with the modifiers, or 0.
func (m *keymap) sym(code, group, mods byte) uint32 {
	const clamp, redirect = 0x40, 0x80
	key := &m.keys[code]
	groups := key.groupInfo & 0x0f
	switch {
	case groups == 0:
		return 0
	case group < groups:
	case key.groupInfo&redirect != 0:
		if group = key.groupInfo >> 4 & 3; group >= groups {
			group = 0
		}
	case key.groupInfo&clamp != 0:
		group = groups - 1
	default:
		group %= groups
	}
	t := m.types[key.types[group]]
	return key.syms.at(int(group)*key.width + int(t.levels[mods&t.relevant]))
}

// rebind gives key codes two levels each, or none for zeros. It is one request,
// which restates the keys in between, because a window manager can spend a
// tenth of a second on each change and holds up clicks meanwhile.
func (m *keymap) rebind(conn *xgb.Conn, setup *xproto.SetupInfo, bindings map[byte][2]uint32) {
	const keySyms, twoLevelType, fieldsStart = 2, 1, 6
	codes := slices.Sorted(maps.Keys(bindings))
	if len(codes) == 0 {
		return
	}
	first, last := codes[0], codes[len(codes)-1]
	request, total := make([]byte, 36), 0
	for code := int(first); code <= int(last); code++ {
		key := m.keys[code]
		if pair, ok := bindings[byte(code)]; ok && pair[0] == 0 {
			key = keyDef{}
		} else if ok {
			key = keyDef{types: [4]byte{twoLevelType}, groupInfo: 1, width: 2, syms: pair[:]}
		}
		request = append(append(request, key.types[:]...), key.groupInfo, byte(key.width))
		request = binary.LittleEndian.AppendUint16(request, uint16(len(key.syms)))
		for _, sym := range key.syms {
			request = binary.LittleEndian.AppendUint32(request, sym)
		}
		total += len(key.syms)
	}
	request[6], request[10], request[11] = keySyms, byte(setup.MinKeycode), byte(setup.MaxKeycode)
	request[14], request[15] = first, last-first+1
	xgb.Put16(request[16:], uint16(total))
	xkbRequest(conn, xkbSetMap, len(request), false, request[fieldsStart:]...)
}

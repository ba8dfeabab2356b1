//go:build linux

package wayland

import (
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"saccade/internal/platform/keysym"
)

const (
	// spareGroups is how many of XKB's four groups are left beside the US layout.
	spareGroups = 3
	// xkbOffset turns an evdev code into an XKB one.
	xkbOffset = 8
	// backTab is ISO_Left_Tab, which toolkits expect of shift+Tab.
	backTab = 0xfe20
)

// A stroke is a way to produce a keysym.
type stroke struct {
	code    uint32
	group   uint32
	shifted bool
}

// A slot is a stroke that can be lent to any keysym.
type slot struct {
	stroke
	sym    uint32 // 0 if free
	usedAt time.Time
}

// A keymap is the US layout in the first group, and lends the printable keys
// of the other groups to whatever else is needed. Other keys will not do:
// Chromium obeys the physical meaning of their codes.
type keymap struct {
	name  string // tells it from other keyboards' keymaps
	fixed map[uint32]stroke
	slots []*slot
}

func newKeymap() *keymap {
	m := &keymap{name: "saccade " + rand.Text()[:8], fixed: map[uint32]stroke{backTab: {code: tabCode, shifted: true}}}
	for name, code := range namedKeys {
		sym, _ := keysym.FromKey(name)
		m.fixed[sym] = stroke{code: code}
	}
	for group := range uint32(1 + spareGroups) {
		for _, shifted := range []bool{false, true} {
			for _, row := range printableRows {
				chars := row.plain
				if shifted {
					chars = row.shifted
				}
				for i, char := range chars {
					if s := (stroke{row.firstCode + uint32(i), group, shifted}); group == 0 {
						m.fixed[uint32(char)] = s
					} else {
						m.slots = append(m.slots, &slot{stroke: s})
					}
				}
			}
		}
	}
	return m
}

func anyStroke(stroke) bool { return true }

// find returns a stroke for sym, a lent one only if it suits, and notes its use.
func (m *keymap) find(sym uint32, suits func(stroke) bool) (stroke, bool) {
	if s, ok := m.fixed[sym]; ok {
		return s, true
	}
	for _, s := range m.slots {
		if s.sym == sym && suits(s.stroke) {
			s.usedAt = time.Now()
			return s.stroke, true
		}
	}
	return stroke{}, false
}

// lend gives slots to the first of syms and as many after it as it can. It
// takes those that have been idle longest, and at most a third of those in
// use. It returns when the last of them was used for its old keysym.
func (m *keymap) lend(syms []uint32, suits func(stroke) bool) (lastUse time.Time) {
	idle := slices.DeleteFunc(slices.Clone(m.slots), func(s *slot) bool { return !suits(s.stroke) })
	slices.SortStableFunc(idle, func(a, b *slot) int { return a.usedAt.Compare(b.usedAt) })
	start, evictions := time.Now(), len(m.slots)/3
	for _, sym := range syms {
		if _, ok := m.find(sym, suits); ok {
			continue
		}
		idle = slices.DeleteFunc(idle, func(s *slot) bool { return !s.usedAt.Before(start) })
		if len(idle) == 0 || evictions == 0 {
			break
		}
		if idle[0].sym != 0 {
			evictions--
			lastUse = idle[0].usedAt
		}
		idle[0].sym, idle[0].usedAt = sym, time.Now()
	}
	return lastUse
}

// String returns the keymap in XKB's text form. It includes nothing, so it
// compiles quickly and without the system's layout files.
func (m *keymap) String() string {
	type levels [1 + spareGroups][2]uint32
	keys := map[uint32]levels{}
	put := func(s stroke, sym uint32) {
		key, level := keys[s.code], 0
		if s.shifted {
			level = 1
		}
		key[s.group][level] = sym
		keys[s.code] = key
	}
	for sym, s := range m.fixed {
		put(s, sym)
	}
	lendable := map[uint32]bool{}
	for _, s := range m.slots {
		put(s.stroke, s.sym)
		lendable[s.code] = true
	}

	var codes, symbols strings.Builder
	for _, code := range slices.Sorted(maps.Keys(keys)) {
		key := keys[code]
		fmt.Fprintf(&codes, "<K%d> = %d;\n", code, code+xkbOffset)
		fmt.Fprintf(&symbols, "key <K%d> { ", code)
		switch plain, shifted := key[0][0], key[0][1]; {
		case shifted == 0:
			fmt.Fprintf(&symbols, `type = "ONE_LEVEL", [%s]`, symbolName(plain))
		case plain >= 'a' && plain <= 'z':
			fmt.Fprintf(&symbols, `type[Group1] = "ALPHABETIC", [%s, %s]`, symbolName(plain), symbolName(shifted))
		default:
			fmt.Fprintf(&symbols, `type[Group1] = "TWO_LEVEL", [%s, %s]`, symbolName(plain), symbolName(shifted))
		}
		for group := 1; group <= spareGroups && lendable[code]; group++ {
			fmt.Fprintf(&symbols, `, type[Group%d] = "TWO_LEVEL", [%s, %s]`, group+1, symbolName(key[group][0]), symbolName(key[group][1]))
		}
		symbols.WriteString(" };\n")
		if mask := modifierMasks[code] | lockMasks[code]; mask != 0 {
			fmt.Fprintf(&symbols, "modifier_map %s { <K%d> };\n", maskNames[mask], code)
		}
	}
	return fmt.Sprintf(keymapText, codes.String(), m.name, symbols.String())
}

func symbolName(sym uint32) string {
	if sym == 0 {
		return "VoidSymbol"
	}
	return fmt.Sprintf("0x%08x", sym)
}

// keymapText has the four types that X requires, and the virtual modifiers by which toolkits find Alt and Super.
const keymapText = `xkb_keymap {
xkb_keycodes "saccade" {
minimum = 8;
maximum = 255;
%s
indicator 1 = "Caps Lock";
};
xkb_types "saccade" {
virtual_modifiers NumLock, Alt, LevelThree, Super, Meta, Hyper;
type "ONE_LEVEL" { modifiers = none; level_name[1] = "Any"; };
type "TWO_LEVEL" { modifiers = Shift; map[Shift] = 2; level_name[1] = "Base"; level_name[2] = "Shift"; };
type "ALPHABETIC" { modifiers = Shift+Lock; map[Shift] = 2; map[Lock] = 2; level_name[1] = "Base"; level_name[2] = "Caps"; };
type "KEYPAD" { modifiers = Shift+NumLock; map[NumLock] = 2; level_name[1] = "Base"; level_name[2] = "Number"; };
};
xkb_compatibility "saccade" {
virtual_modifiers NumLock, Alt, LevelThree, Super, Meta, Hyper;
interpret Caps_Lock { action = LockMods(modifiers = Lock); };
interpret Num_Lock { virtualModifier = NumLock; action = LockMods(modifiers = modMapMods); };
interpret Alt_L { virtualModifier = Alt; action = SetMods(modifiers = modMapMods); };
interpret Meta_L { virtualModifier = Meta; action = SetMods(modifiers = modMapMods); };
interpret Super_L { virtualModifier = Super; action = SetMods(modifiers = modMapMods); };
interpret Hyper_L { virtualModifier = Hyper; action = SetMods(modifiers = modMapMods); };
interpret ISO_Level3_Shift { virtualModifier = LevelThree; action = SetMods(modifiers = modMapMods); };
interpret Any + AnyOf(all) { action = SetMods(modifiers = modMapMods); };
indicator "Caps Lock" { whichModState = locked; modifiers = Lock; };
};
xkb_symbols "saccade" {
name[Group1] = "%s";
%s
};
};
`

// Package keysym converts between keys, characters and X keysyms, the numbers
// by which X11, Wayland keymaps and the portals name what a key means.
package keysym

//go:generate go run ./gen table.go /usr/include/X11/keysymdef.h /usr/include/X11/XF86keysym.h

import (
	"sync"
	"unicode"
	"unicode/utf8"

	"saccade/act"
)

// The keysyms that stand for control characters in text.
const (
	Tab    = 0xff09
	Return = 0xff0d
)

// unicodeBase plus a code point is that character's keysym.
const unicodeBase = 0x01000000

type entry struct {
	name string
	sym  uint32
	char rune // 0 if it types none
}

type tableIndex struct {
	byName map[string]uint32
	byChar map[rune]uint32
	bySym  map[uint32]entry
}

// index prefers the first of several entries: later ones are deprecated aliases.
var index = sync.OnceValue(func() tableIndex {
	x := tableIndex{map[string]uint32{}, map[rune]uint32{}, map[uint32]entry{}}
	for _, e := range table {
		x.byName[e.name] = e.sym
		if _, seen := x.bySym[e.sym]; !seen {
			x.bySym[e.sym] = e
		}
		if _, seen := x.byChar[e.char]; !seen && e.char != 0 {
			x.byChar[e.char] = e.sym
		}
	}
	return x
})

// FromKey returns the keysym of a character or a keysym name.
func FromKey(k act.Key) (uint32, bool) {
	if r, size := utf8.DecodeRuneInString(string(k)); size == len(k) && size > 0 && utf8.ValidString(string(k)) {
		sym := FromRune(r)
		return sym, sym != 0
	}
	sym, ok := index().byName[string(k)]
	return sym, ok
}

// FromRune returns the keysym that types r, the one that layouts use if there
// are two. A newline is Return and a tab is Tab. Any other control character,
// and what is no character at all, gives 0.
func FromRune(r rune) uint32 {
	switch {
	case r == '\n':
		return Return
	case r == '\t':
		return Tab
	case unicode.IsControl(r) || !utf8.ValidRune(r):
		return 0
	}
	if sym, ok := index().byChar[r]; ok {
		return sym
	}
	return Unicode(r)
}

// Unicode returns the keysym that spells out r's code point. Unlike the older
// keysyms of FromRune, it means the same character to every toolkit.
func Unicode(r rune) uint32 {
	if r <= unicode.MaxLatin1 {
		return uint32(r)
	}
	return unicodeBase + uint32(r)
}

// Rune returns the printable character that sym types. Keypad keys have none.
func Rune(sym uint32) (rune, bool) {
	if r := rune(sym - unicodeBase); sym >= unicodeBase && utf8.ValidRune(r) && !unicode.IsControl(r) {
		return r, true
	}
	r := index().bySym[sym].char
	return r, r != 0
}

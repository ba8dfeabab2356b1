package keysym

import (
	"testing"
	"unicode"

	"saccade/act"
)

func TestFromKey(t *testing.T) {
	for key, want := range map[act.Key]uint32{
		"a": 0x61, "+": 0x2b, "1": 0x31, " ": 0x20, "space": 0x20, "é": 0xe9, "ж": 0x6d6, "€": 0x20ac,
		"東": 0x1006771, "Return": 0xff0d, "F5": 0xffc2, "KP_7": 0xffb7, "Page_Down": 0xff56,
		act.Ctrl: 0xffe3, "XF86AudioPlay": 0x1008ff14, "XF86BrightnessAuto": 0x100810f4,
		"": 0, "Enterr": 0, "\x00": 0, "\xff": 0, "VoidSymbol": 0,
	} {
		if got, ok := FromKey(key); got != want || ok != (want != 0) {
			t.Errorf("FromKey(%q) = %#x, %v, want %#x", key, got, ok, want)
		}
	}
}

func TestEveryCharacterComesBack(t *testing.T) {
	for r := range rune(unicode.MaxRune + 1) {
		if unicode.IsControl(r) || unicode.Is(unicode.Cs, r) {
			continue
		}
		for _, sym := range []uint32{FromRune(r), Unicode(r)} {
			if got, ok := Rune(sym); !ok || got != r {
				t.Fatalf("%U became %#x and then %U", r, sym, got)
			}
		}
	}
}

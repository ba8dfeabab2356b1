//go:build linux

package xkb

import (
	"os/exec"
	"strings"
	"testing"

	"saccade/internal/platform/keysym"
)

func compile(t *testing.T, symbols string) []Layout {
	cmd := exec.Command("xkbcomp", "-w", "0", "-xkb", "-", "-")
	cmd.Stdin = strings.NewReader(`xkb_keymap { xkb_keycodes { include "evdev" }; xkb_types { include "complete" };
		xkb_compat { include "complete" }; xkb_symbols { include "` + symbols + `" }; };`)
	keymap, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return Parse(string(keymap))
}

func TestKeysFollowTheLayout(t *testing.T) {
	for _, c := range []struct {
		symbols string
		group   int
		want    map[rune]Stroke // the zero Stroke stands for none
	}{
		{"pc+us", 0, map[rune]Stroke{'z': {Code: 44}, '!': {Code: 2, Shift: true}, '\n': {Code: 28}, 'é': {}}},
		{"pc+de", 0, map[rune]Stroke{'z': {Code: 21}, 'Ä': {Code: 40, Shift: true}, '@': {Code: 16, AltGr: true}, '`': {}}},
		{"pc+fr", 0, map[rune]Stroke{'a': {Code: 16}, '1': {Code: 2, Shift: true}, 'é': {Code: 3}}},
		{"pc+us+ru:2", 0, map[rune]Stroke{'z': {Code: 44}, 'я': {}}},
		{"pc+us+ru:2", 1, map[rune]Stroke{'я': {Code: 44}, ' ': {Code: 57}, 'z': {}}},
	} {
		layout := compile(t, c.symbols)[c.group]
		for r, want := range c.want {
			if got, _ := layout.Find(keysym.FromRune(r)); got != want {
				t.Errorf("%q in group %d of %s is %+v, want %+v", r, c.group, c.symbols, got, want)
			}
		}
	}
}

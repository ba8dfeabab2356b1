package locate

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// checkPairs tests pairs written as "a|b".
func checkPairs(t *testing.T, want bool, holds func(a, b string) bool, pairs ...string) {
	t.Helper()
	for _, pair := range pairs {
		if a, b, _ := strings.Cut(pair, "|"); holds(a, b) != want {
			t.Errorf("%q and %q: want %v", a, b, want)
		}
	}
}

func TestSame(t *testing.T) {
	checkPairs(t, true, Same, "Save|SAVE", "Save As|Save _As…", "Exit|E&xit", "Name|Name :", "Open|Open...", "保存|保存(S)...",
		"Sign in|Sign\u00a0 in", "Login|Log in", "Straße|STRASSE", "Café|Cafe\u0301", "Don't|Don’t", "A & B|A && B", "...|…", "Item 4|Item4")
	checkPairs(t, false, Same, "Save|Don't Save", "Save|Save As", "Invoice 41|Invoice 47", "12|1 2", "1.5|1. 5", "5|-5", "102|10²",
		"Invoice 4|Invoice 4…", "myfile|my_file", "config|_config", "RD|R&D", "Drive|Drive (C)", ".|..", "Cafe|Café", "Close|CIose", "|:")
}

func TestLookAlikes(t *testing.T) {
	confused := func(wanted, read string) bool { return misread(newLabel(wanted), newLabel(read)) }
	checkPairs(t, true, confused, "Close|CIose", "close|C1ose", "All|AII", "ok|0K", "2024|2O24", "Tab 1|Tab l", "Name|Narne", "414|4l4", "gießen|gieBen")
	checkPairs(t, false, confused, "41|47", "21|2l", "2l|21", "Part II|Part 11", "Fall|FAIL", "mall|mail", "modem|modern", "0|O", "15|1S")
}

func TestWholeWords(t *testing.T) {
	within := func(words, text string) bool { return newPhrase(text).find(newPhrase(words)) != nil }
	checkPairs(t, true, within, "saved|File saved.", "two words|Two\n words!", "東京|次は東京駅", "4|Page 4.", "café|Le CAFE\u0301 noir", "quoted|'quoted'")
	checkPairs(t, false, within, "save|Saved", "don|don't", "4|4.5", "5|4.5", "4|at -4", "4|41", "cafe|café", "400|1,400", "s|ß")
}

func TestAnotherNumberNeverMatches(t *testing.T) {
	number := rapid.StringMatching(`-?[0-9]{1,2}([.,][0-9])?`)
	rapid.Check(t, func(t *rapid.T) {
		before, after := rapid.StringMatching(`[A-Za-z]{1,6} ?`).Draw(t, "before"), rapid.SampledFrom([]string{"", ":", "…", " items"}).Draw(t, "after")
		a, b := number.Draw(t, "a"), number.Draw(t, "b")
		d := newDesk()
		d.read(before+b+after, 0, 0)
		target, _ := Parse(before + a + after)
		if target.alternatives[0].selector.id != "" {
			return
		}
		for _, loose := range []bool{false, true} {
			if _, err := new(Ladder).Find(t.Context(), d, Query{Target: target, Loose: loose}); (err == nil) != (a == b) {
				t.Fatalf("%s against %q: %v", target, d.elements[0].Name, err)
			}
		}
	})
}

package sightbench

import "testing"

func TestAValueIsExactOnlyWithItsSignAndEveryDigit(t *testing.T) {
	for _, c := range []struct {
		read, value string
		exact       bool
	}{
		{"Total -5,49€", "−5,49\u00a0€", true}, {"02:37", "02∶37", true}, {"5,49 €", "-5,49 €", false}, {"-5", "5", false},
		{"1.204", "1,204", false}, {"O", "0", false}, {"100", "10", false}, {"", "0", false},
	} {
		if spells(c.read, c.value) != c.exact {
			t.Errorf("%q for %q: want exact to be %v", c.read, c.value, c.exact)
		}
	}
}

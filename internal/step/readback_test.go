package step

import (
	"testing"

	"saccade/observe"
	"saccade/verify"
)

func TestIsInserted(t *testing.T) {
	for _, tt := range []struct {
		text, before, selection, after string
		want                           bool
	}{
		{"abc", "", "", "abc", true},
		{"b", "ac", "", "abc", true},
		{"aa", "aaa", "", "aaaaa", true},
		{"東", "京駅", "", "東京駅", true},
		{"new", "the old one", "old", "the new one", true},
		{"007", "", "", "7", false},
		{"Ap", "", "", "Apple", false},
		{"abc", "abc", "", "abc", false},
		{"abc", "abc", "", "abcab", false},
		{"new", "the old one", "", "the new one", false},
	} {
		if got := isInserted(tt.text, tt.before, tt.selection, tt.after); got != tt.want {
			t.Errorf("%+v: got %v", tt, got)
		}
	}
}

func TestAnotherNumberIsNoticedInPixels(t *testing.T) {
	for _, tt := range []struct {
		before, typed, after string
		replace, doubted     bool
	}{
		{"", "7.25", "725", false, true},
		{"", "12345", "1234", false, true},
		{"9", "5", "9", true, true},
		{"1", "5", "51", false, true},
		{"1", "5", "15", false, false},
		{"0.00", "5", "5", false, false},
		{"", "1000", "1,000", false, false},
		{"", "1234.5", "1,234.50", false, false},
		{"", "7.5", "7,50", false, false},
		{"", "12", "12.00", false, false},
		{"", "120", "12", false, true},
		{"", "123456789012", "456789012", false, false},
		{"", "1234567890", "1567890", false, false},
		{"", "1234567890", "123456789", false, true},
		{"", "01021990", "01.02.1990", false, false},
		{"", "seven", "7", false, false},
		{"", "7", "7 kg", false, false},
	} {
		field := observe.Element{ID: "e1", Role: observe.RoleTextbox, Value: tt.before}
		now := field
		now.Value = tt.after
		if got := otherNumberIn(field, Typing{Text: tt.typed, Replace: tt.replace}, &observe.Snapshot{Elements: []observe.Element{now}}); (got != "") != tt.doubted {
			t.Errorf("%+v: got %q", tt, got)
		}
	}
}

func TestANumberMayKeepItsUnit(t *testing.T) {
	for _, tt := range []struct {
		typed, before, after string
		want                 bool
	}{
		{"9", "10 files", "9 files", true},
		{"24", "25%", "24 %", true},
		{"4.50", "$3.00", "$4.50", true},
		{"9", "10 files", "19 files", false},
		{"9", "10 files", "10 files", false},
		{"9", "10 cm", "9 mm", false},
		{"5", "-3 dB", "-5 dB", false},
		{"9", "", "9 files", false},
	} {
		if got := keepsUnit(tt.typed, tt.before, tt.after); got != tt.want {
			t.Errorf("%+v: got %v", tt, got)
		}
	}
}

func TestOldOrCompletedTextIsNoUnit(t *testing.T) {
	for name, tt := range map[string]struct {
		role                            observe.Role
		before, typed, after, selection string
		want                            verify.Verdict
	}{
		"a mask":                {observe.RoleTextbox, "$3.00", "4.50", "$4.50", "", verify.Confirmed},
		"a spin button":         {observe.RoleSpinButton, "10 files", "9", "9 files", "", verify.Confirmed},
		"its own number":        {observe.RoleSpinButton, "10 files", "10", "10 files", "", verify.Confirmed},
		"keys that are ignored": {observe.RoleTextbox, "Room 12", "12", "Room 12", "", verify.Mismatch},
		"a completion":          {observe.RoleTextbox, "1 Main Street", "2", "2 Main Street", " Main Street", verify.Mismatch},
		"a sign that stays":     {observe.RoleSpinButton, "−3 dB", "5", "−5 dB", "", verify.Mismatch},
	} {
		field := observe.Element{ID: "e1", Key: "field", Role: tt.role, Value: tt.before}
		readBack, err := (&Stage{Runner: new(Runner)}).typingReadBack(t.Context(), field, Typing{Text: tt.typed, Replace: true})
		if err != nil {
			t.Fatal(err)
		}
		field.Value, field.Selection = tt.after, tt.selection
		if got, _ := readBack(t.Context(), &observe.Snapshot{Elements: []observe.Element{field}}); got != tt.want {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
	}
}

func TestAUnitIsKnownFromBeforeTheClickThatSelectedIt(t *testing.T) {
	for name, tt := range map[string]struct {
		unclicked, clicked, after string
		want                      verify.Verdict
	}{
		"the number was hidden": {"0 ms", "ms", "9 ms", verify.Confirmed},
		"the unit was hidden":   {"100 %", "100", "9 %", verify.Confirmed},
		"nothing has changed":   {"Room 9", "Room", "Room 9", ""},
	} {
		field, stage := observe.Element{ID: "e1", Role: observe.RoleTextbox, Value: tt.unclicked}, &Stage{Runner: new(Runner)}
		stage.Match.Element, field.Value = field, tt.clicked
		readBack, err := stage.typingReadBack(t.Context(), field, Typing{Text: "9", Replace: true})
		if err != nil {
			t.Fatal(err)
		}
		field.Value = tt.after
		if got, _ := readBack(t.Context(), &observe.Snapshot{Elements: []observe.Element{field}}); got != tt.want {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
	}
}

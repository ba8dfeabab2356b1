package step

import "testing"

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

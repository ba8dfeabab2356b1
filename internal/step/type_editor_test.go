package step

import "testing"

func TestOnlyATypedPlainSpaceMayChangeInAnEditor(t *testing.T) {
	for _, tt := range []struct {
		text, before, after string
		replace, want       bool
	}{
		{"a ", "", "a\u00a0", false, true},
		{"b", "é\u00a0", "é b", false, true},
		{"5\u00a0kg ", "é\u00a0", "é 5\u00a0kg\u00a0", false, true},
		{"5\u00a0kg", "5\u00a0kg,", "5\u00a0kg,5 kg", false, false},
		{"5\u00a0kg ", "old", "5\u00a0kg\u00a0", true, true},
		{"5\u00a0kg", "old", "5 kg", true, false},
		{"", "old", "\ufffc", true, false},
	} {
		if got := arrivedInEditor(Typing{Text: tt.text, Replace: tt.replace}, tt.before, "", tt.after); got != tt.want {
			t.Errorf("%+v: got %v", tt, got)
		}
	}
}

func TestContentThatAnEditorLostIsNoticed(t *testing.T) {
	for _, tt := range []struct {
		text, before, after string
		kept                bool
	}{
		{"@ann", "Hi\n", "Hi @annabel", true},
		{"@ann", "Hi ", "@annabel", false},
		{"no way", "no", "no way", false},
		{"x", "a\ufffc", "ax", false},
	} {
		if got := keepsContent(tt.text, tt.before, tt.after); got != tt.kept {
			t.Errorf("%+v: got %v", tt, got)
		}
	}
}

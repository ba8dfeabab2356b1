package guard

import (
	"os"
	"strings"
	"testing"

	"saccade/internal/settings"
)

func TestAScopeCoversOnlyANarrowerOne(t *testing.T) {
	scope := func(written string) Scope {
		var environ []string
		for setting := range strings.FieldsSeq(written) {
			environ = append(environ, "SACCADE_"+setting)
		}
		s, err := settings.Load(os.DevNull, environ, nil)
		if err != nil {
			t.Fatal(err)
		}
		return ScopeOf(s)
	}
	for _, c := range [][2]string{
		{"DESKTOP__KIND=host", ""},
		{"", "POLICY__MODE=strict"},
		{"", "POLICY__DENY_APPS=a"},
		{"", "POLICY__DENY_WINDOWS=a"},
		{"", "POLICY__ALLOW_APPS=a"},
		{"", "POLICY__ALLOW_WINDOWS=a"},
		{"POLICY__DENY_APPS=a", "POLICY__DENY_APPS=b,a"},
		{"POLICY__DENY_WINDOWS=a", "POLICY__DENY_WINDOWS=b,a"},
		{"POLICY__ALLOW_APPS=b,a", "POLICY__ALLOW_APPS=a"},
		{"POLICY__ALLOW_APPS=a", "POLICY__MODE=strict"},
		{"POLICY__ALLOW_WINDOWS=b,a", "POLICY__ALLOW_WINDOWS=a"},
	} {
		wide, narrow := scope(c[0]), scope(c[1])
		if !wide.Covers(narrow) || narrow.Covers(wide) || !wide.Covers(wide) || !narrow.Covers(narrow) {
			t.Errorf("%q must cover %q, and not the other way round", c[0], c[1])
		}
		if narrow.Hides() != (c[1] != "") {
			t.Errorf("%q hides windows: %v", c[1], narrow.Hides())
		}
	}
}

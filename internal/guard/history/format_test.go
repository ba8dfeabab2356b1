package history

import (
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"saccade/internal/macro"
	"saccade/internal/recall"
	"saccade/internal/settings"
)

// The sample is never rewritten: it stands for the files that users have.
func TestVersion1StaysReadable(t *testing.T) {
	want := Entry{
		Number: 1, Time: time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC),
		Call: "CALL", Session: "SESSION", Within: "run_steps", Outcome: "timeout", Idle: true, TookMS: 12, Lost: 3, Unfit: "it failed",
		Step: macro.Step{Do: "click", Bare: true, Arguments: []macro.Argument{
			{Name: "target", Values: []string{`template "#a"`}},
			{Name: "count", Values: []string{"2"}, Unquoted: true},
			{Name: "modifiers", Values: []string{"ctrl", "shift"}, List: true},
		}},
		Pictures: recall.Pictures{"#a": {PNG: []byte("picture"), Scale: 2}},
	}
	s := newStore(t, t.TempDir(), settings.History{Key: strings.Repeat("01", keyBytes)})
	s.now = func() time.Time { return want.Time }
	if err := os.CopyFS(s.dir, os.DirFS("testdata/version1")); err != nil {
		t.Fatal(err)
	}
	if got := all(t, s, "ann"); !reflect.DeepEqual(got, []Entry{want}) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	if number := add(t, s, "ann", want); number != 2 {
		t.Errorf("the next entry is number %d", number)
	}
}

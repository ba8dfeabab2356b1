package history

import (
	"bytes"
	"encoding/base64"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"saccade/internal/fault"
	"saccade/internal/macro"
	"saccade/internal/settings"
)

func newStore(t testing.TB, dir string, s settings.History) *Store {
	t.Helper()
	store, err := New(dir, s)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { store.Close() })
	return store
}

func clickOn(target string) Entry {
	e := Entry{Outcome: "changed", Step: macro.Step{Do: "click"}}
	e.Step.Set("target", target)
	return e
}

func add(t testing.TB, s *Store, owner string, e Entry) int64 {
	t.Helper()
	number, err := s.Add(t.Context(), owner, e)
	if err != nil {
		t.Fatal(err)
	}
	return number
}

func all(t testing.TB, s *Store, owner string) []Entry {
	t.Helper()
	entries, err := s.Entries(t.Context(), owner, 1, math.MaxInt64, math.MaxInt32)
	if err != nil {
		t.Fatal(err)
	}
	return entries
}

func wantTargets(t *testing.T, entries []Entry, want ...string) {
	t.Helper()
	var got []string
	for _, e := range entries {
		got = append(got, e.Step.Get("target"))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the entries are %q, want %q", got, want)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(fault.From(err).Message, words) {
		t.Errorf("got %v, want an error about %q", err, words)
	}
}

// onDisk reports whether any file of the store holds the bytes.
func onDisk(t *testing.T, s *Store, part []byte) bool {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(s.dir, "history.db*"))
	return slices.ContainsFunc(paths, func(path string) bool {
		data, err := os.ReadFile(path)
		return err != nil || bytes.Contains(data, part)
	})
}

func TestEntriesAreSealedToTheirRow(t *testing.T) {
	s := newStore(t, filepath.Join(t.TempDir(), "a b?#%é"), settings.History{})
	for _, target := range []string{"Payroll", "Second", "Third"} {
		add(t, s, "", clickOn(target))
	}
	if onDisk(t, s, []byte("Payroll")) {
		t.Error("a target is on disk in the clear")
	}
	if _, err := s.db.Exec("UPDATE entries SET sealed = (SELECT sealed FROM entries WHERE number = 1) WHERE number = 2"); err != nil {
		t.Fatal(err)
	}
	entries := all(t, s, "")
	wantTargets(t, entries, "Payroll", "", "Third")
	wantError(t, entries[1].Err, "altered")
	_, err := s.Macro(t.Context(), "", Stretch{From: 1, To: 3})
	wantError(t, err, "entry 2")
}

func TestKeys(t *testing.T) {
	dir, secret := t.TempDir(), bytes.Repeat([]byte{0xab}, keyBytes)
	generated := newStore(t, dir, settings.History{})
	add(t, generated, "", clickOn("under the generated key"))
	add(t, newStore(t, dir, settings.History{Key: strings.Repeat("AB", keyBytes) + "\r\n"}), "", clickOn("under the given key"))

	both := newStore(t, dir, settings.History{Key: base64.StdEncoding.EncodeToString(secret)})
	wantTargets(t, all(t, both, ""), "under the generated key", "under the given key")
	wantError(t, all(t, generated, "")[1].Err, "was written with the key")

	_, err := New(dir, settings.History{Key: "correct horse"})
	wantError(t, err, "32 bytes")
}

func TestRetention(t *testing.T) {
	s, now := newStore(t, t.TempDir(), settings.History{Days: 2, MaxEntries: 2}), time.Now()
	s.now = func() time.Time { return now }
	add(t, s, "other", clickOn("theirs"))
	for _, target := range []string{"a", "b", "c"} {
		add(t, s, "", clickOn(target))
	}
	wantTargets(t, all(t, s, ""), "b", "c")
	wantTargets(t, all(t, s, "other"), "theirs")

	now = now.Add(49 * time.Hour)
	wantTargets(t, all(t, s, ""))
	add(t, s, "", clickOn("d"))
	var rows int
	if err := s.db.QueryRow("SELECT count(*) FROM entries").Scan(&rows); err != nil || rows != 1 {
		t.Errorf("%d rows are left, want 1: %v", rows, err)
	}
}

func TestClearErasesOneOwnerAndReusesNoNumber(t *testing.T) {
	s := newStore(t, t.TempDir(), settings.History{})
	add(t, s, "", clickOn("mine"))
	add(t, s, "other", clickOn("theirs"))
	var sealed []byte
	if err := s.db.QueryRow("SELECT sealed FROM entries WHERE owner = ''").Scan(&sealed); err != nil || !onDisk(t, s, sealed) {
		t.Fatalf("the entry is not on disk: %v", err)
	}
	if count, err := s.Clear(t.Context(), ""); count != 1 || err != nil || onDisk(t, s, sealed) {
		t.Errorf("erased %d, %v; still on disk: %v", count, err, onDisk(t, s, sealed))
	}
	wantTargets(t, all(t, s, "other"), "theirs")
	if number := add(t, s, "", clickOn("next")); number != 2 {
		t.Errorf("the next entry is number %d", number)
	}
}

func TestAFileThatCannotBeReadIsLeftAlone(t *testing.T) {
	s := newStore(t, t.TempDir(), settings.History{})
	add(t, s, "", clickOn("a"))
	if _, err := s.db.Exec("PRAGMA user_version = 2"); err != nil {
		t.Fatal(err)
	}
	s.Close()
	_, err := s.Add(t.Context(), "", clickOn("b"))
	wantError(t, err, "format 2")

	junk := bytes.Repeat([]byte("no database "), 500)
	if err := os.WriteFile(s.path(), junk, 0o600); err != nil {
		t.Fatal(err)
	}
	_, err = s.Add(t.Context(), "", clickOn("b"))
	wantError(t, err, "cannot be used")
	if !onDisk(t, s, junk) {
		t.Error("the file was changed")
	}
}

func TestStretches(t *testing.T) {
	s := newStore(t, t.TempDir(), settings.History{})
	for _, change := range []func(*Entry){
		1: func(e *Entry) { e.Step.Set("target", "one") },
		2: func(e *Entry) { e.Session = "other" },
		3: func(e *Entry) { e.Idle = true },
		4: func(e *Entry) { e.Step.Set("target", "four") },
		5: func(e *Entry) { e.Unfit = "it held a credential" },
		6: func(e *Entry) { e.Step.Set("target", "six") },
		7: func(e *Entry) { e.Lost = 2 },
	}[1:] {
		e := clickOn("unwanted")
		e.Session = "ours"
		change(&e)
		add(t, s, "", e)
	}
	m, err := s.Macro(t.Context(), "", Stretch{From: 1, To: 6, Skip: []int64{5}})
	if err != nil {
		t.Fatal(err)
	}
	var entries []Entry
	for _, step := range m.Steps {
		entries = append(entries, Entry{Step: step})
	}
	wantTargets(t, entries, "one", "four", "six")

	for words, stretch := range map[string]Stretch{
		"entry 5 cannot run again": {From: 1, To: 6}, "2 actions before entry 7": {From: 6, To: 7}, "no entry 9": {From: 6, To: 9},
		"in order": {From: 4, To: 1}, "failed before": {From: 3}, "apart": {From: 1, To: math.MaxInt64},
	} {
		_, err := s.Macro(t.Context(), "", stretch)
		wantError(t, err, words)
	}
	_, err = s.Macro(t.Context(), "a key", Stretch{From: 1})
	wantError(t, err, "no entry 1")
}

func BenchmarkAdd(b *testing.B) {
	s, e := newStore(b, b.TempDir(), settings.History{}), clickOn(`button "Delete" right_of "Invoice 7" in window "Invoices"`)
	for range s.most {
		add(b, s, "", e)
	}
	for b.Loop() {
		add(b, s, "", e)
	}
}

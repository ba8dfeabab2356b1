package audit

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"saccade/internal/fault"
)

var (
	testKey  = []byte("0123456789abcdef0123456789abcdef")
	firstDay = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func logIn(dir string, key []byte) *Log {
	return &Log{Folder: In(dir), Key: key, KeepDays: 30, Now: func() time.Time { return firstDay }}
}

// fill appends n records on that day, counted from 0.
func fill(l *Log, day, n int) *Log {
	l.Now = func() time.Time { return firstDay.AddDate(0, 0, day) }
	for range n {
		check(l.Append(Record{Event: End, Tool: "click", Outcome: "changed"}, false))
	}
	return l
}

func files(l *Log) []string { return must(filepath.Glob(l.Folder.path("*.jsonl"))) }

// rewrite changes the lines of a file, each of which has its line break.
func rewrite(path string, change func(lines []string) []string) {
	lines := slices.Collect(strings.Lines(string(must(os.ReadFile(path)))))
	check(os.WriteFile(path, []byte(strings.Join(change(lines), "")), 0o600))
}

func wantIntact(t *testing.T, l *Log, records int) Report {
	t.Helper()
	report := must(Verify(l.Folder, l.Key))
	if len(report.Problems) > 0 || report.Records != records {
		t.Fatalf("got %d records and the problems %v, want %d and none", report.Records, report.Problems, records)
	}
	return report
}

func wantProblem(t *testing.T, l *Log, want string, anchors ...Anchor) {
	t.Helper()
	if got := must(Verify(l.Folder, l.Key, anchors...)).Problems; len(got) != 1 || !strings.Contains(got[0].String(), want) {
		t.Errorf("the problems are %v, want only %q", got, want)
	}
}

func TestTamperingIsNamedAndStaysVisible(t *testing.T) {
	for _, tt := range []struct {
		name, want string
		change     func(lines []string) []string
	}{
		{"edited", ":3: was edited", func(l []string) []string { l[2] = strings.Replace(l[2], "click", "press", 1); return l }},
		{"field added after the hash", ":3: was edited", func(l []string) []string { l[2] = strings.Replace(l[2], "}", `,"tool":"x"}`, 1); return l }},
		{"last edited", ":6: was edited", func(l []string) []string { l[5] = strings.Replace(l[5], "click", "press", 1); return l }},
		{"line cut short", ":3: was edited", func(l []string) []string { l[2] = l[2][:40] + "\n"; return l }},
		{"huge line added", ":3: was edited", func(l []string) []string { return slices.Insert(l, 2, strings.Repeat("x", 1<<20)+"\n") }},
		{"first removed", ":1: record 1 is missing", func(l []string) []string { return l[1:] }},
		{"two removed", ":3: records 3 to 4 are missing", func(l []string) []string { return slices.Delete(l, 2, 4) }},
		{"last removed", "record 6 is missing", func(l []string) []string { return l[:5] }},
		{"cut within the last", "record 6 is missing", func(l []string) []string { l[5] = l[5][:40]; return l }},
		{"emptied", "records 1 to 6 are missing", func([]string) []string { return nil }},
		{"swapped", ":4: record 3 is out of order", func(l []string) []string { l[2], l[3] = l[3], l[2]; return l }},
		{"repeated", ":4: record 3 is there twice", func(l []string) []string { return slices.Insert(l, 3, l[2]) }},
	} {
		for _, key := range [][]byte{nil, testKey} {
			t.Run(fmt.Sprint(tt.name, " with a key of ", len(key)), func(t *testing.T) {
				l := fill(logIn(t.TempDir(), key), 0, 6)
				rewrite(files(l)[0], tt.change)
				wantProblem(t, l, tt.want)
				wantProblem(t, fill(l, 0, 2), tt.want)
			})
		}
	}
}

func TestAnyChangedByteIsFound(t *testing.T) {
	l := fill(logIn(t.TempDir(), testKey), 0, 4)
	path := files(l)[0]
	whole := bytes.TrimSpace(must(os.ReadFile(path)))
	rapid.Check(t, func(t *rapid.T) {
		changed := slices.Clone(whole)
		changed[rapid.IntRange(0, len(whole)-1).Draw(t, "at")] ^= rapid.ByteMin(1).Draw(t, "bits")
		check(os.WriteFile(path, changed, 0o600))
		if len(must(Verify(l.Folder, l.Key)).Problems) == 0 {
			t.Fatalf("this passes:\n%s", changed)
		}
	})
}

func TestACopyThatAnEditorSavedIsIntact(t *testing.T) {
	l := fill(logIn(t.TempDir(), testKey), 0, 3)
	check(os.Remove(l.Folder.path("lock")))
	rewrite(files(l)[0], func(lines []string) []string {
		return []string{"\uFEFF", strings.TrimSpace(strings.ReplaceAll(strings.Join(lines, "\n"), "\n", "\r\n"))}
	})
	wantIntact(t, l, 3)
	wantIntact(t, fill(l, 0, 1), 4)
}

func TestRemovedFiles(t *testing.T) {
	threeDays := func() *Log { return fill(fill(fill(logIn(t.TempDir(), nil), 0, 2), 1, 2), 2, 2) }
	for i, want := range []string{"records 1 to 2 are missing", "records 3 to 4 are missing", "records 5 to 6 are missing"} {
		l := threeDays()
		check(os.Remove(files(l)[i]))
		wantProblem(t, l, want)
	}

	l := threeDays()
	check(os.Remove(l.Folder.path(headName)))
	wantProblem(t, l, "head: is missing")
	wantProblem(t, fill(l, 2, 1), "the head file was missing")

	for _, path := range append(files(l), l.Folder.path(headName)) {
		check(os.Remove(path))
	}
	if _, err := Verify(l.Folder, nil); !fault.Is(err, fault.NotFound) {
		t.Errorf("an emptied folder gives %v", err)
	}
}

func TestAChainMadeAnewNeedsTheKey(t *testing.T) {
	for _, other := range [][]byte{nil, []byte("another key, just as long as ours")} {
		l := fill(logIn(t.TempDir(), other), 0, 3)
		l.Key = testKey
		if _, err := Verify(l.Folder, testKey); err == nil || !strings.Contains(err.Error(), "was begun with") {
			t.Errorf("verifying gives %v", err)
		}
		if err := l.Append(Record{Event: Begin}, false); err == nil {
			t.Error("two keys were mixed in one log")
		}
		// With our own head the lines still fail.
		ours := fill(logIn(t.TempDir(), testKey), 0, 3)
		check(os.Rename(files(l)[0], files(ours)[0]))
		if report := must(Verify(ours.Folder, testKey)); len(report.Problems) != 3 {
			t.Errorf("the problems are %v, want one a line", report.Problems)
		}
	}
}

func TestAnAnchorShowsARollback(t *testing.T) {
	l, backup := fill(logIn(t.TempDir(), testKey), 0, 2), logIn(t.TempDir(), testKey)
	check(os.CopyFS(string(backup.Folder), os.DirFS(string(l.Folder))))
	anchor := must(ParseAnchor(wantIntact(t, fill(l, 0, 2), 4).Last.String()))
	if report := must(Verify(fill(l, 1, 1).Folder, testKey, anchor)); len(report.Problems) > 0 {
		t.Errorf("a log that grew has the problems %v", report.Problems)
	}
	wantProblem(t, backup, "records 3 to 4 are missing", anchor)
	wantProblem(t, fill(backup, 1, 3), "the log was rewritten", anchor)
}

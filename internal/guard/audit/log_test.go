package audit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDaysExpire(t *testing.T) {
	l := logIn(t.TempDir(), testKey)
	for _, day := range []int{0, 1, 30} {
		fill(l, day, 2)
	}
	wantIntact(t, l, 6)
	if report := wantIntact(t, fill(l, 31, 1), 6); report.Expired != 2 || filepath.Base(files(l)[0]) != "000000000003-2026-03-02.jsonl" {
		t.Errorf("records up to %d expired, leaving %v", report.Expired, files(l))
	}
	// The record of the first expiry goes too.
	if report := wantIntact(t, fill(l, 100, 1), 2); report.Expired != 8 || report.Files != 1 {
		t.Errorf("the report is %+v", report)
	}
}

func TestExpiryExcusesNoRemovedFile(t *testing.T) {
	l := fill(fill(fill(logIn(t.TempDir(), nil), 0, 2), 10, 2), 20, 2)
	check(os.Remove(files(l)[1]))
	wantProblem(t, fill(l, 31, 1), "records 3 to 4 are missing")
}

func TestAClockThatGoesBack(t *testing.T) {
	wantIntact(t, fill(fill(fill(logIn(t.TempDir(), nil), 5, 2), -400, 2), 5, 2), 6)
}

// A writer can die after any byte of its line, and before it moves the head.
func TestAWriterThatDiedIsMendedAfter(t *testing.T) {
	l := fill(logIn(t.TempDir(), testKey), 0, 2)
	path, head := files(l)[0], must(os.ReadFile(l.Folder.path(headName)))
	start := len(must(os.ReadFile(path)))
	fill(l, 0, 1)
	whole := must(os.ReadFile(path))
	for end := start; end <= len(whole); end++ {
		check(os.WriteFile(path, whole[:end], 0o600))
		check(os.WriteFile(l.Folder.path(headName), head, 0o600))
		records := 2
		if end >= len(whole)-1 {
			records = 3
		}
		wantIntact(t, l, records)
		wantIntact(t, fill(l, 0, 1), records+1)
	}
}

// The files in testdata were written by format 1, and must verify for ever.
func TestFormatOneIsRead(t *testing.T) {
	l := logIn(t.TempDir(), testKey)
	check(os.CopyFS(string(l.Folder), os.DirFS("testdata/v1")))
	wantIntact(t, l, 3)
	wantIntact(t, fill(l, 1, 1), 4)
}

func TestANewerFormatIsLeftAlone(t *testing.T) {
	l := fill(logIn(t.TempDir(), nil), 0, 1)
	rewrite(l.Folder.path(headName), func(lines []string) []string { return []string{strings.Replace(lines[0], `"v":1`, `"v":2`, 1)} })
	before := string(must(os.ReadFile(files(l)[0])))
	_, verifyErr := Verify(l.Folder, nil)
	for _, err := range []error{verifyErr, l.Append(Record{Event: Begin}, false)} {
		if err == nil || !strings.Contains(err.Error(), "use the newer saccade") {
			t.Errorf("got %v", err)
		}
	}
	if string(must(os.ReadFile(files(l)[0]))) != before {
		t.Error("the log was changed")
	}
}

func TestDigests(t *testing.T) {
	dir := t.TempDir()
	d := must(OpenDigester(dir))
	digest := d.Digest("A", []byte(`{"text":"1234","submit":true}`))
	if again := must(OpenDigester(dir)).Digest("A", []byte(`{ "submit": true, "approval": "T", "text": "1234" }`)); again != digest {
		t.Error("spacing, order or a token changes the digest")
	}
	for what, other := range map[string]string{
		"text":         d.Digest("A", []byte(`{"text":"1235","submit":true}`)),
		"call":         d.Digest("B", []byte(`{"text":"1234","submit":true}`)),
		"installation": must(OpenDigester(t.TempDir())).Digest("A", []byte(`{"text":"1234","submit":true}`)),
	} {
		if other == digest {
			t.Errorf("another %s has the same digest", what)
		}
	}
}

func TestKeyFiles(t *testing.T) {
	for content, usable := range map[string]bool{string(testKey): true, "\uFEFF" + string(testKey) + "\r\n": true, "short\n": false, "": false} {
		path := filepath.Join(t.TempDir(), "key")
		check(os.WriteFile(path, []byte(content), 0o600))
		if key, err := ReadKey(path); usable != (err == nil) || usable && string(key) != string(testKey) {
			t.Errorf("%q gives %q, %v", content, key, err)
		}
	}
}

package history

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"sync"
	"syscall"
	"testing"

	"saccade/internal/settings"
)

const writerVariable = "HISTORY_TEST_WRITER"

func TestMain(m *testing.M) {
	if dir := os.Getenv(writerVariable); dir != "" {
		fmt.Fprintln(os.Stderr, write(dir))
		os.Exit(1)
	}
	m.Run()
}

// write adds entries until it is killed, and acknowledges each with a line.
func write(dir string) error {
	s, err := New(dir, settings.History{MaxEntries: 1e7})
	for i := 0; err == nil; i++ {
		target, number := fmt.Sprint(os.Getpid(), "-", i), int64(0)
		if number, err = s.Add(context.Background(), "", clickOn(target)); err == nil {
			fmt.Println(number, target)
		}
	}
	return err
}

func TestFiftyKillsLoseNoAcknowledgedEntry(t *testing.T) {
	dir := t.TempDir()
	var acknowledged sync.Map
	var writers sync.WaitGroup
	for range 5 {
		writers.Go(func() {
			for round := range 10 {
				writer := exec.Command(os.Args[0])
				writer.Env, writer.Stderr = append(os.Environ(), writerVariable+"="+dir), os.Stderr
				out, _ := writer.StdoutPipe()
				if err := writer.Start(); err != nil {
					t.Error(err)
					return
				}
				for lines, count := bufio.NewScanner(out), 0; lines.Scan(); count++ {
					if acknowledged.Store(lines.Text(), true); count == 3*round {
						_ = writer.Process.Kill()
					}
				}
				if err := writer.Wait(); writer.ProcessState.Exited() {
					t.Errorf("a writer ended by itself: %v", err)
				}
			}
		})
	}
	writers.Wait()

	s := newStore(t, dir, settings.History{})
	for i, e := range all(t, s, "") {
		if acknowledged.Delete(fmt.Sprint(e.Number, " ", e.Step.Get("target"))); e.Err != nil || e.Number != int64(i+1) {
			t.Fatalf("entry %d is number %d: %v", i+1, e.Number, e.Err)
		}
	}
	for line := range acknowledged.Range {
		t.Errorf("lost: %s", line)
	}
}

// A limit on the size of files makes writes fail part way, as a full disk does.
func TestAFullDiskLosesNothingAndLeavesAMark(t *testing.T) {
	s := newStore(t, t.TempDir(), settings.History{})
	var r Recorder
	click := func() error {
		return r.Record(t.Context(), rulesFor(t, s, false), Act{Tool: "click", Arguments: []byte(`{"target":"` + strings.Repeat("x", 1000) + `"}`), Steppable: true})
	}
	var usual syscall.Rlimit
	signal.Ignore(syscall.SIGXFSZ)
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 300 << 10, Max: usual.Max}); err != nil {
		t.Fatal(err)
	}
	written := 0
	for ; written < 1000 && click() == nil; written++ {
	}
	again := click()
	listed, listErr := s.Entries(t.Context(), "", 1, 2000, 2000)
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual); err != nil {
		t.Fatal(err)
	}
	wantError(t, again, "cannot be used")
	if written == 0 || len(listed) != written || listErr != nil {
		t.Errorf("%d entries were written, and %d listed while the disk was full: %v", written, len(listed), listErr)
	}

	if err := click(); err != nil {
		t.Fatal(err)
	}
	if entries := all(t, s, ""); len(entries) != written+1 || entries[written].Lost != 2 {
		t.Errorf("got %d entries, the last after %d lost; want %d, after 2", len(entries), entries[len(entries)-1].Lost, written+1)
	}
}

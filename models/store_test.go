package models

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"saccade/internal/fault"
)

var served = map[string]string{"keys.txt": "a\nb\n", "net.onnx": strings.Repeat("weights ", 20_000)}

// storeServedBy returns an empty store with one model, "toy", and a count of its hub's requests.
func storeServedBy(t *testing.T, send func(w http.ResponseWriter, r *http.Request, content string)) (Store, *atomic.Int32) {
	t.Helper()
	var requests atomic.Int32
	mux := http.NewServeMux()
	mux.HandleFunc("GET /makers/toy/resolve/abc123/onnx/", func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		send(w, r, served[path.Base(r.URL.Path)])
	})
	hub := httptest.NewServer(mux)
	t.Cleanup(hub.Close)
	toy := Model{Name: "toy"}
	for _, name := range []string{"net.onnx", "keys.txt"} {
		toy.Files = append(toy.Files, File{
			Name: name, Repo: "makers/toy", Revision: "abc123", Path: "onnx/" + name,
			Size: int64(len(served[name])), SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(served[name]))),
		})
	}
	return Store{Dir: filepath.Join(t.TempDir(), "my models"), Hub: hub.URL, catalog: []Model{toy}}, &requests
}

func honestly(w http.ResponseWriter, _ *http.Request, content string) {
	_, _ = io.WriteString(w, content)
}

func wantInstalled(t *testing.T, s Store) {
	t.Helper()
	dir, err := s.Path("toy")
	if err != nil || !s.List()[0].Installed {
		t.Fatalf("not installed: %v", err)
	}
	for name, want := range served {
		if got, err := os.ReadFile(filepath.Join(dir, name)); err != nil || string(got) != want {
			t.Errorf("%s: %d bytes, %v", name, len(got), err)
		}
	}
}

func wantNothingUsable(t *testing.T, s Store) {
	t.Helper()
	if _, err := s.Path("toy"); !fault.Is(err, fault.Unavailable) || !strings.Contains(err.Error(), "saccade models pull toy") {
		t.Errorf("Path: got %v, want how to pull", err)
	}
	if left, _ := filepath.Glob(filepath.Join(s.Dir, "toy", "net*")); len(left) > 0 {
		t.Errorf("left behind %q", left)
	}
}

func TestPullReportsProgress(t *testing.T) {
	s, _ := storeServedBy(t, honestly)
	wantNothingUsable(t, s)
	var last Progress
	calls := 0
	_, err := s.Pull(t.Context(), "toy", func(p Progress) {
		if p.Done < last.Done {
			t.Errorf("went back from %+v to %+v", last, p)
		}
		last = p
		calls++
	})
	if total := s.List()[0].Size(); err != nil || last != (Progress{"keys.txt", total, total}) || calls < 5 {
		t.Errorf("ended at %+v after %d calls, with %v", last, calls, err)
	}
	wantInstalled(t, s)
}

func TestABadDownloadIsNeverUsed(t *testing.T) {
	for name, send := range map[string]func(http.ResponseWriter, *http.Request, string){
		"altered": func(w http.ResponseWriter, r *http.Request, content string) { honestly(w, r, strings.ToUpper(content)) },
		"refused": func(w http.ResponseWriter, _ *http.Request, _ string) { w.WriteHeader(http.StatusForbidden) },
		"cut off": func(w http.ResponseWriter, r *http.Request, content string) {
			honestly(w, r, content[:len(content)/2])
			panic(http.ErrAbortHandler)
		},
		"endless": func(w http.ResponseWriter, r *http.Request, content string) {
			for r.Context().Err() == nil {
				honestly(w, r, content)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			s, _ := storeServedBy(t, send)
			if _, err := s.Pull(t.Context(), "toy", nil); !fault.Is(err, fault.Unavailable) {
				t.Errorf("got %v", err)
			}
			wantNothingUsable(t, s)
		})
	}
}

func TestAnInterruptedPullIsNeverUsed(t *testing.T) {
	s, _ := storeServedBy(t, func(w http.ResponseWriter, r *http.Request, content string) {
		honestly(w, r, content[:len(content)/2])
		<-r.Context().Done()
	})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := s.Pull(ctx, "toy", func(Progress) { cancel() }); !fault.Is(err, fault.Timeout) {
		t.Errorf("got %v", err)
	}
	wantNothingUsable(t, s)
}

func TestConcurrentPullsDownloadOnceAndALaterOneRepairs(t *testing.T) {
	s, requests := storeServedBy(t, honestly)
	pull := func() {
		if _, err := s.Pull(t.Context(), "toy", nil); err != nil {
			t.Error(err)
		}
	}
	var pulls sync.WaitGroup
	for range 6 {
		pulls.Go(pull)
	}
	pulls.Wait()
	wantInstalled(t, s)
	if got := requests.Load(); got != 2 {
		t.Errorf("%d requests for two files", got)
	}

	if err := os.WriteFile(filepath.Join(s.Dir, "toy", "keys.txt"), []byte("x\ny\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	pull()
	wantInstalled(t, s)
	if got := requests.Load(); got != 3 {
		t.Errorf("%d more requests for one damaged file", got-2)
	}
}

func TestAnUnknownNameListsTheKnownOnes(t *testing.T) {
	s, _ := storeServedBy(t, honestly)
	if _, err := s.Pull(t.Context(), "../toy", nil); !fault.Is(err, fault.InvalidArgument) || fault.From(err).Hint != "choose one of: toy" {
		t.Errorf("got %v", err)
	}
}

func TestTheCatalogueIsPinned(t *testing.T) {
	pinned := regexp.MustCompile(`^[0-9a-f]{40} [0-9a-f]{64}$`)
	for i, m := range catalog {
		if m.Licence == "" || len(m.Files) == 0 || i > 0 && catalog[i-1].Name == m.Name {
			t.Errorf("%s is incomplete or repeated", m.Name)
		}
		for _, f := range m.Files {
			if !pinned.MatchString(f.Revision+" "+f.SHA256) || f.Size <= 0 || f.Name != filepath.Base(f.Name) {
				t.Errorf("%s: %+v", m.Name, f)
			}
		}
	}
}

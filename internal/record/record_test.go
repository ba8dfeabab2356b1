package record

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"saccade/internal/picture"
)

func shot() Shot {
	return Shot{Encoded: picture.Encoded{MediaType: "image/png", Data: make([]byte, 100)}, Taken: time.Now()}
}

// film returns a camera that fails after n shots.
func film(n int) Camera {
	return func(context.Context) (*Shot, error) {
		if n--; n < 0 {
			return nil, errors.New("out of film")
		}
		return new(shot()), nil
	}
}

func TestRecordingEnds(t *testing.T) {
	for why, c := range map[string]struct {
		shots  int
		limits Limits
	}{"frame_limit": {9, Limits{4, 9999}}, "size_limit": {9, Limits{99, 450}}, "failed: out of film": {3, Limits{99, 9999}}} {
		r, err := Record(t.Context(), t.TempDir(), shot(), film(c.shots), time.Millisecond, time.Hour, c.limits)
		if err != nil {
			t.Fatal(err)
		}
		<-r.Done()
		files, _ := os.ReadDir(filepath.Dir(r.Path))
		if m := r.Manifest(); m.Ended != why || len(m.Frames) != 4 || m.Bytes != 400 || len(files) != 5 {
			t.Errorf("want %s after 4 frames, got %+v in %d files", why, m, len(files))
		}
	}
}

func TestStreamRolls(t *testing.T) {
	for _, limits := range []Limits{{3, 9999}, {99, 350}} {
		s := Watch(t.Context(), shot(), film(9), time.Millisecond, time.Hour, limits)
		<-s.Done()
		for after, want := range map[int]int{-1: 10, 0: 8, 8: 9, 10: 0, 99: 0} {
			if poll, err := s.Next(t.Context(), after, time.Hour); err != nil || poll.Number != want || poll.Oldest != 8 || poll.Newest != 10 {
				t.Errorf("within %v, after %d comes %+v (%v), want %d", limits, after, poll, err, want)
			}
		}
	}
}

func TestStreamEndsWhenAbandoned(t *testing.T) {
	s := Watch(t.Context(), shot(), func(context.Context) (*Shot, error) { return nil, nil }, time.Millisecond, time.Millisecond, StreamLimits)
	if poll, err := s.Next(t.Context(), 1, time.Hour); err != nil || poll.Ended != "idle" {
		t.Errorf("got %+v (%v)", poll, err)
	}
}

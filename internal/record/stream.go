package record

import (
	"context"
	"slices"
	"sync"
	"time"
)

// StreamLimits are those of one stream in memory.
var StreamLimits = Limits{Frames: 1800, Bytes: 64 << 20}

// A Stream holds the newest shots, numbered from 1. It is safe for concurrent use.
type Stream struct {
	sampler
	limits Limits
	idle   time.Duration
	timer  *time.Timer

	mu     sync.Mutex
	shots  []Shot // oldest first, never empty
	newest int
	bytes  int
	ended  string
	// news is closed and replaced when a shot is added.
	news chan struct{}
}

// Watch starts a stream with its first shot. It ends with ctx, or when nobody
// has asked for a shot for the idle time.
func Watch(ctx context.Context, first Shot, camera Camera, every, idle time.Duration, limits Limits) *Stream {
	s := &Stream{limits: limits, idle: idle, shots: []Shot{first}, newest: 1, bytes: len(first.Data), news: make(chan struct{})}
	ctx, cancel := context.WithCancelCause(ctx)
	s.timer = time.AfterFunc(idle, func() { cancel(abandoned) })
	s.start(ctx, camera, every, s.keep, func(why string) {
		s.timer.Stop()
		cancel(nil)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.ended = why
	})
	return s
}

func (s *Stream) keep(shot Shot) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.shots, s.newest, s.bytes = append(s.shots, shot), s.newest+1, s.bytes+len(shot.Data)
	for len(s.shots) > s.limits.Frames || s.bytes > s.limits.Bytes && len(s.shots) > 1 {
		s.bytes -= len(s.shots[0].Data)
		s.shots = slices.Delete(s.shots, 0, 1)
	}
	close(s.news)
	s.news = make(chan struct{})
	return nil
}

// A Poll is the answer to Next.
type Poll struct {
	// Shot is nil, and Number 0, if there was none to give.
	Shot   *Shot
	Number int
	// Oldest and Newest number the shots that are held.
	Oldest, Newest int
	// Ended says why the stream ended, if it has.
	Ended string
}

// Next returns the oldest shot held that comes after the given number, or the
// newest if that is negative. It waits for one while the stream runs.
func (s *Stream) Next(ctx context.Context, after int, wait time.Duration) (Poll, error) {
	s.timer.Reset(s.idle)
	poll, news := s.poll(after)
	for deadline := time.After(wait); poll.Shot == nil && poll.Ended == ""; poll, news = s.poll(after) {
		select {
		case <-news:
		case <-s.done:
		case <-deadline:
			return poll, nil
		case <-ctx.Done():
			return Poll{}, ctx.Err()
		}
	}
	return poll, nil
}

func (s *Stream) poll(after int) (Poll, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	poll := Poll{Oldest: s.newest - len(s.shots) + 1, Newest: s.newest, Ended: s.ended}
	if after < 0 {
		after = s.newest - 1
	}
	if after < s.newest {
		poll.Number = max(after+1, poll.Oldest)
		poll.Shot = new(s.shots[poll.Number-poll.Oldest])
	}
	return poll, s.news
}

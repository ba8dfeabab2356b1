package step

import (
	"context"
	"sync"
	"time"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/observe"
)

const (
	// slack is how far, in pixels, the pointer may be from where it was put:
	// enough for rounding under a scale, and for a knock on the desk.
	slack      = 3
	leashEvery = 25 * time.Millisecond
)

// A Leash is a Pointer that notices when something else moves it.
type Leash struct {
	act.Pointer
	cursor observe.CursorSource

	mu sync.Mutex // held across a move, so that ours is never seen half made
	// at is where the pointer should be, or nil if that is unknown.
	at *observe.Point
	// put is where it was last moved to, or nil if it never was.
	put *observe.Point
	// slack is set while the pointer may move by itself.
	slack bool
	// snap is called if the pointer strays. It is nil while nothing is guarded.
	snap context.CancelCauseFunc
}

// Leashed returns pointer as a *Leash, or as it is if the cursor cannot be read.
func Leashed(pointer act.Pointer, cursor observe.CursorSource) act.Pointer {
	if pointer == nil || cursor == nil {
		return pointer
	}
	return &Leash{Pointer: pointer, cursor: cursor}
}

// MoveTo refuses to take the pointer out of a person's hand while a guard is on.
func (l *Leash) MoveTo(ctx context.Context, p observe.Point) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if err := l.checkLocked(ctx); err != nil {
		return err
	}
	err := l.Pointer.MoveTo(ctx, p)
	if err == nil {
		l.at, l.put = &p, &p
	} else if !fault.Is(err, fault.InvalidArgument) {
		l.at = nil
	}
	return err
}

// Taken returns where the pointer is, if that is known and is not where it was last put.
func (l *Leash) Taken(ctx context.Context) (observe.Point, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now, known, err := l.cursor.Cursor(ctx)
	return now, err == nil && known && (l.put == nil || strayed(now, *l.put))
}

func (l *Leash) check(ctx context.Context) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.checkLocked(ctx)
}

func (l *Leash) checkLocked(ctx context.Context) error {
	if l.snap == nil || l.slack {
		return nil
	}
	now, known, err := l.cursor.Cursor(ctx)
	switch {
	case err != nil || !known:
	case l.at == nil:
		l.at = &now
	case strayed(now, *l.at):
		moved := fault.New(fault.Stopped, "ask the user before going on", "someone moved the mouse, from %s to %s", l.at, now)
		l.snap(moved)
		return moved
	}
	return nil
}

// guard returns a context that ends, with a stopped error as its cause, when
// the pointer strays. Call end when done.
func (l *Leash) guard(ctx context.Context) (guarded context.Context, end func()) {
	guarded, cancel := context.WithCancelCause(ctx)
	l.mu.Lock()
	l.at, l.snap = nil, cancel
	_ = l.checkLocked(guarded) // only learns where the pointer is
	l.mu.Unlock()

	var polling sync.WaitGroup
	polling.Go(func() {
		ticker := time.NewTicker(leashEvery)
		defer ticker.Stop()
		for l.check(ctx) == nil {
			select {
			case <-guarded.Done():
				return
			case <-ticker.C:
			}
		}
	})
	return guarded, func() {
		cancel(nil)
		polling.Wait()
		l.mu.Lock()
		defer l.mu.Unlock()
		l.snap = nil
	}
}

func strayed(at, from observe.Point) bool {
	return !at.In(observe.RectAt(from.X, from.Y, 1, 1).Grow(slack))
}

// excused runs move, which may shift the pointer without that being a person's doing.
func excused(pointer act.Pointer, move func() error) error {
	if l, ok := pointer.(*Leash); ok {
		l.slacken(true)
		defer l.slacken(false)
	}
	return move()
}

func (l *Leash) slacken(slack bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.at, l.slack = nil, slack
}

// Excused returns manager such that the leash, if pointer is one, forgives a
// compositor that takes the pointer to the window that it focuses.
func Excused(manager act.WindowManager, pointer act.Pointer) act.WindowManager {
	if manager == nil {
		return nil
	}
	return excusedManager{manager, pointer}
}

type excusedManager struct {
	manager act.WindowManager
	pointer act.Pointer
}

func (m excusedManager) Change(ctx context.Context, w observe.Window, c act.WindowChange) error {
	return excused(m.pointer, func() error { return m.manager.Change(ctx, w, c) })
}

package verify

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"saccade/observe"
)

// DefaultQuiet is how long an application must be responsive and unchanged
// before an action counts as having done nothing.
const DefaultQuiet = 300 * time.Millisecond

// A Verifier watches one desktop for effects. It is safe for concurrent use.
type Verifier struct {
	observer *observe.Observer
	pinger   observe.Pinger
	quiet    time.Duration

	mu       sync.Mutex
	ambience ambience
	// spare holds the pixel buffers of a finished Watch.
	spare []observe.Frame
	// tooltip is the last that was noted, or nil.
	tooltip *tooltip
}

// NewVerifier returns a Verifier. pinger may be nil, and quiet 0 for DefaultQuiet.
func NewVerifier(observer *observe.Observer, pinger observe.Pinger, quiet time.Duration) *Verifier {
	return &Verifier{observer: observer, pinger: pinger, quiet: cmp.Or(quiet, DefaultQuiet), ambience: newAmbience()}
}

// Look looks through the Observer, and learns from it what moves by itself.
// Every look at the desktop should come through here.
func (v *Verifier) Look(ctx context.Context, opts observe.Options) (*observe.Snapshot, error) {
	snap, err := v.observer.Look(ctx, opts)
	if err != nil {
		return nil, err
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.ambience.takeIn(snap, v.observer.Damage(v.ambience.read))
	return snap, nil
}

// Acting says that input is about to be sent, so that what changes until done
// is called has a cause.
func (v *Verifier) Acting() (done func()) {
	v.setActing(true)
	return func() { v.setActing(false) }
}

// rest says that no input is sent until resume is called.
func (v *Verifier) rest() (resume func()) {
	if !v.setActing(false) {
		return func() {}
	}
	return func() { v.setActing(true) }
}

func (v *Verifier) setActing(acting bool) (was bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	was = v.ambience.calm.IsZero()
	switch {
	case acting:
		v.ambience.calm = time.Time{}
	case was:
		v.ambience.calm = v.ambience.read
	}
	return was
}

// A Subject is what an action is aimed at.
type Subject struct {
	// Window decides which application is watched. If it is zero, all are.
	Window observe.Window
	// Element is zero for a bare point and for keys.
	Element observe.Element
	// Pointer means that the pointer acts on Element, so that its highlight,
	// and the focus landing on it, are no effect.
	Pointer bool
	// Left is where the pointer came from, whose highlight may still be fading.
	Left *observe.Point
}

// Watch takes base, which must be the latest look, as the baseline for an
// action. Close the Watch when done.
func (v *Verifier) Watch(base *observe.Snapshot, subject Subject) *Watch {
	home := subject.Window.ID
	if subject.Window.Kind == observe.KindPopup {
		home = subject.Window.Owner
	}
	v.mu.Lock()
	w := &Watch{
		v: v, base: base, subject: subject, seen: base.Taken, windows: listed(base.Windows),
		spots: slices.Clone(v.ambience.spots), rested: v.ambience.rested[home], watched: v.ambience.watched[home],
	}
	spare, tip := v.spare, v.tooltip
	v.spare = nil
	v.mu.Unlock()

	v.observer.View(func(frames []observe.Frame) {
		spare = append(spare, make([]observe.Frame, len(frames))...)
		for i, f := range frames {
			w.pixels = append(w.pixels, f.CopyInto(spare[i]))
			if tip.showsIn(f) {
				w.tooltip = tip.within(f)
			}
		}
	})
	w.Restart()
	return w
}

package step

import (
	"context"
	"fmt"
	"slices"
	"time"

	"saccade/internal/delay"
	"saccade/internal/fault"
	"saccade/observe"
)

// closingPoll is how often a long input checks that its application is still there.
const closingPoll = 50 * time.Millisecond

// lacks reports whether the desktop is known to have no such window.
func (s *Stage) lacks(ctx context.Context, such func(observe.Window) bool) bool {
	windows, err := s.Windows.Windows(ctx)
	return err == nil && !slices.ContainsFunc(windows, such)
}

// tellOfClosing adds to a failure that the step's window has closed, if so.
func (s *Stage) tellOfClosing(ctx context.Context, aim observe.Window, failure *fault.Error) {
	if s.Windows == nil || aim.ID == "" || aim.Kind == observe.KindPopup {
		return
	}
	if s.lacks(ctx, func(w observe.Window) bool { return w.Handle == aim.Handle }) {
		failure.Message += fmt.Sprintf("; %s has closed", aim.Element())
	}
}

// beganToEnd reports whether w's process has started to exit since the last
// call. One that was never seen running may be on another machine.
func (s *Stage) beganToEnd(w observe.Window) bool {
	was := s.running
	if s.Pacer != nil && s.Pacer.Running(w) {
		s.running = w.PID
		return false
	}
	s.running = 0
	return was != 0 && was == w.PID
}

// whileApplicationLasts stops send once the step's application has no window
// left. One window may well close, as when its last tab is dragged away.
func (s *Stage) whileApplicationLasts(ctx context.Context, send func(context.Context) error) error {
	pid := s.Match.Window.PID
	if s.Windows == nil || pid == 0 {
		return send(ctx)
	}
	sending, stop := context.WithCancelCause(ctx)
	over := make(chan struct{})
	go func() {
		defer close(over)
		for delay.For(sending, closingPoll) == nil {
			if s.lacks(ctx, func(w observe.Window) bool { return w.PID == pid }) {
				stop(fault.New(fault.Unavailable, "observe to see what is left", "the input was broken off, as the application is gone"))
			}
		}
	}()
	err := send(sending)
	stop(nil)
	<-over
	return err
}

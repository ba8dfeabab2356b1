//go:build linux

package remote

import (
	"context"
	"errors"
	"net"
	"slices"
	"sync"
	"time"

	"saccade/internal/fault"
	"saccade/internal/platform/pipewire"
	"saccade/internal/platform/wayland"
	"saccade/observe"
)

const (
	// answerPatience is how long one call waits for the user. MCP clients give up after a minute.
	answerPatience = 30 * time.Second
	// causeDelay lets the cause of a session's end show: the lock screen, or the new monitors.
	causeDelay = 500 * time.Millisecond
)

// AskAgain is the hint for whatever the user has refused or withdrawn.
const AskAgain = "ask the user; saccade tries again only when it is restarted"

// A Grant is a session that the desktop has started.
type Grant struct {
	// Nodes holds the PipeWire node of each shared monitor, by name.
	Nodes map[string]uint32
	// Dial makes a new connection to PipeWire.
	Dial func(context.Context) (*net.UnixConn, error)
	// Devices and Selection are nil if they were not granted.
	Devices   Devices
	Selection *Selection
	// Closed is closed if the desktop ends the session.
	Closed <-chan struct{}
	Close  func()
}

// A Starter starts a session on the monitors, and may wait for the user to
// allow it. If they refuse, its error is fault.Denied.
type Starter func(context.Context, []observe.Monitor) (*Grant, error)

// A Session holds a Grant from its first use on. It gets a new one when
// monitors change or services restart, but never after the user said no.
type Session struct {
	seat   *wayland.Seat
	start  Starter
	locked func(context.Context) bool
	life   context.Context
	end    context.CancelFunc

	mu      sync.Mutex
	current *attempt
}

// An attempt is one call of the Starter, and what came of it.
type attempt struct {
	monitors []observe.Monitor
	// answered is closed when grant or err is set.
	answered chan struct{}
	grant    *Grant
	err      error
	// broken is closed to give up the grant, and over once it is gone. Then
	// refusal is set if there must be no other.
	broken  chan struct{}
	breaks  sync.Once
	over    chan struct{}
	refusal error

	mu      sync.Mutex
	streams map[string]*pipewire.Stream // nil once over

	// delivered means that the last capture reached its caller.
	delivered bool
}

// NewSession asks for nothing yet. locked reports whether the screen is locked.
func NewSession(seat *wayland.Seat, start Starter, locked func(context.Context) bool) *Session {
	s := &Session{seat: seat, start: start, locked: locked}
	s.life, s.end = context.WithCancel(context.Background())
	return s
}

// Close ends the session, or withdraws the question to the user.
func (s *Session) Close() error {
	s.end()
	if a := s.latest(); a != nil {
		<-a.over
	}
	return nil
}

func (s *Session) latest() *attempt {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.current
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// State reports, without starting anything, whether a grant is held, and the user's refusal if any.
func (s *Session) State() (held bool, refusal error) {
	switch a := s.latest(); {
	case a == nil:
		return false, nil
	case isClosed(a.over):
		return false, a.refusal
	default:
		return isClosed(a.answered) && a.err == nil, nil
	}
}

// hold returns an attempt whose grant fits the monitors as they are now.
func (s *Session) hold(ctx context.Context) (*attempt, error) {
	monitors, err := s.seat.Monitors(ctx)
	if err != nil {
		return nil, err
	}
	if a := s.latest(); a != nil && isClosed(a.answered) {
		if a.err == nil && !slices.Equal(a.monitors, monitors) {
			a.giveUp()
		}
		if a.err != nil || isClosed(a.broken) || isClosed(a.grant.Closed) {
			select {
			case <-a.over:
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}
	}

	s.mu.Lock()
	if s.current == nil || isClosed(s.current.over) && s.current.refusal == nil {
		s.current = &attempt{
			monitors: monitors, streams: map[string]*pipewire.Stream{},
			answered: make(chan struct{}), broken: make(chan struct{}), over: make(chan struct{}),
		}
		go s.run(s.current)
	}
	a := s.current
	s.mu.Unlock()

	if !isClosed(a.answered) {
		if _, err := AwaitUser(ctx, a.answered); err != nil {
			return nil, err
		}
	}
	if isClosed(a.over) && a.refusal != nil {
		return nil, a.refusal
	}
	return a, a.err
}

// AwaitUser waits a while for what comes once the user has answered a dialog.
func AwaitUser[T any](ctx context.Context, answers <-chan T) (answer T, err error) {
	ctx, cancel := context.WithTimeout(ctx, answerPatience)
	defer cancel()
	select {
	case answer = <-answers:
		return answer, nil
	case <-ctx.Done():
		return answer, fault.New(fault.Unavailable, "ask the user to answer the dialog on their screen, then call again",
			"the desktop has not shared its screen yet")
	}
}

func (a *attempt) giveUp() { a.breaks.Do(func() { close(a.broken) }) }

// run outlives the call that began it, so that there is one dialog however many calls wait for it.
func (s *Session) run(a *attempt) {
	defer close(a.over)
	if s.locked(s.life) {
		a.err = fault.New(fault.Unavailable, "ask the user to unlock it", "the screen is locked")
	} else {
		a.grant, a.err = s.start(s.life, a.monitors)
	}
	close(a.answered)
	if a.err != nil {
		if fault.Is(a.err, fault.Denied) {
			a.refusal = a.err
		}
		return
	}
	select {
	case <-a.grant.Closed:
	case <-a.broken:
	case <-s.life.Done():
	}
	if s.stoppedByUser(a) {
		a.refusal = fault.New(fault.Denied, AskAgain, "the user has stopped sharing the screen")
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, stream := range a.streams {
		stream.Close()
	}
	a.streams = nil
	a.grant.Close()
}

// stoppedByUser goes by elimination, as the desktop does not say why it closes a session.
func (s *Session) stoppedByUser(a *attempt) bool {
	select {
	case <-time.After(causeDelay):
	case <-s.life.Done():
		return false
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, stream := range a.streams {
		if errors.Is(stream.Err(), pipewire.ErrHungUp) {
			return false
		}
	}
	monitors, err := s.seat.Monitors(s.life)
	return isClosed(a.grant.Closed) && err == nil && slices.Equal(monitors, a.monitors) && !s.locked(s.life)
}

// Devices returns the grant's devices.
func (s *Session) Devices(ctx context.Context) (Devices, error) {
	a, err := s.hold(ctx)
	if err != nil {
		return nil, err
	}
	if a.grant.Devices == nil {
		return nil, errNoInteraction
	}
	return a.grant.Devices, nil
}

var errNoInteraction = fault.New(fault.Denied,
	`restart saccade, and have the user switch on "Allow Remote Interaction" in the dialog`,
	"the user has shared the screen, but not the pointer, keyboard and clipboard")

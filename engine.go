package saccade

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"saccade/act"
	"saccade/internal/assemble"
	"saccade/internal/fault"
	"saccade/internal/guard"
	"saccade/internal/picture"
	"saccade/internal/settings"
	"saccade/internal/step"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// Settings holds every setting of docs/settings.md, section by section, as in
// s.Desktop.Width. The zero value is the default.
type Settings = settings.Settings

// LoadSettings reads the settings file at path, or the user's if path is
// empty, and then the SACCADE_SECTION__KEY entries of environ.
func LoadSettings(path string, environ []string) (Settings, error) {
	return settings.Load(path, environ, nil)
}

// Backends is what an Engine is made of. Only Sources.Capture is required.
type Backends struct {
	Sources observe.Sources
	Devices act.Devices
	// Ladder holds the finders for templates and vision models.
	Ladder locate.Ladder
	// Pinger tells a busy application from one that did nothing.
	Pinger observe.Pinger
	// Gate is asked before each input event.
	Gate act.Gate
	// Lock, if set, is held for each action, to keep out other processes.
	// It stops waiting when ctx ends.
	Lock func(ctx context.Context) (unlock func(), err error)
	// ReadOnly refuses every action.
	ReadOnly bool
}

// An Option adjusts the back ends that Open has picked, as to add a gate, a
// mask or a Sight of your own.
type Option func(*Backends)

// An Engine works one desktop. It is safe for concurrent use, and runs one
// action at a time. Its embedded Client serves a program that needs only one.
type Engine struct {
	*Client

	backends Backends
	settings Settings
	runner   *step.Runner
	// desktop and brakes are nil for an Engine from New.
	desktop *assemble.Desktop
	brakes  *brakes
	// highlighter is nil without an overlay.
	highlighter *picture.Highlighter
	// turn is held for a whole action.
	turn chan struct{}
	// actions counts those that were begun.
	actions atomic.Uint64

	life    context.Context // ends on Close, and with it every call
	end     context.CancelFunc
	calls   sync.WaitGroup
	closing sync.RWMutex
	close   func() error
}

// Open starts or attaches to the desktop that s names. ctx bounds only that.
func Open(ctx context.Context, s Settings, options ...Option) (*Engine, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	desktop, err := assemble.Open(ctx, s)
	if err != nil {
		return nil, fault.From(err)
	}
	return engineOf(desktop, s, options)
}

// OpenImage returns a read-only Engine whose screen is the picture in a PNG,
// JPEG, WebP, GIF, BMP or TIFF file. scale is its pixels per logical pixel.
func OpenImage(path string, scale float64, s Settings, options ...Option) (*Engine, error) {
	if !(0.5 <= scale && scale <= 8) {
		return nil, fault.New(InvalidArgument, "give 1, or 2 for a HiDPI picture", "scale must be from 0.5 to 8")
	}
	desktop, err := assemble.Image(path, scale, s)
	if err != nil {
		return nil, fault.From(err)
	}
	return engineOf(desktop, s, options)
}

func engineOf(desktop *assemble.Desktop, s Settings, options []Option) (*Engine, error) {
	backends := Backends{
		Sources: desktop.Sources, Devices: desktop.Devices, Ladder: desktop.Ladder,
		Pinger: desktop.Pinger, Lock: desktop.Lock, ReadOnly: desktop.ReadOnly,
	}
	for _, option := range options {
		option(&backends)
	}
	brakes := brakesOf(s)
	brakes.handsOff = desktop.HandsOff
	backends.Gate = brakes.before(backends.Gate)
	if desktop.Kind == "image" {
		s.Policy = settings.Policy{} // a picture has no windows to deny
	}
	e, err := New(backends, s)
	if err != nil {
		return nil, errors.Join(err, desktop.Close())
	}
	e.desktop, e.brakes = desktop, brakes
	return e, nil
}

// New returns an Engine over back ends that the caller owns and closes. Of s
// it heeds the sections that choose no desktop, back end or model, and no stop.
func New(b Backends, s Settings) (*Engine, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	if b.Sources.Capture == nil {
		return nil, fault.New(InvalidArgument, "set Backends.Sources.Capture", "an Engine needs a source of pixels")
	}
	policy, err := guard.NewPolicy(s)
	if err != nil {
		return nil, err
	}
	if err := b.bound(policy); err != nil {
		return nil, err
	}
	b.Sources.IDs = cmp.Or(b.Sources.IDs, observe.ProcessCounter)
	b.Sources.SightBudget = cmp.Or(b.Sources.SightBudget, milliseconds(s.OCR.BudgetMS))

	e := &Engine{backends: b, settings: s, turn: make(chan struct{}, 1)}
	observer := observe.NewObserver(e.withoutHighlights(b.Sources))
	texts, _ := b.Sources.Tree.(observe.TextSource)
	var fence *step.Fence
	fence, b.Devices = step.Fenced(b.Sources, b.Devices)
	b.Devices.Pointer = step.Leashed(b.Devices.Pointer, b.Sources.Cursor)
	b.Devices.Manager = step.Excused(b.Devices.Manager, b.Devices.Pointer)
	hits, _ := b.Sources.Tree.(observe.HitTester)
	pacer, _ := b.Pinger.(step.Pacer)
	e.runner = &step.Runner{
		Observer: observer,
		Verifier: verify.NewVerifier(observer, b.Pinger, milliseconds(s.Verify.QuietMS)),
		Ladder:   &e.backends.Ladder,
		Hands:    act.NewHands(b.Devices.Pointer, b.Devices.Keyboard, b.Gate),
		Gate:     b.Gate, Fence: fence, Mode: cmp.Or(verify.Mode(s.Verify.Mode), verify.Basic),
		Windows: b.Sources.Windows, Texts: texts, Hits: hits, Sight: b.Sources.Sight, Pacer: pacer, Devices: b.Devices,
	}
	e.life, e.end = context.WithCancel(context.Background())
	e.close = sync.OnceValue(e.shutDown)
	e.Client = e.NewClient()
	return e, nil
}

// Close cancels the calls under way, releases whatever is held down, and ends
// a private desktop with every program on it.
func (e *Engine) Close() error { return e.close() }

func (e *Engine) shutDown() error {
	e.closing.Lock()
	e.end()
	e.closing.Unlock()
	e.calls.Wait()
	e.clearHighlight()
	_ = e.runner.Hands.ReleaseAll(context.Background()) // fails only if the desktop is gone
	if e.desktop == nil {
		return nil
	}
	return e.desktop.Close()
}

// Err is nil until the Engine is closed or its desktop dies, and then says which.
func (e *Engine) Err() error {
	if e.life.Err() != nil {
		return fault.New(Unavailable, "open another", "the engine is closed")
	}
	if e.desktop != nil {
		return e.desktop.Err()
	}
	return nil
}

// call runs one of a Client's methods: not after Close, cancelled by Close,
// and with its error made an *Error.
func call[T any](ctx context.Context, e *Engine, run func(context.Context) (T, error)) (T, error) {
	e.closing.RLock()
	err := e.Err()
	if err == nil {
		e.calls.Add(1)
	}
	e.closing.RUnlock()
	if err != nil {
		var none T
		return none, e.failure(err)
	}
	defer e.calls.Done()

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(e.life, cancel)()
	result, err := run(ctx)
	return result, e.failure(err)
}

func milliseconds(n int) time.Duration { return time.Duration(n) * time.Millisecond }

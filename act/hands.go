package act

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"saccade/internal/fault"
)

// releaseLimit bounds letting go, which carries on when the caller's context has ended.
const releaseLimit = 2 * time.Second

// Hands builds clicks, drags, chords and typing from a Pointer and a Keyboard,
// and keeps the ledger of what is held down. Whatever a method pressed is
// released if it fails or is cancelled.
//
// Run one action at a time. ReleaseAll, Held and Sent may be called from any
// goroutine meanwhile.
type Hands struct {
	pointer  Pointer
	keyboard Keyboard
	gate     Gate

	devices turn // held during each call of a back end
	pasting turn // held until the clipboard has been put back
	sent    atomic.Uint64

	mu         sync.Mutex
	held       []control // oldest first
	interrupt  context.CancelCauseFunc
	buttonRose time.Time
}

// NewHands returns Hands that hold nothing. Any argument may be nil: without a
// device its actions are unavailable errors, and without a gate all input passes.
func NewHands(pointer Pointer, keyboard Keyboard, gate Gate) *Hands {
	return &Hands{pointer: pointer, keyboard: keyboard, gate: gate, devices: make(turn, 1), pasting: make(turn, 1)}
}

// A control is a button or, if that is empty, a key.
type control struct {
	button Button
	key    Key
}

func (c control) String() string {
	if c.button != "" {
		return string(c.button) + " button"
	}
	return c.key.spelling()
}

// A turn is a lock whose wait ends with a context.
type turn chan struct{}

func (t turn) take(ctx context.Context) error {
	select {
	case t <- struct{}{}:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (t turn) give() { <-t }

// Sent counts the presses, scrolls and characters handed to a back end. If it
// is the same after a failed action as before, nothing but movement arrived.
func (h *Hands) Sent() uint64 { return h.sent.Load() }

// Held names what is down, oldest first, as in "shift" and "left button".
func (h *Hands) Held() []string {
	var names []string
	for _, c := range h.ledger() {
		names = append(names, c.String())
	}
	return names
}

// HoldKey presses k and leaves it down. It does nothing if k is held already.
func (h *Hands) HoldKey(ctx context.Context, k Key) error { return h.hold(ctx, control{key: k}) }

// ReleaseKey lets go of k, if it is held.
func (h *Hands) ReleaseKey(ctx context.Context, k Key) error { return h.release(ctx, control{key: k}) }

// HoldButton presses b and leaves it down. It does nothing if b is held already.
func (h *Hands) HoldButton(ctx context.Context, b Button) error {
	if err := h.checkButton(b); err != nil {
		return err
	}
	return h.hold(ctx, control{button: b})
}

// ReleaseButton lets go of b, if it is held.
func (h *Hands) ReleaseButton(ctx context.Context, b Button) error {
	return h.release(ctx, control{button: b})
}

// ReleaseAll lets go of everything, newest first, even if ctx has ended. An
// action under way stops with a stopped error. A Gate must not call it.
func (h *Hands) ReleaseAll(ctx context.Context) error {
	h.mu.Lock()
	if h.interrupt != nil {
		h.interrupt(fault.New(fault.Stopped, "observe to see where things stand", "all input was released during the action"))
	}
	h.mu.Unlock()
	// A press is in the ledger before it is sent, so none can slip past.
	return h.release(ctx, h.ledger()...)
}

func (h *Hands) ledger() []control {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.held)
}

func (h *Hands) holds(c control) bool { return slices.Contains(h.ledger(), c) }

func (h *Hands) strike(c control) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.held = slices.DeleteFunc(h.held, func(held control) bool { return held == c })
	if c.button != "" {
		h.buttonRose = time.Now()
	}
}

// perform runs an action that ReleaseAll can interrupt.
func (h *Hands) perform(ctx context.Context, action func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	h.mu.Lock()
	h.interrupt = cancel
	h.mu.Unlock()
	err := action(ctx)
	if errors.Is(err, context.Canceled) && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

func (h *Hands) admit(ctx context.Context) error {
	if err := context.Cause(ctx); err != nil || h.gate == nil {
		return err
	}
	return h.gate(ctx)
}

// send makes one call of a back end, if the gate allows it.
func (h *Hands) send(ctx context.Context, call func() error) error {
	if err := h.admit(ctx); err != nil {
		return err
	}
	if err := h.devices.take(ctx); err != nil {
		return err
	}
	defer h.devices.give()
	return call()
}

func (h *Hands) set(ctx context.Context, c control, down bool) error {
	if c.button != "" {
		return h.pointer.Button(ctx, c.button, down)
	}
	return h.keyboard.Key(ctx, c.key, down)
}

// press leaves c in the ledger if it may have gone down, as it may even on error.
func (h *Hands) press(ctx context.Context, c control) error {
	if c.button == "" && h.keyboard == nil {
		return missing("keyboard")
	}
	return h.send(ctx, func() error {
		h.mu.Lock()
		err := context.Cause(ctx)
		if err == nil {
			h.held = append(h.held, c)
		}
		h.mu.Unlock()
		if err != nil {
			return err
		}
		err = h.set(ctx, c, true)
		if fault.Is(err, fault.InvalidArgument) || fault.Is(err, fault.Denied) {
			h.strike(c)
		} else {
			h.sent.Add(1)
		}
		return err
	})
}

// release lets go of those controls that are held, last first. One that the
// back end fails to release stays in the ledger, for ReleaseAll to try again.
func (h *Hands) release(ctx context.Context, controls ...control) error {
	if len(controls) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseLimit)
	defer cancel()
	if err := h.devices.take(ctx); err != nil {
		return err
	}
	defer h.devices.give()
	var failure error
	for _, c := range slices.Backward(controls) {
		if !h.holds(c) {
			continue
		}
		if err := h.set(ctx, c, false); err != nil {
			failure = firstError(failure, err)
			continue
		}
		h.strike(c)
	}
	return failure
}

func (h *Hands) hold(ctx context.Context, c control) error {
	if h.holds(c) {
		return nil
	}
	return h.perform(ctx, func(ctx context.Context) error {
		if err := h.press(ctx, c); err != nil {
			return firstError(err, h.release(ctx, c))
		}
		return nil
	})
}

// holding runs during with the controls down. Those held beforehand stay held.
func (h *Hands) holding(ctx context.Context, controls []control, during func() error) (err error) {
	var pressed []control
	defer func() { err = firstError(err, h.release(ctx, pressed...)) }()
	for _, c := range controls {
		if h.holds(c) {
			continue
		}
		pressed = append(pressed, c)
		if err := h.press(ctx, c); err != nil {
			return err
		}
	}
	return during()
}

// checkFree refuses a control that cannot be pressed because it is down.
func (h *Hands) checkFree(c control) error {
	if h.holds(c) {
		return fault.New(fault.InvalidArgument, "release it first", "%s is being held down", c)
	}
	return nil
}

func keyControls(keys []Key) []control {
	controls := make([]control, len(keys))
	for i, k := range keys {
		controls[i].key = k
	}
	return controls
}

func missing(device string) error {
	return fault.New(fault.Unavailable, "call status to see what is missing", "this desktop has no %s that saccade can use", device)
}

func firstError(first, second error) error {
	if first != nil {
		return first
	}
	return second
}

func pause(ctx context.Context, d time.Duration) error {
	if d <= 0 {
		return context.Cause(ctx)
	}
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

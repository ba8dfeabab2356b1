//go:build windows

package windows

import (
	"context"
	"errors"
	"image"
	"slices"
	"strings"
	"time"

	"saccade/internal/fault"
	"saccade/observe"
)

// plainBreaks turns the line breaks of edit and rich edit controls into newlines, and windowsBreaks does the reverse.
var plainBreaks, windowsBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n"), strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n")

// A control operates what is behind a node. Its methods may block. After
// errors.ErrUnsupported nothing was done.
type control interface {
	activate() error
	focus() error
	scrollIntoView() error
	setText(text string) error
	setNumber(value float64) error
	choose() error
	setExpanded(expanded bool) error
	// Offsets count the characters of what wholeText returns.
	selectText(start, end int) error
	textBounds(start, end int) (image.Rectangle, error)
	wholeText() (string, error)
}

// inert is a control that can do nothing. The others embed it.
type inert struct{}

func (inert) activate() error            { return errors.ErrUnsupported }
func (inert) focus() error               { return errors.ErrUnsupported }
func (inert) scrollIntoView() error      { return errors.ErrUnsupported }
func (inert) setText(string) error       { return errors.ErrUnsupported }
func (inert) setNumber(float64) error    { return errors.ErrUnsupported }
func (inert) choose() error              { return errors.ErrUnsupported }
func (inert) setExpanded(bool) error     { return errors.ErrUnsupported }
func (inert) selectText(_, _ int) error  { return errors.ErrUnsupported }
func (inert) wholeText() (string, error) { return "", errors.ErrUnsupported }
func (inert) textBounds(_, _ int) (image.Rectangle, error) {
	return image.Rectangle{}, errors.ErrUnsupported
}

// holding returns the latest reading that has the key.
func (t *Trees) holding(key string) (*reading, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	var latest *reading
	for _, w := range t.windows {
		for _, r := range w.last {
			if r.nodes[key] != nil && (latest == nil || r.begun.After(latest.begun)) {
				latest = r
			}
		}
	}
	if latest == nil {
		return nil, fault.New(fault.Stale, "observe again", "the element is gone")
	}
	return latest, nil
}

// operate does something to a control. One that opens a dialog may not answer
// until that closes, so silence counts as sent, and verifying tells the rest.
func (t *Trees) operate(ctx context.Context, key, deed string, do func(control) error) error {
	r, err := t.holding(key)
	if err != nil {
		return err
	}
	const patience = time.Second
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_, err = onThread(limited, func() (none struct{}, err error) { return none, do(r.controls[key]) })

	t.mu.Lock()
	if w := t.windows[handleOf(r.stamp.window)]; w != nil {
		w.changed = time.Now()
	}
	t.mu.Unlock()
	switch {
	case errors.Is(err, errors.ErrUnsupported):
		return fault.New(fault.Unavailable, "use click, type or press", "the control has no way to %s", deed)
	case err == nil || limited.Err() != nil || errors.Is(err, errHung):
		return ctx.Err()
	}
	// Not unavailable, which would promise that nothing was done.
	failure := fault.New(fault.Stale, "observe to see what happened", "the control failed to %s: %w", deed, err)
	failure.InputSent = true
	return failure
}

// Activate implements act.Invoker.
func (t *Trees) Activate(ctx context.Context, key string) error {
	return t.operate(ctx, key, "be activated", control.activate)
}

// Focus implements act.Invoker.
func (t *Trees) Focus(ctx context.Context, key string) error {
	return t.operate(ctx, key, "take the focus", control.focus)
}

// ScrollIntoView implements act.Invoker.
func (t *Trees) ScrollIntoView(ctx context.Context, key string) error {
	return t.operate(ctx, key, "scroll into view", control.scrollIntoView)
}

// SetText implements act.Invoker.
func (t *Trees) SetText(ctx context.Context, key, text string) error {
	return t.operate(ctx, key, "take text", func(c control) error { return c.setText(text) })
}

// SetNumber implements act.Invoker.
func (t *Trees) SetNumber(ctx context.Context, key string, value float64) error {
	return t.operate(ctx, key, "take a number", func(c control) error { return c.setNumber(value) })
}

// Select implements act.Invoker.
func (t *Trees) Select(ctx context.Context, key string) error {
	return t.operate(ctx, key, "be selected", control.choose)
}

// SetExpanded implements act.Invoker.
func (t *Trees) SetExpanded(ctx context.Context, key string, expanded bool) error {
	return t.operate(ctx, key, "expand or collapse", func(c control) error { return c.setExpanded(expanded) })
}

// SelectText implements act.Invoker.
func (t *Trees) SelectText(ctx context.Context, key string, start, end int) error {
	return t.operate(ctx, key, "select text", func(c control) error { return c.selectText(start, end) })
}

// ask puts a question about a node to its application, with a deadline.
func ask[T any](ctx context.Context, t *Trees, key string, question func(*reading) (T, error)) (none T, err error) {
	r, err := t.holding(key)
	if err != nil {
		return none, err
	}
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	return onThread(ctx, func() (T, error) { return question(r) })
}

// Text implements observe.TextSource.
func (t *Trees) Text(ctx context.Context, key string, offset, limit int) (string, int, error) {
	whole, err := ask(ctx, t, key, func(r *reading) (string, error) {
		if r.nodes[key].States.Has(observe.Protected) {
			return "", nil
		}
		return r.controls[key].wholeText()
	})
	runes := []rune(plainBreaks.Replace(whole))
	rest := runes[min(offset, len(runes)):]
	return string(rest[:min(limit, len(rest))]), len(runes), err
}

// TextBounds implements observe.TextSource.
func (t *Trees) TextBounds(ctx context.Context, key string, start, end int) (observe.Rect, error) {
	return ask(ctx, t, key, func(r *reading) (observe.Rect, error) {
		box, err := r.controls[key].textBounds(start, end)
		return r.screens.logical(box), err
	})
}

// HitTest implements observe.HitTester. It asks only UI Automation.
func (t *Trees) HitTest(ctx context.Context, key string, p observe.Point) (observe.Hit, error) {
	return ask(ctx, t, key, func(r *reading) (observe.Hit, error) {
		at, shown := r.screens.device(p)
		if _, automated := r.controls[key].(element); !automated || !shown {
			return observe.Hit{Reaches: true}, nil
		}
		target, hit := r.nodes[key], r.nodes[t.automation.keyAt(at)]
		if hit == nil || holds(hit, target) || holds(target, hit) {
			return observe.Hit{Reaches: true, Asked: true}, nil
		}
		return observe.Hit{Role: hit.Role, Name: hit.Name, Asked: true}, nil
	})
}

func holds(outer, inner *observe.Node) bool {
	return outer.Key == inner.Key || slices.ContainsFunc(outer.Children, func(child *observe.Node) bool { return holds(child, inner) })
}

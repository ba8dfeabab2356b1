//go:build linux

package remote

import (
	"context"
	"slices"
	"time"

	"saccade/act"
	"saccade/internal/fault"
)

// Clipboard returns the grant's clipboard. No session has the primary selection.
func (s *Session) Clipboard() act.Clipboard { return clipboard{s} }

type clipboard struct{ session *Session }

func (c clipboard) selection(ctx context.Context, s act.Selection) (*Selection, error) {
	if s != act.ClipboardSelection {
		return nil, fault.New(fault.Unavailable, "use the clipboard", "this desktop does not share the %s selection", s)
	}
	a, err := c.session.hold(ctx)
	if err != nil {
		return nil, err
	}
	if a.grant.Selection == nil {
		return nil, errNoInteraction
	}
	return a.grant.Selection, nil
}

func (c clipboard) Types(ctx context.Context, s act.Selection) (types []string, err error) {
	selection, err := c.selection(ctx, s)
	if err != nil {
		return nil, err
	}
	for _, name := range selection.names() {
		if name = typeOf(name); !slices.Contains(types, name) {
			types = append(types, name)
		}
	}
	return types, nil
}

func (c clipboard) Read(ctx context.Context, s act.Selection, mediaType string) ([]byte, error) {
	selection, err := c.selection(ctx, s)
	if err != nil {
		return nil, err
	}
	return selection.read(ctx, mediaType)
}

func (c clipboard) Write(ctx context.Context, s act.Selection, offers []act.Offer) (<-chan struct{}, error) {
	selection, err := c.selection(ctx, s)
	if err != nil {
		return nil, err
	}
	return selection.write(ctx, offers)
}

// A Managed clipboard has a manager that reads all text as soon as it is
// copied. Write waits for that, lest it pass for an application's paste.
type Managed struct {
	act.Clipboard
	// Running reports whether there is such a manager now.
	Running func(context.Context) bool
}

// Write implements act.Clipboard.
func (m Managed) Write(ctx context.Context, s act.Selection, offers []act.Offer) (<-chan struct{}, error) {
	const firstRead, nextRead = 2 * time.Second, 20 * time.Millisecond
	taken, err := m.Clipboard.Write(ctx, s, offers)
	if err != nil || s != act.ClipboardSelection ||
		!slices.ContainsFunc(offers, func(o act.Offer) bool { return o.Type == act.TextType }) || !m.Running(ctx) {
		return taken, err
	}
	for wait := firstRead; ; wait = nextRead {
		select {
		case <-taken:
		case <-time.After(wait):
			return taken, nil
		case <-ctx.Done():
			return taken, ctx.Err()
		}
	}
}

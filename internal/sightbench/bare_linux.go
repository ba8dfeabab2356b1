package sightbench

import (
	"context"

	"saccade/internal/platform/private"
	"saccade/internal/platform/x11"
	"saccade/observe"
)

// startBare starts an X11 desktop without accessibility, and connects to it. The caller closes both.
func startBare(ctx context.Context, home string, screen observe.Rect) (*private.Desktop, *x11.Client, error) {
	desktop, err := private.Start(ctx, private.Options{
		Display: private.X11, Width: screen.Width(), Height: screen.Height(), NoAccessibility: true, Home: home,
	})
	if err != nil {
		return nil, nil, err
	}
	display, err := x11.Connect(ctx, desktop.Session())
	if err != nil {
		_ = desktop.Close() // the first error says more
		return nil, nil, err
	}
	return desktop, display, nil
}

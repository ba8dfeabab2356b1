package assemble

import (
	"context"

	"saccade/internal/platform/gnome"
	"saccade/internal/platform/kwin"
	"saccade/internal/platform/remote"
	"saccade/internal/platform/session"
)

type integration interface {
	Install(context.Context) (string, error)
	Remove(context.Context) (string, error)
}

// Integrate installs, or removes, what the user's desktop needs of saccade. It returns what to tell them.
func Integrate(ctx context.Context, remove bool) (string, error) {
	s, err := session.Host(ctx)
	if err != nil {
		return "", err
	}
	bus, err := remote.Connect(ctx, s)
	if err != nil {
		return "", err
	}
	defer bus.Close()
	var desktop integration
	switch {
	case s.Getenv("WAYLAND_DISPLAY") == "":
	case bus.Has(ctx, gnome.BusName):
		desktop = gnome.New(bus, s)
	case bus.Has(ctx, kwin.BusName):
		desktop = kwin.New(bus, s)
	}
	switch {
	case desktop == nil:
		return nothingToIntegrate, nil
	case remove:
		return desktop.Remove(ctx)
	}
	return desktop.Install(ctx)
}

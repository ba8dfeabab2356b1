//go:build linux

// Package portal reaches a desktop through xdg-desktop-portal, which asks the
// user first: ScreenCast, RemoteDesktop, Clipboard and Screenshot.
package portal

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"

	"saccade/internal/fault"
	"saccade/internal/platform/remote"
)

const (
	busName = "org.freedesktop.portal.Desktop"
	root    = "/org/freedesktop/portal/desktop"
	prefix  = "org.freedesktop.portal."
)

// The portals.
const (
	ScreenCast    = "ScreenCast"
	RemoteDesktop = "RemoteDesktop"
	Clipboard     = "Clipboard"
	Screenshot    = "Screenshot"
)

// A Client calls the portals on one bus.
type Client struct {
	Bus *remote.Bus
	// Package is the one that implements them on this desktop.
	Package string
	// InPixels means that the desktop takes a point in a stream's pixels, as Mutter does, and not in logical ones.
	InPixels bool
}

func (c Client) service(portal string) remote.Service {
	return c.Bus.Service(busName, root, prefix+portal)
}

func (c Client) remedy() string {
	return "install xdg-desktop-portal and " + c.Package + ", then run: systemctl --user restart xdg-desktop-portal"
}

// Has returns an error with the remedy if the desktop lacks that portal. It never prompts.
func (c Client) Has(ctx context.Context, portal string) error {
	property := "version"
	if portal == RemoteDesktop { // some have the portal, and no devices
		property = "AvailableDeviceTypes"
	}
	var value uint32
	if _ = c.service(portal).Get(ctx, property, &value); value == 0 {
		return fault.New(fault.Unavailable, c.remedy(), "the desktop has no %s portal", portal)
	}
	return nil
}

// Remembers reports whether the portal can restore a session without asking again.
func (c Client) Remembers(ctx context.Context, portal string) bool {
	var version uint32
	_ = c.service(portal).Get(ctx, "version", &version)
	return version >= map[string]uint32{ScreenCast: 4, RemoteDesktop: 2}[portal]
}

func newToken() string { return "saccade" + rand.Text() }

// errGone means that the portal has ended while it was asking.
var errGone = errors.New("it has ended")

// request calls a method whose last argument is options, and waits for its
// response, which may take the user a while. If ctx ends, the dialog is closed.
func (c Client) request(ctx context.Context, portal, method string, options remote.Options, args ...any) (remote.Options, error) {
	const success = 0
	token, sender := newToken(), strings.NewReplacer(":", "", ".", "_").Replace(c.Bus.Names()[0])
	pending := c.Bus.Service(busName, dbus.ObjectPath(root+"/request/"+sender+"/"+token), prefix+"Request")
	responses := make(chan *dbus.Signal, 1)
	stop, err := pending.Watch(ctx, func(signal *dbus.Signal) {
		if len(responses) == 0 {
			responses <- signal
		}
	})
	defer stop()
	all := remote.Options{"handle_token": dbus.MakeVariant(token)}
	maps.Copy(all, options)
	if err == nil {
		err = c.service(portal).Call(ctx, method, append(args, all)...).Err
	}
	for err == nil {
		select {
		case signal := <-responses:
			var code uint32
			var results remote.Options
			if err = dbus.Store(signal.Body, &code, &results); err == nil && code == success {
				return results, nil
			}
			// Desktops differ on the code of a closed dialog, so any failure of a method that asks counts as a refusal.
			if method == "Start" || method == Screenshot {
				return nil, fault.New(fault.Denied, remote.AskAgain, "the user did not allow sharing the screen at the desktop's prompt")
			}
			err = errors.New("it refused " + method)
		case <-time.After(time.Second):
			if !c.Bus.Has(ctx, busName) && ctx.Err() == nil {
				err = errGone
			}
		case <-ctx.Done():
			closeObject(pending)
			return nil, ctx.Err()
		}
	}
	return nil, fault.New(fault.Unavailable, c.remedy(), "the %s portal failed: %w", portal, err)
}

func closeObject(object remote.Service) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	object.Call(ctx, "Close")
}

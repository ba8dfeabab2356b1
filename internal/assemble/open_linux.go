package assemble

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"slices"
	"strings"

	"saccade/internal/guard"
	"saccade/internal/platform/launch"
	"saccade/internal/platform/private"
	"saccade/internal/platform/session"
	"saccade/internal/roster"
	"saccade/internal/settings"
)

// addressVariables are those that say where a desktop is.
var addressVariables = []string{"WAYLAND_DISPLAY", "DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "SWAYSOCK", "DBUS_SESSION_BUS_ADDRESS"}

// Open starts a private desktop or finds the user's, and connects to it.
func Open(ctx context.Context, s settings.Settings) (_ *Desktop, err error) {
	d := &Desktop{Kind: cmp.Or(s.Desktop.Kind, "private")}
	defer func() {
		if err != nil {
			err = errors.Join(err, d.Close())
		}
	}()
	if err := d.equip(s); err != nil {
		return nil, err
	}

	var found session.Session
	var own *private.Desktop
	if d.Kind == "host" {
		d.ReadOnly = !s.Desktop.AllowHostInput
		found, err = session.Host(ctx)
	} else if own, err = d.startPrivate(ctx, s.Desktop); err == nil {
		found = own.Session()
	}
	if err != nil {
		return nil, err
	}
	d.Environment = slices.DeleteFunc(slices.Clone(found.Env), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return !slices.Contains(addressVariables, name)
	})
	d.Lock = actionLock(found, s)
	children := found
	children.Env = slices.DeleteFunc(slices.Clone(found.Env), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return guard.Withheld(s, name)
	})
	launcher := launch.New(children)
	d.Devices.Launcher, d.Devices.Commander = launcher, launcher
	launcher.Prepare = func(ctx context.Context, path string) { d.prepareQt5(ctx, found, path) }
	if err := d.probe(ctx, found, s); err != nil {
		return d, err
	}
	if own != nil {
		return d, d.publish(own, s)
	}
	d.heedHost(found, s.Backends)
	return d, nil
}

// Attach connects to a desktop that the caller has started, and has to itself.
func Attach(ctx context.Context, found session.Session, s settings.Settings) (*Desktop, error) {
	d := &Desktop{Kind: "private"}
	err := d.equip(s)
	if err == nil {
		err = d.probe(ctx, found, s)
	}
	if err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

func (d *Desktop) startPrivate(ctx context.Context, s settings.Desktop) (*private.Desktop, error) {
	if err := roster.CheckName(cmp.Or(s.Name, roster.Main)); err != nil {
		return nil, err
	}
	desktop, err := private.Start(ctx, private.Options{
		Display: cmp.Or(s.Display, private.Auto), Width: s.Width, Height: s.Height, Scale: s.Scale, Home: s.Home,
	})
	if err != nil {
		return nil, err
	}
	d.closers = append(d.closers, desktop)
	d.deaths = append(d.deaths, desktop.Err)
	return desktop, nil
}

// actionLock returns the lock that keeps two processes from acting on one desktop at once.
func actionLock(found session.Session, s settings.Settings) func(context.Context) (func(), error) {
	display := filepath.Base(cmp.Or(found.Getenv("WAYLAND_DISPLAY"), found.Getenv("DISPLAY")))
	name := fmt.Sprintf("saccade-%08x.lock", crc32.ChecksumIEEE([]byte(display)))
	return lockAt(filepath.Join(cmp.Or(found.Getenv("XDG_RUNTIME_DIR"), s.State.Path()), name))
}

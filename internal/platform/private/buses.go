//go:build linux

package private

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/godbus/dbus/v5"

	"saccade/internal/platform/launch/keeper"
	"saccade/internal/platform/session"
)

// The sockets of the buses. The system bus is an empty stand-in that keeps
// programs off the host's.
const (
	sessionBus = "run/bus"
	systemBus  = "run/system_bus"
)

func (d *Desktop) busAddress(socket string) string { return "unix:path=" + d.path(socket) }

func (d *Desktop) startBus(ctx context.Context, socket string) error {
	config := "config/bus.conf"
	if socket == sessionBus {
		config = "config/session.conf"
		if err := d.offerSettingsStores(); err != nil {
			return err
		}
	}
	process, _, err := d.run(ctx, busProgram, keeper.Caller, d.session,
		"--nofork", "--nosyslog", "--print-address", "--config-file="+d.path(config), "--address="+d.busAddress(socket))
	if err == nil && socket == sessionBus {
		d.watch(busProgram, process)
	}
	return err
}

// settingsStores are the only services that start on demand. Without them
// applications forget their preferences.
var settingsStores = []string{"org.xfce.Xfconf", "ca.desrt.dconf"}

// offerSettingsStores copies those that are installed into the session bus's service folder.
func (d *Desktop) offerSettingsStores() error {
	if err := os.Mkdir(d.path("config/services"), 0o700); err != nil {
		return err
	}
	for _, store := range settingsStores {
		for _, dir := range filepath.SplitList(d.session.Getenv("XDG_DATA_DIRS")) {
			if service, err := os.ReadFile(filepath.Join(dir, "dbus-1/services", store+".service")); err == nil {
				if err := os.WriteFile(d.path("config/services/"+store+".service"), service, 0o600); err != nil {
					return err
				}
				break
			}
		}
	}
	return nil
}

// startAccessibility returns once IsEnabled is true, which Qt and Chromium
// check only as they start. ScreenReaderEnabled stays false.
func (d *Desktop) startAccessibility(ctx context.Context, displayEnv []string) error {
	// dbus-broker would need systemd to start the registry.
	env := d.session.With("ATSPI_DBUS_IMPLEMENTATION=dbus-daemon", "GSETTINGS_BACKEND=memory").With(displayEnv...)
	process, err := d.spawnAccessibility(env)
	if err != nil {
		return err
	}
	conn, err := dbus.Connect(d.busAddress(sessionBus), dbus.WithContext(ctx))
	if err != nil {
		return fmt.Errorf("connect to the private session bus: %w", err)
	}
	defer conn.Close()
	launcher := conn.Object("org.a11y.Bus", "/org/a11y/bus")
	for launcher.CallWithContext(ctx, "org.a11y.Bus.GetAddress", 0).Err != nil {
		select {
		case <-process.Done():
			return died(a11yProgram, process)
		case <-ctx.Done():
			return notReady(ctx, a11yProgram, process)
		case <-time.After(2 * time.Millisecond):
		}
	}
	go d.reviveAccessibility(process, env)
	return nil
}

// reviveAccessibility starts the launcher again after it has ended with its bus.
// One that was killed has left its bus running.
func (d *Desktop) reviveAccessibility(launcher *keeper.Process, env session.Session) {
	const maxRevivals, signalled = 10, 128
	for range maxRevivals {
		if <-launcher.Done(); d.Err() != nil || launcher.ExitCode() > signalled {
			return
		}
		var err error
		if launcher, err = d.spawnAccessibility(env); err != nil {
			return // observations list the bus under degraded
		}
	}
}

func (d *Desktop) spawnAccessibility(env session.Session) (*keeper.Process, error) {
	return d.spawn(a11yProgram, keeper.Caller, env, "--launch-immediately", "--a11y=1", "--screen-reader=0")
}

//go:build linux

package gnome

import (
	"context"
	"errors"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/godbus/dbus/v5"

	"saccade/internal/fault"
	"saccade/internal/platform/remote"
	"saccade/observe"
)

const (
	remoteDesktop = "org.gnome.Mutter.RemoteDesktop"
	screenCast    = "org.gnome.Mutter.ScreenCast"

	// streamPatience is how long Mutter and PipeWire have to make the streams.
	streamPatience = 20 * time.Second
)

// Starter returns the means to start sessions with Mutter, which asks the user nothing.
func (s *Shell) Starter(ctx context.Context) (remote.Starter, error) {
	if !s.bus.Has(ctx, remoteDesktop) || !s.bus.Has(ctx, screenCast) {
		return nil, fault.New(fault.Unavailable, "install xdg-desktop-portal-gnome, or use a private desktop", "this Mutter offers no remote desktop")
	}
	dial, err := remote.FindPipeWire(s.session)
	return func(ctx context.Context, monitors []observe.Monitor) (*remote.Grant, error) {
		m := &mutterSession{bus: s.bus, streams: map[string]dbus.ObjectPath{}}
		grant, err := m.start(ctx, monitors, dial)
		if err != nil {
			m.close()
			return nil, fault.New(fault.Unavailable, remote.StartPipeWire, "Mutter did not share the screen: %w", err)
		}
		return grant, nil
	}, err
}

// A mutterSession implements remote.Devices.
type mutterSession struct {
	remote.Notifier
	bus     *remote.Bus
	service remote.Service
	streams map[string]dbus.ObjectPath // by monitor
	watches []func()
}

func (m *mutterSession) watch(ctx context.Context, service remote.Service, handle func(*dbus.Signal)) error {
	stop, err := service.Watch(ctx, handle)
	m.watches = append(m.watches, stop)
	return err
}

func (m *mutterSession) close() {
	for _, stop := range m.watches {
		stop()
	}
	if m.Notifier != nil {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		m.service.Call(ctx, "Stop")
	}
}

func (m *mutterSession) start(ctx context.Context, monitors []observe.Monitor, dial func(context.Context) (*net.UnixConn, error)) (*remote.Grant, error) {
	var path dbus.ObjectPath
	if err := m.bus.Service(remoteDesktop, "/org/gnome/Mutter/RemoteDesktop", remoteDesktop).Call(ctx, "CreateSession").Store(&path); err != nil {
		return nil, err
	}
	m.service = m.bus.Service(remoteDesktop, path, remoteDesktop+".Session")
	m.Notifier = m.service.Call

	closed := make(chan struct{})
	noteClosed := sync.OnceFunc(func() { close(closed) })
	grant := &remote.Grant{
		Nodes: map[string]uint32{}, Dial: dial, Devices: m, Selection: remote.NewSelection("-", m.Notifier), Closed: closed, Close: m.close,
	}
	if err := m.watch(ctx, m.service, func(signal *dbus.Signal) {
		if grant.Selection.Notice(signal.Name, signal.Body); strings.HasSuffix(signal.Name, ".Closed") {
			noteClosed()
		}
	}); err != nil {
		return nil, err
	}
	nodes, err := m.record(ctx, monitors)
	for _, call := range [][]any{{"Start"}, {"EnableClipboard", remote.Options{}}} {
		if err == nil {
			err = m.service.Call(ctx, call[0].(string), call[1:]...).Err
		}
	}
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, streamPatience)
	defer cancel()
	for name, node := range nodes {
		select {
		case grant.Nodes[name] = <-node:
		case <-closed:
			return nil, errors.New("it closed the session")
		case <-ctx.Done():
			return nil, errors.New("it made no stream")
		}
	}
	return grant, nil
}

// record asks for a stream of each monitor. Their PipeWire nodes come once the session has started.
func (m *mutterSession) record(ctx context.Context, monitors []observe.Monitor) (map[string]chan uint32, error) {
	var id string
	if err := m.service.Get(ctx, "SessionId", &id); err != nil {
		return nil, err
	}
	var cast dbus.ObjectPath
	if err := m.bus.Service(screenCast, "/org/gnome/Mutter/ScreenCast", screenCast).
		Call(ctx, "CreateSession", remote.Options{"remote-desktop-session-id": dbus.MakeVariant(id)}).Store(&cast); err != nil {
		return nil, err
	}
	nodes := map[string]chan uint32{}
	for _, monitor := range monitors {
		var stream dbus.ObjectPath
		if err := m.bus.Service(screenCast, cast, screenCast+".Session").Call(ctx, "RecordMonitor", monitor.Name, remote.Options{}).Store(&stream); err != nil {
			return nil, err
		}
		added := make(chan uint32, 1)
		m.streams[monitor.Name], nodes[monitor.Name] = stream, added
		if err := m.watch(ctx, m.bus.Service(screenCast, stream, screenCast+".Stream"), func(signal *dbus.Signal) {
			var node uint32
			if dbus.Store(signal.Body, &node) == nil && len(added) == 0 {
				added <- node
			}
		}); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}

// Move counts in the stream's pixels.
func (m *mutterSession) Move(ctx context.Context, monitor observe.Monitor, to observe.Point) error {
	at := to.Sub(monitor.Bounds.Origin())
	return m.Send(ctx, "NotifyPointerMotionAbsolute", string(m.streams[monitor.Name]),
		(float64(at.X)+remote.Inset)*monitor.Scale, (float64(at.Y)+remote.Inset)*monitor.Scale)
}

func (m *mutterSession) Button(ctx context.Context, code uint32, down bool) error {
	return m.Press(ctx, "NotifyPointerButton", down, int32(code), down)
}

func (m *mutterSession) Key(ctx context.Context, code uint32, down bool) error {
	return m.Press(ctx, "NotifyKeyboardKeycode", down, code, down)
}

func (m *mutterSession) Keysym(ctx context.Context, sym uint32, down bool) error {
	return m.Press(ctx, "NotifyKeyboardKeysym", down, sym, down)
}

// KeyState asks the extension, or without it the session, which knows of the lock keys only.
func (s *Shell) KeyState(ctx context.Context, devices remote.Devices) remote.KeyState {
	state := remote.KeyState{Layout: remote.UnknownLayout}
	_ = s.script().Ask(ctx, remote.Request{Do: "keys"}, &state)
	if m, ok := devices.(*mutterSession); ok {
		_ = m.service.Get(ctx, "CapsLockState", &state.CapsLock)
		_ = m.service.Get(ctx, "NumLockState", &state.NumLock)
	}
	return state
}

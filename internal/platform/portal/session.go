//go:build linux

package portal

import (
	"context"
	"log/slog"
	"net"
	"os"
	"slices"
	"sync"

	"github.com/godbus/dbus/v5"

	"saccade/internal/fault"
	"saccade/internal/platform/remote"
	"saccade/observe"
)

const (
	keyboardAndPointer = uint32(1 | 2)
	monitorSources     = uint32(1)
	untilRevoked       = uint32(2)
)

// Starter returns the means to start sessions of portal: ScreenCast for pixels
// alone, or RemoteDesktop for input and the clipboard too.
func (c Client) Starter(portal string, tokens TokenFile) remote.Starter {
	return func(ctx context.Context, monitors []observe.Monitor) (*remote.Grant, error) {
		unlock, err := tokens.lock(ctx)
		if err != nil {
			return nil, err
		}
		defer unlock()
		s := &session{Client: c, portal: portal}
		grant, token, err := s.start(ctx, monitors, tokens.Load())
		if err == nil || fault.Is(err, fault.Denied) {
			if err := tokens.save(token); err != nil {
				slog.Warn("the desktop will ask again, as its restore token cannot be kept", "error", err)
			}
		}
		if err != nil {
			s.close()
		}
		return grant, err
	}
}

// A session implements remote.Devices.
type session struct {
	Client
	remote.Notifier
	portal  string
	handle  dbus.ObjectPath
	nodes   map[string]uint32
	watches []func()
}

func (s *session) object() remote.Service { return s.Bus.Service(busName, s.handle, prefix+"Session") }

func (s *session) watch(ctx context.Context, service remote.Service, handle func(*dbus.Signal)) error {
	stop, err := service.Watch(ctx, handle)
	s.watches = append(s.watches, stop)
	return err
}

func (s *session) close() {
	for _, stop := range s.watches {
		stop()
	}
	if s.handle != "" {
		closeObject(s.object())
	}
}

// caller returns the methods of portal for this session. first comes before their own arguments.
func (s *session) caller(portal string, first ...any) remote.Notifier {
	return func(ctx context.Context, method string, args ...any) *dbus.Call {
		return s.service(portal).Call(ctx, method, slices.Concat([]any{s.handle}, first, args)...)
	}
}

// start returns the token for the next time.
func (s *session) start(ctx context.Context, monitors []observe.Monitor, token string) (*remote.Grant, string, error) {
	created, err := s.request(ctx, s.portal, "CreateSession", remote.Options{"session_handle_token": dbus.MakeVariant(newToken())})
	if err != nil {
		return nil, "", err
	}
	s.handle = dbus.ObjectPath(remote.Option[string](created, "session_handle"))
	s.Notifier = s.caller(RemoteDesktop, remote.Options{})
	closed := make(chan struct{})
	noteClosed := sync.OnceFunc(func() { close(closed) })
	grant := &remote.Grant{Dial: s.dial, Closed: closed, Close: s.close}
	if err := s.watch(ctx, s.object(), func(*dbus.Signal) { noteClosed() }); err != nil {
		return nil, "", err
	}
	selection, err := s.choose(ctx, token)
	if err != nil {
		return nil, "", err
	}
	started, err := s.request(ctx, s.portal, "Start", nil, s.handle, "")
	if err != nil {
		return nil, "", err
	}
	s.nodes = nodesOf(remote.Option[[]stream](started, "streams"), monitors)
	if grant.Nodes = s.nodes; len(s.nodes) == 0 {
		return nil, "", fault.New(fault.Denied, remote.AskAgain, "the user shared no whole monitor at the desktop's prompt")
	}
	if remote.Option[bool](started, "clipboard_enabled") {
		grant.Selection = selection
	}
	if remote.Option[uint32](started, "devices")&keyboardAndPointer == keyboardAndPointer {
		grant.Devices = s
	} else if s.portal == RemoteDesktop {
		return grant, "", nil // restoring this would leave the user no way to allow more
	}
	return grant, remote.Option[string](started, "restore_token"), nil
}

// choose says what the session is to share.
func (s *session) choose(ctx context.Context, token string) (*remote.Selection, error) {
	sources := remote.Options{"types": dbus.MakeVariant(monitorSources), "multiple": dbus.MakeVariant(true)}
	devices := remote.Options{"types": dbus.MakeVariant(keyboardAndPointer)}
	persistent := map[string]remote.Options{ScreenCast: sources, RemoteDesktop: devices}[s.portal]
	if persistent["persist_mode"] = dbus.MakeVariant(untilRevoked); token != "" {
		persistent["restore_token"] = dbus.MakeVariant(token)
	}
	if s.portal == RemoteDesktop {
		if _, err := s.request(ctx, RemoteDesktop, "SelectDevices", devices, s.handle); err != nil {
			return nil, err
		}
	}
	if _, err := s.request(ctx, ScreenCast, "SelectSources", sources, s.handle); err != nil || s.portal == ScreenCast {
		return nil, err
	}
	selection := remote.NewSelection("_", s.caller(Clipboard))
	s.service(Clipboard).Call(ctx, "RequestClipboard", s.handle, remote.Options{}) // Start tells whether there is one
	return selection, s.watch(ctx, s.service(Clipboard), func(signal *dbus.Signal) {
		if len(signal.Body) > 0 && signal.Body[0] == any(s.handle) {
			selection.Notice(signal.Name, signal.Body[1:])
		}
	})
}

func (s *session) dial(ctx context.Context) (*net.UnixConn, error) {
	var fd dbus.UnixFD
	if err := s.caller(ScreenCast)(ctx, "OpenPipeWireRemote", remote.Options{}).Store(&fd); err != nil {
		return nil, err
	}
	file := os.NewFile(uintptr(fd), "pipewire")
	defer file.Close()
	socket, err := net.FileConn(file)
	if err != nil {
		return nil, err
	}
	return socket.(*net.UnixConn), nil
}

type stream struct {
	Node       uint32
	Properties remote.Options
}

// nodesOf gives each stream to the one monitor that it can be of.
func nodesOf(streams []stream, monitors []observe.Monitor) map[string]uint32 {
	type pair struct{ X, Y int32 }
	nodes := map[string]uint32{}
	for _, s := range streams {
		_, placed := s.Properties["position"]
		at, size := remote.Option[pair](s.Properties, "position"), remote.Option[pair](s.Properties, "size")
		fitting := slices.DeleteFunc(slices.Clone(monitors), func(m observe.Monitor) bool {
			if placed {
				return m.Bounds.Origin() != observe.Point{X: int(at.X), Y: int(at.Y)}
			}
			return len(monitors) > 1 && (m.Bounds.Width() != int(size.X) || m.Bounds.Height() != int(size.Y))
		})
		for _, m := range fitting {
			if len(fitting) == 1 || placed { // mirrors share a place
				nodes[m.Name] = s.Node
			}
		}
	}
	return nodes
}

func (s *session) Move(ctx context.Context, monitor observe.Monitor, to observe.Point) error {
	node, shared := s.nodes[monitor.Name]
	if !shared {
		return fault.New(fault.Denied, "use a monitor that observe shows", "the user has not shared monitor %q", monitor.Name)
	}
	at := to.Sub(monitor.Bounds.Origin())
	x, y, scale := float64(at.X)+remote.Inset, float64(at.Y)+remote.Inset, 1.0
	if s.InPixels {
		scale = monitor.Scale
	}
	// The portal refuses a number beyond the logical size, so the rest of the way is relative.
	nearX, nearY := min(x, (float64(monitor.Bounds.Width())-remote.Inset)/scale), min(y, (float64(monitor.Bounds.Height())-remote.Inset)/scale)
	err := s.Send(ctx, "NotifyPointerMotionAbsolute", node, nearX*scale, nearY*scale)
	if err != nil || nearX == x && nearY == y {
		return err
	}
	return s.Send(ctx, "NotifyPointerMotion", x-nearX, y-nearY)
}

func (s *session) press(ctx context.Context, method string, code uint32, down bool) error {
	return s.Press(ctx, method, down, int32(code), map[bool]uint32{true: 1}[down])
}

func (s *session) Button(ctx context.Context, code uint32, down bool) error {
	return s.press(ctx, "NotifyPointerButton", code, down)
}

func (s *session) Key(ctx context.Context, code uint32, down bool) error {
	return s.press(ctx, "NotifyKeyboardKeycode", code, down)
}

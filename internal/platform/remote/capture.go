//go:build linux

package remote

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net"
	"os"
	"path/filepath"

	"saccade/internal/fault"
	"saccade/internal/platform/pipewire"
	"saccade/internal/platform/session"
	"saccade/observe"
)

// StartPipeWire is the remedy for a screen cast that does not work.
const StartPipeWire = "install pipewire and wireplumber, then run: systemctl --user start pipewire wireplumber"

// FindPipeWire returns a function that connects to the PipeWire daemon of s.
func FindPipeWire(s session.Session) (func(context.Context) (*net.UnixConn, error), error) {
	path := filepath.Join(cmp.Or(s.Getenv("PIPEWIRE_RUNTIME_DIR"), s.Getenv("XDG_RUNTIME_DIR")), "pipewire-0")
	if _, err := os.Stat(path); err != nil {
		return nil, fault.New(fault.Unavailable, StartPipeWire, "PipeWire, which carries the screen's picture, is not running")
	}
	return func(ctx context.Context) (*net.UnixConn, error) {
		socket, err := new(net.Dialer).DialContext(ctx, "unix", path)
		if err != nil {
			return nil, err
		}
		return socket.(*net.UnixConn), nil
	}, nil
}

// Capture implements observe.Capturer. A monitor that the user did not share has no pixels.
func (s *Session) Capture(ctx context.Context) ([]observe.Frame, error) {
	var failure error
	for range 2 { // a stream that broke since the last call gets one new session
		a, err := s.hold(ctx)
		if err != nil {
			return nil, err
		}
		var frames []observe.Frame
		if frames, failure = a.capture(ctx); failure == nil || ctx.Err() != nil {
			return frames, failure
		}
		a.giveUp()
	}
	return nil, fault.New(fault.Unavailable, StartPipeWire, "the screen's video stream has failed: %w", failure)
}

func (a *attempt) capture(ctx context.Context) ([]observe.Frame, error) {
	streams, err := a.open(ctx)
	if err != nil {
		return nil, err
	}
	frames := make([]observe.Frame, len(a.monitors))
	for i, monitor := range a.monitors {
		frames[i].Monitor = monitor
		if streams[i] == nil {
			continue
		}
		pixels, fresh, err := streams[i].Frame(ctx)
		if err == nil {
			frames[i] = FrameOf(monitor, pixels)
			frames[i].Unchanged = !fresh && a.delivered
		} else if !errors.Is(err, pipewire.ErrNoFrame) {
			a.delivered = false
			return nil, err
		}
	}
	a.delivered = true
	return frames, nil
}

// FrameOf returns a frame whose scale is that of its pixels, which a desktop may have resized.
func FrameOf(monitor observe.Monitor, pixels *observe.Pixels) observe.Frame {
	if width := float64(monitor.Bounds.Width()); math.Abs(float64(pixels.Width)/monitor.Scale-width) > 1 {
		monitor.Scale = float64(pixels.Width) / width
	}
	return observe.Frame{Monitor: monitor, Pixels: pixels}
}

// open returns a stream for each monitor, nil for those not shared.
func (a *attempt) open(ctx context.Context) ([]*pipewire.Stream, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.streams == nil {
		return nil, errors.New("the session has ended")
	}
	streams := make([]*pipewire.Stream, len(a.monitors))
	for i, monitor := range a.monitors {
		if node, shared := a.grant.Nodes[monitor.Name]; shared && a.streams[monitor.Name] == nil {
			socket, err := a.grant.Dial(ctx)
			if err != nil {
				return nil, err
			}
			stream, err := pipewire.Open(socket, node)
			if err != nil {
				return nil, err
			}
			a.streams[monitor.Name] = stream
		}
		streams[i] = a.streams[monitor.Name]
	}
	return streams, nil
}

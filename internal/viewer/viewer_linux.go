package viewer

import (
	"context"
	"io"
	"os"
	"sync"
	"time"

	"saccade/internal/fault"
	"saccade/internal/platform/launch/keeper"
	"saccade/internal/roster"
	"saccade/internal/settings"
)

const (
	// reloadTime is how long no one may be connected before the viewer counts as closed.
	reloadTime = 3 * time.Second
	// maxStreams bounds the VNC servers that one viewer runs at once.
	maxStreams = 8
)

// A Viewer shows one desktop.
type Viewer struct {
	// Address is the page's URL, with its token, or the socket's path.
	Address string
	// Unmet lists what the host's desktop could not do of the placement.
	Unmet []string

	desktop roster.Entry
	// stops means that closing the viewer stops the desktop.
	stops bool
	// keeper ends the VNC servers and the browser, and removes dir, even if this process is killed.
	keeper  *keeper.Keeper
	dir     string
	browser *keeper.Process
	streams chan struct{}

	life context.Context
	end  context.CancelFunc

	mu       sync.Mutex
	watchers int
	deserted *time.Timer
	left     chan struct{}
}

// Open shows the desktop until Wait returns, which the caller must call. ctx bounds only the opening.
func Open(ctx context.Context, s settings.Settings, desktop roster.Entry, o Options) (_ *Viewer, err error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	v := &Viewer{desktop: desktop, stops: s.Desktop.StopWithViewer, streams: make(chan struct{}, maxStreams), left: make(chan struct{}, 1)}
	if _, err := v.vncProgram(); err != nil {
		return nil, err
	}
	if v.keeper, err = keeper.New(); err != nil {
		return nil, err
	}
	v.life, v.end = context.WithCancel(context.Background())
	defer func() {
		if err != nil {
			v.close()
		}
	}()
	if v.dir, err = v.keeper.Lead(desktop.TempDir()); err != nil {
		return nil, fault.New(fault.Unavailable, "make room in the temporary folder", "cannot make the viewer's folder: %w", err)
	}
	presence, err := desktop.Visit(ctx, roster.FollowCursor)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(v.life, func() { presence.Close() })
	go func() {
		_, _ = io.Copy(io.Discard, presence) // until the desktop ends
		v.end()
	}()
	if o.Socket {
		return v, v.serveSocket(o.TakeOver)
	}
	if err := v.servePage(o); err != nil || o.Place == Hidden {
		return v, err
	}
	return v, v.openWindow(ctx, s, o)
}

// Wait closes the viewer when the person has, or the desktop or ctx has ended, and says what happened.
func (v *Viewer) Wait(ctx context.Context) (string, error) {
	defer v.close()
	var left, browserEnded <-chan struct{}
	if v.browser != nil {
		browserEnded = v.browser.Done()
	} else if v.stops {
		left = v.left
	}
	select {
	case <-ctx.Done():
		return "closed the viewer", nil
	case <-v.life.Done():
		return "the desktop " + v.desktop.Name + " has ended", nil
	case <-left:
	case <-browserEnded:
		// A crash must not cost the work on the desktop.
		if v.browser.ExitCode() != 0 {
			return "", failed("the browser", v.browser)
		}
	}
	if !v.stops {
		return "closed the viewer", nil
	}
	return "stopped " + v.desktop.Name, v.desktop.Stop(ctx)
}

func (v *Viewer) close() {
	v.end()
	v.keeper.Release()
	<-v.keeper.Gone()
	_ = os.RemoveAll(v.dir) // still there only if the keeper was killed
}

// watching counts someone as connected until done is called.
func (v *Viewer) watching() (done func()) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.watchers++; v.deserted != nil {
		v.deserted.Stop()
	}
	return func() {
		v.mu.Lock()
		defer v.mu.Unlock()
		if v.watchers--; v.watchers == 0 {
			v.deserted = time.AfterFunc(reloadTime, func() {
				select {
				case v.left <- struct{}{}:
				default: // said before
				}
			})
		}
	}
}

func failed(what string, p *keeper.Process) error {
	const tail = 400
	log := p.Stderr()
	return fault.New(fault.Unavailable, "see what its log says", "%s ended with status %d: %q", what, p.ExitCode(), log[max(0, len(log)-tail):])
}

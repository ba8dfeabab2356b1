package viewer

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"saccade/act"
	"saccade/internal/assemble"
	"saccade/internal/fault"
	"saccade/internal/guard"
	"saccade/internal/platform/session"
	"saccade/internal/settings"
	"saccade/observe"
)

const (
	barHeight = 32 // of the page's header
	pipMargin = 16
	// resizeTime is how long a window is given to follow a change.
	resizeTime = 2 * time.Second
)

// openWindow shows the page in a browser on the host.
func (v *Viewer) openWindow(ctx context.Context, s settings.Settings, o Options) error {
	browser, err := findBrowser(s.Desktop.Browser)
	if err != nil {
		return err
	}
	host, err := session.Host(ctx)
	if err != nil {
		failure := fault.From(err)
		if failure.Code == fault.Unavailable {
			failure.Hint = "set WAYLAND_DISPLAY or DISPLAY, or get an address from: saccade desktop view --place hidden"
		}
		return failure
	}
	host.Env = slices.DeleteFunc(host.Env, func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return guard.Withheld(s, name)
	})
	command, err := v.browserCommand(browser, host)
	if err != nil {
		return err
	}
	if v.browser, err = v.keeper.Start(command); err != nil {
		return fault.New(fault.Unavailable, "set desktop.browser to another", "cannot start %s: %w", browser, err)
	}

	none := []string{"none"}
	desktop, err := assemble.Open(ctx, settings.Settings{
		Desktop: settings.Desktop{Kind: "host"}, State: s.State, OCR: settings.OCR{Engine: "none"},
		Backends: settings.Backends{Capture: s.Backends.Capture, Windows: s.Backends.Windows, Tree: none, Clipboard: none, Overlay: none},
	})
	if err == nil {
		defer desktop.Close()
	}
	if err != nil || desktop.Sources.Windows == nil || desktop.Devices.Manager == nil {
		v.Unmet = []string{"the window stays where it opened: saccade cannot arrange this desktop's windows"}
		return nil
	}
	w := &window{viewer: v, windows: desktop.Sources.Windows, manager: desktop.Devices.Manager}
	if err := w.await(ctx); err != nil {
		return err
	}
	w.place(ctx, o)
	return nil
}

// A window is the viewer's on the host.
type window struct {
	observe.Window
	viewer  *Viewer
	windows observe.WindowSource
	manager act.WindowManager
}

// find reads the window anew, and reports whether it is there.
func (w *window) find(ctx context.Context) bool {
	all, _ := w.windows.Windows(ctx) // then it is not found
	i := slices.IndexFunc(all, func(other observe.Window) bool {
		return strings.Contains(other.Title, w.viewer.title()) && (other.PID == 0 || w.viewer.keeper.Holds(other.PID))
	})
	if i >= 0 {
		w.Window = all[i]
	}
	return i >= 0
}

func (w *window) await(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for !w.find(ctx) {
		select {
		case <-w.viewer.browser.Done():
			return failed("the browser", w.viewer.browser)
		case <-ctx.Done():
			return fault.New(fault.Timeout, "set desktop.browser to one that is not confined, as snaps are", "the browser did not show the viewer")
		case <-time.After(50 * time.Millisecond):
		}
	}
	return nil
}

func (w *window) change(ctx context.Context, c act.WindowChange) bool {
	err := w.manager.Change(ctx, w.Window, c)
	if err != nil {
		w.viewer.Unmet = append(w.viewer.Unmet, fmt.Sprintf("%s: %s", c.Action, fault.From(err).Message))
	}
	return err == nil
}

// reshape makes a change, and waits for the window to show it.
func (w *window) reshape(ctx context.Context, c act.WindowChange) {
	w.find(ctx)
	before := w.Bounds
	if !w.change(ctx, c) {
		return
	}
	for until := time.Now().Add(resizeTime); w.find(ctx) && w.Bounds == before && time.Now().Before(until); {
		time.Sleep(20 * time.Millisecond)
	}
}

func (w *window) place(ctx context.Context, o Options) {
	if o.Place == Tiled {
		w.change(ctx, act.WindowChange{Action: act.Tile})
	} else {
		w.float(ctx, o.Place == PiP)
	}
	if o.Workspace != "" {
		w.change(ctx, act.WindowChange{Action: act.ToWorkspace, Workspace: o.Workspace})
	}
}

// float gives the window the desktop's shape, in the middle or small in the corner.
func (w *window) float(ctx context.Context, pip bool) {
	// This tells the room that panels leave, and needs no permission to capture.
	w.reshape(ctx, act.WindowChange{Action: act.Maximize})
	room, d := w.Bounds, w.viewer.desktop
	if room.Empty() {
		w.change(ctx, act.WindowChange{Action: act.Restore})
		w.viewer.Unmet = append(w.viewer.Unmet, "the window keeps its size: this desktop does not say where windows are")
		return
	}
	share := 0.85
	if pip {
		share = 0.3
	}
	zoom := min(1/d.Scale, share*float64(room.Width())/float64(d.Width), share*float64(room.Height())/float64(d.Height))
	w.reshape(ctx, act.WindowChange{Action: act.Resize, Width: int(zoom * float64(d.Width)), Height: int(zoom*float64(d.Height)) + barHeight})
	if !pip {
		w.change(ctx, act.WindowChange{Action: act.Center})
		return
	}
	corner := observe.Point{X: room.Right - w.Bounds.Width() - pipMargin, Y: room.Bottom - w.Bounds.Height() - pipMargin}
	w.change(ctx, act.WindowChange{Action: act.Move, To: corner})
	w.change(ctx, act.WindowChange{Action: act.Pin})
}

package atspi

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"saccade/observe"
)

// Windows implements [observe.WindowSource] for a compositor that lists none.
// It knows only the applications on the bus, and neither where their windows
// are nor how they are stacked, except that the active one comes first.
func (c *Client) Windows(ctx context.Context) ([]observe.Window, error) {
	ctx, cancel := context.WithCancel(ctx) // releases calls that were never answered
	defer cancel()
	if err := c.listApps(ctx); err != nil {
		return nil, err
	}
	c.mu.Lock()
	apps := slices.Collect(maps.Values(c.apps))
	c.mu.Unlock()
	lists := make([][]observe.Window, len(apps))
	var asking sync.WaitGroup
	for i, a := range apps {
		asking.Go(func() { lists[i] = a.windows(ctx) })
	}
	asking.Wait()
	rank := map[bool]string{true: "0", false: "1"}
	return slices.SortedFunc(slices.Values(slices.Concat(lists...)), func(a, b observe.Window) int {
		return strings.Compare(rank[a.Focused]+a.Handle, rank[b.Focused]+b.Handle)
	}), ctx.Err()
}

// windows returns the last list of an application that is frozen.
func (a *app) windows(ctx context.Context) (windows []observe.Window) {
	q := a.inquire(ctx)
	name := q.name(rootPath)
	if name == "gnome-shell" || name == "mutter-x11-frames" { // they describe the stage, and others' title bars
		return nil
	}
	for _, frame := range answer[[]ref](q, q.call(rootPath, accessible+".GetChildren")) {
		state, role := q.state(frame.Path), q.role(frame.Path)
		if !state.has(stateShowing) || role != roleFrame && !role.dialog() {
			continue
		}
		w := observe.Window{
			Handle: a.id + string(frame.Path), Title: q.name(frame.Path), Kind: observe.KindWindow, App: name, PID: a.pid,
			Focused: state.has(stateActive), Modal: state.has(stateModal),
		}
		if role.dialog() {
			w.Kind = observe.KindDialog
		}
		windows = append(windows, w)
	}
	if last := a.lastWindows.Load(); last != nil && errors.Is(q.err, errFrozen) {
		return *last
	}
	a.lastWindows.Store(&windows)
	return windows
}

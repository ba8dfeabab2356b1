package atspi

import (
	"context"
	"errors"
	"slices"
	"sync"

	"saccade/observe"
)

const (
	absentNotOnBus = "the application is not on the accessibility bus; if it uses Qt, Chromium or Electron, " +
		"start it again with launch, or with QT_LINUX_ACCESSIBILITY_ALWAYS_ON=1 and ACCESSIBILITY_ENABLED=1"
	absentNoFrame   = "the application does not describe this window, or not yet; observe again or go by its pixels"
	absentAmbiguous = "the application has several windows of this title and size; focus this one to tell them apart"
	absentEmpty     = "the application describes nothing inside this window; go by its pixels"
	absentAsleep    = "Chromium has not built its accessibility tree yet; observe again, " +
		"or start it with --force-renderer-accessibility"
)

// Trees implements [observe.TreeSource]. Applications are read in parallel.
func (c *Client) Trees(ctx context.Context, requests []observe.TreeRequest) []observe.Tree {
	ctx, cancel := context.WithCancel(ctx) // releases calls that were never answered
	defer cancel()
	byProcess := map[int][]int{}
	for i, r := range requests {
		if r.Window.PID != 0 || r.Window.Kind != observe.KindPanel { // the compositor's own has no application
			byProcess[r.Window.PID] = append(byProcess[r.Window.PID], i)
		}
	}
	listApps := sync.OnceValue(func() error { return c.listApps(ctx) })
	trees := make([]observe.Tree, len(requests))
	var processes sync.WaitGroup
	for pid, indexes := range byProcess {
		processes.Go(func() {
			own := make([]observe.TreeRequest, len(indexes))
			for i, index := range indexes {
				own[i] = requests[index]
			}
			for i, tree := range c.processTrees(ctx, pid, own, listApps) {
				trees[indexes[i]] = tree
			}
		})
	}
	processes.Wait()
	return trees
}

// processTrees asks the connections of one process for its windows, and looks
// for new connections only if those that it knows leave a window unexplained.
func (c *Client) processTrees(ctx context.Context, pid int, requests []observe.TreeRequest, listApps func() error) []observe.Tree {
	trees := slices.Repeat([]observe.Tree{{Absent: absentNotOnBus}}, len(requests))
	var asked []*app
	ask := func() {
		for _, a := range c.appsOf(pid) {
			if slices.Contains(asked, a) {
				continue
			}
			asked = append(asked, a)
			for i, tree := range a.trees(ctx, requests) {
				if trees[i].Root == nil && trees[i].Err == nil && !errors.Is(tree.Err, errLeft) {
					trees[i] = tree
				}
			}
		}
	}
	missing := func(t observe.Tree) bool { return t.Root == nil && t.Err == nil }
	ask()
	if !slices.ContainsFunc(trees, missing) {
		return trees
	}
	if err := listApps(); err != nil {
		for i := range trees {
			if missing(trees[i]) {
				trees[i] = observe.Tree{Err: err}
			}
		}
		return trees
	}
	ask()
	return trees
}

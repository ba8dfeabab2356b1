//go:build linux

// Package peerbench measures saccade and other desktop servers through MCP, in
// turns, on the same desktop and applications. docs/performance.md has the method.
package peerbench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"saccade/internal/desktest"
)

// Options configure a run.
type Options struct {
	// Saccade is the binary to measure.
	Saccade string
	// Peers is the Python environment that holds the peers. Empty leaves them out.
	Peers  string
	Rounds int
	// Only is "x11", "sway" or "clicks" for that part alone.
	Only     string
	Progress io.Writer
	// Verbose adds every call and result to Progress.
	Verbose bool
}

const clicksPart = "clicks"

// Run starts the desktops, measures, and ends all that it started.
func Run(ctx context.Context, o Options) (*Report, error) {
	if !slices.Contains([]string{"", desktest.X11, desktest.Sway, clicksPart}, o.Only) {
		return nil, fmt.Errorf("there is no part %q; use x11, sway or clicks", o.Only)
	}
	if o.Rounds < 1 {
		return nil, fmt.Errorf("there must be at least one round, not %d", o.Rounds)
	}
	binary, err := filepath.Abs(o.Saccade)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "saccade-bench-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)

	o.Saccade = binary
	ours := saccadeServer(binary)
	all := []*contestant{ours}
	if o.Peers != "" {
		if o.Peers, err = filepath.Abs(o.Peers); err != nil {
			return nil, err
		}
		all = append(all, cuaDriver(o.Peers), universalComputerControl(o.Peers))
	}
	report := &Report{rounds: o.Rounds}
	if report.setting, err = describeSetting(ctx, o); err != nil {
		return nil, err
	}
	onStage := func(display string, run func(*stage) error) error {
		s, err := newStage(ctx, o, display, scratch)
		if err != nil {
			return err
		}
		return errors.Join(run(s), s.close())
	}
	parts := map[string]func() error{
		desktest.X11: func() error {
			return onStage(desktest.X11, func(s *stage) (err error) { report.x11, err = race(ctx, s, all, o.Rounds); return err })
		},
		desktest.Sway: func() error {
			return onStage(desktest.Sway, func(s *stage) (err error) { report.sway, err = race(ctx, s, all[:1], o.Rounds); return err })
		},
		// Nothing here is timed, so each has a desktop to itself, and they work at once.
		clicksPart: func() error {
			scores := make([][]score, len(all))
			var group errgroup.Group
			for i, c := range all {
				group.Go(func() error {
					return onStage(desktest.X11, func(s *stage) (err error) { scores[i], err = judgeClicks(ctx, s, c); return err })
				})
			}
			err := group.Wait()
			report.clicks = slices.Concat(scores...)
			return err
		},
	}
	began := time.Now()
	for _, name := range []string{desktest.X11, desktest.Sway, clicksPart} {
		if o.Only != "" && o.Only != name {
			continue
		}
		if err := parts[name](); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		fmt.Fprintf(o.Progress, "%s: done after %.0f s\n", name, time.Since(began).Seconds())
	}
	return report, nil
}

//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"sync"

	"golang.org/x/sync/errgroup"

	"saccade/internal/sightbench"
	"saccade/models/sight"
)

// hover scores the icons of running applications, with tooltips and without.
func hover(ctx context.Context, s *sight.Sight, part string, apps []sightbench.App) error {
	wanted, err := regexp.Compile(*kinds)
	if err != nil {
		return err
	}
	var (
		mu                sync.Mutex
		pictured, hovered sightbench.Score
		failed            error
		desktops          errgroup.Group
	)
	desktops.SetLimit(max(*jobs, 1))
	for _, app := range apps {
		if app.Part() != part {
			continue
		}
		desktops.Go(func() error {
			still, live, err := sightbench.Hover(ctx, *dir, app, s, wanted)
			mu.Lock()
			defer mu.Unlock()
			if err != nil {
				failed = errors.Join(failed, fmt.Errorf("%s: %w", app.Name, err))
				return nil
			}
			fmt.Printf("%-20s %s\n", app.Name, live.Summary())
			printFailures(live.Failures)
			pictured.Add(still)
			hovered.Add(live)
			return nil
		})
	}
	_ = desktops.Wait()
	return errors.Join(pictured.Print(os.Stdout, "\n"+part+" by pictures"), hovered.Print(os.Stdout, part+" with tooltips"), failed)
}

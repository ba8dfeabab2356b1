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

	"saccade"
	"saccade/internal/sightbench"
)

// operate scores actions on the controls of running applications.
func operate(ctx context.Context, part string, apps []sightbench.App) error {
	var (
		settings saccade.Settings
		mu       sync.Mutex
		total    sightbench.ActionScore
		failed   error
		desktops errgroup.Group
	)
	settings.OCR.Engine, settings.Models.Dir = *engine, *modelDir
	picked, err := regexp.Compile(*kinds)
	if err != nil {
		return err
	}
	act := func(ctx context.Context, app sightbench.App) (sightbench.ActionScore, error) {
		if app.IsForm() {
			return sightbench.FormTrials{Captures: *dir, Settings: settings, Kinds: picked, WithTree: *withTree}.Run(ctx, app)
		}
		return sightbench.Act(ctx, *dir, app, settings)
	}
	desktops.SetLimit(max(*jobs, 1))
	for _, app := range apps {
		if app.Part() != part {
			continue
		}
		desktops.Go(func() error {
			score, err := act(ctx, app)
			mu.Lock()
			defer mu.Unlock()
			if err != nil {
				failed = errors.Join(failed, fmt.Errorf("%s: %w", app.Name, err))
			}
			fmt.Printf("%-20s %s\n", app.Name, score.Summary())
			printFailures(score.Failures)
			total.Add(score)
			return nil
		})
	}
	_ = desktops.Wait()
	return errors.Join(total.Print(os.Stdout, "\n"+part), failed)
}

//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"

	"saccade/internal/assemble"
	"saccade/internal/settings"
	"saccade/internal/sightbench"
	"saccade/models/sight"
	"saccade/models/vlm"
	"saccade/observe"
)

func respondentNamed(name string) (sightbench.Respondent, error) {
	switch name {
	case "perfect":
		return sightbench.Perfect, nil
	case "careless":
		return sightbench.Careless, nil
	case "configured":
		configured, err := settings.Load("", os.Environ(), nil)
		if err != nil {
			return nil, err
		}
		model, err := vlm.New(assemble.VisionModel(configured))
		return sightbench.Honest(model), err
	}
	return nil, fmt.Errorf("-vlm is configured, perfect or careless, not %q", name)
}

// ask scores a vision model on what the other rungs do not find.
func ask(ctx context.Context, s *sight.Sight, part string, apps []sightbench.App, wanted *regexp.Regexp) error {
	model, err := respondentNamed(*askModel)
	if err != nil {
		return err
	}
	var raw sightbench.Score
	checked, err := sumOfShots(ctx, s, part, apps, wanted, func(shot *sightbench.Shot, snapshot *observe.Snapshot) (sightbench.Score, error) {
		said, left, err := shot.Ask(ctx, snapshot, model)
		raw.Add(said)
		return left, err
	})
	if err != nil {
		return err
	}
	return errors.Join(raw.Print(os.Stdout, "\n"+part+" as the model answers"), checked.Print(os.Stdout, part+" after the checks"))
}

//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"regexp"
	"strings"

	"saccade/internal/sightbench"
	"saccade/observe"
)

// writeExamples writes a line of JSON for each tuning shot at scale 1 that has a tree.
func writeExamples(ctx context.Context, s observe.Sight, apps []sightbench.App, path string) error {
	var lines bytes.Buffer
	unscaled := regexp.MustCompile(`(light|dark)-1$|^toolkit-`)
	for _, app := range apps {
		if app.HeldOut || strings.HasPrefix(app.Part(), "drawn") {
			continue
		}
		shots, err := shotsOf(ctx, app, unscaled)
		if err != nil {
			return err
		}
		for _, shot := range shots {
			example, err := shot.Example(ctx, s)
			if err == nil {
				err = json.NewEncoder(&lines).Encode(example)
			}
			if err != nil {
				return err
			}
		}
	}
	return os.WriteFile(path, lines.Bytes(), 0o644)
}

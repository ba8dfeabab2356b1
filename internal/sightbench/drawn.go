package sightbench

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"saccade/observe"
)

// drawnFiles holds a guide for each application, in a folder for each set.
//
//go:embed drawn
var drawnFiles embed.FS

// drawnScreen is the desktop that the guides were labelled on.
var drawnScreen = observe.RectAt(0, 0, 1280, 800)

// Drawn are applications that draw everything themselves, such as games. Their truth is model-labelled.
var Drawn = listDrawn()

func listDrawn() (all []App) {
	files, _ := fs.Glob(drawnFiles, "drawn/*/*.txt") // fails only for a bad pattern
	for _, file := range files {
		name := "drawn-" + strings.TrimSuffix(path.Base(file), ".txt")
		all = append(all, App{Name: name, HeldOut: path.Dir(file) == "drawn/held-out", guide: file})
	}
	return all
}

func (app App) readGuide() (*guide, error) {
	text, err := drawnFiles.ReadFile(app.guide)
	if err != nil {
		return nil, err
	}
	s, err := parseGuide(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", app.guide, err)
	}
	return s, nil
}

// drawnTargets lists the searches of a form, less names that are there twice, and adds the names that must be refused.
func (s *Shot) drawnTargets() []target {
	var all []target
	for _, t := range s.formTargets() {
		if !s.counts(t.fact) {
			continue
		}
		if t.kind == Toggle || t.kind == Switch {
			all = append(all, target{Text, observe.Quote(t.fact.Name), t.fact})
		}
		all = slices.Concat(all, []target{t}, s.nearMissesOf(t.fact))
	}
	return withAbsent(all)
}

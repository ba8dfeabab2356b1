package sightbench

import (
	"context"
	"slices"

	"saccade/observe"
)

// An Example is a shot as internal/spot/train learns from it. Its boxes are in logical pixels.
type Example struct {
	Picture string
	Window  observe.Rect
	Truth   []Fact
	// Seen is what the rules find, before that is put together.
	Seen []Seen
}

// Seen is a sighting.
type Seen struct {
	Role       observe.Role
	Text       string
	States     observe.States
	Bounds     observe.Rect
	Words      []observe.Rect
	Confidence float64
}

// Example returns the topmost window of the shot.
func (s *Shot) Example(ctx context.Context, sight observe.Sight) (Example, error) {
	desktop, err := s.still()
	if err != nil {
		return Example{}, err
	}
	f, top := desktop.frame, s.Windows[0]
	example := Example{Picture: s.path + ".png", Window: top.Bounds.Intersect(f.Monitor.Bounds)}
	example.Truth = slices.DeleteFunc(slices.Clone(s.Truth), func(fact Fact) bool { return fact.Undrawn || fact.Window != top.ID })
	patches, err := sight.Detect(ctx, f, f.ToPixels(example.Window))
	if err != nil {
		return Example{}, err
	}
	readings, err := sight.Recognize(ctx, f, patches)
	for _, sighting := range slices.Concat(readings...) {
		seen := Seen{Role: sighting.Role, Text: sighting.Text, States: sighting.States, Bounds: f.ToDesktop(sighting.Box), Confidence: sighting.Confidence}
		for _, word := range sighting.Words {
			seen.Words = append(seen.Words, f.ToDesktop(word.Box))
		}
		example.Seen = append(example.Seen, seen)
	}
	return example, err
}

// Package sight finds and reads text, controls and icons in pixels. It
// implements observe.Sight.
package sight

import (
	"cmp"
	"context"
	"errors"
	"image"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"saccade/internal/fault"
	"saccade/internal/imaging"
	"saccade/internal/restore"
	"saccade/models"
	"saccade/models/icons"
	"saccade/models/ocr"
	"saccade/observe"
)

// Options choose how pixels are read. The zero value is the default.
type Options struct {
	// Engine is "builtin", "tesseract", "ppocr-tiny", "ppocr-small" or "auto" (or empty). Auto takes
	// the first that can run of an installed PP-OCR model, the built-in reader and Tesseract.
	// A build with Tesseract uses the reader for English only, and PP-OCR for Latin scripts only.
	Engine string
	// Languages are Tesseract's codes, such as "eng" and "deu". None means English.
	Languages []string
	// Workers is how many lines are read at once. 0 means one a core, up to four.
	Workers int
	// Store holds the PP-OCR models, and Runtime runs them and the embedded networks.
	Store   models.Store
	Runtime models.Runtime
	// Icons names icons, and stays the caller's to close. When it is nil, the
	// Sight has a Namer of its own with the default options and Runtime.
	Icons *icons.Namer
}

const maxWorkers = 64

// A Sight reads pixels. It is safe for concurrent use.
type Sight struct {
	engine   ocr.Engine
	icons    *icons.Namer
	ownIcons bool
	restorer *restore.Restorer
	workers  int
	second   secondSight
}

// New checks the options and loads no model: that happens on first use, or in Warm.
func New(options Options) (*Sight, error) {
	if err := options.Runtime.Validate(); err != nil {
		return nil, err
	}
	if options.Workers < 0 || options.Workers > maxWorkers {
		return nil, fault.New(fault.InvalidArgument, "use 0 for one worker a core",
			"OCR workers must be from 0 to %d, not %d", maxWorkers, options.Workers)
	}
	options.Workers = cmp.Or(options.Workers, min(runtime.GOMAXPROCS(0), 4))
	engine, err := chooseEngine(options)
	if err != nil {
		return nil, err
	}
	s := &Sight{engine: engine, icons: options.Icons, ownIcons: options.Icons == nil, workers: options.Workers}
	s.restorer = restore.New(options.Runtime, options.Workers)
	s.second = newSecondSight(options)
	if s.ownIcons {
		if s.icons, err = icons.New(icons.Options{Runtime: options.Runtime}); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Warm loads the models now. An error says why text cannot be read.
func (s *Sight) Warm() error {
	err := s.engine.Load(context.Background())
	_ = s.icons.Load() // without its classifier, it still knows the themes
	s.second.spotter.Load()
	s.second.reader.Load()
	return err
}

// Describe names the OCR engine in use, for status.
func (s *Sight) Describe() string { return s.engine.String() }

// Close waits for reads in progress and frees the models.
func (s *Sight) Close() error {
	err := errors.Join(s.engine.Close(), s.restorer.Close(), s.second.spotter.Close(), s.second.reader.Close())
	if s.ownIcons {
		return errors.Join(err, s.icons.Close())
	}
	return err
}

// rim is how far a panel's patch reaches beyond its inside, so as to hold the border.
func rim(scale imaging.Scale) int { return scale.Px(2) }

func scaleOf(f observe.Frame) imaging.Scale { return imaging.Scale(cmp.Or(f.Monitor.Scale, 1)) }

// Detect implements observe.Sight. A patch is a line of text and icons
// (RoleText), a column that may be text on its side (RoleTab), a check box or radio button (RoleCheckbox), a switch (RoleSwitch),
// the frame of a field or button (RoleTextbox), whose contents are patches of their own,
// or a small frame once more, as it may be part of an icon (RoleIcon).
func (s *Sight) Detect(ctx context.Context, f observe.Frame, area image.Rectangle) ([]observe.Patch, error) {
	if err := ctx.Err(); err != nil || f.Pixels == nil || !area.Overlaps(f.Pixels.Bounds()) {
		return nil, err
	}
	area = area.Intersect(f.Pixels.Bounds())
	var layout imaging.Layout
	err := s.restorer.With(ctx, f.Pixels, []image.Rectangle{area}, func(px *observe.Pixels) (err error) {
		layout, err = imaging.FindLayout(px, area, scaleOf(f))
		return err
	})
	var patches []observe.Patch
	for i, box := range layout.Lines {
		patches = append(patches, observe.Patch{Box: box, Role: observe.RoleText, XHeight: layout.XHeights[i]})
	}
	for _, box := range layout.Columns {
		patches = append(patches, observe.Patch{Box: box, Role: observe.RoleTab})
	}
	for _, box := range layout.Toggles {
		patches = append(patches, observe.Patch{Box: box, Role: observe.RoleCheckbox})
	}
	for _, box := range layout.Switches {
		patches = append(patches, observe.Patch{Box: box, Role: observe.RoleSwitch})
	}
	for _, box := range layout.Outlines {
		patches = append(patches, observe.Patch{Box: box, Role: observe.RoleIcon})
	}
	for _, box := range layout.Rules {
		patches = append(patches, observe.Patch{Box: box, Role: observe.RoleTextbox})
	}
	for _, box := range slices.Concat(layout.Panels, layout.Areas) {
		if box = box.Inset(-rim(scaleOf(f))); box.In(area) {
			patches = append(patches, observe.Patch{Box: box, Role: observe.RoleTextbox})
		}
	}
	return patches, err
}

// Recognize implements observe.Sight.
func (s *Sight) Recognize(ctx context.Context, f observe.Frame, patches []observe.Patch) (seen [][]observe.Sighting, err error) {
	if f.Pixels == nil {
		return s.readAll(ctx, f, patches)
	}
	areas := make([]image.Rectangle, len(patches))
	for i, patch := range patches {
		areas[i] = patch.Box.Inset(-observe.PatchMargin)
	}
	err = s.restorer.With(ctx, f.Pixels, areas, func(px *observe.Pixels) (err error) {
		seen, err = s.readAll(ctx, observe.Frame{Monitor: f.Monitor, Pixels: px}, patches)
		return err
	})
	return seen, err
}

func (s *Sight) readAll(ctx context.Context, f observe.Frame, patches []observe.Patch) ([][]observe.Sighting, error) {
	seen := make([][]observe.Sighting, len(patches))
	failures := make([]error, len(patches))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(s.workers, len(patches)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(patches); i = int(next.Add(1)) - 1 {
				if failures[i] = ctx.Err(); failures[i] == nil {
					seen[i], failures[i] = s.read(ctx, f, patches[i])
				}
				if failures[i] != nil {
					return
				}
			}
		})
	}
	workers.Wait()
	for i, err := range failures {
		if err != nil {
			return seen[:i], err
		}
	}
	return seen, nil
}

func (s *Sight) read(ctx context.Context, f observe.Frame, patch observe.Patch) ([]observe.Sighting, error) {
	if f.Pixels == nil || patch.Box.Empty() || !patch.Box.In(f.Pixels.Bounds()) {
		return nil, fault.New(fault.InvalidArgument, "pass patches that Detect found in this frame", "the patch %v is not in the frame", patch.Box)
	}
	scale := scaleOf(f)
	switch patch.Role {
	case observe.RoleTextbox:
		return readPanel(f.Pixels, patch.Box, scale), nil
	case observe.RoleIcon:
		if icon := s.readIcon(f.Pixels, patch.Box); icon.Text != "" {
			return []observe.Sighting{icon}, nil
		}
		return nil, nil
	case observe.RoleTab:
		return s.readSideways(ctx, f.Pixels, patch.Box, scale)
	case observe.RoleSwitch:
		return readSwitch(f.Pixels, patch.Box), nil
	case observe.RoleCheckbox:
		if toggle, ok := s.readToggle(f.Pixels, patch.Box); ok {
			return []observe.Sighting{toggle}, nil
		}
		if state := markOf(f.Pixels, patch.Box); state != 0 {
			icon := s.readIcon(f.Pixels, patch.Box)
			icon.States = state
			return []observe.Sighting{icon}, nil
		}
	}
	l := line{Sight: s, px: f.Pixels, Ink: imaging.InkOf(f.Pixels, patch.Box, scale)}
	if patch.Role == observe.RoleCell {
		return l.readCell(ctx)
	}
	return l.readAnywhere(ctx)
}

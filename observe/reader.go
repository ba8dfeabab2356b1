package observe

import (
	"context"
	"hash/maphash"
	"image"
	"maps"
	"slices"
	"time"
)

// cacheGeneration is how many readings each of the cache's two halves holds.
const cacheGeneration = 8192

// A reader keeps track of the patches on each monitor, looking for them only
// where pixels changed, and recognises each distinct crop once.
type reader struct {
	sight    Sight
	patches  map[Monitor][]Patch
	detected time.Time
	closeUps map[closeUpKey]closeUp

	seed          maphash.Seed
	recent, older map[cropKey][]Sighting // boxes relative to the patch
}

type cropKey struct {
	pixels uint64
	size   image.Point
	role   Role
	scale  float64
}

func newReader(sight Sight) *reader {
	return &reader{sight: sight, closeUps: map[closeUpKey]closeUp{}, seed: maphash.MakeSeed(), recent: map[cropKey][]Sighting{}}
}

// detect brings the patches up to date with the screen.
func (r *reader) detect(ctx context.Context, screen *screenCopy) error {
	dirty := screen.dirty(r.detected)
	current := make(map[Monitor][]Patch, len(screen.frames))
	for _, f := range screen.frames {
		if f.Pixels == nil {
			continue
		}
		patches, known := r.patches[f.Monitor]
		var err error
		if current[f.Monitor], err = r.update(ctx, f, patches, known, dirty); err != nil {
			return err
		}
	}
	maps.DeleteFunc(r.closeUps, func(key closeUpKey, _ closeUp) bool { return current[key.monitor] == nil })
	r.patches, r.detected = current, screen.captured
	return nil
}

// update returns the patches of f. If they were known, they have changed only in the dirty boxes.
func (r *reader) update(ctx context.Context, f Frame, patches []Patch, known bool, dirty []Rect) (_ []Patch, err error) {
	bands := []image.Rectangle{f.Pixels.Bounds()}
	if known {
		bands = changedBands(f, dirty, patches)
	}
	for _, band := range bands {
		if patches, err = r.redetect(ctx, f, band, patches); err != nil {
			return nil, err
		}
	}
	return patches, nil
}

// redetect replaces the patches that reach into band with those found there now.
func (r *reader) redetect(ctx context.Context, f Frame, band image.Rectangle, patches []Patch) ([]Patch, error) {
	within := func(p Patch) bool { return p.Box.Overlaps(band) }
	around := func(box image.Rectangle, patches []Patch) image.Rectangle {
		for _, p := range patches {
			if within(p) {
				box = box.Union(p.Box)
			}
		}
		return box
	}
	whole, margin := f.Pixels.Bounds(), marginOf(f)
	var found []Patch
	for core := around(band, patches); ; {
		area := core.Inset(-margin).Intersect(whole)
		var err error
		if found, err = r.sight.Detect(ctx, f, area); err != nil {
			return nil, err
		}
		// Only what lies well inside the area was seen with all its surroundings.
		needed := around(core, found)
		if area == whole || needed.In(core.Inset(-margin/2)) {
			break
		}
		core = needed.Inset(-max(core.Dx(), core.Dy()) / 4) // which keeps the tries few
	}
	found = slices.DeleteFunc(found, func(p Patch) bool { return !within(p) })
	kept := slices.DeleteFunc(slices.Clone(patches), within)
	patches = append(kept, found...)
	slices.SortStableFunc(patches, func(a, b Patch) int {
		if a.Box.Min.Y != b.Box.Min.Y {
			return a.Box.Min.Y - b.Box.Min.Y
		}
		return a.Box.Min.X - b.Box.Min.X
	})
	return patches, nil
}

// read returns what the patches show. On an error, such as the end of the
// time budget, it also returns what it had read by then.
func (r *reader) read(ctx context.Context, f Frame, patches []Patch) ([]Sighting, error) {
	keys := make([]cropKey, len(patches))
	readings := make(map[cropKey][]Sighting, len(patches))
	var unread []Patch
	var unreadKeys []cropKey
	for i, p := range patches {
		keys[i] = r.keyOf(f, p)
		if _, listed := readings[keys[i]]; listed {
			continue
		}
		reading, cached := r.recall(keys[i])
		readings[keys[i]] = reading
		if !cached {
			unread, unreadKeys = append(unread, p), append(unreadKeys, keys[i])
		}
	}

	var err error
	if len(unread) > 0 {
		var results [][]Sighting
		results, err = r.sight.Recognize(ctx, f, unread)
		for i, result := range results {
			readings[unreadKeys[i]] = moveSightings(result, image.Point{}.Sub(unread[i].Box.Min))
			r.remember(unreadKeys[i], readings[unreadKeys[i]])
		}
	}

	var seen []Sighting
	for i, p := range patches {
		seen = append(seen, moveSightings(readings[keys[i]], p.Box.Min)...)
	}
	return seen, err
}

func (r *reader) keyOf(f Frame, p Patch) cropKey {
	var hash maphash.Hash
	hash.SetSeed(r.seed)
	crop := p.Box.Inset(-PatchMargin).Intersect(f.Pixels.Bounds())
	for y := crop.Min.Y; y < crop.Max.Y; y++ {
		_, _ = hash.Write(f.Pixels.Row(y, crop.Min.X, crop.Max.X)) // never fails
	}
	return cropKey{pixels: hash.Sum64(), size: p.Box.Size(), role: p.Role, scale: f.Monitor.Scale}
}

func (r *reader) recall(key cropKey) ([]Sighting, bool) {
	if reading, ok := r.recent[key]; ok {
		return reading, true
	}
	reading, ok := r.older[key]
	if ok {
		r.remember(key, reading)
	}
	return reading, ok
}

func (r *reader) remember(key cropKey, reading []Sighting) {
	if len(r.recent) >= cacheGeneration {
		r.older, r.recent = r.recent, map[cropKey][]Sighting{}
	}
	r.recent[key] = reading
}

func moveSightings(seen []Sighting, by image.Point) []Sighting {
	moved := slices.Clone(seen)
	for i := range moved {
		s := &moved[i]
		s.Box, s.Words = s.Box.Add(by), slices.Clone(s.Words)
		for w := range s.Words {
			s.Words[w].Box = s.Words[w].Box.Add(by)
		}
	}
	return moved
}

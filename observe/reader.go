package observe

import (
	"context"
	"hash/maphash"
	"image"
	"slices"
	"time"
)

const (
	// bandContext is how far, in logical pixels, detection looks beyond a change.
	bandContext = 48
	// cacheGeneration is how many readings each of the cache's two halves holds.
	cacheGeneration = 8192
)

// A reader keeps track of the patches on each monitor, looking for them only
// where pixels changed, and recognises each distinct crop once.
type reader struct {
	sight    Sight
	patches  map[Monitor][]Patch
	detected time.Time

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
	return &reader{sight: sight, seed: maphash.MakeSeed(), recent: map[cropKey][]Sighting{}}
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
		bands := []image.Rectangle{f.Pixels.Bounds()}
		if known {
			bands = changedBands(f, dirty, patches)
		}
		for _, band := range bands {
			var err error
			if patches, err = r.redetect(ctx, f, band, patches); err != nil {
				return err
			}
		}
		current[f.Monitor] = patches
	}
	r.patches, r.detected = current, screen.captured
	return nil
}

// changedBands returns strips that hold every change, the whole of every patch
// that a change comes near, and of every frame that it could have closed.
func changedBands(f Frame, dirty []Rect, patches []Patch) []image.Rectangle {
	var bands []image.Rectangle
	for _, box := range dirty {
		near := f.ToPixels(box.Grow(bandContext / 4))
		if near.Empty() {
			continue
		}
		band := near
		for _, p := range patches {
			if p.Box.Overlaps(near) {
				band = band.Union(p.Box)
			}
		}
		bands = absorb(bands, widen(f, band))
	}
	return bands
}

func marginOf(f Frame) int { return int(bandContext * f.Monitor.Scale) }

// widen moves the sides of band outwards to where no horizontal edge runs on.
func widen(f Frame, band image.Rectangle) image.Rectangle {
	step, width := marginOf(f), f.Pixels.Width
	top, bottom := max(band.Min.Y-step, 1), min(band.Max.Y+step, f.Pixels.Height)
	crossed := func(left, right int) bool {
		for y := top; y < bottom; y++ {
			above, row := f.Pixels.Row(y-1, left, right), f.Pixels.Row(y, left, right)
			for len(row) > 0 && [4]byte(row) != [4]byte(above) {
				above, row = above[4:], row[4:]
			}
			if len(row) == 0 {
				return true
			}
		}
		return false
	}
	for more := true; more; band.Min.X = max(band.Min.X-step, 0) {
		more = band.Min.X > step && crossed(band.Min.X-step, band.Min.X)
	}
	for more := true; more; band.Max.X = min(band.Max.X+step, width) {
		more = band.Max.X < width-step && crossed(band.Max.X, band.Max.X+step)
	}
	return band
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

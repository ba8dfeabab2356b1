package templates

import (
	"context"
	"hash/maphash"
	"image"
	"os"
	"path/filepath"
	"slices"

	"saccade/observe"
)

// zooms are tried on top of the change of monitor scale, for applications
// with a scale of their own and for files whose scale is unknown.
var zooms = []float64{1, 1.25, 1.5, 1.75, 2, 0.8, 2.0 / 3, 0.5}

// recentSearches is how many results are kept, so that polling a still screen is free.
const recentSearches = 16

type search struct {
	key   searchKey
	found []observe.Sighting
}

type searchKey struct {
	file           string
	size, modified int64
	area           image.Rectangle
	scale          float64
	pixels         uint64
}

var seed = maphash.MakeSeed()

// Find returns every copy of the named template within area, best first.
func (s *Store) Find(ctx context.Context, f observe.Frame, area image.Rectangle, name string) ([]observe.Sighting, error) {
	file, err := s.file(name)
	if err != nil || f.Pixels == nil {
		return nil, err
	}
	info, err := os.Stat(filepath.Join(s.dir, file))
	if err != nil {
		return nil, s.failed(err)
	}
	area = area.Intersect(f.Pixels.Bounds())
	key := searchKey{file, info.Size(), info.ModTime().UnixNano(), area, f.Monitor.Scale, hashPixels(f.Pixels, area)}
	if found, known := s.recall(key); known {
		return found, nil
	}

	t, err := s.load(file)
	if err != nil {
		return nil, err
	}
	var scales []float64
	for _, zoom := range zooms {
		scales = append(scales, zoom*f.Monitor.Scale/t.Scale)
	}
	copies, err := t.pattern.Find(ctx, f.Pixels, area, append(scales, 1))
	if err != nil {
		return nil, err
	}
	var found []observe.Sighting
	for _, c := range copies {
		found = append(found, observe.Sighting{Box: c.Box, Role: observe.RoleImage, Text: t.Name, Confidence: c.Score})
	}
	s.remember(search{key, slices.Clone(found)})
	return found, nil
}

func hashPixels(px *observe.Pixels, area image.Rectangle) uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		_, _ = h.Write(px.Row(y, area.Min.X, area.Max.X)) // never fails
	}
	return h.Sum64()
}

func (s *Store) recall(key searchKey) ([]observe.Sighting, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.recent, func(old search) bool { return old.key == key }); i >= 0 {
		return slices.Clone(s.recent[i].found), true
	}
	return nil, false
}

func (s *Store) remember(done search) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.recent = append(s.recent[max(0, len(s.recent)+1-recentSearches):], done)
}

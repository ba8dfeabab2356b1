package observe

import (
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"strings"
)

const (
	// maxRecords bounds how many elements that left the screen keep their ids.
	maxRecords = 20000
	// maxAdopted bounds the finds of templates and models that are kept.
	maxAdopted = 64
	// popupHandle starts the handle of a popup that only a tree knows of.
	popupHandle = "tree:"
)

// A record is what an id was given for.
type record struct {
	id     string
	role   Role
	name   string
	value  string
	beside string
	// holder is the id of the element around it.
	holder string
	// repeated sticks: the last row of a list is still a row.
	repeated bool
	// box is relative to the window.
	box Rect
	// seen is the number of the last look that listed it.
	seen uint64
	// pid is that of its application; 0 if unknown.
	pid int
}

// A find is something that a template or model found. It stands while its
// pixels stay as they were.
type find struct {
	element Element
	pixels  uint32
}

// A registry gives out ids and remembers what they stand for.
type registry struct {
	counter Counter
	looks   uint64
	windows map[string]string    // handle to id
	tree    map[string]*record   // by key
	pixels  map[string][]*record // by window id
	// listed holds, by window id, the keys in the last look.
	listed  map[string]map[string]bool
	adopted []find
	// described holds what recent ids stood for, for the stale error.
	described, describedBefore map[string]string
}

func newRegistry(counter Counter) *registry {
	return &registry{
		counter: counter, windows: map[string]string{}, tree: map[string]*record{},
		pixels: map[string][]*record{}, listed: map[string]map[string]bool{}, described: map[string]string{},
	}
}

// nameWindows fills in ids and owners. If the list is complete, it forgets
// the windows that are not in it.
func (r *registry) nameWindows(windows []Window, complete bool) ([]Window, error) {
	named := append([]Window{}, windows...)
	open := make(map[string]bool, len(named))
	for i := range named {
		open[named[i].Handle] = true
		if err := r.nameWindow(&named[i]); err != nil {
			return nil, err
		}
	}
	for i := range named {
		named[i].Owner = r.windows[named[i].OwnerHandle]
	}
	if complete {
		before := len(r.windows)
		r.closeWindows(func(handle string) bool { return !open[handle] && !strings.HasPrefix(handle, popupHandle) })
		if len(r.windows) < before {
			r.keepApplicationsOf(named)
		}
	}
	return named, nil
}

// keepApplicationsOf forgets the tree objects of all other applications.
func (r *registry) keepApplicationsOf(windows []Window) {
	running := map[int]bool{0: true}
	for _, w := range windows {
		running[w.PID] = true
	}
	maps.DeleteFunc(r.tree, func(_ string, rec *record) bool { return !running[rec.pid] })
}

// namePopups does the same for the popups that only trees know of.
func (r *registry) namePopups(popups []*layer, open map[string]bool) error {
	for _, l := range popups {
		if err := r.nameWindow(&l.window); err != nil {
			return err
		}
	}
	r.closeWindows(func(handle string) bool { return !open[handle] && strings.HasPrefix(handle, popupHandle) })
	return nil
}

func (r *registry) nameWindow(w *Window) (err error) {
	if w.ID = r.windows[w.Handle]; w.ID != "" {
		return nil
	}
	if w.ID, err = NextID(r.counter, WindowIDs); err != nil {
		return err
	}
	r.windows[w.Handle] = w.ID
	r.describe(w.ID, string(w.Kind), w.Title)
	return nil
}

func (r *registry) closeWindows(closed func(handle string) bool) {
	for handle, id := range r.windows {
		if closed(handle) {
			delete(r.windows, handle)
			delete(r.pixels, id)
			delete(r.listed, id)
		}
	}
}

// issue gives p a new id and returns its record.
func (r *registry) issue(p *part) (*record, error) {
	id, err := NextID(r.counter, ElementIDs)
	if err != nil {
		return nil, err
	}
	r.describe(id, string(p.Role), p.Name)
	return &record{id: id}, nil
}

func (r *registry) describe(id, kind, name string) {
	if len(r.described) >= maxRecords {
		r.describedBefore, r.described = r.described, map[string]string{}
	}
	r.described[id] = kind + " " + Quote(string([]rune(name)[:min(len([]rune(name)), maxLabelRunes)]))
}

func (r *registry) retired(id string) (was string, issued bool) {
	if was, ok := r.described[id]; ok {
		return was, true
	}
	if id == "" {
		return "", false
	}
	n, err := strconv.ParseUint(id[1:], 10, 64)
	return r.describedBefore[id], err == nil && r.counter.Issued(Series(id[0]), n)
}

func (r *registry) adopt(e Element, f Frame) (Element, error) {
	pixels := checksum(f, e.Bounds)
	for _, known := range r.adopted {
		if known.element.Bounds == e.Bounds && known.element.Name == e.Name && known.pixels == pixels {
			return known.element, nil
		}
	}
	rec, err := r.issue(&part{Element: e})
	if err != nil {
		return Element{}, err
	}
	e.ID = rec.id
	r.adopted = append(r.adopted[max(0, len(r.adopted)+1-maxAdopted):], find{e, pixels})
	return e, nil
}

// adoptedStill returns the finds whose pixels are as they were.
func (r *registry) adoptedStill(screen *screenCopy) []Element {
	var still []Element
	for _, known := range r.adopted {
		if box := known.element.Bounds; checksum(screen.frameOf(box), box) == known.pixels {
			still = append(still, known.element)
		}
	}
	return still
}

func checksum(f Frame, box Rect) (sum uint32) {
	area := f.ToPixels(box)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		sum = crc32.Update(sum, crc32.IEEETable, f.Pixels.Row(y, area.Min.X, area.Max.X))
	}
	return sum
}

// seeAgain notes that this look lists the records as the last one did.
func (r *registry) seeAgain(records []*record) {
	for _, rec := range records {
		rec.seen = r.looks
	}
}

// prune ends a look, forgetting the elements that have been gone longest.
func (r *registry) prune() {
	r.looks++
	byAge := func(a, b *record) int { return int(b.seen - a.seen) }
	if len(r.tree) > 2*maxRecords {
		oldest := slices.SortedFunc(maps.Values(r.tree), byAge)[maxRecords].seen
		maps.DeleteFunc(r.tree, func(_ string, rec *record) bool { return rec.seen < oldest })
	}
	const perWindow = maxRecords / 10
	for id, records := range r.pixels {
		if len(records) > 2*perWindow {
			slices.SortStableFunc(records, byAge)
			r.pixels[id] = slices.Clone(records[:perWindow])
		}
	}
}

package observe

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"saccade/internal/fault"
)

// DefaultSightBudget is how long one look may spend recognising pixels.
const DefaultSightBudget = 4 * time.Second

// A Mask reports whether w, one of all the windows, is off limits. Such a window
// is painted black before any pixel is read, its tree is never asked for, and it
// is left out of snapshots.
type Mask func(w Window, all []Window) bool

// Sources is what an Observer reads. Only Capture is required.
type Sources struct {
	Capture Capturer
	Windows WindowSource
	Cursor  CursorSource
	Tree    TreeSource
	Sight   Sight
	Layout  LayoutSource
	// Missing explains the sources left nil. Every snapshot lists it as degraded.
	Missing []Degradation
	Mask    Mask
	// IDs defaults to ProcessCounter.
	IDs Counter
	// SightBudget defaults to DefaultSightBudget. What is left unread is
	// reported, and the next look goes on with it.
	SightBudget time.Duration
}

// An Observer watches one desktop. It is safe for concurrent use: looks take turns.
type Observer struct {
	src  Sources
	turn chan struct{} // held for a whole look

	// mu guards what other methods read or change between and during looks.
	mu     sync.Mutex
	screen screenCopy
	ids    *registry

	reader *reader
	// treeStates is by window handle.
	treeStates map[string]treeState
	last       map[Options]memo
	fusion     fusion
	// fits holds, by key, where the open popups were found.
	fits map[string]popupFit
	// shifts holds, by handle, where the windows that have no bounds were last found.
	shifts map[string]Point
	// backdrops holds how windows looked before a dialog in them dimmed the rest.
	backdrops map[backdropKey]*backdrop
	boxes     map[backdropKey]knownBoxes
	sheets    map[backdropKey]*drawnSheet
	// adopted is set when a find has made the memos incomplete.
	adopted atomic.Bool
}

// A memo is a finished look with the evidence behind it, good until that changes.
type memo struct {
	windows  []Window
	trees    []Tree
	snapshot *Snapshot
}

// NewObserver returns an Observer that has not looked yet.
func NewObserver(src Sources) *Observer {
	src.IDs = cmp.Or(src.IDs, ProcessCounter)
	src.SightBudget = cmp.Or(src.SightBudget, DefaultSightBudget)
	o := &Observer{src: src, turn: make(chan struct{}, 1), ids: newRegistry(src.IDs), last: map[Options]memo{}}
	o.backdrops, o.boxes, o.sheets = map[backdropKey]*backdrop{}, map[backdropKey]knownBoxes{}, map[backdropKey]*drawnSheet{}
	if src.Sight != nil {
		o.reader = newReader(src.Sight)
	}
	return o
}

// Look returns the desktop as it is now. The snapshot has no ID: a caller
// that keeps it for a diff gives it one.
func (o *Observer) Look(ctx context.Context, opts Options) (*Snapshot, error) {
	opts.Level = cmp.Or(opts.Level, Normal)
	if !slices.Contains([]Level{Minimal, Normal, Full}, opts.Level) {
		return nil, fault.New(fault.InvalidArgument, "use minimal, normal or full", "unknown level %s", Quote(string(opts.Level)))
	}
	select {
	case o.turn <- struct{}{}:
		defer func() { <-o.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}

	snap, masked, err := o.glance(ctx)
	if err != nil {
		return nil, err
	}
	snap.Level = opts.Level
	if opts.Level == Minimal {
		snap.Windows = slices.DeleteFunc(snap.Windows, func(w Window) bool { return masked[w.Handle] })
		return snap, nil
	}

	trees := o.readTrees(ctx, snap.Windows, masked, opts)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	opts.Recheck = Rect{}
	if o.adopted.Swap(false) {
		clear(o.last)
	}
	if known := o.last[opts]; o.stillHolds(known, snap, trees) {
		again := *known.snapshot
		again.Cursor, again.Taken = snap.Cursor, snap.Taken
		return &again, nil
	}

	evidence := memo{windows: slices.Clone(snap.Windows), trees: trees, snapshot: snap}
	if err := o.fuse(ctx, snap, trees, masked, opts); err != nil {
		return nil, err
	}
	// Older memos may hold ids that this look has retired.
	for other, known := range o.last {
		if !o.stillHolds(known, &Snapshot{Windows: evidence.windows, Screen: snap.Screen}, trees) {
			delete(o.last, other)
		}
	}
	if !slices.ContainsFunc(snap.Degraded, func(d Degradation) bool { return !d.Lasting }) {
		o.last[opts] = evidence
	}
	return snap, nil
}

func (o *Observer) stillHolds(known memo, now *Snapshot, trees []Tree) bool {
	sameTree := func(a, b Tree) bool {
		return a.Root == b.Root && a.Absent == b.Absent && b.Err == nil && !b.Late && slices.Equal(a.Popups, b.Popups)
	}
	return known.snapshot != nil && len(o.screen.dirty(known.snapshot.Taken)) == 0 &&
		slices.Equal(known.snapshot.Screen.Monitors, now.Screen.Monitors) &&
		slices.Equal(known.windows, now.Windows) && slices.EqualFunc(known.trees, trees, sameTree)
}

// glance takes in pixels, windows and cursor. It also returns the handles of
// the masked windows, which the snapshot still lists.
func (o *Observer) glance(ctx context.Context) (*Snapshot, map[string]bool, error) {
	snap := &Snapshot{Elements: []Element{}, Degraded: append([]Degradation{}, o.src.Missing...)}
	var before []Window
	if o.src.Mask != nil {
		// A window that closes during the capture must be blanked too.
		var err error
		if before, err = o.listWindows(ctx); err != nil {
			return nil, nil, err
		}
	}
	frames, err := o.src.Capture.Capture(ctx)
	if err == nil && len(frames) == 0 {
		err = fault.New(fault.Unavailable, "connect or enable a monitor", "the desktop has no monitor")
	}
	if err != nil {
		return nil, nil, err
	}
	snap.Taken = time.Now()

	windows, err := o.listWindows(ctx)
	if err != nil {
		if o.src.Mask != nil || ctx.Err() != nil {
			// The capture's changes would otherwise be lost with it.
			o.forgetScreen()
			return nil, nil, err
		}
		snap.degrade("windows", "", fault.From(err).Message)
	}
	masked, hidden := o.src.Mask.Apply(windows)
	if _, was := o.src.Mask.Apply(before); !slices.Equal(was, hidden) {
		hidden = append(hidden, was...)
	}

	o.mu.Lock()
	o.screen.update(frames, hidden, snap.Taken)
	snap.Windows, err = o.ids.nameWindows(windows, err == nil)
	o.mu.Unlock()

	snap.Screen = o.screen.screen()
	for _, f := range frames {
		if f.Pixels == nil {
			snap.Degraded = append(snap.Degraded, Degradation{
				Source: "capture", Reason: "monitor " + Quote(f.Monitor.Name) + " is asleep or cannot be captured", Lasting: true,
			})
		}
	}
	if o.src.Cursor != nil {
		if at, known, err := o.src.Cursor.Cursor(ctx); err == nil && known {
			snap.Cursor = &at
		}
	}
	return snap, masked, err
}

func (o *Observer) forgetScreen() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.screen.frames = nil
}

func (o *Observer) listWindows(ctx context.Context) ([]Window, error) {
	if o.src.Windows == nil {
		return nil, nil
	}
	return o.src.Windows.Windows(ctx)
}

// View calls use with the frames of the latest look, which it must not keep.
func (o *Observer) View(use func(frames []Frame)) {
	o.mu.Lock()
	defer o.mu.Unlock()
	use(o.screen.frames)
}

// Frames returns a copy of the frames of the latest look.
func (o *Observer) Frames() (copies []Frame) {
	o.View(func(frames []Frame) {
		for _, f := range frames {
			copies = append(copies, f.CopyInto(Frame{}))
		}
	})
	return copies
}

// Damage returns the recent changes of pixels that looks found after t, oldest first.
func (o *Observer) Damage(t time.Time) []Damage {
	o.mu.Lock()
	defer o.mu.Unlock()
	return slices.Clone(o.screen.since(t))
}

// Retired tells whether an id that is not on screen was ever given out, and
// what it stood for if that is still known.
func (o *Observer) Retired(id string) (was string, issued bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.ids.retired(id)
}

// Adopt completes something that a template or model found in snap with an
// id, a window and a spot.
func (o *Observer) Adopt(snap *Snapshot, e Element) (Element, error) {
	e.Spot = e.Bounds.Center()
	w, _ := snap.WindowAt(e.Spot)
	e.Window = w.ID
	o.mu.Lock()
	defer o.mu.Unlock()
	o.adopted.Store(true)
	return o.ids.adopt(e, o.screen.frameOf(e.Bounds))
}

// Cell returns any cell of a grid in snap, listed or not, by its address.
func (o *Observer) Cell(ctx context.Context, snap *Snapshot, grid Element, address string) (Element, error) {
	cell, err := o.cellOf(ctx, grid, address)
	if err != nil {
		return Element{}, err
	}
	cell.Window, cell.Parent = grid.Window, grid.ID
	front := slices.IndexFunc(snap.Windows, func(w Window) bool { return w.ID == grid.Window })
	cell.place(snap.Windows[:max(front, 0)], nil)

	o.mu.Lock()
	defer o.mu.Unlock()
	if cell.fromTree() {
		err = o.ids.nameTreePart(cell)
	} else {
		err = o.ids.nameCell(grid.Window, cell)
	}
	return cell.Element, err
}

func (o *Observer) cellOf(ctx context.Context, grid Element, address string) (*part, error) {
	if grid.sheet != nil {
		cell, err := grid.sheet.cell(address)
		if err == nil && grid.unseen() {
			cell.States |= Covered
		}
		return cell, err
	}
	cells, ok := o.src.Tree.(CellSource)
	if !ok {
		return nil, errors.ErrUnsupported
	}
	node, err := cells.Cell(ctx, grid.Key, address)
	if err != nil {
		return nil, err
	}
	return newPart(node, grid.Bounds, grid.Bounds), nil
}

func (s *Snapshot) degrade(source, window, reason string) {
	s.Degraded = append(s.Degraded, Degradation{Source: source, Window: window, Reason: reason})
}

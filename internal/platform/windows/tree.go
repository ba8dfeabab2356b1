//go:build windows

package windows

import (
	"cmp"
	"context"
	"image"
	"reflect"
	"slices"
	"sync"
	"time"

	"saccade/internal/fault"
	"saccade/observe"
)

const (
	// answerLimit is how long a look waits for a window's tree. The reading goes on behind it.
	answerLimit = 2500 * time.Millisecond
	// walkLimit and maxNodes cut a tree short. While its window stands still it gets longWalkLimit.
	walkLimit     = 2 * time.Second
	longWalkLimit = 8 * time.Second
	maxNodes      = 5000
	// settleTime is how long a tree may lag its pixels, as a browser's does. Until then it is read at each look.
	settleTime = 400 * time.Millisecond
	// maxAge is when a tree is read again behind a look, for a change that shows no pixel.
	maxAge = 5 * time.Second
	// stuckLimit is when a reading is abandoned, if its application answers messages but its provider does not.
	stuckLimit = 10 * time.Second
)

// A stamp is what can change a tree without changing a pixel of its window.
type stamp struct {
	window observe.Window
	focus  handle
}

// An order says what a reading is to be of, and how long it may take.
type order struct {
	stamp     stamp
	popups    []handle
	offscreen bool
	limit     time.Duration
}

// A reading is one window's tree at one time.
type reading struct {
	order
	tree     observe.Tree
	begun    time.Time
	nodes    map[string]*observe.Node
	controls map[string]control
	screens  screens
	// connections keeps each window's provider connected from one reading to the next.
	connections []element
}

// A watchedWindow is guarded by the lock of its Trees.
type watchedWindow struct {
	// last holds a reading with what is out of view and one without, as a search asks for them in turn.
	last map[bool]*reading
	// stamp and popups are those of the last look, and changed is when they or its pixels last changed.
	stamp   stamp
	popups  []handle
	changed time.Time
	// busy is the order being read, which began at since. answered means that its application is not hung.
	busy     *order
	since    time.Time
	answered bool
	// stuck is set while an abandoned reading has not come back. UI Automation is left out meanwhile.
	stuck bool
}

// Trees implements observe.TreeSource, observe.TextSource, observe.HitTester and act.Invoker.
type Trees struct {
	automation *automation // nil if UI Automation is missing
	source     *Windows

	mu      sync.Mutex
	windows map[handle]*watchedWindow
	// finished is closed and replaced whenever a reading ends.
	finished chan struct{}
}

// NewTrees uses UI Automation if asked to, and behind it MSAA and window classes.
// Requests must be for windows that source has just listed.
func NewTrees(source *Windows, useAutomation bool) (_ *Trees, err error) {
	t := &Trees{source: source, finished: make(chan struct{}), windows: map[handle]*watchedWindow{}}
	if err = joinApartment(); err == nil && useAutomation {
		t.automation, err = newAutomation()
	}
	if err != nil {
		return nil, fault.New(fault.Unavailable, "repair Windows with: sfc /scannow", "UI Automation does not start: %w", err)
	}
	return t, nil
}

// Trees implements observe.TreeSource. Windows are read side by side.
func (t *Trees) Trees(ctx context.Context, requests []observe.TreeRequest) []observe.Tree {
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	listed, kept, questions := t.source.listed(), map[handle]*watchedWindow{}, make([]question, len(requests))
	t.mu.Lock()
	defer t.mu.Unlock()
	for i, request := range requests {
		h := handleOf(request.Window)
		kept[h] = cmp.Or(t.windows[h], &watchedWindow{last: map[bool]*reading{}})
		questions[i] = kept[h].ask(request, popupsOf(request.Window, listed))
	}
	t.windows = kept
	trees := make([]observe.Tree, len(requests))
	for {
		// All are polled before any is waited for, which starts their readings.
		var waiting *watchedWindow
		for i, q := range questions {
			var ready bool
			if trees[i], ready = t.poll(q, ctx.Err() != nil); !ready {
				waiting = q.window
			}
		}
		if waiting == nil {
			return trees
		}
		finished, timeUp := t.finished, time.After(answerLimit-time.Since(waiting.since))
		t.mu.Unlock()
		select {
		case <-finished:
		case <-timeUp:
		case <-ctx.Done():
		}
		t.mu.Lock()
	}
}

// popupsOf returns a window's popups and theirs, outermost first.
func popupsOf(owner observe.Window, listed []observe.Window) (popups []handle) {
	owners := []string{owner.Handle}
	for _, w := range slices.Backward(listed) {
		if w.Kind == observe.KindPopup && !w.Hidden && slices.Contains(owners, w.OwnerHandle) {
			popups, owners = append(popups, handleOf(w)), append(owners, w.Handle)
		}
	}
	return popups
}

// A question is what one look wants of one window.
type question struct {
	order
	window *watchedWindow
	asked  time.Time
}

// ask notes what has changed since the last look. It waits for no application.
func (w *watchedWindow) ask(request observe.TreeRequest, popups []handle) question {
	state, asked := handleOf(request.Window).inputState(), time.Now()
	now := stamp{request.Window, handle(state.Focus)}
	if w.stamp != now || !slices.Equal(w.popups, popups) || len(request.Dirty) > 0 &&
		changedBeyond(rectangle(state.CaretRect).Add(rectangle(handle(state.CaretHandle).info().client).Min), request.Dirty) {
		w.stamp, w.popups, w.changed = now, popups, asked
	}
	return question{order{now, popups, request.Offscreen, walkLimit}, w, asked}
}

// poll starts a reading if one is due, and answers unless it is worth waiting for. The caller holds the lock.
func (t *Trees) poll(q question, timeUp bool) (tree observe.Tree, ready bool) {
	w, last := q.window, q.window.last[q.offscreen]
	fits := last != nil && last.stamp == q.stamp && slices.Equal(last.popups, q.popups)
	current := fits && last.tree.Err == nil && !last.begun.Before(w.changed)
	final := current && last.begun.Sub(w.changed) >= settleTime && (!last.tree.Late || last.limit == longWalkLimit)
	trusted := final || fits && !last.begun.Before(q.asked)
	if w.busy != nil && w.answered && !w.stuck && time.Since(w.since) > stuckLimit {
		w.busy, w.stuck = nil, true
	}
	if w.busy == nil && (!trusted || q.asked.Sub(last.begun) > maxAge) {
		if current {
			q.limit = longWalkLimit
		}
		w.busy, w.since, w.answered = &q.order, time.Now(), false
		go t.refresh(w, w.busy)
	}
	switch overdue := w.busy != nil && (timeUp || time.Since(w.since) >= answerLimit); {
	case trusted && !overdue, current && w.answered && overdue:
		return last.tree, true
	case overdue && w.answered:
		// After an error the same dirty boxes would come again, and outdate every reading.
		return observe.Tree{Truncated: true, Late: true}, true
	case overdue:
		return observe.Tree{Err: fault.New(fault.Timeout, "wait for it, or close it", "%w", errHung)}, true
	}
	return tree, false
}

// changedBeyond reports whether more has changed than the blinking of the caret.
func changedBeyond(caret image.Rectangle, dirty []observe.Rect) bool {
	all, err := recentScreens()
	return err != nil || caret.Empty() || slices.ContainsFunc(dirty, func(box observe.Rect) bool { return !all.logical(caret).Grow(1).Contains(box) })
}

func (t *Trees) refresh(w *watchedWindow, o *order) {
	// Waiting here keeps a hung application overdue, so that only one look is held up by it.
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	_ = handleOf(o.stamp.window).await(ctx) // any other failure shows in the walk

	k := &walk{reading: &reading{
		order: *o, begun: time.Now(), nodes: map[string]*observe.Node{}, controls: map[string]control{},
	}}
	t.mu.Lock()
	if w.answered = ctx.Err() == nil; w.last[o.offscreen] != nil {
		k.before = w.last[o.offscreen].nodes
	}
	if !w.stuck {
		k.automation = t.automation
	}
	t.mu.Unlock()

	if ctx.Err() != nil {
		k.tree.Err = errHung
	} else {
		k.read()
	}

	t.mu.Lock()
	defer t.mu.Unlock()
	close(t.finished)
	if t.finished = make(chan struct{}); w.busy == o {
		w.last[o.offscreen], w.busy = k.reading, nil
	} else {
		w.stuck = false
	}
}

// A walk makes a reading.
type walk struct {
	*reading
	automation *automation
	before     map[string]*observe.Node
	count      int
}

func (k *walk) read() {
	h := handleOf(k.stamp.window)
	if k.screens, k.tree.Err = currentScreens(); k.tree.Err != nil {
		return
	}
	if h.reachable() != nil {
		k.tree.Absent = "the application is elevated, so it is known from pixels alone and takes no input; " + elevationHint
		return
	}
	// What a popup shows may also hang in the tree behind it, so the innermost claims its nodes first.
	for _, popup := range slices.Backward(k.popups) {
		if root := k.topLevel(popup, observe.RoleMenu, k.screens.logical(rectangle(popup.info().window))); len(root.Children) > 0 {
			k.tree.Popups = slices.Insert(k.tree.Popups, 0, observe.Popup{Root: root, Placed: true})
		}
	}
	k.tree.Root = k.topLevel(h, observe.RoleWindow, k.stamp.window.Bounds)
	if len(k.tree.Root.Children) == 0 && !k.tree.Late {
		k.tree.Absent = "the application publishes no accessibility tree, so it is known from pixels alone"
	}
}

// topLevel reads a window through UI Automation, or else through what is older.
func (k *walk) topLevel(h handle, role observe.Role, bounds observe.Rect) *observe.Node {
	root := observe.Node{Key: h.String(), Role: role, Name: h.title(), Bounds: bounds, Children: k.automated(h)}
	if len(root.Children) == 0 {
		root.Children = slices.Concat(k.accessibleIn(h, menuBarObject), k.withoutAutomation(h))
	}
	return k.keep(root, inert{})
}

// spend reports whether the limits allow another node.
func (k *walk) spend() bool {
	k.count++
	k.tree.Late = k.tree.Late || time.Since(k.begun) > k.limit
	k.tree.Truncated = k.tree.Late || k.count > maxNodes
	return !k.tree.Truncated
}

// keep finishes a node. One that has not changed keeps its pointer.
func (k *walk) keep(n observe.Node, c control) *observe.Node {
	if n.States.Has(observe.Protected) {
		n.Value, n.Selection = "", ""
	}
	n.Value, n.Clipped = clip(n.Value)
	n.Name, _ = clip(n.Name)
	kept := &n
	if old := k.before[n.Key]; reflect.DeepEqual(old, kept) {
		kept = old
	}
	k.nodes[n.Key], k.controls[n.Key] = kept, c
	return kept
}

func clip(text string) (string, bool) {
	runes := []rune(plainBreaks.Replace(text))
	return string(runes[:min(len(runes), observe.MaxValue)]), len(runes) > observe.MaxValue
}

package atspi

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/godbus/dbus/v5"

	"saccade/observe"
)

const (
	// readBudget is how long one application is read before its trees are cut
	// short. The next call goes on from there.
	readBudget = 2500 * time.Millisecond
	// wakeLimit is how long Chromium is given for what it computes only on request.
	wakeLimit = time.Second
	// pollInterval is how often it is asked meanwhile.
	pollInterval = 30 * time.Millisecond
)

// An app is one connection of an application to the bus.
type app struct {
	*peer
	client *Client
	// id starts the keys of its objects: its name, made unique among the runs of the bus.
	id    string
	pid   int
	inbox inbox

	// kind holds its toolkit, once that has been asked.
	kind atomic.Int32
	// lastWindows is what windows last found.
	lastWindows atomic.Pointer[[]observe.Window]

	mu sync.Mutex
	// toolkit is set once its events have been subscribed to.
	toolkit toolkit
	// pass counts the calls of trees.
	pass int
	// tops holds the top levels that it lists, then the popups that hang in no tree.
	tops []*top
	// listed is whether tops is up to date.
	listed bool
	// woken is whether Chromium has had its time to build a tree.
	woken bool
	// leads are the signs of popups that have not been followed yet.
	leads []dbus.ObjectPath
}

// A top is the root of a cached tree.
type top struct {
	*object
	// stray marks a popup that the application does not list.
	stray bool
	// window is the one that it was last matched with; its Handle is empty if none.
	window observe.Window
	// guessed means that only the focus told it from a twin.
	guessed bool
}

func newApp(c *Client, l *link, name string, pid int) *app {
	a := &app{peer: newPeer(l.conn, name, fmt.Sprintf("the application with pid %d", pid)), client: c, id: name, pid: pid}
	if l.serial > 0 {
		a.id += serialMark + strconv.Itoa(l.serial)
	}
	return a
}

func (a *app) trees(ctx context.Context, requests []observe.TreeRequest) []observe.Tree {
	a.mu.Lock()
	defer a.mu.Unlock()
	trees, err := a.refresh(ctx, requests)
	if err != nil {
		a.doubtAll() // the pixels that changed will not be named again
		return slices.Repeat([]observe.Tree{{Err: err}}, len(requests))
	}
	return trees
}

func (a *app) refresh(ctx context.Context, requests []observe.TreeRequest) ([]observe.Tree, error) {
	a.pass++
	r := &reader{app: a, ctx: ctx, deadline: time.Now().Add(readBudget)}
	q := a.inquire(ctx)
	if err := a.listen(q); err != nil {
		return nil, err
	}
	q.role(rootPath) // once this is answered, every earlier event is in the inbox
	if q.err != nil {
		return nil, q.err
	}
	a.doubtByNews(a.inbox.drain())
	a.doubtByPixels(requests)
	a.doubtCoveredEntries(requests)
	a.doubtLagging(q)

	frames, err := a.findFrames(q, r, requests)
	if err != nil {
		return nil, err
	}
	read := func() error {
		var roots []root
		for i, frame := range frames {
			if frame.top != nil {
				roots = append(roots, root{frame.object, requests[i].Offscreen})
			}
		}
		for _, t := range a.loose() {
			roots = append(roots, root{object: t.object})
		}
		return r.read(roots)
	}
	err = read()
	if err == nil && a.toolkit == toolkitChromium && !a.woken {
		err = a.awaitPages(frames, read)
	}
	if err == nil && a.followLeads(q) {
		if err = a.listTops(q, r); err == nil {
			err = read()
		}
	}
	if err = cmp.Or(err, q.err); err != nil {
		return nil, err
	}
	a.tops = slices.DeleteFunc(a.tops, func(t *top) bool { return t.stray && !t.complete })

	owner := popupOwner(frames, requests)
	trees := make([]observe.Tree, len(requests))
	for i, frame := range frames {
		switch {
		case frame.top == nil:
			trees[i].Absent = frame.absent
		case i == owner:
			trees[i] = a.treeOf(frame.top, requests[i], a.loose(), r.ranOut)
		default:
			trees[i] = a.treeOf(frame.top, requests[i], nil, r.ranOut)
		}
		trees[i].Late = trees[i].Truncated && r.ranOut
	}
	return trees, nil
}

// awaitPages gives Chromium a moment, once, to build the trees that reading its frames has asked for.
func (a *app) awaitPages(frames []match, read func() error) error {
	asleep := func(m match) bool { return m.top != nil && m.lacksPage(1) }
	for deadline := time.Now().Add(wakeLimit); slices.ContainsFunc(frames, asleep) && time.Now().Before(deadline); {
		time.Sleep(pollInterval)
		a.doubtAll()
		if err := read(); err != nil {
			return err
		}
	}
	a.woken = slices.ContainsFunc(frames, func(m match) bool { return m.top != nil })
	return nil
}

// lacksPage reports whether o, a frame of Chromium's, holds no web document
// with at least that many children.
func (o *object) lacksPage(children int) bool {
	lacks := o.role == roleFrame
	o.each(func(d *object) { lacks = lacks && (d.role != roleDocumentWeb || len(d.kids) < children) })
	return lacks
}

// earlyGTK4 matches the releases before 4.10, which began to work out boxes anew.
var earlyGTK4 = regexp.MustCompile(`^4\.\d\.`)

// inquire starts a series of calls, and the first time asks for the toolkit.
func (a *app) inquire(ctx context.Context) *inquiry {
	q := &inquiry{ctx: ctx, peer: a.peer, toolkit: toolkit(a.kind.Load())}
	if q.toolkit == toolkitUnknown {
		name := q.property(rootPath, applicationIface, "ToolkitName")
		version := q.property(rootPath, applicationIface, "Version")
		family, release := answer[string](q, name), answer[string](q, version)
		if q.toolkit = toolkitOf(family, release); q.err == nil {
			a.containsNothing.Store(q.toolkit == toolkitGTK4 && !earlyGTK4.MatchString(release))
			a.gecko.Store(family == "Gecko")
			a.kind.Store(int32(q.toolkit))
		}
	}
	return q
}

// listen starts the application's events coming.
func (a *app) listen(q *inquiry) error {
	if q.err != nil || a.toolkit != toolkitUnknown {
		return q.err
	}
	err := a.client.link.Load().daemon.call(q.ctx, daemonPath, busName+".AddMatch", eventsOf(a.name)).into()
	if err == nil {
		a.toolkit = q.toolkit
	}
	return err
}

// listTops reads the application's list of top levels, and each of them.
func (a *app) listTops(q *inquiry, r *reader) error {
	if !a.listed {
		slots := q.slots(answer[[]ref](q, q.call(rootPath, accessible+".GetChildren")))
		if q.err != nil {
			return q.err
		}
		var tops []*top
		for _, s := range slots {
			t := &top{object: &object{slot: s}}
			if i := slices.IndexFunc(a.tops, func(t *top) bool { return t.slot == s }); i >= 0 {
				t = a.tops[i]
			}
			t.stray = false
			tops = append(tops, t)
		}
		for _, t := range a.tops {
			if t.stray {
				tops = append(tops, t)
			}
		}
		for _, t := range tops {
			t.doubt(a.pass)
		}
		a.tops, a.listed = tops, true
	}
	var jobs []job
	for _, t := range a.tops {
		if t.stale {
			jobs = append(jobs, job{t.object, probe{slot: t.slot, topLevel: true}})
		}
	}
	return r.run(jobs)
}

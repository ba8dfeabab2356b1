package atspi

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/godbus/dbus/v5"
)

const (
	eventPrefix = "org.a11y.atspi.Event."

	// maxPending is the most objects whose events are told apart. Past it,
	// everything is read again.
	maxPending = 4096
	// maxLeads is how many of the latest signs of a popup are kept.
	maxLeads = 16
)

// subscribe asks applications to send events. They reach this connection only
// from those that are being read; see app.listen.
func (l *link) subscribe(ctx context.Context) error {
	err := l.conn.AddMatchSignalContext(ctx, dbus.WithMatchSender(busName), dbus.WithMatchMember("NameOwnerChanged"))
	if err != nil {
		return err
	}
	return l.register(ctx)
}

// register tells the registry, which passes it on, what events are wanted.
func (l *link) register(ctx context.Context) error {
	registry := l.conn.Object(registryName, "/org/a11y/atspi/registry")
	for _, class := range []string{"object:", "window:", "focus:", "document:"} {
		if err := registry.CallWithContext(ctx, registryName+".RegisterEvent", 0, class, []string{}, "").Err; err != nil {
			return err
		}
	}
	return nil
}

// eventsOf is the match rule for the events of one application.
func eventsOf(name string) string { return "type='signal',sender='" + name + "'" }

// A listener runs on the connection's reading goroutine, so an event is on
// record before any later reply is seen. It must never block.
type listener struct {
	client *Client
	// registryLost means that the next registry will know nothing of this connection.
	registryLost bool
}

func (l *listener) ownerChanged(name string, owned bool) {
	switch {
	case name != registryName && !owned:
		l.client.forget(name)
	case name != registryName:
	case !owned:
		l.registryLost = true
	case l.registryLost:
		l.registryLost = false
		if link := l.client.link.Load(); link != nil {
			go link.register(link.conn.Context()) //nolint:errcheck // if it has ended again, another follows
		}
	}
}

func (l *listener) DeliverSignal(iface, member string, signal *dbus.Signal) {
	if signal.Sender == busName {
		var name, before, after string
		if member == "NameOwnerChanged" && dbus.Store(signal.Body, &name, &before, &after) == nil {
			l.ownerChanged(name, after != "")
		}
		return
	}
	class, ok := strings.CutPrefix(iface, eventPrefix)
	a := l.client.app(signal.Sender)
	if !ok || a == nil || len(signal.Body) < 2 {
		return
	}
	// The payload of other events may hold typed text, a password's too, and is not looked at.
	if member == "ActiveDescendantChanged" && len(signal.Body) > 3 {
		var active ref
		if dbus.Store(signal.Body[3:4], &active) == nil && !active.null() {
			// Calc says no more than this of a cell that gets the focus back.
			a.inbox.record(active.Path, "Focus", "", "", true)
		}
	}
	detail, _ := signal.Body[0].(string)
	number, _ := signal.Body[1].(int32)
	a.inbox.record(signal.Path, class, member, detail, number != 0)
}

// reach is how much an event puts in doubt.
type reach uint8

const (
	reachSelf reach = iota + 1
	reachSelection
	reachSubtree
)

// news is what an application's events have said since it was last read.
type news struct {
	objects  map[dbus.ObjectPath]reach
	overflow bool
	// windows means that a top level may have come, gone or become active.
	windows bool
	// focus means that the focus has moved.
	focus bool
	// leads are objects that appeared or took focus, and may be in a popup.
	leads []dbus.ObjectPath
}

type inbox struct {
	mu   sync.Mutex
	news news
}

func (in *inbox) record(path dbus.ObjectPath, class, member, detail string, on bool) {
	extent := reachSelf
	switch member {
	case "SelectionChanged", "ActiveDescendantChanged":
		extent = reachSelection
	case "VisibleDataChanged", "ModelChanged", "LoadComplete",
		"RowInserted", "RowDeleted", "RowReordered", "ColumnInserted", "ColumnDeleted", "ColumnReordered":
		extent = reachSubtree
	}
	changed := member == "StateChanged"
	focus := class == "Focus" || changed && detail == "focused"
	appeared := changed && on && (detail == "showing" || detail == "visible" || detail == "selected" || detail == "active")

	in.mu.Lock()
	defer in.mu.Unlock()
	n := &in.news
	n.windows = n.windows || class == "Window" || path == rootPath || changed && detail == "active"
	n.focus = n.focus || focus || class == "Window"
	if focus || appeared || class == "Window" {
		n.lead(path)
	}
	if n.overflow = n.overflow || len(n.objects) >= maxPending; n.overflow {
		n.objects = nil
		return
	}
	if n.objects == nil {
		n.objects = map[dbus.ObjectPath]reach{}
	}
	n.objects[path] = max(n.objects[path], extent)
}

func (n *news) lead(path dbus.ObjectPath) {
	n.leads = append(slices.DeleteFunc(n.leads, func(p dbus.ObjectPath) bool { return p == path }), path)
	if len(n.leads) > maxLeads {
		n.leads = slices.Delete(n.leads, 0, 1)
	}
}

func (in *inbox) drain() news {
	in.mu.Lock()
	defer in.mu.Unlock()
	n := in.news
	in.news = news{}
	return n
}

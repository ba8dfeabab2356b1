package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"saccade"
	"saccade/internal/fault"
	"saccade/internal/guard"
	"saccade/internal/roster"
)

// The defaults of the setting desktop.limit. A key's leaves most of http.max_desktops to the others.
const usualDesktopLimit, usualKeyDesktopLimit = 16, 4

// desktops are those that one client can name, and the one that its calls go to.
type desktops struct {
	opener   Opener
	settings func() saccade.Settings
	// keep and view are nil if kept desktops and viewers are out of reach.
	keep func(context.Context, saccade.Settings) error
	view Viewing
	// client tells a daemon whose observations are whose. All command lines are one client.
	client     string
	usualLimit int
	// first is the one that the settings chose.
	first *desktop

	mu     sync.Mutex
	named  map[string]*desktop
	using  *desktop
	closed bool
}

func newDesktops(o Options, settings func() saccade.Settings) (*desktops, error) {
	all := &desktops{opener: o.Open, settings: settings, named: map[string]*desktop{}, usualLimit: usualKeyDesktopLimit}
	if o.Caller.Transport != "http" {
		all.keep, all.view, all.usualLimit = o.Keep, o.View, usualDesktopLimit
	}
	name, scripted := o.Settings.Desktop.Name, o.Caller.Transport == "cli"
	wanted := name
	if scripted {
		wanted = cmp.Or(name, roster.Default)
	} else {
		all.client = rand.Text()
	}
	if err := roster.CheckName(cmp.Or(name, roster.Main)); err != nil {
		return nil, err
	}
	if o.Settings.Desktop.OnHost() {
		all.use(all.own(roster.Host, nil))
	} else if kept := all.keptAs(wanted); kept != nil {
		all.use(kept)
	} else if scripted && name != "" && all.keep != nil {
		// A desktop that lasts for one call is not what a script means by a name.
		all.using = unusable(name, fault.New(fault.NotFound, "run: saccade desktop start "+name, "no kept desktop %s is running", name))
	} else {
		all.use(all.own(cmp.Or(name, roster.Main), nil))
	}
	all.first = all.using
	return all, nil
}

// settingsOf returns the settings that open the desktop of that name. adjust may be nil.
func (all *desktops) settingsOf(name string, adjust func(*saccade.Settings)) saccade.Settings {
	s := all.settings()
	s.Desktop.Kind, s.Desktop.Name = "private", name
	if name == roster.Host {
		s.Desktop.Kind, s.Desktop.Name = "host", ""
	}
	if adjust != nil {
		adjust(&s)
	}
	return s
}

func (all *desktops) own(name string, adjust func(*saccade.Settings)) *desktop {
	d := newDesktop(name)
	d.open = func(ctx context.Context) (*saccade.Engine, error) {
		s := all.settingsOf(name, adjust)
		d.opened.Store(new(guard.ScopeOf(s)))
		return all.opener(ctx, s)
	}
	return d
}

func (all *desktops) roster() roster.Roster { return roster.In(all.settings().State.Path()) }

// kept lists the kept desktops within reach.
func (all *desktops) kept() []roster.Entry {
	if all.keep == nil {
		return nil
	}
	return slices.DeleteFunc(all.roster().List(), func(e roster.Entry) bool { return !e.Kept })
}

// keptAs returns the kept desktop of that name, or nil. It never becomes a later one of the same name.
func (all *desktops) keptAs(name string) *desktop {
	for _, entry := range all.kept() {
		if entry.Name == name {
			d := unusable(name, hasEnded(name))
			d.kept = &entry
			return d
		}
	}
	return nil
}

func hasEnded(name string) error {
	return fault.New(fault.NotFound, "call desktop to start it again, or to use another", "the desktop %s has been stopped", name)
}

func (all *desktops) inUse() *desktop {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.using
}

func (all *desktops) use(d *desktop) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.named[d.name], all.using = d, d
}

// lookup returns the client's own desktop of that name, or else a kept one, or nil.
func (all *desktops) lookup(name string) *desktop {
	all.mu.Lock()
	defer all.mu.Unlock()
	d := all.named[name]
	if name == roster.Host && d == nil {
		d = all.own(name, nil)
	} else if d == nil || d.kept != nil {
		kept := all.keptAs(name)
		if kept == nil {
			return nil
		}
		if d == nil || d.kept.ID != kept.kept.ID {
			d = kept
		}
	}
	all.named[name] = d
	return d
}

// findDesktop is lookup with an error that lists the names. An empty name is the desktop in use.
func (s *Server) findDesktop(name string) (*desktop, error) {
	if name == "" {
		return s.desktop, nil
	}
	if err := s.checkSwitch(name); err != nil {
		return nil, err
	}
	if d := s.desktops.lookup(name); d != nil {
		return d, nil
	}
	var names []string
	for _, d := range s.listDesktops() {
		names = append(names, d.Name)
	}
	return nil, fault.New(fault.NotFound, "start it, or use one of: "+strings.Join(names, ", "), "there is no desktop %s", quote(name, maxName))
}

// checkSwitch refuses to cross between the host and private desktops, unless the settings allow it.
func (s *Server) checkSwitch(name string) error {
	if (name == roster.Host) != s.desktops.first.isHost() && !s.settings.Desktop.AllowSwitch {
		return fault.New(fault.Denied, s.caller.remedy("do without it, or ask the user to set desktop.allow_switch"), "this server does not switch between the host and private desktops")
	}
	return nil
}

// on returns the server under its latest rules, as they apply to d.
func (s *Server) on(d *desktop) *Server {
	moved := &Server{rules: s.latest.Load(), lasting: s.lasting, desktop: d, limit: s.limit}
	if err := moved.checkSwitch(d.name); err != nil {
		moved.desktop = unusable(d.name, err) // the setting was taken back
	}
	if moved.onHost() != d.isHost() {
		r := *moved.rules
		r.settings.Desktop.Kind, r.policy = s.desktops.settingsOf(d.name, nil).Desktop.Kind, r.policy.On(d.isHost())
		moved.rules = &r
	}
	return moved
}

// owned lists the private desktops that end with the server. The caller holds mu.
func (all *desktops) owned() []*desktop {
	return slices.DeleteFunc(slices.Collect(maps.Values(all.named)), func(d *desktop) bool { return d.kept != nil || d.isHost() })
}

// add gives a new desktop of the client's own its name, which idle, if not nil, gives up.
func (all *desktops) add(d, idle *desktop) error {
	all.mu.Lock()
	defer all.mu.Unlock()
	owned := slices.DeleteFunc(all.owned(), func(other *desktop) bool { return other == idle })
	switch {
	case all.closed:
		return errShuttingDown
	case slices.ContainsFunc(owned, func(other *desktop) bool { return other.name == d.name }):
		return isRunning(d.name)
	}
	if err := all.checkLimit(len(owned)); err != nil {
		return err
	}
	all.named[d.name] = d
	return nil
}

func isRunning(name string) error {
	return fault.New(fault.InvalidArgument, "use it, stop it first, or choose another name", "there is already a desktop %s", name)
}

func (all *desktops) checkLimit(running int) error {
	if limit := cmp.Or(all.settings().Desktop.Limit, all.usualLimit); running >= limit {
		return fault.New(fault.Denied, "stop one, or ask the user to raise desktop.limit", "there are already %d desktops, which is the limit", running)
	}
	return nil
}

// remove ends d and frees its name. The first desktop keeps its name, and starts empty when next used.
func (all *desktops) remove(d *desktop) error {
	all.mu.Lock()
	why := hasEnded(d.name)
	if d.name == all.first.name && all.first.kept == nil {
		why = nil
	} else if all.named[d.name] == d {
		delete(all.named, d.name)
	}
	all.mu.Unlock()
	return d.close(why)
}

var errShuttingDown = fault.New(fault.Unavailable, "start it again", "the server is shutting down")

func (all *desktops) close() error {
	all.mu.Lock()
	all.closed = true
	named := slices.Collect(maps.Values(all.named))
	all.mu.Unlock()
	var closing errgroup.Group
	for _, d := range named {
		closing.Go(func() error { return d.close(errShuttingDown) })
	}
	return closing.Wait()
}

func (all *desktops) startOwn(ctx context.Context, name string, shape func(*saccade.Settings), idle *desktop) (*desktop, error) {
	d := all.own(name, shape)
	if err := all.add(d, idle); err != nil {
		return nil, err
	}
	_, err := d.engine(ctx)
	if err != nil {
		all.mu.Lock()
		defer all.mu.Unlock()
		if delete(all.named, name); idle != nil {
			all.named[name] = idle
		}
	}
	return d, err
}

func (all *desktops) startKept(ctx context.Context, name string, shape func(*saccade.Settings), _ *desktop) (*desktop, error) {
	if err := all.checkLimit(len(all.kept())); err != nil {
		return nil, err
	}
	if err := all.keep(ctx, anchored(all.settingsOf(name, shape))); err != nil {
		return nil, err
	}
	if d := all.keptAs(name); d != nil {
		return d, nil
	}
	return nil, hasEnded(name)
}

// entryOf returns d's place in the roster, and starts it if need be.
func (all *desktops) entryOf(ctx context.Context, d *desktop) (roster.Entry, error) {
	if d.kept != nil {
		return *d.kept, nil
	}
	if _, err := d.engine(ctx); err != nil {
		return roster.Entry{}, err
	}
	entry, ok := all.roster().First(func(e roster.Entry) bool { return e.PID == os.Getpid() && e.Name == d.name })
	if !ok {
		return entry, hasEnded(d.name)
	}
	return entry, nil
}

package assemble

import (
	"cmp"
	"slices"

	"saccade/internal/platform/lock"
	"saccade/internal/platform/private"
	"saccade/internal/platform/session"
	"saccade/internal/roster"
	"saccade/internal/settings"
)

// publish lists a private desktop, and lets a person watch it and take it over.
func (d *Desktop) publish(own *private.Desktop, s settings.Settings) error {
	d.keepHandsOff(own.TakenOver, own.TakenOver)
	if err := own.ReceiveVisits(d.Sources.Cursor); err != nil {
		return err
	}
	o := own.Options()
	path, leave, err := roster.In(s.State.Path()).Enter(roster.Entry{
		Name: cmp.Or(s.Desktop.Name, roster.Main), Display: o.Display, Width: o.Width, Height: o.Height, Scale: o.Scale,
		Sockets: own.Session().Getenv("XDG_RUNTIME_DIR"), Environment: d.Environment,
	})
	if err != nil {
		return err
	}
	d.closers = slices.Insert(d.closers, 0, leave) // closed last
	return own.Sweep(path)
}

// heedHost keeps input from a locked screen, and notices a bus that has restarted.
func (d *Desktop) heedHost(s session.Session, order settings.Backends) {
	screen := lock.Watch(s)
	d.closers = append(d.closers, screen)
	d.keepHandsOff(screen.Now, screen.Recent)
	if len(order.Tree) == 0 || order.Tree[0] != "none" {
		d.awaitAccessibility(s)
	}
}

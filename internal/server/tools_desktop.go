package server

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"saccade"
	"saccade/internal/fault"
	"saccade/internal/roster"
	"saccade/observe"
)

// A Viewing shows a private desktop on the host, until hide is called or the desktop ends.
// unmet lists what the host could not do of the placement.
type Viewing func(ctx context.Context, s saccade.Settings, desktop roster.Entry, place, workspace string) (hide func(), unmet []string, err error)

func desktopTool() *tool {
	return define(spec{
		name: "desktop", category: Apps, risk: Reads, headless: true, tokens: true,
		riskOf: map[string]Risk{"start": Acts, "view": Acts, "stop": Destructive},
		doc:    "Manage separate desktops. start and use send later calls there. info: monitors, workspaces, layout. view: let the user watch.",
	}, runDesktop)
}

type desktopIn struct {
	Action    string  `json:"action" enum:"list,info,start,use,stop,view"`
	Name      string  `json:"name,omitempty" jsonschema:"Or host. Default: the one in use"`
	Width     int     `json:"width,omitempty"`
	Height    int     `json:"height,omitempty"`
	Scale     float64 `json:"scale,omitempty"`
	Keep      bool    `json:"keep,omitempty" jsonschema:"For start: outlive this server. Default false"`
	Place     string  `json:"place,omitempty" enum:"window,tiled,pip,hidden" jsonschema:"For view. Default window"`
	Workspace string  `json:"workspace,omitempty"`

	// target is the desktop that the guards were asked about.
	target *desktop
}

func (in desktopIn) check() error {
	invalid := func(hint, format string, args ...any) error {
		return fault.New(fault.InvalidArgument, hint, format, args...)
	}
	switch {
	case !slices.Contains([]string{"list", "info", "start", "use", "stop", "view"}, in.Action):
		return invalid("use list, info, start, use, stop or view", "unknown desktop action %s", quote(in.Action, maxName))
	case in.Action != "start" && (in.Width != 0 || in.Height != 0 || in.Scale != 0 || in.Keep):
		return invalid("leave them out", "width, height, scale and keep go with start")
	case in.Action != "view" && in.Place+in.Workspace != "":
		return invalid("leave them out", "place and workspace go with view")
	case in.Name == "" && (in.Action == "start" || in.Action == "use"):
		return invalid("give name", "%s needs a desktop's name", in.Action)
	case in.Action == "start":
		return roster.CheckName(in.Name)
	}
	return nil
}

// auditSubject leaves out a name that is no desktop's, which may be any text.
func (in desktopIn) auditSubject() string {
	if in.target != nil || in.Name == roster.Host || in.Action == "start" && in.check() == nil {
		return in.Name
	}
	return ""
}

// lastingForm gives the command line's way to do what ends with a server.
var lastingForm = map[string]string{
	"start": "run: saccade desktop start NAME", "use": "give each call --desktop-name NAME", "view": "run: saccade desktop view NAME",
}

func (in desktopIn) vet(ctx context.Context, c *call, j *job) (err error) {
	s := c.server
	if err := in.check(); err != nil || in.Action == "list" {
		return err
	}
	if hint := lastingForm[in.Action]; hint != "" && !in.Keep && s.caller.Transport == "cli" {
		return fault.New(fault.InvalidArgument, hint, "%s would last only for this command", in.Action)
	}
	if in.Action == "start" {
		if in.Keep && s.desktops.keep == nil {
			return fault.New(fault.Denied, "leave keep out", "this client's desktops cannot outlive the server")
		}
		return s.checkSwitch(in.Name)
	}
	if in.target, err = s.findDesktop(in.Name); err != nil {
		return err
	}
	j.in = in
	switch {
	case in.target.isHost() && (in.Action == "stop" || in.Action == "view"):
		return fault.New(fault.InvalidArgument, "name a private desktop", "%s is not for the host desktop", in.Action)
	case in.Action == "view" && (!s.settings.Desktop.AllowView || s.desktops.view == nil):
		return fault.New(fault.Denied, "tell the user to run: saccade desktop view "+in.target.name, "this server opens no viewer; the setting desktop.allow_view lets a local one")
	case in.Action == "stop":
		return c.vetStop(ctx, j, in.target)
	}
	return nil
}

// vetStop asks for approval unless the desktop is known to have no windows.
func (c *call) vetStop(ctx context.Context, j *job, d *desktop) error {
	engine := d.running()
	if engine == nil {
		j.risk = Acts
		return nil
	}
	if status, err := engine.Status(ctx); err == nil && status.Blocked != "" {
		return fault.New(fault.Denied, "wait until they hand it back", "%s", status.Blocked)
	}
	n := need{deed: fmt.Sprintf("stop the desktop %s, and close whatever is open on it", d.name)}
	// The policy may hide windows, and then the count would be too low.
	if seen, err := engine.NewClient().Observe(ctx, saccade.Observe{Level: observe.Minimal}); err == nil && len(seen.Degraded) == 0 && !d.scope().Hides() {
		if len(seen.Windows) == 0 {
			j.risk = Acts
			return nil
		}
		ids := make([]string, len(seen.Windows))
		for i, w := range seen.Windows {
			ids[i] = w.ID
		}
		slices.Sort(ids)
		n.deed = fmt.Sprintf("stop the desktop %s, and close the windows on it (%d)", d.name, len(ids))
		n.subject = strings.Join(ids, " ")
	}
	j.needs = []need{n}
	return nil
}

func runDesktop(ctx context.Context, c *call, in desktopIn) (reply, error) {
	s := c.server
	var did string
	var err error
	switch in.Action {
	case "info":
		return c.describeDesktop(ctx, in.target)
	case "start":
		did, err = "started "+in.Name, s.startDesktop(ctx, in)
	case "use":
		// What cannot be reached is not switched to.
		if in.target.kept == nil {
			_, err = in.target.engine(ctx)
		}
		if did = "using " + in.Name; err == nil {
			s.desktops.use(in.target)
		}
	case "stop":
		return desktopReply("stopped "+in.target.name, nil), s.stopDesktop(in.target)
	case "view":
		did, err = s.viewDesktop(ctx, in)
		return desktopReply(did, nil), err
	}
	return desktopReply(did, s.listDesktops()), err
}

func (s *Server) startDesktop(ctx context.Context, in desktopIn) error {
	all := s.desktops
	shape := func(settings *saccade.Settings) {
		d := &settings.Desktop
		d.Width, d.Height, d.Scale = cmp.Or(in.Width, d.Width), cmp.Or(in.Height, d.Height), cmp.Or(in.Scale, d.Scale)
	}
	idle := all.lookup(in.Name)
	if idle != nil && (idle.kept != nil || idle.running() != nil) {
		return isRunning(in.Name)
	}
	if err := all.settingsOf(in.Name, shape).Validate(); err != nil {
		return err
	}
	start := all.startOwn
	if in.Keep {
		start = all.startKept
	}
	d, err := start(ctx, in.Name, shape, idle)
	if err != nil {
		return err
	}
	all.use(d)
	if idle != nil {
		return idle.close(hasEnded(in.Name))
	}
	return nil
}

func (s *Server) stopDesktop(d *desktop) error {
	if d.loan != nil {
		return d.loan.stop()
	}
	// A kept one has ended too, or its daemon would have got the call.
	if err := d.whyEnded(); err != nil {
		return err
	}
	return s.desktops.remove(d)
}

func (s *Server) viewDesktop(ctx context.Context, in desktopIn) (did string, err error) {
	d := in.target
	entry, err := s.desktops.entryOf(ctx, d)
	switch {
	case err != nil:
		return "", err
	case entry.TakenOver(ctx):
		// Closing their viewer would take the desktop back from them.
		return "", fault.New(fault.Denied, "wait until they hand it back", "a person has taken over this desktop")
	case in.Place == "hidden":
		d.replaceViewer(nil)
		return "hid " + d.name, nil
	}
	hide, unmet, err := s.desktops.view(ctx, s.settings, entry, in.Place, in.Workspace)
	if err != nil {
		return "", err
	}
	d.replaceViewer(hide)
	context.AfterFunc(s.life, hide)
	return strings.Join(append([]string{"showing " + d.name}, unmet...), "; "), nil
}

// A listedDesktop is one that a client can use.
type listedDesktop struct {
	Name    string `json:"name"`
	InUse   bool   `json:"in_use"`
	Running bool   `json:"running"`
	Kept    bool   `json:"kept"`
	// ReadOnly is for the host.
	ReadOnly bool `json:"read_only"`
}

func (s *Server) listDesktops() []listedDesktop {
	all, listed := s.desktops, []listedDesktop{}
	all.mu.Lock()
	owned, using := all.owned(), all.using
	all.mu.Unlock()
	for _, d := range owned {
		listed = append(listed, listedDesktop{Name: d.name, InUse: d == using, Running: d.running() != nil})
	}
	for _, e := range all.kept() {
		if !slices.ContainsFunc(owned, func(d *desktop) bool { return d.name == e.Name }) {
			listed = append(listed, listedDesktop{Name: e.Name, InUse: using.kept != nil && using.kept.ID == e.ID, Running: true, Kept: true})
		}
	}
	listed = append(listed, listedDesktop{Name: roster.Host, InUse: using.isHost(), Running: true, ReadOnly: !s.settings.Desktop.AllowHostInput})
	slices.SortFunc(listed, func(a, b listedDesktop) int { return strings.Compare(a.Name, b.Name) })
	return slices.DeleteFunc(listed, func(d listedDesktop) bool { return s.checkSwitch(d.Name) != nil })
}

func desktopReply(did string, desktops []listedDesktop) reply {
	lines := []string{did}
	for _, d := range desktops {
		var marks []string
		for mark, applies := range map[string]bool{"in use": d.InUse, "kept": d.Kept, "not started": !d.Running, "read-only": d.ReadOnly} {
			if applies {
				marks = append(marks, mark)
			}
		}
		slices.Sort(marks)
		lines = append(lines, strings.TrimSuffix(d.Name+": "+strings.Join(marks, ", "), ": "))
	}
	return reply{text: strings.TrimSpace(strings.Join(lines, "\n")), data: struct {
		Did      string          `json:"did,omitempty"`
		Desktops []listedDesktop `json:"desktops,omitempty"`
	}{did, desktops}}
}

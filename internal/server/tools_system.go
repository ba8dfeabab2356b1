package server

import (
	"cmp"
	"context"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"saccade/internal/guard"
	"saccade/internal/system"
	"saccade/verify"
)

// hostPatience bounds a call's talk with daemons and programs, besides its timeout_ms.
const hostPatience = 45 * time.Second

func systemTools() []*tool {
	if runtime.GOOS != "linux" {
		return nil
	}
	of := func(name string, risk Risk, doc string) spec {
		return spec{name: name, category: System, risk: risk, headless: true, doc: doc}
	}
	with := func(s spec, risk Risk, actions string) spec {
		s.riskOf = map[string]Risk{}
		for action := range strings.FieldsSeq(actions) {
			s.riskOf[action] = risk
		}
		return s
	}
	return []*tool{
		define(of("os_diag", Reads, "Report what the os_ tools can do for this account, the remedy for what they cannot, and the guards."), runDiag),
		define(of("os_services", Reads, "List systemd's units, timers or unit files, or show one unit's status, properties, files or dependencies."),
			func(ctx context.Context, c *call, in servicesIn) (reply, error) {
				return readHost(ctx, c, (*system.Host).Services, in.Services, in.page)
			}),
		define(of("os_journal", Reads, "Read the last entries of the journal that pass every filter."),
			func(ctx context.Context, c *call, in system.Journal) (reply, error) {
				return readHost(ctx, c, (*system.Host).Journal, in, page{})
			}),
		define(of("os_info", Reads, "Read the machine's state: load, processes, network, disks, hardware or logins."),
			func(ctx context.Context, c *call, in infoIn) (reply, error) {
				return readHost(ctx, c, (*system.Host).Info, in.Info, in.page)
			}),
		define(of("os_containers", Reads, "Read Docker's or Podman's containers, logs, use, images or Compose projects."),
			func(ctx context.Context, c *call, in containersIn) (reply, error) {
				return readHost(ctx, c, (*system.Host).Containers, in.Containers, in.page)
			}),
		define(of("os_wait", Reads, "Wait until a unit is in a state."), runUnitWait),
		definePlanned[serviceIn](with(of("os_service", Destructive, "Change units, wait for the jobs and read the state back. Stop, restart, kill, disable and mask need approval."),
			Acts, "start reload enable unmask reset-failed daemon-reload")),
		definePlanned[powerIn](of("os_power", Destructive, "Suspend, hibernate, reboot, power off or halt the machine. Needs approval.")),
		definePlanned[machineSettingsIn](with(of("os_settings", Destructive, "Read or set the machine's time zone, NTP, host name, locale or console keymap. Setting needs approval."),
			Reads, "get")),
		definePlanned[dbusIn](with(of("os_dbus", Destructive, "Explore D-Bus, get or set a property, or call a method. Writes need approval; for units and power use os_service and os_power."),
			Reads, "list tree introspect get")),
		definePlanned[notifyIn](of("os_notify", Acts, "Show a notification on the user's own desktop.")),
		definePlanned[reloadIn](of("os_reload", Acts, "Read saccade's settings file again. A change to its guards needs approval.")),
	}
}

// hostFor returns nil unless a tool that needs one is offered. It pins the helper programs.
func hostFor(r *rules) *system.Host {
	if !slices.ContainsFunc(r.offered, func(t *tool) bool { return t.category == System }) {
		return nil
	}
	s := r.settings
	return &system.Host{
		Env: slices.DeleteFunc(os.Environ(), func(entry string) bool {
			name, _, _ := strings.Cut(entry, "=")
			return guard.Withheld(s, name)
		}),
		Programs: system.FindPrograms(), Sudo: s.System.Sudo, Protect: s.System.Protect,
		Quiet: cmp.Or(time.Duration(s.Verify.QuietMS)*time.Millisecond, verify.DefaultQuiet),
		Gate:  guard.StopIn(s.State.Path()).Err, Redact: r.redactor.Text,
	}
}

type (
	servicesIn struct {
		system.Services
		page
	}
	infoIn struct {
		system.Info
		page
	}
	containersIn struct {
		system.Containers
		page
	}
)

func (in infoIn) vet(_ context.Context, c *call, j *job) (err error) {
	if in.Path != "" {
		in.Path, err = c.server.policy.CheckPath(in.Path)
	}
	j.in = in
	return err
}

func readHost[In any](ctx context.Context, c *call, read func(*system.Host, context.Context, In) (system.Report, error), in In, p page) (reply, error) {
	ctx, cancel := context.WithTimeout(ctx, hostPatience)
	defer cancel()
	report, err := read(c.server.host, ctx, in)
	if err != nil {
		return reply{}, err
	}
	return c.reportReply(report, p), nil
}

func runUnitWait(ctx context.Context, c *call, in system.Wait) (reply, error) {
	ctx, cancel := context.WithTimeout(ctx, hostPatience+time.Duration(max(in.TimeoutMS, 0))*time.Millisecond)
	defer cancel()
	report, err := c.server.host.Wait(ctx, in)
	return c.reportReply(report, page{}), err
}

func runDiag(ctx context.Context, c *call, _ struct{}) (reply, error) {
	type guards struct {
		ReadOnly bool     `json:"readonly"`
		Stopped  bool     `json:"stopped"`
		Approval string   `json:"approval"`
		Audit    bool     `json:"audit"`
		Protect  []string `json:"protect,omitempty"`
	}
	s := c.server.settings
	g := guards{s.Server.ReadOnly, c.server.stop().Err() != nil, cmp.Or(s.Approval.By, "auto"), !s.Audit.Off, s.System.Protect}
	if s.Approval.AllowDestructive {
		g.Approval = string(byOperator)
	}
	report := c.server.host.Diag(ctx)
	report.Tables = append(report.Tables, system.Record("guards", g))
	return c.reportReply(report, page{}), nil
}

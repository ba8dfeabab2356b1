package system

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"saccade/internal/fault"
)

// Containers asks Docker or Podman.
type Containers struct {
	Action    string `json:"action,omitempty" enum:"list,logs,inspect,stats,images,compose" jsonschema:"Default list"`
	Container string `json:"container,omitempty" jsonschema:"A name or id, for logs, inspect and stats"`
	Engine    string `json:"engine,omitempty" enum:"docker,podman" jsonschema:"Default Docker if it is installed and answers, else Podman"`
	Lines     int    `json:"lines,omitempty" jsonschema:"For logs. Default 50, at most 1000"`
}

var containerSyntax = regexp.MustCompile(`^[A-Za-z0-9][\w.-]{0,254}$`)

// An engine is the command line of Docker, or Podman's likeness of it.
type engine struct {
	*Host
	name string
}

// Containers reads from one engine, and names it in the note.
func (h *Host) Containers(ctx context.Context, in Containers) (r Report, err error) {
	in.Action = cmp.Or(in.Action, "list")
	in.Lines, err = within("lines", in.Lines, 50, 1000)
	if err := cmp.Or(err, oneOf("action", in.Action, "list", "logs", "inspect", "stats", "images", "compose"), oneOf("engine", in.Engine, "", "docker", "podman")); err != nil {
		return Report{}, err
	}
	if (in.Container != "" || in.Action == "logs" || in.Action == "inspect") && !containerSyntax.MatchString(in.Container) {
		return Report{}, fault.New(fault.InvalidArgument, "take a name from action list", "container cannot be %s", show(in.Container))
	}
	names := []string{in.Engine}
	if in.Engine == "" {
		names = slices.DeleteFunc([]string{"docker", "podman"}, func(name string) bool { return h.Programs[name] == "" })
	}
	err = fault.New(fault.Unavailable, "ask the user to install one, and call os_reload", "neither Docker nor Podman is installed")
	var notes []string
	for _, name := range names {
		r, err = engine{h, name}.ask(ctx, in)
		if stderr, _ := complaint(err); containsAny(strings.ToLower(stderr), "no such container", "no such object", "no container with") {
			err = fault.New(fault.NotFound, "take a name from action list", "%s has no container %s", name, in.Container)
		}
		if err == nil {
			r.Note = strings.Join(append([]string{"from " + name}, notes...), "; ")
			return r, nil
		}
		failure := fault.From(err)
		notes = append(notes, failure.Message)
		failure.Message = strings.Join(notes, "; ")
		err = failure
	}
	return Report{}, err
}

// list prints fields that both engines know, and makes a row of each line.
func list[Row any](ctx context.Context, e engine, name, fields string, row func([]string) Row, words ...string) (Report, error) {
	format := "--format={{." + strings.ReplaceAll(fields, " ", "}}|{{.") + "}}"
	out, err := e.output(ctx, e.name, slices.Insert(words, 1, format)...)
	var rows []Row
	for _, line := range lines(out) {
		rows = append(rows, row(columns(line, "|", len(strings.Fields(fields)))))
	}
	return report(table(name, rows)), err
}

func (e engine) ask(ctx context.Context, in Containers) (Report, error) {
	switch in.Action {
	case "logs":
		return e.logs(ctx, in)
	case "inspect":
		return e.inspect(ctx, in.Container)
	case "compose":
		return e.compose(ctx)
	case "images":
		type row struct {
			Image string `json:"image"`
			ID    string `json:"id"`
			Size  string `json:"size"`
		}
		return list(ctx, e, "images", "Repository Tag ID Size", func(f []string) row { return row{f[0] + ":" + f[1], f[2], f[3]} }, "images")
	case "stats":
		type row struct {
			Name    string `json:"name"`
			CPU     string `json:"cpu"`
			Memory  string `json:"memory"`
			Network string `json:"network"`
			Disk    string `json:"disk"`
		}
		return list(ctx, e, "stats", "Name CPUPerc MemUsage NetIO BlockIO", func(f []string) row { return row{f[0], f[1], f[2], f[3], f[4]} },
			append([]string{"stats", "--no-stream"}, strings.Fields(in.Container)...)...)
	}
	type row struct {
		Name   string `json:"name"`
		Image  string `json:"image"`
		Status string `json:"status"`
		Ports  string `json:"ports"`
	}
	return list(ctx, e, "containers", "Names Image Status Ports", func(f []string) row { return row{f[0], f[1], f[2], f[3]} }, "ps", "--all")
}

func (e engine) logs(ctx context.Context, in Containers) (Report, error) {
	type row struct {
		Message string `json:"message"`
	}
	cmd, err := e.command(ctx, e.name, "logs", fmt.Sprint("--tail=", in.Lines+1), in.Container)
	if err != nil {
		return Report{}, err
	}
	// The container's own standard error is part of its log.
	var out tail
	cmd.Stdout, cmd.Stderr = &out, &out
	err = cmd.Run()
	if err := e.failure(ctx, e.name, err, out.String()); err != nil {
		return Report{}, err
	}
	// A key's lines are known for a credential only together.
	var rows []row
	for _, line := range slices.Backward(lines(e.Redact(colours.ReplaceAllString(out.String(), "")))) {
		rows = append(rows, row{line})
	}
	t := table("log", rows[:min(len(rows), in.Lines)])
	t.Log, t.More, t.Older = true, len(rows) > in.Lines, "give more lines, and those seen as offset"
	return report(t), nil
}

// inspected holds what both engines say of a container.
type inspected struct {
	ID, Name, Path string
	Args           []string
	RestartCount   int
	State          struct {
		Status, StartedAt, Error string
		ExitCode                 int
		OOMKilled                bool
		Health                   struct{ Status string }
	}
	Config struct {
		Image  string
		Env    []string
		Labels map[string]string
	}
	Mounts          []struct{ Source, Destination string }
	NetworkSettings struct {
		Ports    map[string][]struct{ HostIP, HostPort string }
		Networks map[string]struct{ IPAddress string }
	}
}

func (e engine) inspected(ctx context.Context, names ...string) (all []inspected, err error) {
	if len(names) > 0 {
		err = e.decode(ctx, &all, e.name, append([]string{"container", "inspect"}, names...)...)
	}
	return all, err
}

func (e engine) inspect(ctx context.Context, name string) (r Report, err error) {
	type row struct {
		Name      string   `json:"name"`
		ID        string   `json:"id"`
		Image     string   `json:"image"`
		Command   []string `json:"command"`
		Status    string   `json:"status"`
		Started   string   `json:"started"`
		Exit      int      `json:"exit"`
		Error     string   `json:"error,omitempty"`
		OOMKilled bool     `json:"oom_killed,omitempty"`
		Health    string   `json:"health,omitempty"`
		Restarts  int      `json:"restarts,omitempty"`
		Ports     []string `json:"ports,omitempty"`
		Networks  []string `json:"networks,omitempty"`
		Mounts    []string `json:"mounts,omitempty"`
		// Variables has no values, as that is where containers get their passwords.
		Variables []string `json:"variables,omitempty"`
	}
	all, err := e.inspected(ctx, name)
	for _, c := range all {
		one := row{
			Name: strings.TrimPrefix(c.Name, "/"), ID: c.ID[:min(12, len(c.ID))], Image: c.Config.Image, Command: append([]string{c.Path}, c.Args...),
			Status: c.State.Status, Started: c.State.StartedAt, Exit: c.State.ExitCode, Error: c.State.Error,
			OOMKilled: c.State.OOMKilled, Health: c.State.Health.Status, Restarts: c.RestartCount,
		}
		for _, port := range sortedKeys(c.NetworkSettings.Ports) {
			for _, to := range c.NetworkSettings.Ports[port] {
				one.Ports = append(one.Ports, to.HostIP+":"+to.HostPort+"->"+port)
			}
		}
		for _, network := range sortedKeys(c.NetworkSettings.Networks) {
			one.Networks = append(one.Networks, strings.TrimSpace(network+" "+c.NetworkSettings.Networks[network].IPAddress))
		}
		for _, m := range c.Mounts {
			one.Mounts = append(one.Mounts, m.Source+":"+m.Destination)
		}
		for _, entry := range c.Config.Env {
			one.Variables = append(one.Variables, columns(entry, "=", 2)[0])
		}
		r = report(Record("container", one))
	}
	return r, err
}

// compose goes by the labels that every Compose sets, and so needs none installed.
func (e engine) compose(ctx context.Context) (Report, error) {
	type row struct {
		Project   string `json:"project"`
		Service   string `json:"service"`
		Container string `json:"container"`
		Status    string `json:"status"`
		Files     string `json:"files"`
	}
	const label = "com.docker.compose."
	ids, err := e.output(ctx, e.name, "ps", "--all", "--quiet", "--filter=label="+label+"project")
	if err != nil {
		return Report{}, err
	}
	all, err := e.inspected(ctx, lines(ids)...)
	rows := make([]row, len(all))
	for i, c := range all {
		labels := c.Config.Labels
		rows[i] = row{labels[label+"project"], labels[label+"service"], strings.TrimPrefix(c.Name, "/"), c.State.Status, labels[label+"project.config_files"]}
	}
	slices.SortFunc(rows, func(a, b row) int {
		return cmp.Or(cmp.Compare(a.Project, b.Project), cmp.Compare(a.Container, b.Container))
	})
	return report(table("compose", rows)), err
}

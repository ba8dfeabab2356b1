package server

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"saccade/internal/fault"
	"saccade/internal/guard/history"
	"saccade/internal/macro"
	"saccade/observe"
)

func macroTool() *tool {
	return define(spec{
		name: "macro", category: Admin, risk: Acts, headless: true, tokens: true,
		riskOf: map[string]Risk{"list": Reads, "show": Reads, "reload": Reads, "delete": Destructive},
		doc:    "Save entries of the history as a macro with parameters, or list, show, run or delete macros. Each is also a tool, macro_NAME.",
	}, runMacro)
}

type macroIn struct {
	Action      string   `json:"action" enum:"list,show,run,save,delete,reload"`
	Name        string   `json:"name,omitempty" jsonschema:"Small letters and underscores"`
	Values      []string `json:"values,omitempty" jsonschema:"To run: name=text for each parameter"`
	DryRun      bool     `json:"dry_run,omitempty" jsonschema:"To run: only check and list the steps. Default false"`
	From        int64    `json:"from,omitempty" jsonschema:"To save: from, to and skip as in replay"`
	To          int64    `json:"to,omitempty"`
	Skip        []int64  `json:"skip,omitempty"`
	Description string   `json:"description,omitempty" jsonschema:"To save: what its tool says that it does"`
	Parameters  []string `json:"parameters,omitempty" jsonschema:"To save: a name for each {{text_N}} in order, and name=text to make a parameter of other text in the steps"`
	Replace     bool     `json:"replace,omitempty" jsonschema:"To save: over a macro of that name. Default false"`
}

func (in macroIn) risk() Risk {
	switch in.Action {
	case "run":
		return riskUnless(in.DryRun)
	case "save", "delete":
		return Acts // vet raises it if a manifest would be lost
	}
	return Reads
}

func (in macroIn) auditSubject() string {
	if macro.CheckName(in.Name) != nil {
		return ""
	}
	return in.Name
}

func (in macroIn) vet(_ context.Context, c *call, j *job) error {
	saving := in.From != 0 || in.To != 0 || len(in.Skip)+len(in.Parameters) > 0 || in.Description != "" || in.Replace
	switch listing := in.Action == "list" || in.Action == "reload"; {
	case !slices.Contains(j.tool.schema.Properties["action"].Enum, any(in.Action)):
		return noSuchAction(in.Action, "list, show, run, save, delete or reload")
	case in.Action != "run" && (len(in.Values) > 0 || in.DryRun):
		return fault.New(fault.InvalidArgument, "leave them out", "values and dry_run go with run")
	case in.Action != "save" && saving:
		return fault.New(fault.InvalidArgument, "to run a macro, give values", "from, to, skip, description, parameters and replace go with save")
	case listing:
		return nil
	case in.Name == "":
		return fault.New(fault.InvalidArgument, "give the macro's name", "%s needs a name", in.Action)
	case in.Action != "show" && c.server.deniesByName(macroPrefix+in.Name):
		return c.server.caller.notOffered(macroPrefix + in.Name)
	case in.Action == "save" || in.Action == "delete":
		return in.vetChange(c.server.macros, j)
	}
	return nil
}

// vetChange keeps a client to its own folder, and has the loss of a manifest approved.
func (in macroIn) vetChange(s shelf, j *job) error {
	paths, err := s.own().Find(in.Name)
	f, known := s.file(in.Name)
	switch {
	case err != nil:
		return err
	case len(paths) == 0 && known && filepath.Dir(f.Path) != filepath.Clean(string(s.own())):
		return fault.New(fault.Denied, "choose another name, or ask the user", "the macro %s is the user's", quote(in.Name, maxName))
	case len(paths) == 0 && in.Action == "delete":
		return fault.New(fault.NotFound, "call macro with the action list", "there is no macro %s", quote(in.Name, maxName))
	case len(paths) > 1:
		return fault.New(fault.InvalidArgument, "ask the user to rename or remove one", "%d files give this name", len(paths))
	case len(paths) == 1 && in.Action == "delete":
		j.needs = []need{{deed: "delete the macro " + observe.Quote(paths[0])}}
	case len(paths) == 1 && in.Replace:
		j.needs = []need{{deed: "overwrite the macro " + observe.Quote(paths[0])}}
	}
	if in.Action == "save" {
		return macro.CheckName(in.Name)
	}
	return nil
}

func (in macroIn) expand(_ context.Context, c *call) ([]stepIn, error) {
	if in.Action != "run" || in.DryRun {
		return nil, nil
	}
	f, err := c.server.macros.find(in.Name)
	if err != nil {
		return nil, err
	}
	return c.stepsWith(f.Macro, in.Values)
}

func runMacro(ctx context.Context, c *call, in macroIn) (reply, error) {
	switch {
	case in.Action == "reload":
		c.server.syncMacros(true)
		fallthrough
	case in.Action == "list":
		return c.listMacros(c.server.current().macros)
	case in.Action == "save":
		return c.saveMacro(ctx, in)
	case in.Action == "delete":
		return c.deleteMacro(in.Name)
	case in.Action == "run" && !in.DryRun:
		return c.runSteps(ctx)
	}
	f, err := c.server.macros.find(in.Name)
	switch {
	case err != nil:
		return reply{}, err
	case in.DryRun:
		return c.rehearse(ctx, f.Macro, in.Values)
	}
	return macroReply("", f), nil
}

// macroData is a macro in the JSON form.
type macroData struct {
	Name        string            `json:"name"`
	Path        string            `json:"path"`
	Description string            `json:"description,omitempty"`
	Parameters  []macro.Parameter `json:"parameters,omitempty"`
	Steps       []string          `json:"steps,omitempty"`
	// Problem says why the manifest cannot be used.
	Problem string `json:"problem,omitempty"`
}

func describeMacro(f macro.File) (macroData, string) {
	d := macroData{Name: f.Name, Path: f.Path}
	if f.Err != nil {
		d.Problem = fault.From(f.Err).Message + "; " + fault.From(f.Err).Hint
		return d, fmt.Sprintf("broken %s: %s\n", observe.Quote(f.Path), strings.ReplaceAll(d.Problem, "\n", " "))
	}
	d.Description, d.Parameters = f.Description, f.Parameters
	names := make([]string, len(f.Parameters))
	for i, p := range f.Parameters {
		if names[i] = p.Name; p.Default != nil {
			names[i] += "=" + quote(*p.Default, maxName)
		}
	}
	line := fmt.Sprintf("%s(%s)", f.Name, strings.Join(names, ", "))
	if f.Description != "" {
		line += " " + observe.Quote(f.Description)
	}
	return d, line + "\n"
}

func macroReply(lead string, f macro.File) reply {
	d, line := describeMacro(f)
	d.Steps = stepLines(f.Macro)
	return reply{data: d, text: lead + line + numbered(d.Steps) + "manifest " + observe.Quote(f.Path)}
}

func (c *call) listMacros(s shelf) (reply, error) {
	return c.fit(len(s.files), c.server.limit, func(n int) reply {
		list, text := []macroData{}, fmt.Sprintf("%d macros\n", len(s.files))
		for _, f := range s.files[:n] {
			d, line := describeMacro(f)
			list, text = append(list, d), text+line
		}
		if n < len(s.files) {
			text += "truncated"
		}
		return reply{text: text, data: struct {
			Macros    []macroData `json:"macros"`
			Truncated bool        `json:"truncated,omitempty"`
		}{list, n < len(s.files)}}
	}), s.err
}

func (c *call) saveMacro(ctx context.Context, in macroIn) (reply, error) {
	m, err := c.stretch(ctx, history.Stretch{From: in.From, To: in.To, Skip: in.Skip})
	if err != nil {
		return reply{}, err
	}
	m.Description = strings.TrimSpace(in.Description)
	if err := m.Parameterize(in.Parameters); err != nil {
		return reply{}, err
	}
	if err := c.server.checkMacro(m); err != nil {
		return reply{}, err
	}
	// Only what was approved may be overwritten: the file may be newer than the vetting.
	path, err := c.server.macros.own().Save(in.Name, m, len(c.job.needs) > 0)
	if err != nil {
		return reply{}, err
	}
	c.server.syncMacros(true)
	return macroReply("saved ", macro.File{Name: in.Name, Path: path, Macro: m}), nil
}

func (c *call) deleteMacro(name string) (reply, error) {
	paths, err := c.server.macros.own().Find(name)
	if err == nil && len(paths) > 0 {
		err = os.Remove(paths[0])
	}
	if err != nil {
		return reply{}, fault.New(fault.Unavailable, "ask the user to remove the file", "the macro was not deleted: %w", err)
	}
	c.server.syncMacros(true)
	return reply{text: "deleted " + name, data: struct {
		Deleted string `json:"deleted"`
	}{name}}, nil
}

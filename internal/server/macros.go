package server

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"saccade"
	"saccade/internal/fault"
	"saccade/internal/macro"
	"saccade/observe"
)

// macroPrefix starts the name of each macro's own tool.
const macroPrefix = "macro_"

// A shelf holds the manifests that a client can use, as they were last read.
type shelf struct {
	// folders are the operator's and, for an API key, its own. The client saves to the last.
	folders []macro.Folder
	stamp   string
	files   []macro.File
	// err says why a folder could not be listed.
	err error
}

func (s shelf) own() macro.Folder { return s.folders[len(s.folders)-1] }

func (s shelf) currentStamp() (stamp string) {
	for _, folder := range s.folders {
		stamp += folder.Stamp()
	}
	return stamp
}

func (s shelf) file(name string) (macro.File, bool) {
	if i := slices.IndexFunc(s.files, func(f macro.File) bool { return f.Name == name }); i >= 0 {
		return s.files[i], true
	}
	return macro.File{}, false
}

// find returns a macro that can run.
func (s shelf) find(name string) (macro.File, error) {
	f, found := s.file(name)
	switch {
	case !found && s.err != nil:
		return f, s.err
	case !found:
		return f, fault.New(fault.NotFound, "call macro with the action list", "there is no macro %s", quote(name, maxName))
	case f.Err != nil:
		why := fault.From(f.Err)
		return f, fault.New(why.Code, why.Hint, "%s: %s", observe.Quote(f.Path), why.Message)
	}
	return f, nil
}

// shelve reads the manifests into rules that are not yet in use, with a tool for each that is sound.
func (r *rules) shelve(caller Caller, log *slog.Logger) {
	r.all = slices.DeleteFunc(slices.Clone(r.all), func(t *tool) bool { return strings.HasPrefix(t.name, macroPrefix) })
	s := shelf{folders: []macro.Folder{macro.Folder(r.settings.Macros.Path())}}
	if caller.Key != "" {
		s.folders = append(s.folders, s.own().For(caller.Key))
	}
	s.stamp = s.currentStamp() // before reading, so that no later change is missed
	var tools []*tool
	for _, folder := range s.folders {
		files, err := folder.Load()
		s.err = cmp.Or(s.err, err)
		for _, f := range files {
			if _, taken := s.file(f.Name); taken && f.Err == nil {
				f.Err = fault.New(fault.InvalidArgument, "save it under another name", "the user has a macro of this name")
			}
			if f.Err == nil {
				f.Err = r.checkMacro(f.Macro)
			}
			if s.files = append(s.files, f); f.Err == nil {
				tools = append(tools, r.toolOf(f))
			} else {
				log.Warn("a macro is not offered", "file", f.Path, "error", f.Err)
			}
		}
	}
	r.macros, r.all = s, append(r.all, tools...)
}

// syncMacros reads the manifests again if one has changed, or with always in any case.
func (s *Server) syncMacros(always bool) {
	s.refreshing.Lock()
	defer s.refreshing.Unlock()
	was := s.latest.Load()
	if !always && was.macros.stamp == was.macros.currentStamp() {
		return
	}
	r := *was
	r.shelve(s.caller, s.log)
	_ = r.offer(s.caller) // these filters have been accepted
	s.latest.Store(&r)
	s.announce(was.offered, r.offered)
}

func (s *Server) listFreshMacros(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		// The protocol refuses a tool that it has not been told of.
		if call, ok := request.(*mcp.CallToolRequest); method == "tools/list" || ok && call.Params != nil && strings.HasPrefix(call.Params.Name, macroPrefix) {
			s.syncMacros(false)
		}
		return next(ctx, method, request)
	}
}

func (r *rules) schemaOf(name string) *jsonschema.Schema {
	if t := findTool(r.all, name); t != nil {
		return t.schema
	}
	return nil
}

// checkMacro finds what would fail whatever the values and the policy.
func (r *rules) checkMacro(m *macro.Macro) error {
	if len(m.Steps) > saccade.MaxSteps {
		return fault.New(fault.InvalidArgument, "split the macro", "there are %d steps, and the limit is %d", len(m.Steps), saccade.MaxSteps)
	}
	for i, step := range m.Steps {
		if strings.HasPrefix(step.Do, "macro") || step.Get("approval") != "" || step.Get("picture") != "" {
			return inStep(i, fault.New(fault.InvalidArgument, "write out the actions themselves", "a step cannot run a macro, or take an approval or a picture"))
		}
	}
	calls, err := m.Try(r.schemaOf)
	if err != nil {
		return err
	}
	for i, call := range calls {
		in, err := findTool(r.all, call.Do).decode(call.JSON)
		if action, ok := in.(saccade.Action); err == nil && ok && len(call.Uses()) == 0 {
			err = saccade.Check(action, r.settings)
		} else if err == nil && !canBeStep(in) {
			err = fault.New(fault.InvalidArgument, "leave it out", "%s cannot be a step: only desktop actions and waits can", call.Do)
		}
		if err != nil {
			return inStep(i, err)
		}
	}
	return nil
}

// stepsWith is stepsOf for values given as "name=text".
func (c *call) stepsWith(m *macro.Macro, list []string) ([]stepIn, error) {
	values, err := macro.ParseValues(list)
	if err != nil {
		return nil, err
	}
	return c.stepsOf(m, values)
}

func (c *call) stepsOf(m *macro.Macro, values map[string]string) ([]stepIn, error) {
	calls, err := m.Bind(values, c.server.schemaOf)
	steps := make([]stepIn, len(calls))
	for i, call := range calls {
		steps[i] = stepIn{Do: call.Do, arguments: call.JSON, recalled: &saccade.Recalled{Bare: call.Bare}}
		if len(m.Pictures) > 0 {
			steps[i].recalled.Templates = m.Pictures.Before
		}
	}
	return steps, err
}

// A macroCall is the input of a macro's own tool.
type macroCall struct {
	macro  *macro.Macro
	values map[string]string
}

// risk is raised to that of the steps once they are admitted.
func (macroCall) risk() Risk { return Acts }

func (in macroCall) expand(_ context.Context, c *call) ([]stepIn, error) {
	return c.stepsOf(in.macro, in.values)
}

// toolOf offers a macro beside run_steps, which can do all that it can.
func (r *rules) toolOf(f macro.File) *tool {
	s := spec{name: macroPrefix + f.Name, category: Input, risk: Acts}
	s.doc = cmp.Or(f.Description, fmt.Sprintf("Run the macro %s, of %d steps.", f.Name, len(f.Steps)))
	for _, step := range f.Steps {
		t := findTool(r.all, step.Do)
		s.risk, s.tokens = max(s.risk, t.riskOf[step.Get("action")]), s.tokens || t.tokens
	}
	schema := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
	for _, p := range f.Parameters {
		about := p.Description
		if p.Default == nil {
			schema.Required = append(schema.Required, p.Name)
		} else {
			about = strings.TrimPrefix(strings.TrimSuffix(about, ".")+". Default "+quote(*p.Default, maxName), ". ")
		}
		schema.Properties[p.Name] = &jsonschema.Schema{Type: "string", Description: about}
		schema.PropertyOrder = append(schema.PropertyOrder, p.Name)
	}
	offerPicture(s, schema)
	offerApproval(s, schema)
	return &tool{
		spec: s, schema: schema,
		decode: func(arguments json.RawMessage) (any, error) {
			var given map[string]json.RawMessage
			if err := decode(s.name, schema, arguments, &given); err != nil {
				return nil, err
			}
			values, err := valuesOf(f.Parameters, given)
			return macroCall{f.Macro, values}, err
		},
		run: func(ctx context.Context, c *call, _ any) (reply, error) { return c.runSteps(ctx) },
	}
}

// valuesOf takes a number or a switch as it is written.
func valuesOf(parameters []macro.Parameter, given map[string]json.RawMessage) (map[string]string, error) {
	values := map[string]string{}
	for _, p := range parameters {
		raw, text := given[p.Name], ""
		switch {
		case raw == nil || string(raw) == "null":
		case json.Unmarshal(raw, &text) == nil:
			values[p.Name] = text
		case raw[0] == '[' || raw[0] == '{':
			return nil, fault.New(fault.InvalidArgument, "give it as text", "%s must be of type string", p.Name)
		default:
			values[p.Name] = string(raw)
		}
	}
	return values, nil
}

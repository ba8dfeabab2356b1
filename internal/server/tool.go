package server

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
)

// A Category groups tools for the operator's filters.
type Category string

// The categories. Always cannot be filtered out.
const (
	See     Category = "see"
	Input   Category = "input"
	Apps    Category = "apps"
	Always  Category = "always"
	Inspect Category = "inspect"
	Raw     Category = "raw"
	Admin   Category = "admin"
	System  Category = "system"
)

var (
	categories        = []Category{See, Input, Apps, Always, Inspect, Raw, Admin, System}
	defaultCategories = []Category{See, Input, Apps}
)

// A Risk is the worst that a call can do. It has no zero value, so that none is forgotten.
type Risk int

// The risks, least first.
const (
	Reads       Risk = iota + 1 // changes nothing
	Acts                        // sends input, or changes what can be changed back
	Destructive                 // can lose the user's work
)

func (r Risk) String() string { return [...]string{"unset", "reads", "acts", "destructive"}[r] }

// A spec is all that is declared about a tool besides its arguments.
type spec struct {
	name     string
	category Category
	risk     Risk
	// riskOf gives, for a tool with an action argument, the risk of the actions that differ from risk.
	riskOf map[string]Risk
	doc    string
	// headless marks a tool that needs no desktop, and starts none.
	headless bool
	// whileStopped exempts it from the stop and the rate limits.
	whileStopped bool
	// tokens marks one that can need approval, and takes a token for it.
	tokens bool
}

// worksDesktop reports whether the tool's calls, unless they read, are actions on the desktop.
func (s spec) worksDesktop() bool {
	return slices.Contains([]Category{Input, Apps, Raw}, s.category) && s.name != "desktop" || s.name == "run_command"
}

// A tool is a spec with its schema and handler.
type tool struct {
	spec
	schema *jsonschema.Schema
	// decode checks arguments, and returns them as the tool's input type.
	decode func(arguments json.RawMessage) (any, error)
	run    func(ctx context.Context, c *call, in any) (reply, error)
}

// define makes a tool whose schema is that of In. A field's jsonschema tag
// describes it, an enum tag lists its values, and without omitempty it is required.
func define[In any](s spec, run func(context.Context, *call, In) (reply, error)) *tool {
	schema, err := jsonschema.For[In](nil)
	if err != nil || s.risk == 0 || !slices.Contains(categories, s.category) {
		panic(fmt.Sprintf("tool %s needs a category, a risk and a plain input type: %v", s.name, err))
	}
	flatten(schema, reflect.TypeFor[In]())
	offerPicture(s, schema)
	offerApproval(s, schema)
	return &tool{
		spec: s, schema: schema,
		decode: func(arguments json.RawMessage) (any, error) {
			var in In
			err := decode(s.name, schema, arguments, &in)
			return in, err
		},
		run: func(ctx context.Context, c *call, in any) (reply, error) { return run(ctx, c, in.(In)) },
	}
}

// riskOfCall returns the risk of one call of the tool.
func (t *tool) riskOfCall(arguments json.RawMessage) Risk {
	var call struct {
		Action string `json:"action"`
	}
	if json.Unmarshal(arguments, &call) == nil && t.riskOf[call.Action] != 0 {
		return t.riskOf[call.Action]
	}
	return t.risk
}

// risks returns the least and the greatest risk of any call of the tool.
func (t *tool) risks() (least, greatest Risk) {
	all := append(slices.Collect(maps.Values(t.riskOf)), t.risk)
	return slices.Min(all), slices.Max(all)
}

package system

import (
	"cmp"
	"context"
	"encoding/xml"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/godbus/dbus/v5"
	"github.com/godbus/dbus/v5/introspect"

	"saccade/internal/fault"
)

// maxObjects is the most objects that a tree is searched for.
const maxObjects = 2000

// DBus asks about a bus, or for a write on it.
type DBus struct {
	Action    string   `json:"action" enum:"list,tree,introspect,get,set,call"`
	Scope     Scope    `json:"scope,omitempty" enum:"system,user" jsonschema:"Which bus. Default system"`
	Service   string   `json:"service,omitempty" jsonschema:"Such as org.freedesktop.login1"`
	Path      string   `json:"path,omitempty" jsonschema:"Default the service's name with slashes; for tree, /"`
	Interface string   `json:"interface,omitempty" jsonschema:"Default the one that has the member"`
	Member    string   `json:"member,omitempty" jsonschema:"A property or method. For get, default all properties"`
	Args      []string `json:"args,omitempty" jsonschema:"For call, or the one value for set. A string as it is, anything else in JSON; a variant as {\"type\":\"u\",\"value\":1}"`
}

var (
	serviceSyntax = regexp.MustCompile(`^:?[\w-]+(\.[\w-]+)+$`)
	ifaceSyntax   = regexp.MustCompile(`^([A-Za-z_]\w*(\.[A-Za-z_]\w*)+)?$`)
	memberSyntax  = regexp.MustCompile(`^([A-Za-z_][\w-]*)?$`)
)

// completed fills in the defaults, and splits a member that was written with its interface.
func (in DBus) completed() DBus {
	if dot := strings.LastIndex(in.Member, "."); dot >= 0 && in.Interface == "" {
		in.Interface, in.Member = in.Member[:dot], in.Member[dot+1:]
	}
	if in.Path == "" {
		in.Path = "/"
		if in.Action != "tree" && !strings.HasPrefix(in.Service, ":") {
			in.Path += strings.NewReplacer(".", "/", "-", "_").Replace(in.Service)
		}
	}
	return in
}

func (in DBus) check() error {
	if err := cmp.Or(oneOf("action", in.Action, "list", "tree", "introspect", "get", "set", "call"), in.Scope.check()); err != nil || in.Action == "list" {
		return err
	}
	const longestName = 255
	switch writes := in.Action == "set" || in.Action == "call"; {
	case !serviceSyntax.MatchString(in.Service) || len(in.Service) > longestName:
		return fault.New(fault.InvalidArgument, "take one from action list", "service cannot be %s", show(in.Service))
	case !dbus.ObjectPath(in.Path).IsValid() || len(in.Path) > 4*longestName:
		return fault.New(fault.InvalidArgument, "take one from action tree", "path cannot be %s", show(in.Path))
	case !ifaceSyntax.MatchString(in.Interface) || len(in.Interface) > longestName:
		return fault.New(fault.InvalidArgument, "take one from action introspect", "interface cannot be %s", show(in.Interface))
	case !memberSyntax.MatchString(in.Member) || len(in.Member) > longestName || writes && in.Member == "":
		return fault.New(fault.InvalidArgument, "take one from action introspect", "member cannot be %s", show(in.Member))
	case !writes && len(in.Args) > 0:
		return fault.New(fault.InvalidArgument, "leave them out", "only set and call take args")
	}
	return nil
}

// Subject names the service and the member, if they are well formed.
func (in DBus) Subject() string {
	if in = in.completed(); in.Action == "list" || in.check() != nil {
		return ""
	}
	return strings.TrimSpace(in.Service + " " + in.Member)
}

func (in DBus) target() service {
	return service{name: in.Service, path: dbus.ObjectPath(in.Path), iface: in.Interface, daemon: in.Service}
}

// DBus runs the actions that only look. PlanDBus has set and call.
func (h *Host) DBus(ctx context.Context, in DBus) (Report, error) {
	in = in.completed()
	if err := in.check(); err != nil {
		return Report{}, err
	}
	b, err := h.dial(ctx, in.Scope)
	if err != nil {
		return Report{}, err
	}
	switch in.Action {
	case "list":
		return b.names(ctx)
	case "tree":
		return b.tree(ctx, in.target())
	}
	members, err := b.members(ctx, in)
	if err != nil || in.Action == "introspect" {
		return report(table("members", members)), err
	}
	return b.get(ctx, in, members)
}

func (b *bus) names(ctx context.Context) (Report, error) {
	type row struct {
		Service string `json:"service"`
		Running bool   `json:"running"`
	}
	var running, startable []string
	if err := cmp.Or(b.call(ctx, driver, "ListNames", nil, &running), b.call(ctx, driver, "ListActivatableNames", nil, &startable)); err != nil {
		return Report{}, err
	}
	var rows []row
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(running, startable)))) {
		if !strings.HasPrefix(name, ":") {
			rows = append(rows, row{name, slices.Contains(running, name)})
		}
	}
	return report(table("services", rows)), nil
}

func (b *bus) introspect(ctx context.Context, s service) (node introspect.Node, err error) {
	var text string
	if err := b.call(ctx, s, busDriver+".Introspectable.Introspect", nil, &text); err != nil {
		return node, err
	}
	if err := xml.Unmarshal([]byte(text), &node); err != nil {
		return node, fault.New(fault.Unavailable, "report it to the service's makers", "%s describes itself wrongly: %s", s.name, b.host.quote(err.Error()))
	}
	return node, nil
}

func (b *bus) tree(ctx context.Context, s service) (Report, error) {
	type row struct {
		Path string `json:"path"`
	}
	paths := []string{string(s.path)}
	for i := 0; i < len(paths) && len(paths) <= maxObjects; i++ {
		// systemd loads a unit to describe it, and none has children.
		if path.Dir(paths[i]) == string(systemd.path)+"/unit" {
			continue
		}
		s.path = dbus.ObjectPath(paths[i])
		node, err := b.introspect(ctx, s)
		if err != nil && (i == 0 || ctx.Err() != nil) { // any other may have gone, or be private
			return Report{}, err
		}
		for _, child := range node.Children {
			paths = append(paths, path.Join(paths[i], child.Name))
		}
	}
	var rows []row
	for _, name := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		rows = append(rows, row{name})
	}
	r := report(table("objects", rows))
	if len(paths) > maxObjects {
		r.Note = "there are more objects: give a deeper path"
	}
	return r, nil
}

type member struct {
	Interface string `json:"interface"`
	Kind      string `json:"kind"`
	Name      string `json:"name"`
	Takes     string `json:"takes"`
	Gives     string `json:"gives"`
	// types holds the signature of each value that it takes.
	types []string
}

func memberOf(iface, kind, name string, args []introspect.Arg) member {
	m := member{Interface: iface, Kind: kind, Name: name}
	var takes, gives []string
	for _, arg := range args {
		if words := strings.TrimSpace(arg.Type + " " + arg.Name); kind == "signal" || arg.Direction == "out" {
			gives = append(gives, words)
		} else {
			takes, m.types = append(takes, words), append(m.types, arg.Type)
		}
	}
	m.Takes, m.Gives = strings.Join(takes, ", "), strings.Join(gives, ", ")
	return m
}

// members returns those of the object that fit the interface and member given.
func (b *bus) members(ctx context.Context, in DBus) (all []member, err error) {
	node, err := b.introspect(ctx, in.target())
	if err != nil {
		return nil, err
	}
	for _, iface := range node.Interfaces {
		// Every object has the bus's own three.
		common := strings.HasPrefix(iface.Name, busDriver+".") && in.Member == ""
		if in.Interface != iface.Name && (in.Interface != "" || common) {
			continue
		}
		for _, m := range iface.Methods {
			all = append(all, memberOf(iface.Name, "method", m.Name, m.Args))
		}
		for _, p := range iface.Properties {
			args := []introspect.Arg{{Type: p.Type, Direction: "out"}}
			if strings.Contains(p.Access, "write") {
				args = append(args, introspect.Arg{Type: p.Type})
			}
			all = append(all, memberOf(iface.Name, "property", p.Name, args))
		}
		for _, s := range iface.Signals {
			all = append(all, memberOf(iface.Name, "signal", s.Name, s.Args))
		}
	}
	kind := map[string]string{"get": "property", "set": "property", "call": "method"}[in.Action]
	all = slices.DeleteFunc(all, func(m member) bool { return in.Member != "" && m.Name != in.Member || kind != "" && m.Kind != kind })
	if len(all) == 0 {
		return nil, fault.New(fault.NotFound, "see what there is with action tree and introspect", "%s has no %s at %s",
			in.Service, strings.TrimSpace(cmp.Or(kind, "member")+" "+strings.Trim(in.Interface+"."+in.Member, ".")), in.Path)
	}
	return all, nil
}

func (b *bus) get(ctx context.Context, in DBus, members []member) (Report, error) {
	var rows []property
	s := in.target()
	var all map[string]dbus.Variant
	for i, m := range members {
		var err error
		s.iface = m.Interface
		if in.Member != "" {
			var value dbus.Variant
			err = b.call(ctx, s, properties+".Get", []any{s.iface, m.Name}, &value)
			all = map[string]dbus.Variant{m.Name: value}
		} else if i == 0 || members[i-1].Interface != m.Interface {
			all, err = b.variants(ctx, s)
		}
		if err != nil {
			return Report{}, err
		}
		if value, ok := all[m.Name]; ok {
			rows = append(rows, property{m.Name, plainProperty(m.Name, value)})
		}
	}
	return report(table("properties", rows)), nil
}

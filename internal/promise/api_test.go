package promise

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"
)

func TestPromisedGoAPI(t *testing.T) {
	listing, err := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Name}} {{.Export}}", "saccade").Output()
	if err != nil {
		t.Fatal(err)
	}
	exports := map[string]string{}
	for line := range strings.Lines(string(listing)) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3)
		exports[fields[0]] = fields[2]
	}
	from := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	api := surface{seen: map[*types.TypeName]bool{}}
	for path := range exports {
		if !ours(path) || strings.Contains(path, "/internal/") {
			continue
		}
		pkg, err := from.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				api.declare(object)
			}
		}
	}
	Keep(t, "testdata/api.txt", api.lines)
}

func ours(path string) bool { return path == "saccade" || strings.HasPrefix(path, "saccade/") }

// A surface has one line for each thing that a program can depend on.
type surface struct {
	lines []string
	seen  map[*types.TypeName]bool
}

func (s *surface) add(format string, args ...any) {
	s.lines = append(s.lines, fmt.Sprintf(format, args...))
}

func (s *surface) declare(object types.Object) {
	name := object.Pkg().Name() + "." + object.Name()
	switch object := object.(type) {
	case *types.Const:
		// A limit may be raised, but a word is stored and compared.
		if value := object.Val().ExactString(); strings.HasPrefix(value, `"`) {
			name += " = " + value
		}
		s.add("const %s %s", name, s.spell(object.Type()))
	case *types.TypeName:
		if object.IsAlias() {
			s.add("type %s = %s", name, s.spell(object.Type()))
		} else {
			s.spell(object.Type())
		}
	default:
		s.add("%s %s", name, s.spell(object.Type()))
	}
}

// spell leaves out the names of parameters, and describes each type of ours that it meets, internal ones too.
func (s *surface) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if pkg := t.Obj().Pkg(); pkg != nil && ours(pkg.Path()) && !s.seen[t.Obj()] {
			s.seen[t.Obj()] = true
			s.describe(t)
		}
	case *types.Pointer:
		return "*" + s.spell(t.Elem())
	case *types.Slice:
		return "[]" + s.spell(t.Elem())
	case *types.Map:
		return "map[" + s.spell(t.Key()) + "]" + s.spell(t.Elem())
	case *types.Signature:
		return strings.TrimSuffix("func"+s.spellAll(t.Params(), t.Variadic())+" "+s.spellAll(t.Results(), false), " ()")
	}
	return types.TypeString(types.Unalias(t), (*types.Package).Name)
}

func (s *surface) spellAll(tuple *types.Tuple, variadic bool) string {
	var all []string
	for v := range tuple.Variables() {
		all = append(all, s.spell(v.Type()))
	}
	if variadic {
		all[len(all)-1] = "..." + all[len(all)-1][len("[]"):]
	}
	return "(" + strings.Join(all, ", ") + ")"
}

func (s *surface) describe(t *types.Named) {
	name := s.spell(t)
	switch under := t.Underlying().(type) {
	case *types.Struct:
		s.add("type %s struct", name)
		for i := range under.NumFields() {
			if field := under.Field(i); field.Exported() {
				key, _, _ := strings.Cut(reflect.StructTag(under.Tag(i)).Get("json"), ",")
				s.add("%s", strings.TrimSpace(fmt.Sprint(name, ".", field.Name(), " ", s.spell(field.Type()), " ", key)))
			}
		}
	case *types.Interface:
		// On one line, as a new method breaks whoever implements it.
		var methods []string
		for method := range under.Methods() {
			if method.Exported() {
				methods = append(methods, method.Name()+strings.TrimPrefix(s.spell(method.Type()), "func"))
			}
		}
		s.add("type %s interface{%s}", name, strings.Join(methods, "; "))
		return
	default:
		s.add("type %s %s", name, s.spell(under))
	}
	ofValue := types.NewMethodSet(t)
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if method := selection.Obj(); method.Exported() {
			receiver := "(*" + name + ")"
			if ofValue.Lookup(nil, method.Name()) != nil {
				receiver = name
			}
			s.add("%s.%s %s", receiver, method.Name(), s.spell(method.Type()))
		}
	}
}

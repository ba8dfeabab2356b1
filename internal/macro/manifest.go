package macro

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"saccade/internal/recall"
	"saccade/locate"
	"saccade/observe"
)

const (
	// maxEntries is the most items in any list or mapping of a manifest.
	maxEntries = 200
	seeDocs    = "see docs/macros.md for the format"
)

// Parse reads a manifest.
func Parse(data []byte) (*Macro, error) {
	var document, more yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(asYAML(data)))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return nil, invalid(seeDocs, "the file is empty")
	} else if err != nil {
		return nil, invalid(`correct the line; text with a colon, or that starts with a quote or a brace, goes between 'single quotes'`, "%w", err)
	}
	if err := decoder.Decode(&more); !errors.Is(err, io.EOF) && (err != nil || !isNull(more.Content[0])) {
		return nil, invalid("give each macro a file", "the file holds more than one document")
	}
	r, m := &reader{}, &Macro{}
	// The version comes first: it decides what the rest means.
	r.fields(document.Content[0], func(key string, value *yaml.Node) {
		if key == "version" && strings.TrimSuffix(r.text(value), ".0") != strconv.Itoa(Version) {
			r.fail(value, "use a newer saccade", "this saccade reads version %d, not %.20s", Version, observe.Quote(value.Value))
		}
	})
	r.fields(document.Content[0], func(key string, value *yaml.Node) {
		switch key {
		case "version":
		case "description":
			m.Description = strings.TrimSpace(r.text(value))
		case "parameters":
			m.Parameters = r.parameters(value)
		case "steps":
			for _, item := range r.items(value) {
				m.Steps = append(m.Steps, r.step(item))
			}
		case "pictures":
			m.Pictures = r.pictures(value)
		default:
			r.fail(value, "use version, description, parameters, steps and pictures; the file's name is the macro's", "unknown key %.80s", observe.Quote(key))
		}
	})
	if err := cmp.Or(r.err, m.check()); err != nil {
		return nil, err
	}
	return m, nil
}

var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// asYAML respells the strings of a JSON file: the YAML reader lacks the escape \/ and surrogate pairs.
func asYAML(data []byte) []byte {
	if !json.Valid(data) {
		return data
	}
	return jsonString.ReplaceAllFunc(data, func(literal []byte) []byte {
		var text string
		_ = json.Unmarshal(literal, &text) // the file is valid
		return strconv.AppendQuote(nil, text)
	})
}

// A reader keeps its first error.
type reader struct{ err error }

func (r *reader) fail(at *yaml.Node, hint, format string, args ...any) {
	if r.err == nil {
		r.err = within(fmt.Sprintf("line %d", at.Line), invalid(hint, format, args...))
	}
}

func isNull(n *yaml.Node) bool { return n.Tag == "!!null" && n.Value == "" }

func (r *reader) content(n *yaml.Node, kind yaml.Kind, what string) []*yaml.Node {
	switch {
	case r.err != nil || n.Tag == "!!null":
		return nil
	case n.Kind != kind:
		r.fail(n, seeDocs, "expected %s", what)
		return nil
	case len(n.Content) > 2*maxEntries || kind == yaml.SequenceNode && len(n.Content) > maxEntries:
		r.fail(n, "split the macro", "there are over %d entries", maxEntries)
		return nil
	}
	content := slices.Clone(n.Content)
	for i, item := range content {
		if item.Kind == yaml.AliasNode {
			content[i] = item.Alias
		}
	}
	return content
}

func (r *reader) items(n *yaml.Node) []*yaml.Node {
	return r.content(n, yaml.SequenceNode, "a list, each entry after a dash")
}

func (r *reader) fields(n *yaml.Node, use func(key string, value *yaml.Node)) {
	seen := map[string]bool{}
	for pair := range slices.Chunk(r.content(n, yaml.MappingNode, "lines of key: value"), 2) {
		key := r.text(pair[0])
		if seen[key] {
			r.fail(pair[0], "remove one; a new step starts with a dash", "%.80s is given twice", observe.Quote(key))
		}
		seen[key] = true
		use(key, pair[1])
	}
}

// text returns a value as it is written: 007 keeps its zeros, and no is a word.
func (r *reader) text(n *yaml.Node) string {
	// To YAML, {{name}} without quotes is a mapping in a mapping.
	if n.Kind == yaml.MappingNode && len(n.Content) == 2 && isNull(n.Content[1]) {
		if inner := n.Content[0].Content; len(inner) == 2 && isNull(inner[1]) {
			return Mark(inner[0].Value)
		}
	}
	if n.Kind != yaml.ScalarNode {
		r.fail(n, "put the text between 'single quotes'", "expected text")
	}
	// To YAML, a word after ! is a tag, and no part of the text.
	if n.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(n.Tag, "!!") {
		r.fail(n, "put the text between 'single quotes'", "the text starts with !")
	}
	return n.Value
}

func (r *reader) parameters(n *yaml.Node) (list []Parameter) {
	if n.Kind == yaml.SequenceNode {
		for _, item := range r.items(n) {
			if name := r.text(item); !slices.Contains(list, Parameter{Name: name}) {
				list = append(list, Parameter{Name: name})
			}
		}
		return list
	}
	r.fields(n, func(name string, value *yaml.Node) {
		p := Parameter{Name: name}
		if value.Kind == yaml.ScalarNode {
			p.Description = value.Value
		} else {
			r.fields(value, func(key string, value *yaml.Node) {
				switch key {
				case "description":
					p.Description = r.text(value)
				case "default":
					p.Default = new(r.text(value))
				default:
					r.fail(value, "use description and default", "unknown key %.80s", observe.Quote(key))
				}
			})
		}
		list = append(list, p)
	})
	return list
}

func (r *reader) step(n *yaml.Node) (s Step) {
	r.fields(n, func(key string, value *yaml.Node) {
		switch {
		case key == "do":
			s.Do = r.text(value)
		case key == "bare":
			s.Bare = switches[strings.ToLower(r.text(value))] != "false"
		case isNull(value):
			r.fail(value, "give one, between 'single quotes' if it starts with #", "%.80s has no value", observe.Quote(key))
		case value.Kind == yaml.SequenceNode:
			a := Argument{Name: key, List: true}
			for _, item := range r.items(value) {
				a.Values = append(a.Values, r.text(item))
			}
			s.Arguments = append(s.Arguments, a)
		default:
			s.Arguments = append(s.Arguments, Argument{Name: key, Values: []string{r.text(value)}, Unquoted: value.Tag == "!!int" || value.Tag == "!!float" || value.Tag == "!!bool"})
		}
	})
	if s.Do == "" {
		r.fail(n, "start it as in: - do: click", "the step names no tool")
	}
	return s
}

func (r *reader) pictures(n *yaml.Node) recall.Pictures {
	pictures := recall.Pictures{}
	r.fields(n, func(name string, value *yaml.Node) {
		p := recall.Picture{Scale: 1}
		r.fields(value, func(key string, value *yaml.Node) {
			// Check refuses whatever these fail to read.
			switch key {
			case "scale":
				p.Scale, _ = strconv.ParseFloat(r.text(value), 64)
			case "png":
				p.PNG, _ = base64.StdEncoding.DecodeString(strings.Join(strings.Fields(r.text(value)), ""))
			default:
				r.fail(value, "use scale and png", "unknown key %.80s", observe.Quote(key))
			}
		})
		if err := p.Check(); err != nil && r.err == nil {
			r.err = within(fmt.Sprintf("line %d", value.Line), err)
		}
		pictures[locate.PicturePrefix+strings.TrimPrefix(name, locate.PicturePrefix)] = p
	})
	return pictures
}

// Manifest returns m as Parse reads it.
func (m *Macro) Manifest() []byte {
	plain := func(value string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: value} }
	text := func(value string) *yaml.Node {
		n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value}
		if strings.ContainsAny(value, "\n\r\t") {
			n.Style = yaml.DoubleQuotedStyle
		}
		return n
	}
	mapping := func(content ...*yaml.Node) *yaml.Node { return &yaml.Node{Kind: yaml.MappingNode, Content: content} }
	put := func(into *yaml.Node, key string, value *yaml.Node) {
		if value.Value != "" || len(value.Content) > 0 {
			into.Content = append(into.Content, text(key), value)
		}
	}

	parameters, steps, pictures := mapping(), &yaml.Node{Kind: yaml.SequenceNode}, mapping()
	for _, p := range m.Parameters {
		value := text(p.Description)
		if p.Default != nil {
			value = mapping(text("description"), value, text("default"), text(*p.Default))
		}
		parameters.Content = append(parameters.Content, text(p.Name), value)
	}
	for _, s := range m.Steps {
		step := mapping(text("do"), text(s.Do))
		for _, a := range s.Arguments {
			value := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
			for _, item := range a.Values {
				if value.Content = append(value.Content, text(item)); a.Unquoted {
					value.Content[len(value.Content)-1] = plain(item)
				}
			}
			if !a.List {
				value = value.Content[0]
			}
			step.Content = append(step.Content, text(a.Name), value)
		}
		if s.Bare {
			put(step, "bare", plain("true"))
		}
		steps.Content = append(steps.Content, step)
	}
	for _, name := range slices.Sorted(maps.Keys(m.Pictures)) {
		p := m.Pictures[name]
		put(pictures, name, mapping(text("scale"), plain(fmt.Sprint(p.Scale)), text("png"), text(base64.StdEncoding.EncodeToString(p.PNG))))
	}

	top := mapping(text("version"), plain(strconv.Itoa(Version)))
	put(top, "description", text(m.Description))
	put(top, "parameters", parameters)
	put(top, "steps", steps)
	put(top, "pictures", pictures)
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(top), encoder.Close()); err != nil {
		panic(err) // the nodes are plain, and their text came from JSON or YAML
	}
	return out.Bytes()
}

package clients

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

var table = []string{"mcp_servers", name}

// mergeTOML edits the text itself, as decoding and encoding it would lose its comments.
func mergeTOML(text []byte, s Server) ([]byte, error) {
	if _, err := serverIn(text); err != nil {
		return nil, err
	}
	lines, err := toml.Marshal(s)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(lines)) {
		key, _, _ := strings.Cut(line, " ")
		text = setTOML(text, key, strings.TrimSpace(line))
	}
	if got, err := serverIn(text); err != nil || !reflect.DeepEqual(got, s) {
		return nil, fmt.Errorf("its servers are not written as tables such as [%s]", strings.Join(table, "."))
	}
	return text, nil
}

func serverIn(text []byte) (Server, error) {
	var file struct {
		Servers struct {
			Ours Server `toml:"saccade"`
		} `toml:"mcp_servers"`
	}
	err := toml.Unmarshal(text, &file)
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		err = fmt.Errorf("line %d: %w", line, err)
	}
	return file.Servers.Ours, err
}

// setTOML puts an assignment to key in our table, and adds the table if need be.
func setTOML(text []byte, key, assignment string) []byte {
	var parser unstable.Parser
	parser.Reset(text)
	// end is an offset in the last line of our table, once that is found.
	inside, end := false, -1
	for parser.NextExpression() {
		expression := parser.Expression()
		var keys []string
		var last unstable.Range
		for parts := expression.Key(); parts.Next(); {
			keys, last = append(keys, string(parts.Node().Data)), parts.Node().Raw
		}
		if expression.Kind == unstable.KeyValue {
			last = expression.Raw
		} else {
			inside = slices.Equal(keys, table)
		}
		if !inside {
			continue
		}
		if end = int(last.Offset + last.Length); slices.Equal(keys, []string{key}) {
			return splice(text, int(last.Offset), end, assignment)
		}
	}
	if end >= 0 {
		end += bytes.IndexAny(append(text[end:len(text):len(text)], '\n'), "\r\n")
		return splice(text, end, end, "\n"+assignment)
	}
	gap := "\n\n"
	if len(text) == 0 {
		gap = ""
	} else if bytes.HasSuffix(text, []byte("\n")) {
		gap = "\n"
	}
	return splice(text, len(text), len(text), gap+"["+strings.Join(table, ".")+"]\n"+assignment+"\n")
}

package clients

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"
)

// A jsonFormat is JSON that may have comments and trailing commas.
type jsonFormat struct {
	// section holds the servers.
	section string
	// typed means that an entry names its transport.
	typed bool
}

func (f jsonFormat) merge(text []byte, s Server) (_ []byte, err error) {
	if len(bytes.TrimSpace(text)) == 0 {
		text = []byte("{}\n")
	}
	set := func(key string, value any) {
		if err == nil {
			text, err = setJSON(text, []string{f.section, name, key}, value)
		}
	}
	// Each goes in at the top.
	set("args", s.Args)
	set("command", s.Command)
	if f.typed {
		set("type", "stdio")
	}
	return text, err
}

// setJSON sets the value at a path, making the objects on the way, and keeps every other byte.
func setJSON(text []byte, path []string, value any) ([]byte, error) {
	root, err := hujson.Parse(text)
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	at := &root
	for depth, key := range path {
		object, ok := at.Value.(*hujson.Object)
		if !ok {
			return nil, fmt.Errorf("%s is not an object", cmp.Or(strings.Join(path[:depth], "."), "its content"))
		}
		parent := at
		at = nil
		for i, member := range object.Members {
			if member.Name.Value.(hujson.Literal).String() == key {
				at = &object.Members[i].Value // of duplicates, clients read the last
			}
		}
		if at == nil {
			return setJSON(addMember(text, parent, key), path, value)
		}
	}
	return splice(text, at.StartOffset, at.EndOffset, string(encoded)), nil
}

// addMember makes an empty object the first member of another, indented as its neighbours are.
func addMember(text []byte, parent *hujson.Value, key string) []byte {
	object, opened := parent.Value.(*hujson.Object), parent.StartOffset+1
	if len(object.Members) > 0 {
		return splice(text, opened, opened, fmt.Sprintf("\n%s%q: {},", indentAt(text, object.Members[0].Name.StartOffset), key))
	}
	outer := indentAt(text, parent.StartOffset)
	lines := fmt.Sprintf("\n%s  %q: {}", outer, key)
	if !bytes.Contains(object.AfterExtra, []byte("\n")) {
		lines += "\n" + outer
	}
	return splice(text, opened, opened, lines)
}

// indentAt returns that of the line that holds an offset.
func indentAt(text []byte, offset int) string {
	line := text[bytes.LastIndexByte(text[:offset], '\n')+1 : offset]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

package server

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"saccade/internal/guard"
	"saccade/internal/system"
	"saccade/observe"
)

// The most characters shown of a report by default, of one value, and of a file.
const (
	usualReport = 12000
	maxCell     = 2000
	maxFileCell = 16000
)

// A page chooses among the rows of a list.
type page struct {
	Filter string `json:"filter,omitempty" jsonschema:"Only rows that hold this text"`
	Offset uint32 `json:"offset,omitempty" jsonschema:"Rows to skip"`
}

// A cell is one value of a row, redacted and cut to length.
type cell struct {
	name  string
	value any
}

// cells are a row, or a whole report. They marshal as an object, in order.
type cells []cell

func (row cells) MarshalJSON() ([]byte, error) {
	members := make([]string, len(row))
	for i, c := range row {
		members[i] = fmt.Sprintf("%q:%s", c.name, marshal(c.value))
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

func cellsOf(row any, redactor *guard.Redactor) (all cells) {
	v := reflect.ValueOf(row)
	for _, field := range reflect.VisibleFields(v.Type()) {
		name, option, _ := strings.Cut(field.Tag.Get("json"), ",")
		value := v.FieldByIndex(field.Index)
		if name == "" || option == "omitempty" && (value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0) {
			continue
		}
		most := maxCell
		if _, long := field.Tag.Lookup("long"); long {
			most = maxFileCell
		}
		// A property's name may be all that marks its value as a credential.
		var label string
		if name == "value" && len(all) == 1 {
			label = fmt.Sprint(all[0].value)
		}
		all = append(all, cell{name, cut(redacted(redactor, label, value.Interface()), most)})
	}
	return all
}

func redacted(r *guard.Redactor, label string, value any) any {
	switch value := value.(type) {
	case string:
		text := r.Text(strings.ToValidUTF8(value, "\uFFFD"))
		if probe := label + "=x"; label != "" && text != "" && strings.HasSuffix(r.Text(probe), guard.Redacted) {
			return guard.Redacted
		}
		return text
	case []string:
		return redactedAll(r, value)
	case []any:
		return redactedAll(r, value)
	case map[string]any:
		entries := map[string]any{}
		for key, item := range value {
			entries[r.Text(key)] = redacted(r, key, item)
		}
		return entries
	}
	return value
}

func redactedAll[Item any](r *guard.Redactor, items []Item) []any {
	all := make([]any, len(items))
	for i, item := range items {
		all[i] = redacted(r, "", item)
	}
	return all
}

// cut shortens text. A list or an object that is too long becomes the start of its JSON.
func cut(value any, most int) any {
	if text, ok := value.(string); ok {
		return clip(text, most)
	}
	if encoded := marshal(value); len(encoded) > most {
		return clip(string(encoded), most)
	}
	return value
}

// bare matches text that is one word, and cannot pass for a line of ours.
var bare = regexp.MustCompile(`^[\w/@.+%\[\]-]([\w/@.+%\[\]:-]*[\w/@.+%\[\]-])?$`)

func (c cell) String() string {
	encoded := marshal(c.value)
	var text string
	switch {
	case json.Unmarshal(encoded, &text) != nil: // no string, and not null
		return strings.Map(visible, string(encoded))
	case text == "":
		return "-"
	case bare.MatchString(text):
		return text
	}
	return observe.Quote(text)
}

// visible replaces what JSON leaves alone, although it ends a line or reorders what follows.
func visible(r rune) rune {
	if unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
		return unicode.ReplacementChar
	}
	return r
}

func (row cells) line(word func(cell) string, separator string) string {
	words := make([]string, len(row))
	for i, c := range row {
		words[i] = word(c)
	}
	return strings.Join(words, separator)
}

// A reportWriter fills both forms of a reply until there is no room.
type reportWriter struct {
	server *Server
	page   page
	room   int
	text   strings.Builder
	data   cells
	// rest says how to get what was left out.
	rest []string
}

// take returns the rows that the page and the room allow, and how many are left after them.
func (w *reportWriter) take(t system.Table) (rows []cells, left int) {
	skip, filter := int(w.page.Offset), strings.ToLower(w.page.Filter)
	rows = []cells{}
	for i, source := range t.Rows {
		if filter == "" && left > 0 {
			return rows, left + len(t.Rows) - i
		}
		row := cellsOf(source, w.server.redactor)
		shown := row.line(cell.String, " ")
		size := len(shown)
		if w.server.wantsJSON() {
			size = len(marshal(row))
		}
		switch {
		case !t.Record && !strings.Contains(strings.ToLower(shown), filter):
		case !t.Record && skip > 0:
			skip--
		case len(rows) > 0 && (size > w.room || len(rows) == t.Top || left > 0):
			left++
		default:
			rows, w.room = append(rows, row), w.room-size-1
		}
	}
	return rows, left
}

func (w *reportWriter) table(t system.Table) {
	rows, left := w.take(t)
	switch {
	case t.Log && (left > 0 || t.More):
		w.rest = append(w.rest, "there are older entries: "+t.Older)
	case len(rows) == 0 && len(t.Rows) > 0:
		w.rest = append(w.rest, fmt.Sprintf("filter and offset leave out all %d %s", len(t.Rows), t.Name))
	case left > 0:
		w.rest = append(w.rest, fmt.Sprintf("%d more %s: give filter, or offset %d", left, t.Name, int(w.page.Offset)+len(rows)))
	}
	if t.Log {
		slices.Reverse(rows)
	}
	switch {
	case t.Record:
		w.data = append(w.data, cell{t.Name, rows[0]})
		known := slices.DeleteFunc(slices.Clone(rows[0]), func(c cell) bool { return c.String() == "-" })
		fmt.Fprintf(&w.text, "%s:\n  %s\n", t.Name, known.line(func(c cell) string { return c.name + " " + c.String() }, "\n  "))
		return
	case len(rows) == 0:
		fmt.Fprintf(&w.text, "%s: none\n", t.Name)
	default:
		fmt.Fprintf(&w.text, "%s: %s\n", t.Name, rows[0].line(func(c cell) string { return c.name }, " "))
	}
	w.data = append(w.data, cell{t.Name, rows})
	for _, row := range rows {
		fmt.Fprintf(&w.text, "  %s\n", row.line(cell.String, " "))
	}
}

// reportReply shows each table as a line of column names, and then a row a line.
func (c *call) reportReply(r system.Report, p page) reply {
	// A table's first row is shown even if there is no room.
	const margin = 3 * maxCell
	w := reportWriter{server: c.server, page: p, room: c.server.usual(usualReport+margin) - margin}
	if r.Verdict != "" {
		w.data = cells{{"verdict", r.Verdict}, {"did", r.Did}}
		fmt.Fprintf(&w.text, "%s: %s\n", r.Verdict, r.Did)
	}
	for _, t := range r.Tables {
		w.table(t)
	}
	for _, last := range []cell{{"note", r.Note}, {"more", strings.Join(w.rest, "; ")}} {
		if last.value != "" {
			w.data = append(w.data, last)
			fmt.Fprintf(&w.text, "%s: %s\n", last.name, last.value)
		}
	}
	return reply{data: append(w.data, cell{"truncated", len(w.rest) > 0}), text: w.text.String()}
}

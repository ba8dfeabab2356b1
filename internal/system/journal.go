package system

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"saccade/internal/fault"
)

const (
	// maxEntry is the most bytes of JSON that are read of one entry.
	maxEntry = 2 << 20
	// maxMessage is the most bytes kept of one. Less is shown, after redaction.
	maxMessage = 8 << 10
)

var (
	priorities  = strings.Fields("emerg alert crit err warning notice info debug")
	fieldSyntax = regexp.MustCompile(`^[A-Z_][A-Z0-9_]{0,63}=`)
	agoSyntax   = regexp.MustCompile(`^([0-9]+ ?(s|m|min|h|d|w) ?)+$`)
)

// Journal asks for the last entries that pass every filter.
type Journal struct {
	Unit     string   `json:"unit,omitempty" jsonschema:"A name or pattern"`
	Scope    Scope    `json:"scope,omitempty" enum:"system,user" jsonschema:"Whose unit or journal. Default system"`
	Since    string   `json:"since,omitempty" jsonschema:"10m or 2h ago, today, or 2025-01-31T14:00:00"`
	Until    string   `json:"until,omitempty" jsonschema:"Likewise. The time of the oldest entry shown gives the page before"`
	Priority string   `json:"priority,omitempty" enum:"emerg,alert,crit,err,warning,notice,info,debug" jsonschema:"This or worse. Default all"`
	Pattern  string   `json:"pattern,omitempty" jsonschema:"A regular expression. In lower case it matches any case"`
	Boot     *int     `json:"boot,omitempty" jsonschema:"0 for this boot, -1 for the one before. Default all"`
	Fields   []string `json:"fields,omitempty" jsonschema:"Such as _PID=812 or SYSLOG_IDENTIFIER=firefox"`
	Kernel   bool     `json:"kernel,omitempty" jsonschema:"Only the kernel's messages. Default false"`
	Lines    int      `json:"lines,omitempty" jsonschema:"Default 50, at most 1000"`
}

// arguments joins each value to its option, so that none is read as an option itself.
func (in Journal) arguments() (args []string, err error) {
	add := func(option, value string) {
		if value != "" {
			args = append(args, "--"+option+"="+value)
		}
	}
	if all := strings.Join(append([]string{in.Since, in.Until, in.Pattern}, in.Fields...), ""); len(all) > 8<<10 || strings.ContainsRune(all, 0) {
		return nil, fault.New(fault.InvalidArgument, "use plain, shorter filters", "the filters hold a NUL or are over 8 KiB")
	}
	if err := cmp.Or(in.Scope.check(), oneOf("priority", in.Priority, append([]string{""}, priorities...)...)); err != nil {
		return nil, err
	}
	switch {
	case in.Unit != "" && in.Scope == User:
		add("user-unit", in.Unit)
	case in.Scope == User:
		args = append(args, "--user")
	default:
		add("unit", in.Unit)
	}
	add("since", moment(in.Since))
	add("until", moment(in.Until))
	add("priority", in.Priority)
	add("grep", in.Pattern)
	if in.Boot != nil {
		add("boot", strconv.Itoa(*in.Boot))
	}
	for _, field := range in.Fields {
		if !fieldSyntax.MatchString(field) {
			return nil, fault.New(fault.InvalidArgument, "write it as _PID=812, with the name in capitals", "%s is no field match", show(field))
		}
	}
	args = slices.Concat(args, []string{"--"}, in.Fields)
	if in.Kernel {
		// --dmesg would keep to this boot, and so hide why the last one ended.
		args = append(args, "_TRANSPORT=kernel")
	}
	return args, nil
}

const entryTime = "2006-01-02T15:04:05.000000"

// moment translates the forms that journalctl does not know, or only lately.
func moment(text string) string {
	text = strings.TrimSpace(text)
	if agoSyntax.MatchString(text) {
		return "-" + text
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04"} {
		if t, err := time.ParseInLocation(layout, text, time.Local); err == nil {
			return fmt.Sprintf("@%d.%06d", t.Unix(), t.Nanosecond()/1000)
		}
	}
	return text
}

// A field is text, however the journal writes it: a string, bytes as numbers,
// null, or a list of those for a field that is given twice.
type field string

func (f *field) UnmarshalJSON(data []byte) error {
	var text string
	var raw []byte
	var several []field
	switch {
	case json.Unmarshal(data, &text) == nil:
	case json.Unmarshal(data, &raw) == nil:
		text = string(raw)
	case json.Unmarshal(data, &several) == nil:
		for _, one := range several {
			text += string(one) + "\n"
		}
	}
	*f = field(strings.ToValidUTF8(text[:min(len(text), maxMessage)], "\uFFFD"))
	return nil
}

type entry struct {
	Time     string `json:"time"`
	Priority string `json:"priority"`
	Source   string `json:"source"`
	Message  string `json:"message"`
}

// colours are the escapes that make journalctl write a message as bytes, most of the time.
var colours = regexp.MustCompile(`\x1b\[[0-9;]*m`)

func entryOf(line []byte) entry {
	var fields struct {
		Time       field `json:"__REALTIME_TIMESTAMP"`
		Priority   field `json:"PRIORITY"`
		Identifier field `json:"SYSLOG_IDENTIFIER"`
		Command    field `json:"_COMM"`
		PID        field `json:"_PID"`
		Message    field `json:"MESSAGE"`
	}
	if json.Unmarshal(line, &fields) != nil {
		return entry{Message: "[an entry that is malformed, or over 2 MiB]"}
	}
	e := entry{Source: string(cmp.Or(fields.Identifier, fields.Command))}
	e.Message = strings.TrimRight(colours.ReplaceAllString(string(fields.Message), ""), "\r\n")
	if at, err := strconv.ParseInt(string(fields.Time), 10, 64); err == nil {
		e.Time = time.UnixMicro(at).Format(entryTime)
	}
	if level, err := strconv.Atoi(string(fields.Priority)); err == nil && level >= 0 && level < len(priorities) {
		e.Priority = priorities[level]
	}
	if fields.PID != "" {
		e.Source += "[" + string(fields.PID) + "]"
	}
	return e
}

// An entryReader decodes journalctl's output as it comes, and so holds one raw entry at most.
type entryReader struct {
	line    []byte
	entries []entry
}

func (r *entryReader) Write(p []byte) (int, error) {
	for part := range bytes.Lines(p) {
		r.line = append(r.line, part[:min(len(part), maxEntry-len(r.line))]...)
		if bytes.HasSuffix(part, []byte("\n")) {
			// Some versions write "-- No entries --" even as JSON.
			if bytes.HasPrefix(r.line, []byte("{")) {
				r.entries = append(r.entries, entryOf(r.line))
			}
			r.line = r.line[:0]
		}
	}
	return len(p), nil
}

// Journal reads it.
func (h *Host) Journal(ctx context.Context, in Journal) (_ Report, err error) {
	if in.Unit == "" {
		return h.journal(ctx, in)
	}
	if in.Unit, err = fullName(in.Unit); err != nil {
		return Report{}, err
	}
	// Entries carry a unit's own name, and no alias. The journal can be read
	// without a bus, and is most wanted when that hangs.
	asking, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	var missing bool
	if m, err := h.manager(asking, in.Scope); err == nil {
		if u, err := m.unit(asking, in.Unit); err == nil && !isPattern(in.Unit) {
			in.Unit, missing = u.ID, u.LoadState == "not-found"
		}
		m.close()
	}
	r, err := h.journal(ctx, in)
	if err == nil && missing && len(r.Tables[0].Rows) == 0 {
		r.Note += fmt.Sprintf("; there is no %s unit %s", in.Scope, in.Unit)
	}
	return r, err
}

func (h *Host) journal(ctx context.Context, in Journal) (Report, error) {
	most, badLines := within("lines", in.Lines, 50, 1000)
	filters, err := in.arguments()
	if err := cmp.Or(badLines, err); err != nil {
		return Report{}, err
	}
	var read entryReader
	err = h.run(ctx, &read, "journalctl", append([]string{
		"--no-pager", "--output=json", "--all", "--output-fields=MESSAGE,PRIORITY,SYSLOG_IDENTIFIER,_COMM,_PID",
		"--reverse", fmt.Sprint("--lines=", most+1),
	}, filters...)...)
	stderr, _ := complaint(err)
	exit, _ := errors.AsType[exitError](err)
	found, barred := journalAccess()
	switch lower := strings.ToLower(stderr); {
	case containsAny(lower, "insufficient permissions"):
		barred, err = true, nil
	case exit.status == 1 && stderr == "" || containsAny(lower, "failed to add filter for units"):
		err = nil // this is how it says that nothing matches a pattern
	case containsAny(lower, "failed to parse", "bad pattern", "must be before", "failed to add match"):
		err = fault.New(fault.InvalidArgument, "correct the filter", "journalctl says %s", h.quote(stderr))
	case containsAny(lower, "boot"):
		err = fault.New(fault.NotFound, "leave boot out", "the journal has no such boot: %s", h.quote(stderr))
	}
	if err != nil {
		return Report{}, err
	}

	t := table("entries", read.entries[:min(most, len(read.entries))])
	t.Log, t.More, t.Older = true, len(read.entries) > most, "call os_journal with the first time shown as until"
	r, empty := report(t), len(t.Rows) == 0
	switch {
	case barred && empty && (in.Scope != User || strings.Contains(stderr, "permissions")):
		err = fault.New(fault.Denied, "ask the user to add saccade's account to the group systemd-journal",
			"user %d has no permission to read the system's journal, so there may be entries", os.Getuid())
	case barred && in.Scope != User:
		r.Note = "these are only this user's entries: there is no permission to read the system's"
	case empty && !found:
		err = fault.New(fault.Unavailable, "ask the user whether systemd-journald runs", "this machine has no journal")
	case empty:
		r.Note = "no entries match"
	}
	return r, err
}

// journalAccess looks for itself, as journalctl keeps quiet about permissions when it writes JSON.
func journalAccess() (found, barred bool) {
	volatile, _ := filepath.Glob("/run/log/journal/*") // the patterns are sound
	lasting, _ := filepath.Glob("/var/log/journal/*")
	for _, folder := range append(volatile, lasting...) {
		file, err := os.Open(folder + "/system.journal")
		if err == nil {
			_ = file.Close() // only read
			return true, false
		}
		barred = barred || errors.Is(err, os.ErrPermission)
	}
	return barred, barred
}

// lastLines returns, for a message, the end of a unit's journal or the reason why there is none.
func (h *Host) lastLines(ctx context.Context, scope Scope, name string, since time.Time) string {
	in := Journal{Unit: name, Scope: scope, Lines: 10}
	var wait time.Duration
	if !since.IsZero() {
		in.Since, wait = since.Format(time.RFC3339Nano), time.Second
	}
	// journald runs behind systemd, so read until two looks agree.
	var text string
	_, err := poll(ctx, wait, func() (bool, error) {
		r, err := h.journal(ctx, in)
		if err != nil {
			return false, err
		}
		before := text
		text = ""
		for _, row := range slices.Backward(r.Tables[0].Rows) {
			text += "\n" + h.quote(row.(entry).Message)
		}
		return text != "" && text == before, nil
	})
	if err != nil {
		return "its journal cannot be read: " + fault.From(err).Message
	}
	return "the journal of " + name + " ends:" + cmp.Or(text, " no entries")
}

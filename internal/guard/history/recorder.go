package history

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"saccade/internal/fault"
	"saccade/internal/guard"
	"saccade/internal/macro"
	"saccade/observe"
	"saccade/verify"
)

const (
	// maxTyped is how many texts a Recorder keeps out of later entries, and maxWaits how many waits it holds back.
	maxTyped, maxWaits = 64, 8
	// shortestTelling is the length below which a text turns up by chance.
	shortestTelling = 4
)

// An Act is an action that ran, as the server knows it.
type Act struct {
	// Entry has Call, Desktop, Scope, Within, Outcome and TookMS set.
	Entry
	Tool      string
	Arguments json.RawMessage
	// Steppable means that a call like it can be a step of a batch.
	Steppable bool
	// Result is nil after a Failure.
	Result  *verify.Result
	Failure *fault.Error
}

// Rules say what a Recorder may keep, and where.
type Rules struct {
	Store          *Store
	Owner, Session string
	KeepText       bool
	Redactor       *guard.Redactor
}

// A Recorder turns the acts of one client into entries. The zero value is ready, and safe for concurrent use.
type Recorder struct {
	mu sync.Mutex
	// typed holds recent texts that were not kept. They come back in titles, rows and expectations.
	typed []typedText
	lost  int

	waiting sync.Mutex
	waits   []Act
}

type typedText struct {
	text   string
	number int64
}

// Waited holds a wait back until the next action, so that looking never costs a write.
func (r *Recorder) Waited(wait Act) {
	r.waiting.Lock()
	defer r.waiting.Unlock()
	r.waits = append(r.waits[max(0, len(r.waits)+1-maxWaits):], wait)
}

// Record stores the waits that were held back, and then the acts.
func (r *Recorder) Record(ctx context.Context, rules Rules, acts ...Act) (err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.waiting.Lock()
	acts = append(r.waits, acts...)
	r.waits = nil
	r.waiting.Unlock()
	for _, act := range acts {
		err = cmp.Or(r.record(ctx, rules, act), err)
	}
	return err
}

func (r *Recorder) record(ctx context.Context, rules Rules, act Act) error {
	d := draft{Act: act, rules: rules}
	d.Session, d.Lost = rules.Session, r.lost
	d.readArguments()
	d.pinTargets(ctx)
	d.pinExpectation(ctx)
	withheld := d.withholdText()
	for _, earlier := range slices.Backward(r.typed) {
		d.Step.Abstract(earlier.text, textOf(earlier.number), true)
	}

	number, err := rules.Store.Add(ctx, rules.Owner, d.Entry)
	if r.lost = 0; err != nil {
		r.lost = d.Lost + 1
	}
	// What was on the screen before it was typed is the screen's text.
	if text := strings.TrimSpace(withheld); len(text) >= shortestTelling && len(text) <= maxText && (act.Result == nil || !shows(act.Result.Before, text, false)) {
		r.typed = append(r.typed[max(0, len(r.typed)+1-maxTyped):], typedText{text, number})
	}
	return err
}

// shows reports whether the words are in a title or a name, or else, if asked, in what a field holds.
func shows(snap *observe.Snapshot, words string, orValue bool) bool {
	holds := func(text string) bool { return len(macro.CutWords(text, words)) > 1 }
	return snap != nil && (slices.ContainsFunc(snap.Windows, func(w observe.Window) bool { return holds(w.Title) }) ||
		slices.ContainsFunc(snap.Elements, func(e observe.Element) bool { return holds(e.Name) || orValue && holds(e.Value) }))
}

// A draft is an act on its way to being an entry.
type draft struct {
	Act
	rules Rules
}

func (d *draft) unfit(why string) {
	if d.Unfit == "" {
		d.Unfit = why
	}
}

// readArguments fills in Step. Its text is not escaped until withholdText.
func (d *draft) readArguments() {
	d.Step.Do = d.Tool
	switch {
	case d.Failure != nil && !d.Failure.InputSent:
		d.Idle = true
		d.unfit("it failed before it sent input")
	case d.Failure != nil:
		d.unfit("it failed after it had sent input")
	case !d.Steppable:
		d.unfit(d.Tool + " cannot be a step")
	}
	// A decoder keeps the caller's order. The arguments were admitted, so they are an object or nothing.
	decoder := json.NewDecoder(bytes.NewReader(d.Arguments))
	decoder.UseNumber()
	_, _ = decoder.Token()
	for decoder.More() {
		token, _ := decoder.Token()
		var value any
		if decoder.Decode(&value) != nil {
			return
		}
		a := macro.Argument{}
		a.Name, _ = token.(string)
		items, isList := value.([]any)
		if a.List = isList; !isList {
			items = []any{value}
		}
		for _, item := range items {
			switch item := item.(type) {
			case string:
				a.Values = append(a.Values, item)
			case json.Number, bool:
				encoded, _ := json.Marshal(item)
				a.Values, a.Unquoted = append(a.Values, string(encoded)), true
			case nil:
			default:
				d.unfit(a.Name + " is nested")
			}
		}
		// Of two arguments with one name, the last is what ran.
		if d.Step.Set(a.Name, ""); len(a.Values) > 0 && (isList || a.Values[0] != "") && a.Name != "approval" && a.Name != "picture" {
			d.Step.Arguments = append(d.Step.Arguments, a)
		}
	}
}

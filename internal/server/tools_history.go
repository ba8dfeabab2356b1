package server

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"saccade/internal/fault"
	"saccade/internal/guard/history"
	"saccade/internal/macro"
)

const (
	usualEntries, maxEntries = 20, 500
	// maxEntryText is the most characters shown of one stored step.
	maxEntryText = 1000
)

func historyTools() []*tool {
	return []*tool{
		define(spec{
			name: "history", category: Admin, risk: Reads, riskOf: map[string]Risk{"clear": Destructive}, headless: true, tokens: true,
			doc: "List the actions that ran, numbered for replay and macro, or erase them.",
		}, runHistory),
		define(spec{
			name: "replay", category: Admin, risk: Acts, headless: true, tokens: true,
			doc: "Do entries of the history again. Each target is found afresh by what it meant. Stops at an error or mismatch.",
		}, runReplay),
		macroTool(),
	}
}

type historyIn struct {
	Action string `json:"action,omitempty" enum:"list,clear" jsonschema:"Default list"`
	Limit  int    `json:"limit,omitempty" jsonschema:"How many of the latest. Default 20"`
	Before int64  `json:"before,omitempty" jsonschema:"Only entries below this number, to page back"`
}

func (in historyIn) vet(_ context.Context, _ *call, j *job) error {
	switch {
	case in.Action != "" && in.Action != "list" && in.Action != "clear":
		return noSuchAction(in.Action, "list or clear")
	case in.Action == "clear" && (in.Limit != 0 || in.Before != 0):
		return fault.New(fault.InvalidArgument, "leave out limit and before", "clear erases the whole history")
	case in.Action == "clear":
		j.needs = []need{{deed: "erase its history of actions"}}
	case in.Limit < 0 || in.Limit > maxEntries || in.Before < 0:
		return fault.New(fault.InvalidArgument, "leave them out for the latest entries", "limit must be from 1 to %d, and before an entry's number", maxEntries)
	}
	return nil
}

// entryData is an entry in the JSON form.
type entryData struct {
	Number  int64     `json:"number"`
	Time    time.Time `json:"time"`
	Call    string    `json:"call,omitempty"`
	Session string    `json:"session,omitempty"`
	Desktop string    `json:"desktop,omitempty"`
	Within  string    `json:"within,omitempty"`
	Tool    string    `json:"tool,omitempty"`
	Step    string    `json:"step,omitempty"`
	Outcome string    `json:"outcome,omitempty"`
	TookMS  int64     `json:"took_ms"`
	// Lost counts the actions just before it that could not be recorded.
	Lost int `json:"lost,omitempty"`
	// Problem says why it cannot be read, or cannot run again.
	Problem string `json:"problem,omitempty"`
}

func runHistory(ctx context.Context, c *call, in historyIn) (reply, error) {
	store, err := c.history(ctx)
	if err != nil {
		return reply{}, err
	}
	if in.Action == "clear" {
		count, err := store.Clear(ctx, c.server.caller.Key)
		return reply{text: fmt.Sprintf("erased %d entries", count), data: struct {
			Erased int64 `json:"erased"`
		}{count}}, err
	}
	entries, err := store.Entries(ctx, c.server.caller.Key, 1, cmp.Or(in.Before, math.MaxInt64)-1, cmp.Or(in.Limit, usualEntries))
	if err != nil {
		return reply{}, err
	}
	for i, e := range entries {
		entries[i] = e.For(c.server.reach())
	}
	return c.fit(len(entries), c.server.limit, func(n int) reply {
		return entriesReply(entries[len(entries)-n:], n < len(entries), c.server.settings.History.Off)
	}), nil
}

func entriesReply(entries []history.Entry, truncated, off bool) reply {
	var text strings.Builder
	list := []entryData{}
	if off {
		text.WriteString("recording is off\n")
	}
	if len(entries) == 0 {
		text.WriteString("no entries\n")
	}
	for i, e := range entries {
		d := entryData{
			Number: e.Number, Time: e.Time, Call: e.Call, Session: e.Session, Desktop: e.Desktop, Within: e.Within, Tool: e.Step.Do,
			Step: clip(e.Numbered().String(), maxEntryText), Outcome: e.Outcome, TookMS: e.TookMS, Lost: e.Lost, Problem: e.Unfit,
		}
		if e.Err != nil {
			d.Problem = fault.From(e.Err).Message + "; " + fault.From(e.Err).Hint
		}
		list = append(list, d)
		if i == 0 || e.Session != entries[i-1].Session || e.Desktop != entries[i-1].Desktop {
			head := strings.TrimSuffix(e.Time.Format(time.RFC3339)+" client "+e.Session, " client ")
			fmt.Fprintln(&text, strings.TrimSuffix(head+" on desktop "+e.Desktop, " on desktop "))
		}
		if e.Lost > 0 {
			fmt.Fprintf(&text, "(%d actions could not be recorded)\n", e.Lost)
		}
		fmt.Fprintln(&text, d.line())
	}
	if truncated && len(entries) > 0 {
		fmt.Fprintf(&text, "truncated: set before to %d for earlier ones\n", entries[0].Number)
	}
	return reply{text: text.String(), data: struct {
		Entries   []entryData `json:"entries"`
		Truncated bool        `json:"truncated,omitempty"`
		Off       bool        `json:"off,omitempty"`
	}{list, truncated, off}}
}

func (d entryData) line() string {
	if d.Outcome == "" {
		return fmt.Sprintf("%d. %s", d.Number, d.Problem)
	}
	line := fmt.Sprintf("%d. %s -> %s", d.Number, d.Step, d.Outcome)
	if d.Within != "" {
		line += " in " + d.Within
	}
	if d.Problem != "" {
		line += " (no replay: " + d.Problem + ")"
	}
	return line
}

type replayIn struct {
	From   int64    `json:"from" jsonschema:"The first entry's number"`
	To     int64    `json:"to,omitempty" jsonschema:"The last one's. Default from"`
	Skip   []int64  `json:"skip,omitempty" jsonschema:"Entries to leave out"`
	Values []string `json:"values,omitempty" jsonschema:"Text that was not kept, as history names it: text_7=hello"`
	DryRun bool     `json:"dry_run,omitempty" jsonschema:"Check the steps against the policy and list them. Default false"`
}

func (in replayIn) risk() Risk { return riskUnless(in.DryRun) }

func riskUnless(dryRun bool) Risk {
	if dryRun {
		return Reads
	}
	return Acts
}

func (in replayIn) stored(ctx context.Context, c *call) (*macro.Macro, error) {
	return c.stretch(ctx, history.Stretch{From: in.From, To: in.To, Skip: in.Skip})
}

// stretch returns entries of the client's history as a macro.
func (c *call) stretch(ctx context.Context, stretch history.Stretch) (*macro.Macro, error) {
	store, err := c.history(ctx)
	if err != nil {
		return nil, err
	}
	stretch.Reader = c.server.reach()
	return store.Macro(ctx, c.server.caller.Key, stretch)
}

func (in replayIn) expand(ctx context.Context, c *call) ([]stepIn, error) {
	if in.DryRun {
		return nil, nil
	}
	m, err := in.stored(ctx, c)
	if err != nil {
		return nil, err
	}
	return c.stepsWith(m, in.Values)
}

func runReplay(ctx context.Context, c *call, in replayIn) (reply, error) {
	if !in.DryRun {
		return c.runSteps(ctx)
	}
	m, err := in.stored(ctx, c)
	if err != nil {
		return reply{}, err
	}
	return c.rehearse(ctx, m, in.Values)
}

// rehearse admits the steps of a macro, and runs none.
func (c *call) rehearse(ctx context.Context, m *macro.Macro, values []string) (reply, error) {
	steps, err := c.stepsWith(m, values)
	if err != nil {
		return reply{}, err
	}
	trial := newJob(c.job.name, nil, nil)
	if err := c.admitSteps(ctx, trial, stepsIn{Steps: steps}); err != nil {
		return reply{}, err
	}
	lines := stepLines(m)
	text := fmt.Sprintf("would run %d steps\n%s", len(lines), numbered(lines))
	if len(trial.needs) > 0 {
		text += "approval is needed to " + trial.deeds()
	}
	return reply{text: text, data: struct {
		Steps         []string `json:"steps"`
		NeedsApproval string   `json:"needs_approval,omitempty"`
	}{lines, trial.deeds()}}, nil
}

// stepLines shows the steps as they are stored, so no value is echoed.
func stepLines(m *macro.Macro) []string {
	lines := make([]string, len(m.Steps))
	for i, step := range m.Steps {
		lines[i] = clip(step.String(), min(maxEntryText, maxResult/2/len(lines)))
	}
	return lines
}

func numbered(lines []string) string {
	var text strings.Builder
	for i, line := range lines {
		fmt.Fprintf(&text, "%d. %s\n", i+1, line)
	}
	return text.String()
}

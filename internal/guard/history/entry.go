package history

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"saccade/internal/fault"
	"saccade/internal/guard"
	"saccade/internal/macro"
	"saccade/internal/recall"
)

// maxStretch is the most entries that a stretch may span, other clients' included.
const maxStretch = 2000

// An Entry is one action that ran. What has a JSON name is sealed.
type Entry struct {
	Number int64     `json:"-"`
	Time   time.Time `json:"-"`
	// Err says why the entry cannot be read. Nothing that it did is then set.
	Err error `json:"-"`

	// Call is the action's id in the audit and in traces.
	Call string `json:"call"`
	// Session is the same for the actions of one client.
	Session string `json:"session"`
	// Desktop names the one that it ran on, and Scope says what could be seen there.
	Desktop string      `json:"desktop,omitempty"`
	Scope   guard.Scope `json:"scope,omitzero"`
	// Within names the batch, macro or replay that it was a step of.
	Within string `json:"within,omitempty"`
	// Outcome is the verdict or the error's code.
	Outcome string `json:"outcome"`
	// Idle means that it failed before any input was sent.
	Idle   bool  `json:"idle,omitempty"`
	TookMS int64 `json:"took_ms"`
	// Lost counts the client's actions just before it that could not be written.
	Lost int `json:"lost,omitempty"`

	// Step names its own text that was not kept as {{text}}, and an earlier entry's as {{text_NUMBER}}.
	Step     macro.Step      `json:"step"`
	Pictures recall.Pictures `json:"pictures,omitempty"`
	// Unfit says why the step cannot run again, if it cannot.
	Unfit string `json:"unfit,omitempty"`
}

const ownText = "text"

func textOf(number int64) string { return fmt.Sprintf("%s_%d", ownText, number) }

// Numbered returns the step with its own text named as a replay asks for it.
func (e Entry) Numbered() macro.Step {
	step := e.Step
	step.Arguments = slices.Clone(step.Arguments)
	for i := range step.Arguments {
		step.Arguments[i].Values = slices.Clone(step.Arguments[i].Values)
	}
	step.Rename(ownText, textOf(e.Number))
	return step
}

// For returns the entry as a reader may know it. Any part of a step can repeat
// a window's text, so one that was recorded with more in sight is hidden whole.
func (e Entry) For(reader guard.Scope) Entry {
	if e.Err != nil || reader.Covers(e.Scope) {
		return e
	}
	return Entry{
		Number: e.Number, Time: e.Time, Session: e.Session, Idle: e.Idle, Lost: e.Lost,
		Err: fault.New(fault.Denied, "leave it out", "entry %d may concern a window that the policy denies", e.Number),
	}
}

// Entry returns one entry, which can be read.
func (s *Store) Entry(ctx context.Context, owner string, number int64) (Entry, error) {
	entries, err := s.Entries(ctx, owner, number, number, 1)
	switch {
	case err != nil:
		return Entry{}, err
	case len(entries) == 0:
		return Entry{}, missing(number)
	}
	return entries[0], entries[0].Err
}

func missing(number int64) error {
	return fault.New(fault.NotFound, "list the history for the numbers", "the history has no entry %d", number)
}

// A Stretch picks entries by their numbers.
type Stretch struct {
	// To is From if it is 0.
	From, To int64
	Skip     []int64
	// Reader is what the one who asks may see.
	Reader guard.Scope
}

// Macro returns the steps of a stretch, with a parameter for each text that was
// not kept. It leaves out what failed without input and, where both ends are one
// client's, what other clients did meanwhile. The steps must be of one desktop.
func (s *Store) Macro(ctx context.Context, owner string, stretch Stretch) (*macro.Macro, error) {
	from, to := stretch.From, cmp.Or(stretch.To, stretch.From)
	if from < 1 || to < from || to-from >= maxStretch {
		return nil, fault.New(fault.InvalidArgument, "list the history for the numbers", "from and to must be entries, in order and under %d apart", maxStretch)
	}
	entries, err := s.Entries(ctx, owner, from, to, maxStretch)
	switch {
	case err != nil:
		return nil, err
	case len(entries) == 0 || entries[0].Number != from:
		return nil, missing(from)
	case entries[len(entries)-1].Number != to:
		return nil, missing(to)
	}
	session := entries[0].Session
	if entries[len(entries)-1].Session != session {
		session = ""
	}

	m := &macro.Macro{Pictures: recall.Pictures{}}
	var desktop string
	for i, e := range entries {
		switch e = e.For(stretch.Reader); {
		case e.Number != from+int64(i):
			return nil, missing(from + int64(i))
		case session != "" && e.Session != "" && e.Session != session:
			continue
		case e.Lost > 0 && i > 0:
			return nil, fault.New(fault.Unavailable, "take what comes before and after it separately", "%d actions before entry %d could not be recorded", e.Lost, e.Number)
		case slices.Contains(stretch.Skip, e.Number) || e.Idle:
			continue
		case e.Err != nil:
			return nil, e.Err
		case e.Unfit != "":
			return nil, fault.New(fault.InvalidArgument, fmt.Sprintf("leave it out with skip [%d]", e.Number), "entry %d cannot run again: %s", e.Number, e.Unfit)
		case desktop != "" && e.Desktop != desktop:
			return nil, fault.New(fault.InvalidArgument, "take each desktop's entries separately, or use skip",
				"entry %d ran on the desktop %s and those before it on %s, and steps cannot change desktops", e.Number, e.Desktop, desktop)
		}
		desktop = e.Desktop
		step := e.Numbered()
		for _, name := range step.Uses() {
			if !slices.ContainsFunc(m.Parameters, func(p macro.Parameter) bool { return p.Name == name }) {
				m.Parameters = append(m.Parameters, macro.Parameter{Name: name, Description: describeText(step, name == textOf(e.Number))})
			}
		}
		m.Steps = append(m.Steps, step)
		maps.Copy(m.Pictures, e.Pictures)
	}
	if len(m.Steps) == 0 {
		return nil, fault.New(fault.InvalidArgument, "choose entries that did something", "each of those entries is skipped, or failed before it sent input")
	}
	return m, nil
}

func describeText(step macro.Step, own bool) string {
	switch target := step.Get("target"); {
	case !own:
		return "Text that was typed earlier"
	case step.Do == "press" || step.Do == "hold":
		return "The keys to " + step.Do
	case target != "":
		return macro.Shorten("The text for " + target)
	}
	return "The text for " + step.Do
}

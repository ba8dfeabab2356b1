package server

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/glimpse"
	"saccade/internal/trace"
	"saccade/observe"
)

// maxUntraced is how many steps, each with two copies of the screen, may wait to be written.
const maxUntraced = 4

// A tracer keeps traces. It encodes and writes behind the calls, and fails none of them.
type tracer struct {
	// underWay holds a *traced for each *job between before and after.
	underWay sync.Map
	queue    chan *traced
	// A nil in the queue ends the writing, which closes done.
	done chan struct{}
}

type traced struct {
	trace.Draft
	caller Caller
	// cleared is when the guards let it pass, and looking how long the trace's own last look took.
	cleared time.Time
	looking time.Duration
	// onDesktop marks an action or a wait.
	onDesktop bool
}

func openTrace(o Options) (witness, error) {
	s := o.Settings
	if !s.Trace.Enabled {
		return nil, nil
	}
	t := &tracer{queue: make(chan *traced, maxUntraced), done: make(chan struct{})}
	go t.write(o.Log, trace.Recorder{
		Store: trace.In(s.State.Path()), KeepDays: cmp.Or(s.Trace.KeepDays, 7), KeepBytes: int64(cmp.Or(s.Trace.KeepMB, 500)) << 20,
	})
	return t, nil
}

// write gives each caller a copy of blank.
func (t *tracer) write(log *slog.Logger, blank trace.Recorder) {
	defer close(t.done)
	recorders := map[Caller]*trace.Recorder{}
	for step := <-t.queue; step != nil; step = <-t.queue {
		if recorders[step.caller] == nil {
			recorders[step.caller] = new(blank)
		}
		if err := recorders[step.caller].Record(step.Draft); err != nil {
			log.Warn("a step is missing from the trace, or its pictures are", "tool", step.Tool, "error", err)
		}
	}
}

func (t *tracer) Close() error {
	t.queue <- nil
	<-t.done
	return nil
}

func (t *tracer) before(_ context.Context, _ *call, j *job) error {
	t.underWay.Store(j, &traced{cleared: time.Now()})
	return nil
}

func (t *tracer) glimpse(_ *call, j *job, g glimpse.Glimpse) {
	held, ok := t.underWay.Load(j)
	if !ok {
		return
	}
	step, began := held.(*traced), time.Now()
	step.Match, step.Tried, step.onDesktop = g.Match, slices.Clone(g.Tried), true
	var sight trace.Sight
	if snap, frames, err := g.See(); err == nil {
		sight = trace.Sight{Snapshot: snap, Frames: frames}
	}
	if g.Over {
		step.After, step.looking = sight, time.Since(began)
	} else {
		step.Before, step.AimedMS = sight, began.Sub(step.cleared).Milliseconds()
	}
}

func (t *tracer) after(_ context.Context, c *call, j *job, o outcome) {
	step := &traced{cleared: j.began}
	if held, ok := t.underWay.LoadAndDelete(j); ok {
		step = held.(*traced)
	}
	step.caller, step.Redactor = c.server.caller, c.server.redactor
	step.ID, step.Began, step.Caller, step.Approval = j.id, j.began, c.server.caller.String(), string(j.approval)
	step.Outcome, step.Failed, step.Refused = o.word(), o.err != nil, !o.ran
	step.TookMS = (o.took - step.cleared.Sub(j.began) - step.looking).Milliseconds()
	if j.parent != nil {
		step.Parent, step.Number = j.parent.id, j.number()
	}
	if j.tool != nil {
		step.Tool = j.name
		step.noteArguments(c.server, j)
	}
	if len(j.steps) == 0 {
		step.Result = o.result
	}
	if o.err != nil && len(j.steps) == 0 {
		step.noteFailure(o.err)
	}
	select {
	case t.queue <- step:
	case <-t.done: // a call that was refused after the server closed
	}
}

// builtIn are the tools whose arguments' names tell their meaning, as a macro's do not.
var builtIn = sync.OnceValue(catalogue)

// noteArguments keeps those that say where to act, and none that say what to enter.
func (step *traced) noteArguments(s *Server, j *job) {
	var in struct{ Target, From, To, Window, Direction, Button, Keys, Until, Expect, Text, Value string }
	if j.in == nil || findTool(builtIn(), j.name) == nil {
		return
	}
	_ = json.Unmarshal(j.arguments, &in) // one that is no text is left out
	step.Typed = cmp.Or(in.Text, in.Value)
	for _, a := range [][2]string{
		{"action", j.listedAction()}, {"subject", s.auditSubject(j)}, {"keys", shortcutsOf(in.Keys)}, {"direction", in.Direction}, {"button", in.Button},
		{"target", in.Target}, {"window", in.Window}, {"from", in.From}, {"to", in.To}, {"until", in.Until}, {"expect", in.Expect},
	} {
		if a[1] != "" {
			step.Arguments = append(step.Arguments, trace.Argument{Name: a[0], Value: a[1]})
		}
	}
}

// noteFailure leaves out the messages that can repeat any argument, or a command's output.
func (step *traced) noteFailure(err *fault.Error) {
	step.InputSent = err.InputSent
	spells := slices.ContainsFunc(step.Arguments, func(a trace.Argument) bool { return strings.Contains(a.Value, someKeys) })
	aboutTarget := slices.Contains([]fault.Code{fault.NotFound, fault.Ambiguous, fault.Covered, fault.Disabled, fault.Stale, fault.ExpectationFailed}, err.Code)
	if err.Code != fault.Stopped && err.Code != fault.RateLimited && (!step.onDesktop || spells && !aboutTarget) {
		return
	}
	step.Note = err.Message
	for _, c := range err.Candidates {
		step.Candidates = append(step.Candidates, strings.TrimSpace(fmt.Sprint(c.Target, " ", c.Role, " ", observe.Quote(c.Name), " ", c.Where)))
	}
}

// someKeys stands for a run of keys that may spell a password.
const someKeys = "(characters)"

// writesNothing matches the keys that a trace names also outside a shortcut.
var writesNothing = regexp.MustCompile(`^(Return|KP_Enter|Tab|Escape|BackSpace|Delete|Insert|Home|End|Prior|Next|Page_Up|Page_Down|Left|Right|Up|Down|Menu|F[0-9]+|(Shift|Control|Alt|Super)_[LR])$`)

func shortcutsOf(keys string) string {
	chords, _ := act.ParseKeys(keys) // none if they cannot be read
	var shown []string
	for _, chord := range chords {
		shortcut := slices.ContainsFunc(chord, func(k act.Key) bool { return k == act.Ctrl || k == act.Alt || k == act.Super })
		if shortcut || !slices.ContainsFunc(chord, func(k act.Key) bool { return !writesNothing.MatchString(string(k)) }) {
			shown = append(shown, chord.String())
		} else if len(shown) == 0 || shown[len(shown)-1] != someKeys {
			shown = append(shown, someKeys)
		}
	}
	return strings.Join(shown, " ")
}

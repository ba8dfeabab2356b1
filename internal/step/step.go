// Package step runs the one loop behind every action: locate, reveal, act, verify.
//
// Looking is retried until the target is fit to be acted on. Input is sent once.
package step

import (
	"cmp"
	"context"
	"time"

	"saccade/act"
	"saccade/internal/delay"
	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// A Runner runs steps on one desktop. Any back end may be nil.
type Runner struct {
	Observer *observe.Observer
	Verifier *verify.Verifier
	Ladder   *locate.Ladder
	Hands    *act.Hands
	Gate     act.Gate
	Fence    *Fence
	Mode     verify.Mode

	Windows observe.WindowSource
	Texts   observe.TextSource
	Hits    observe.HitTester
	Sight   observe.Sight
	Pacer   Pacer
	act.Devices

	lastClick  pastClick
	lastWheel  time.Time
	lastTyping *pastTyping
	lastEntry  *pastEntry
	lastRest   *pastRest
	tooltips   tooltipMemory

	leases leases
}

// An Approach says what must be true of a target, and done to it, before the input.
type Approach int

// The approaches.
const (
	// Named only needs the target to be unique.
	Named Approach = iota
	// Operable also needs it to be enabled and not blocked by a dialog.
	Operable
	// InView needs it to be visible and still.
	InView
	// Hovered also puts the pointer on it.
	Hovered
	// Active needs it visible, still and enabled, and focuses its window.
	Active
	// Aimed is Active with the pointer on the target.
	Aimed
)

// A Step is one action, checked and ready to run.
type Step struct {
	// Did names the action in its result, as in "clicked".
	Did string
	// Target is zero for an action on whatever has the focus or the pointer.
	Target   locate.Target
	Via      []locate.Rung
	Approach Approach
	Expect   verify.Expectation
	// Timeout bounds locating, and again verifying.
	Timeout time.Duration
	Send    Sender
	// WantsField lets a field win over its namesakes, such as a column's header.
	WantsField bool
	// Opens marks a plain click, which on a combo box asks for its list.
	Opens bool
	// Hides marks a step that is meant to take things out of view, for which
	// that is as good as gone.
	Hides bool
	// Passive marks a step that sends nothing.
	Passive bool
	// NoTooltips marks a step that cannot use a target found by its tooltip.
	NoTooltips bool
	// Refit, if set, changes a copy of the ladder for this step.
	Refit func(*locate.Ladder)
	// Around, if set, is handed the running of the step.
	Around func(ctx context.Context, run func() (verify.Result, error)) (verify.Result, error)
}

// A Sender sends a step's input. It may return a way to read the effect back.
type Sender func(ctx context.Context, s *Stage) (verify.ReadBack, error)

// A Stage is a step under way.
type Stage struct {
	*Runner
	// Ladder is the Runner's, as the step refits it.
	Ladder *locate.Ladder
	Step   Step
	View   Viewpoint
	Match  locate.Match
	// Before is the look just before the input, which Watch compares with.
	Before *observe.Snapshot
	Watch  *verify.Watch

	// unhovered is the last look before the pointer first went to the target.
	unhovered *observe.Snapshot
	// tried lists the rungs that were searched for the target.
	tried []locate.Rung
	// aims holds what each target of the step was found to mean.
	aims []locate.Aim
	// running is the process that was seen running at the last check of the focus, or 0.
	running int
	// inMenu means that the target is in an open menu, which a change of the focus would close.
	inMenu bool
	// buried is a window that may be a modal dialog, and that the target's was raised over.
	buried observe.Window
	// selectedAll means that the field's text has been selected already,
	// and handedOn that a click on it has opened another.
	selectedAll, handedOn bool
	// doubt is set while the field has not shown that it takes text.
	doubt focusDoubt
	// focusLeft means that the click on an empty field was seen to take the focus from another.
	focusLeft bool
	// pointer is set once it has been seen in a capture, on the field that is to be clicked.
	pointer drawnPointer
	// dropped is set while text is typed into a combo box known from pixels.
	dropped *droppedList
	// sent is set by input that does not go through Hands.
	sent bool
	// verdict, if Send sets it, ends the step without more waiting.
	verdict *verify.Result
	// amend, if Send sets it, has the last word on the result.
	amend func(*verify.Result)
	// window is one that the step launched or changed. A result without a target names it.
	window *observe.Element
}

// Run runs one step. The caller makes sure that no other runs meanwhile.
func (r *Runner) Run(ctx context.Context, view Viewpoint, step Step) (verify.Result, error) {
	if step.Around == nil {
		return r.run(ctx, view, step)
	}
	return step.Around(ctx, func() (verify.Result, error) { return r.run(ctx, view, step) })
}

func (r *Runner) run(ctx context.Context, view Viewpoint, step Step) (verify.Result, error) {
	if step.Hides {
		step.Expect = step.Expect.ContentWithOutOfView()
	}
	s := &Stage{Runner: r, Ladder: r.ladderFor(step), Step: step, View: view}
	if err := s.askGate(ctx); err != nil {
		return verify.Result{}, err
	}
	defer s.showEnd(ctx)
	if err := s.closeSuggestions(ctx); err != nil {
		return verify.Result{}, err
	}
	if err := s.leaveEntry(ctx); err != nil {
		return verify.Result{}, err
	}
	// This look, before anything is touched, tells what has been moving by itself.
	first, err := r.Verifier.Look(ctx, observe.Options{Level: observe.Minimal})
	if err != nil {
		return verify.Result{}, err
	}
	var held verify.Finding
	if held, err = step.Expect.Check(ctx, r.Ladder, r.Scene(view)); err != nil {
		return verify.Result{}, err
	}
	done, err := s.approach(ctx)
	defer done()
	if err != nil {
		return verify.Result{}, err
	}
	if !held.Holds && s.Before.Taken.Sub(first.Taken) > stillTime {
		// It may have come true while the target was awaited.
		if held, err = step.Expect.Check(ctx, r.Ladder, r.Scene(view)); err != nil {
			return verify.Result{}, err
		}
	}

	s.showAim(ctx)
	aimedIn := s.Before
	subject := verify.Subject{Window: s.Match.Window, Element: s.Match.Element, Pointer: step.Approach == Aimed}
	if step.Approach == Aimed || step.Approach == Hovered {
		subject.Left = first.Cursor
	}
	s.Watch = r.Verifier.Watch(s.Before, subject)
	defer func() { s.Watch.Close() }()

	sentBefore := r.Hands.Sent()
	result, err := s.sendAndVerify(ctx, held.Holds)
	s.noteEntry(aimedIn)
	s.noteRest(result, r.Hands.Sent() != sentBefore && step.Approach != Hovered)
	if err != nil {
		failure := fault.From(err)
		failure.InputSent = s.sent || r.Hands.Sent() != sentBefore
		s.tellOfClosing(ctx, topLevel(aimedIn, subject.Window), failure)
		return verify.Result{}, failure
	}
	result.Did, result.Before, result.Aims = s.Step.Did, aimedIn, s.aims
	s.describeTarget(&result)
	return result, nil
}

func (s *Stage) sendAndVerify(ctx context.Context, alreadyHeld bool) (verify.Result, error) {
	readBack, err := s.Step.Send(ctx, s)
	if !s.Step.Passive && s.Step.Approach != InView { // it did more than hover
		s.tooltips.doubt()
		s.Watch.NoteTooltip(observe.Rect{})
	}
	if err != nil {
		return verify.Result{}, err
	}
	if s.verdict != nil {
		return *s.verdict, nil
	}
	s.Watch.Restart()
	result, err := s.verify(ctx, readBack, alreadyHeld)
	if fault.Is(err, fault.Timeout) {
		failure := fault.From(err)
		failure.Code, failure.Hint = fault.ExpectationFailed, "observe to see what happened; do not simply repeat the action"
		return result, failure
	}
	if err != nil {
		return result, err
	}
	if s.amend != nil {
		s.amend(&result)
	}
	if s.buried.ID != "" && result.Verdict == verify.NoChange { // without a tree, nothing says that a dialog is modal
		result.Note = s.buried.Element().String() + " is now behind it; if that is a dialog, focus and answer it first"
	}
	if result.Verdict == verify.NoChange && s.Mode == verify.Strict {
		return result, fault.New(fault.ExpectationFailed, "observe, and choose another target",
			"the input was sent and nothing changed, which is an error under verify.mode strict")
	}
	return result, nil
}

func (s *Stage) verify(ctx context.Context, readBack verify.ReadBack, alreadyHeld bool) (verify.Result, error) {
	expect, deadline := s.Step.Expect, s.deadline()
	if expect.IsZero() && s.Mode == verify.Off {
		return verify.Result{Verdict: verify.Unknown, Note: "verification is off", Snapshot: s.Before}, nil
	}
	if expect.IsZero() {
		return s.Watch.Conclude(ctx, s.verdictDeadline(), readBack)
	}

	if alreadyHeld {
		// Give the action its time to undo the expectation.
		if _, err := s.Watch.Conclude(ctx, deadline, nil); err != nil {
			return verify.Result{}, err
		}
	}
	result, err := s.Watch.Await(ctx, deadline, expect, s.Search(s.View))
	switch {
	case err != nil:
	case expect.ProvesNothing():
		return s.Watch.Conclude(ctx, s.verdictDeadline(), readBack)
	case alreadyHeld:
		result.Verdict, result.Note = verify.Unknown, "the expectation already held before the action"
	}
	return result, err
}

// Search returns how expectations look for their targets.
func (r *Runner) Search(view Viewpoint) verify.Search {
	return verify.Search{Ladder: r.Ladder, Scene: func() locate.Scene { return r.Scene(view) }}
}

func (s *Stage) describeTarget(result *verify.Result) {
	if s.Step.Target.IsZero() && s.Match.Element.ID == "" {
		if !s.Step.Passive { // what met the expectation is not what was acted on
			result.Rung, result.Element = "", s.window
		}
		return
	}
	m := s.Match
	result.Rung, result.Element = m.Rung, nil
	if m.Element.ID != "" {
		result.Element = &m.Element
	} else if m.Rung != locate.Coordinate {
		window := m.Window.Element()
		result.Element = &window
	}
	if s.Step.Approach >= InView && !s.Step.Target.IsZero() {
		result.Point = &m.Point
	}
}

func (s *Stage) deadline() time.Time { return time.Now().Add(s.Step.Timeout) }

// verdictDeadline leaves time for a verdict even if the caller would not wait for the target.
func (s *Stage) verdictDeadline() time.Time {
	return time.Now().Add(max(s.Step.Timeout, 2*time.Second))
}

func (s *Stage) askGate(ctx context.Context) error {
	if s.Gate == nil {
		return nil
	}
	return s.Gate(ctx)
}

// direct sends input that does not go through Hands. An unavailable error
// means that nothing was sent.
func (s *Stage) direct(ctx context.Context, send func() error) error {
	if err := s.askGate(ctx); err != nil {
		return err
	}
	err := send()
	s.sent = s.sent || !fault.Is(err, fault.Unavailable) && !fault.Is(err, fault.InvalidArgument)
	return err
}

// look takes a Normal look.
func (s *Stage) look(ctx context.Context) (*observe.Snapshot, error) {
	return s.Verifier.Look(ctx, observe.Options{})
}

// until looks at the level until ready is true or the time is up, and returns the last look.
func (s *Stage) until(ctx context.Context, level observe.Level, limit time.Duration, ready func(*observe.Snapshot) bool) (*observe.Snapshot, bool, error) {
	deadline := time.Now().Add(limit)
	for {
		snap, err := s.Verifier.Look(ctx, observe.Options{Level: level})
		if err != nil {
			return nil, false, err
		}
		if ok := ready(snap); ok || snap.Taken.After(deadline) {
			return snap, ok, nil
		}
		if err := delay.For(ctx, pollEvery); err != nil {
			return nil, false, err
		}
	}
}

func missing(what string) error {
	return fault.New(fault.Unavailable, "call status for the remedy", "this desktop has no %s", what)
}

// topLevel returns the window that takes the keyboard for w: a popup's owner.
func topLevel(snap *observe.Snapshot, w observe.Window) observe.Window {
	owner, _ := snap.Window(w.Owner)
	if w.Kind == observe.KindPopup {
		return cmp.Or(owner, w)
	}
	return w
}

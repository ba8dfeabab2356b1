package step

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"saccade/act"
	"saccade/internal/delay"
	"saccade/internal/fault"
	"saccade/observe"
	"saccade/verify"
)

// Typing is what a type step enters, and how.
type Typing struct {
	Text string
	// Replace overwrites the field. Submit presses Return afterwards. Paste goes
	// through the clipboard.
	Replace, Submit, Paste bool
	// Secret, if set, must accept the field, and not even the length of Text is told.
	Secret func(observe.Window, observe.Element) error
}

// Type returns the input of a type step, whose approach is Active.
func Type(t Typing) Sender {
	t.Text = strings.ReplaceAll(t.Text, "\r\n", "\n")
	return func(ctx context.Context, s *Stage) (verify.ReadBack, error) {
		if isDrawnCell(s.Match.Element) {
			return s.typeInCell(ctx, s.Match.Element, t)
		}
		if parts := fieldParts(s.Before, s.Match.Element); len(parts) > 1 && t.Secret == nil {
			return s.typeInParts(ctx, parts, t)
		}
		if t.Text != "" && t.Secret == nil && s.takesNoText(ctx, s.Match.Element) {
			return s.chooseTyped(ctx, t)
		}
		if box := s.Match.Element; box.Key == "" && box.Role == observe.RoleCombobox {
			s.dropped = s.watchList(box)
			defer s.dropped.close()
		}
		filtered := s.dropped
		if box := s.Match.Element; filtered == nil && t.Submit && box.Role == observe.RoleCombobox && inPage(s.Before, box) {
			filtered = s.watchList(box)
			defer filtered.close()
		}
		field, err := s.readyField(ctx, t)
		if err != nil {
			return nil, err
		}
		if s.dropped != nil && s.dropped.takesNoText && t.Text != "" {
			return s.chooseDropped(ctx, t)
		}
		if t.Secret != nil {
			if err := t.Secret(s.Match.Window, field); err != nil {
				return nil, err
			}
		}
		readBack, err := s.typingReadBack(ctx, field, t)
		if err != nil {
			return nil, err
		}
		if err := s.enter(ctx, field, t); err != nil {
			return nil, err
		}
		if t.Replace && t.Secret == nil && s.Step.Target.IsZero() && field.ID == "" && !s.selectedAll && s.Mode != verify.Off {
			if err := s.finishReplacing(ctx, t); err != nil || s.verdict != nil {
				return nil, err
			}
		}
		if s.dropped != nil && t.Text != "" && !s.selectedAll {
			if chosen, err := s.finishList(ctx, t); err != nil || chosen != nil {
				return chosen, err
			}
		}
		if filtered != nil && t.Submit && t.Text != "" && t.Secret == nil && (t.Replace || field.Value == "") {
			if chosen, err := s.chooseFiltered(ctx, filtered, t.Text); err != nil || chosen != nil {
				return chosen, err
			}
			if s.Step.Expect.IsZero() {
				defer s.doubtChoice(filtered.box, t.Text)
			}
		}
		if readBack != nil || s.dropped != nil {
			defer s.doubtCompletion(field, t) // after submit, which sets the first amendment
		}
		if t.Submit {
			if field.Role.Field() && !field.States.Has(observe.Multiline) && field.Role != observe.RoleTerminal {
				s.Step.Expect = s.Step.Expect.Besides(field.Bounds.Grow(2))
			}
			return s.submit(ctx, field, t, readBack)
		}
		if field.Key == "" && field.Role.Field() && !field.States.Has(observe.Multiline) && !s.handedOn && !strings.ContainsAny(t.Text, "\t\n") {
			s.lastTyping = &pastTyping{s.Match, s.Before, time.Now()}
		}
		if field.Key == "" && readBack != nil && s.Step.Expect.IsZero() {
			s.thenAmend(func(result *verify.Result) {
				if misread := doubtAbout(field, t, result.Snapshot); misread != "" && result.Verdict == verify.Changed {
					result.Verdict, result.Note = verify.Unknown, misread
				}
				if completed := s.unreadCompletion(field, result.Snapshot); completed != "" && result.Verdict == verify.Confirmed {
					result.Verdict, result.Note = verify.Unknown, completed
				}
			})
		}
		return readBack, nil
	}
}

// readyField puts the focus and the caret where the text belongs, and returns
// the element that will take it, which is zero if that is unknown.
func (s *Stage) readyField(ctx context.Context, t Typing) (observe.Element, error) {
	e := s.Match.Element
	if s.Step.Target.IsZero() {
		if err := s.Fence.checkFocus(ctx); err != nil {
			return e, err
		}
		if s.Windows != nil && s.Match.Window.ID == "" {
			return e, fault.New(fault.NotFound, "give a target, or launch an application", "no window has the keyboard focus")
		}
		s.Match.Element = focusedElement(s.Before, s.Match.Window)
		if t.Replace && t.Secret == nil && !slices.ContainsFunc(s.Before.Elements, func(e observe.Element) bool { return e.Window == s.Match.Window.ID && e.Key != "" }) {
			return s.Match.Element, s.selectFocused(ctx)
		}
		return s.Match.Element, checkTypable(s.Match.Element, t, false)
	}
	if err := checkTypable(e, t, true); err != nil {
		return e, err
	}
	if t.Secret != nil {
		if err := t.Secret(s.Match.Window, e); err != nil {
			return e, err
		}
	}
	if e.Key == "" && len(e.Words) > 0 && inParts.MatchString(e.Value) {
		s.Match.Point.X = e.Words[0].Bounds.Left + caretWidth // keys go to the part that was clicked
	}
	moved, err := s.focusTarget(ctx)
	if err != nil || !moved {
		return s.takerOf(e), cmp.Or(err, checkTypable(s.takerOf(e), t, false))
	}
	if e.Key == "" && e.ID != "" {
		if err := s.refuseDimmed(ctx, e); err != nil {
			return e, err
		}
	}
	// The click left the caret wherever it landed.
	isEditor := e.Editing == observe.EditsMarkup
	hasCaret := s.entryOf(e).Role == observe.RoleTextbox || e.Role == observe.RoleSpinButton || e.Editing == observe.EditsText || isEditor
	if hasCaret && !t.Replace && (e.Value != "" || e.Clipped || e.States.Has(observe.Protected)) {
		end := act.Chord{"End"}
		if e.States.Has(observe.Multiline) || isEditor {
			end = act.Chord{act.Ctrl, "End"}
		}
		if err := s.Hands.Press(ctx, []act.Chord{end}); err != nil {
			return e, err
		}
	}
	unclicked := s.Before
	if err := s.rebase(ctx); err != nil {
		return e, err
	}
	if s.dropped != nil {
		if err := s.dropped.measure(ctx, s.Before, t.Text); err != nil || s.dropped.takesNoText && t.Text != "" {
			return e, err
		}
	}
	if e.Key == "" && e.Role == observe.RoleCombobox && !t.Replace && e.Value != "" && !listDropped(e, unclicked, s.Before) {
		if err := s.Hands.Press(ctx, []act.Chord{{"End"}}); err != nil {
			return e, err
		}
	}
	if e.Key == "" && e.ID != "" {
		if err := s.checkDrawnField(ctx, e, t, unclicked); err != nil {
			return e, err
		}
	}
	taker := s.takerOf(e)
	if e.Key == "" && (taker.ID == "" || taker.ID == e.ID && 4*taker.Bounds.Width() < 3*e.Bounds.Width() && e.Bounds.Grow(caretWidth).Contains(taker.Bounds)) {
		taker = e // a caret or a highlight may hide it, or a part of it, until it is typed into
	}
	return taker, checkTypable(taker, t, false)
}

// entryOf returns the text box of a combo box that can be typed into, or else e.
func (s *Stage) entryOf(e observe.Element) observe.Element {
	for _, inner := range s.Before.Elements {
		if e.Role == observe.RoleCombobox && inner.Parent == e.ID && inner.Role == observe.RoleTextbox {
			return inner
		}
	}
	return e
}

// takerOf returns, as it is now, the element that takes keys meant for e.
func (s *Stage) takerOf(e observe.Element) observe.Element {
	if now, ok := s.Before.Element(s.entryOf(e).ID); ok && (now.Role.Field() || now.Cell != "") {
		return now
	}
	return focusedElement(s.Before, s.Match.Window)
}

// checkTypable refuses what text cannot go into. Without a target, keys may
// be meant for a list or menu, to type ahead in; on a button a space would press it.
func checkTypable(e observe.Element, t Typing, named bool) error {
	takesText := e.ID == "" || e.Role.Field() || e.Role.Item() || e.Role.Container()
	switch {
	case !named && t.Text != "" && (e.Role == observe.RoleButton || e.Role == observe.RoleLink || e.Role == observe.RoleCheckbox ||
		e.Role == observe.RoleRadio || e.Role == observe.RoleSwitch):
		return fault.New(fault.InvalidArgument, "name a field as the target, or use press", "the focus is on %s, which text could operate", e)
	case named && e.Role == observe.RoleSlider && e.Key == "":
		return fault.New(fault.InvalidArgument, "use invoke with a value", "%s does not take text", e)
	case named && !takesText:
		return fault.New(fault.InvalidArgument, `name the field, as in textbox right_of "Name", or a point in it`, "%s does not take text", e)
	case named && e.States.Has(observe.ReadOnly):
		return fault.New(fault.Disabled, "choose a field that can be edited", "%s is read-only", e)
	case t.Replace && e.Key != "" && e.Cell == "" && e.Role != observe.RoleDocument && (!e.Role.Field() || e.Role == observe.RoleTerminal):
		return fault.New(fault.InvalidArgument, "name a text field, or leave out replace", "%s has no content to replace", e)
	}
	return nil
}

// enter sends the text, and stops if another window takes the focus.
func (s *Stage) enter(ctx context.Context, field observe.Element, t Typing) error {
	if err := s.checkWindowFocus(ctx); err != nil {
		return err
	}
	if t.Secret != nil {
		ctx = act.WithoutPaste(ctx)
	}
	if s.doubt == mayBeElsewhere && !startsVisibly(t.Text) {
		if t.Text == "" && !t.Submit {
			return nil // nothing is selected in it, and Delete could reach a list
		}
		if err := s.tryAndErase(ctx, field, t); err != nil {
			return err
		}
		s.doubt = noDoubt
	}
	if t.Replace {
		// Typing replaces a cell anyway, and ctrl+a there would take the sheet.
		var keys []act.Chord
		if field.Cell == "" && !s.selectedAll {
			keys = append(keys, act.Chord{act.Ctrl, "a"})
		}
		if t.Text == "" {
			keys = append(keys, act.Chord{"Delete"})
		}
		if err := s.Hands.Press(ctx, keys); err != nil {
			return err
		}
	}
	if t.Paste && t.Text != "" {
		if s.Clipboard == nil {
			return missing("clipboard")
		}
		chord := act.PasteChord(s.Match.Window)
		if field.Role == observe.RoleTerminal {
			chord = act.Chord{act.Ctrl, act.Shift, "v"}
		}
		paste := func(text string) error { return s.Hands.Paste(ctx, s.Clipboard, text, chord) }
		if s.doubt != mayBeElsewhere {
			return paste(t.Text)
		}
		rest, err := s.tryStart(ctx, field, t.Text, paste)
		if err != nil {
			return err
		}
		return paste(rest)
	}
	check := func() error { return s.checkWindowFocus(ctx) }
	if field.Key != "" && field.States.Has(observe.Protected) && !strings.ContainsAny(t.Text, "\t\n") {
		check = func() error { return s.checkFieldFocus(ctx, field, t.Secret != nil) }
	}
	rest := t.Text
	if s.doubt != noDoubt {
		var err error
		if rest, err = s.tryStart(ctx, field, t.Text, s.striker(ctx)); err != nil || rest == "" {
			return err
		}
	}
	sent, err := s.Hands.Type(ctx, rest, s.paced(ctx, check))
	if err != nil {
		failure, progress := fault.From(err), ""
		if t.Secret == nil {
			all := utf8.RuneCountInString(t.Text)
			progress = fmt.Sprintf(" after %d of %d characters", all-utf8.RuneCountInString(rest)+sent, all)
		}
		failure.Message = fmt.Sprintf("typing stopped%s: %s", progress, failure.Message)
		return failure
	}
	return nil
}

// checkFieldFocus lets the application take the last key, and fails if the
// focus has left the field. That is slow, but the rest of a password must not
// end up where it can be read.
func (s *Stage) checkFieldFocus(ctx context.Context, field observe.Element, secret bool) error {
	if err := delay.For(ctx, pollEvery); err != nil {
		return err
	}
	s.Verifier.Sync(ctx, s.Before, s.Match.Window, s.verdictDeadline())
	snap, err := s.look(ctx)
	if err != nil {
		return err
	}
	if now, _ := snap.Element(field.ID); secret && !now.States.Has(observe.Protected) {
		return fault.New(fault.Denied, "hide the password again, and replace it", "%s is no longer a password field", field)
	}
	if !hasFocus(snap, field) {
		return fault.New(fault.Covered, "observe to see what has the focus", "%s lost the focus", field)
	}
	return s.checkWindowFocus(ctx)
}

// submit presses Return, unless the text arrived changed.
func (s *Stage) submit(ctx context.Context, field observe.Element, t Typing, readBack verify.ReadBack) (verify.ReadBack, error) {
	pressReturn := func() error {
		if err := s.checkWindowFocus(ctx); err != nil {
			failure := fault.From(err)
			failure.Message = "the text was sent, but not Return: " + failure.Message
			return failure
		}
		return s.Hands.Press(ctx, []act.Chord{{"Return"}})
	}
	if readBack == nil && field.Key == "" && t.Text != "" && s.Mode != verify.Off {
		if err := s.watchReturn(ctx); err != nil {
			return nil, err
		}
	}
	// A cell shows what it got only after Return.
	if readBack == nil || field.Cell != "" || s.Mode == verify.Off {
		return readBack, pressReturn()
	}

	s.Watch.Restart()
	typed, err := s.Watch.Conclude(ctx, s.verdictDeadline(), readBack)
	if err != nil {
		return nil, err
	}
	misread := doubtAbout(field, t, typed.Snapshot)
	if now, _ := typed.Snapshot.Element(field.ID); field.Key == "" && !s.handedOn && t.Text != "" && now.Value == field.Value && !s.repainted(field.Bounds, s.Before.Taken, caretWidth) {
		misread = field.String() + " shows nothing of the text"
	}
	if field.Editing == observe.EditsMarkup && typed.Verdict != verify.Confirmed && typed.Verdict != verify.Mismatch {
		_, misread = readBack(ctx, typed.Snapshot) // Conclude passes no doubt on
	}
	if misread != "" && typed.Verdict != verify.Confirmed {
		typed.Verdict, typed.Note = verify.Unknown, misread
	}
	if completed := s.unreadCompletion(field, typed.Snapshot); completed != "" && typed.Verdict == verify.Confirmed {
		typed.Verdict, typed.Note, misread = verify.Unknown, completed, completed
	}
	if typed.Verdict == verify.Mismatch || typed.Verdict == verify.Unknown && typed.Note != "" && (field.Key != "" || misread != "") {
		typed.Note += "; Return was not pressed"
		s.verdict = &typed
		return nil, nil
	}
	whole := s.Watch
	s.Watch = s.Verifier.Watch(typed.Snapshot, verify.Subject{Window: s.Match.Window})
	s.amend = func(result *verify.Result) {
		defer whole.Close()
		result.Diff = whole.Report(result.Verdict, "", result.Snapshot).Diff
		if result.Verdict == verify.NoChange && typed.Verdict != verify.NoChange {
			result.Verdict, result.Note = typed.Verdict, "Return changed nothing"
		} else if result.Verdict == verify.Changed && typed.Verdict == verify.Confirmed {
			result.Verdict = verify.Confirmed
		}
	}
	return nil, pressReturn()
}

// watchReturn takes a new baseline after text that cannot be read back, which would else pass for what Return brings about.
func (s *Stage) watchReturn(ctx context.Context) error {
	s.Watch.Restart()
	typed, err := s.Watch.Settle(ctx, s.verdictDeadline())
	if err != nil {
		return err
	}
	whole := s.Watch
	s.Watch = s.Verifier.Watch(typed, verify.Subject{Window: s.Match.Window})
	s.amend = func(result *verify.Result) {
		defer whole.Close()
		if result.Verdict != verify.NoChange {
			result.Diff = whole.Report(result.Verdict, "", result.Snapshot).Diff
		} else if all, err := whole.Conclude(ctx, s.verdictDeadline(), nil); err == nil && all.Verdict == verify.Changed {
			*result = all
		}
	}
	return nil
}

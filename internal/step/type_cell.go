package step

import (
	"context"
	"slices"
	"strings"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/observe"
	"saccade/verify"
)

// In a spreadsheet that is known from pixels, the marked headers tell which cell is current, but not that it has the keyboard.

func isDrawnCell(e observe.Element) bool { return e.Key == "" && e.Cell != "" }

// focusCell clicks a cell, and fails unless that makes it the current one. It does not while a formula is being written,
// in merged cells, or in a table that only looks like a sheet.
func (s *Stage) focusCell(ctx context.Context, cell observe.Element) error {
	if err := s.clickTarget(ctx); err != nil {
		return err
	}
	s.Watch.Restart()
	snap, err := s.Watch.Settle(ctx, s.verdictDeadline())
	if err == nil {
		s.pointer = drawnPointer{reach: cell.Bounds} // a sheet has a pointer of its own, which tends to show in captures
		snap, err = s.withdrawPointer(ctx, snap, cell.Bounds)
	}
	if err == nil && currentCell(snap, cell.Window).Cell != cell.Cell {
		snap, _, err = s.until(ctx, observe.Normal, focusTime, func(now *observe.Snapshot) bool { return currentCell(now, cell.Window).Cell == cell.Cell })
	}
	if err != nil {
		return err
	}
	switch current := currentCell(snap, cell.Window); {
	case current.ID == "":
		return fault.New(fault.ExpectationFailed, "observe; end an open entry with Return or Escape, and in merged cells type without a target",
			"%s is not marked as current after the click, so no key was sent", cell)
	case current.Cell != cell.Cell:
		return fault.New(fault.ExpectationFailed, "observe; if that is being edited, end with Return or Escape", "%s is the current cell after the click, so no key was sent", current)
	}
	for _, e := range snap.Elements {
		if _, known := s.Before.Element(e.ID); !known && e.Bounds.Overlaps(cell.View) && (e.Role.Field() || e.Role == observe.RoleButton && e.From(observe.SourceOCR)) {
			return fault.New(fault.ExpectationFailed, "observe to see what the click did", "the click brought up %s, so no key was sent", e)
		}
	}
	return s.checkWindowFocus(ctx)
}

func currentCell(snap *observe.Snapshot, window string) observe.Element {
	for _, e := range snap.Elements {
		if isDrawnCell(e) && e.Window == window && e.States.Has(observe.Selected) {
			return e
		}
	}
	return observe.Element{}
}

// currentReadBack confirms that a cell has become the current one. It goes by address, as scrolling to it may have renewed the ids.
func currentReadBack(cell observe.Element) verify.ReadBack {
	return func(_ context.Context, snap *observe.Snapshot) (verify.Verdict, string) {
		switch current := currentCell(snap, cell.Window); {
		case current.ID == "" || cell.States.Has(observe.Selected) && current.Cell == cell.Cell:
			return "", ""
		case current.Cell == cell.Cell:
			return verify.Confirmed, ""
		default:
			return verify.Mismatch, current.String() + " is selected instead"
		}
	}
}

// cellIn returns what snap has at a cell's address. It is zero if the sheet does not show.
func (s *Stage) cellIn(ctx context.Context, snap *observe.Snapshot, cell observe.Element) (now observe.Element) {
	if at := slices.IndexFunc(snap.Elements, func(e observe.Element) bool { return e.Cell == cell.Cell && e.Window == cell.Window }); at >= 0 {
		return snap.Elements[at]
	}
	if grid, shows := snap.Element(cell.Parent); shows {
		now, _ = s.Observer.Cell(ctx, snap, grid, cell.Cell) // zero for a hidden one
	}
	return now
}

// typeInCell is Type for a cell known from pixels.
func (s *Stage) typeInCell(ctx context.Context, cell observe.Element, t Typing) (verify.ReadBack, error) {
	if t.Secret != nil {
		if err := t.Secret(s.Match.Window, cell); err != nil {
			return nil, err
		}
	}
	if err := s.focusCell(ctx, cell); err != nil {
		return nil, err
	}
	if err := s.rebase(ctx); err != nil {
		return nil, err
	}
	if err := s.enter(ctx, cell, t); err != nil {
		return nil, err
	}
	clears := t.Text == "" && t.Replace
	if t.Submit && !clears {
		if err := s.checkWindowFocus(ctx); err != nil {
			return nil, err
		}
		if err := s.Hands.Press(ctx, []act.Chord{{"Return"}}); err != nil {
			return nil, err
		}
	}
	if clears && cell.Value == "" {
		s.unreadable("it showed nothing before either")
		return nil, nil
	}
	// A formula shows its result, and an open cell may yet read 007 as 7.
	if !clears && (!t.Submit || t.Text == "" || strings.HasPrefix(t.Text, "=") || strings.ContainsAny(t.Text, "\t\n")) {
		return nil, nil
	}
	// A cell that is still current may be open, under a message that refuses the entry.
	entered := func(ctx context.Context, snap *observe.Snapshot) (value string, ok bool) {
		now := s.cellIn(ctx, snap, cell)
		front, _ := snap.FocusedWindow()
		return now.Value, now.ID != "" && front.ID == cell.Window && !now.States.Has(observe.Covered|observe.Offscreen) && (clears || !now.States.Has(observe.Selected))
	}
	s.thenAmend(func(result *verify.Result) {
		if value, ok := entered(ctx, result.Snapshot); ok && value != t.Text && result.Verdict == verify.Changed {
			result.Verdict, result.Note = verify.Unknown, cell.String()+" reads as "+observe.Quote(excerpt(value, t.Text))
		}
	})
	return func(ctx context.Context, snap *observe.Snapshot) (verify.Verdict, string) {
		if value, ok := entered(ctx, snap); ok && value == t.Text {
			return verify.Confirmed, ""
		}
		return "", ""
	}, nil
}

package step

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"time"

	"saccade/act"
	"saccade/observe"
	"saccade/verify"
)

// selectContent selects all that a field known from pixels holds, and sets selectedAll if that showed.
// ctrl+a comes first, as Home and End change the value of some fields on pages. But it
// only moves the caret in Tk, and is typed in Motif, so it counts only if a highlight appears.
func (s *Stage) selectContent(ctx context.Context, field observe.Element) (inField, elsewhere bool, err error) {
	clicked := s.pictureOf(field.Bounds)
	inField, elsewhere, err = s.trySelecting(ctx, field, []act.Chord{{act.Ctrl, "a"}})
	tried := s.pictureOf(field.Bounds)
	if s.selectedAll = err == nil && tried.highlightedSince(clicked); err != nil || s.selectedAll || !inField && field.Value == "" && clicked.blank() {
		return inField, elsewhere, err
	}

	toEnd, toStart := act.Chord{"End"}, act.Chord{act.Shift, "Home"}
	if field.States.Has(observe.Multiline) {
		toEnd, toStart = act.Chord{act.Ctrl, "End"}, act.Chord{act.Ctrl, act.Shift, "Home"}
	}
	moved, _, err := s.trySelecting(ctx, field, []act.Chord{toEnd})
	unselected := s.pictureOf(field.Bounds)
	if err == nil && !elsewhere && tried.highlightedSince(unselected) {
		// The click had selected all, which left ctrl+a nothing to show.
		_, _, err = s.trySelecting(ctx, field, []act.Chord{{act.Ctrl, "a"}})
		s.selectedAll = s.pictureOf(field.Bounds).highlightedSince(unselected)
	}
	if err != nil || s.selectedAll {
		return inField || moved, elsewhere, err
	}
	selected, stray, err := s.trySelecting(ctx, field, []act.Chord{toEnd, toStart})
	// An application may keep ctrl+a for its document. A second would then take the selection away.
	s.selectedAll = err == nil && s.pictureOf(field.Bounds).highlightedSince(unselected) || !inField && selected && elsewhere
	return inField || moved || selected, elsewhere || stray, err
}

// selectFocused is selectContent for whichever field has the focus: the one that a key repaints.
func (s *Stage) selectFocused(ctx context.Context) error {
	fields := slices.DeleteFunc(slices.Clone(s.Before.Elements), func(e observe.Element) bool { return !e.Role.Field() || e.Window != s.Match.Window.ID })
	if len(fields) == 0 {
		return nil
	}
	pictures := make([]cutting, len(fields))
	for i, field := range fields {
		pictures[i] = s.pictureOf(field.Bounds)
	}
	since := time.Now()
	stirred := func(e observe.Element) bool { return s.repainted(e.Bounds, since, 0) }
	shown, _, err := s.trySelecting(ctx, s.Match.Window.Element(), []act.Chord{{act.Ctrl, "a"}})
	if err != nil {
		return err
	}
	i := slices.IndexFunc(fields, stirred)
	if s.selectedAll = shown && (i < 0 || s.pictureOf(fields[i].Bounds).highlightedSince(pictures[i])); s.selectedAll {
		return s.rebase(ctx)
	}
	if i < 0 {
		if i, err = s.awaitCaret(ctx, fields, since); err != nil {
			return err
		}
	}
	if i >= 0 { // End and Home would change a slider or a list
		if _, _, err := s.selectContent(ctx, fields[i]); err != nil {
			return err
		}
	}
	return s.rebase(ctx)
}

// awaitCaret returns the index of the field with content in which a caret blinks, or -1.
// In Tk, ctrl+a shows nothing while the caret is at the start, and any other key could move a slider or be a shortcut.
func (s *Stage) awaitCaret(ctx context.Context, fields []observe.Element, since time.Time) (i int, err error) {
	const blinkTime = 800 * time.Millisecond // Tk shows its caret for 600 ms
	if !slices.ContainsFunc(fields, func(e observe.Element) bool { return e.Value != "" }) {
		return -1, nil
	}
	_, _, err = s.until(ctx, observe.Minimal, time.Until(since.Add(blinkTime)), func(*observe.Snapshot) bool {
		i = slices.IndexFunc(fields, func(e observe.Element) bool {
			return e.Value != "" && s.repainted(e.Bounds, since, 0) && !s.repainted(e.Bounds, since, caretWidth)
		})
		return i >= 0
	})
	return i, err
}

// finishReplacing follows a step that had no target and saw no selection. If a field now has the new text before its old,
// that field has the focus, which neither ctrl+a nor a caret had shown. The old text is erased, or else the step ends in doubt.
func (s *Stage) finishReplacing(ctx context.Context, t Typing) error {
	s.Watch.Restart()
	typed, err := s.Watch.Settle(ctx, s.verdictDeadline())
	if err != nil {
		return err
	}
	for _, field := range s.Before.Elements {
		now, _ := typed.Element(field.ID)
		if field.Key != "" || !field.Role.Field() || field.Window != s.Match.Window.ID || field.Value == "" || t.Text == "" || now.Value != t.Text+field.Value {
			continue
		}
		if erased, err := s.eraseRest(ctx, now); erased || err != nil {
			return err
		}
		note := now.String() + " reads as " + observe.Quote(now.Value) + "; name it as the target"
		if t.Submit {
			note += "; Return was not pressed"
		}
		result := s.Watch.Report(verify.Unknown, note, typed)
		s.verdict = &result
		break
	}
	return nil
}

// eraseRest erases what follows the caret in a field of one line, if selecting that shows.
func (s *Stage) eraseRest(ctx context.Context, field observe.Element) (erased bool, err error) {
	if field.States.Has(observe.Multiline) || s.checkWindowFocus(ctx) != nil {
		return false, nil
	}
	unselected := s.pictureOf(field.Bounds)
	_, _, err = s.trySelecting(ctx, field, []act.Chord{{act.Shift, "End"}})
	if err != nil || !s.pictureOf(field.Bounds).highlightedSince(unselected) {
		return false, err
	}
	return true, s.Hands.Press(ctx, []act.Chord{{"Delete"}})
}

// A cutting is a copy of part of a monitor.
type cutting struct {
	*image.RGBA
	scale float64
}

// pictureOf copies what the latest look shows in box. It is empty if no monitor has that.
func (s *Stage) pictureOf(box observe.Rect) cutting {
	for _, f := range s.Observer.Frames() {
		if box.Center().In(f.Monitor.Bounds) {
			return cutting{f.Pixels.RGBA(f.ToPixels(box)), max(f.Monitor.Scale, 1)}
		}
	}
	return cutting{}
}

// plain reports whether c is all of one colour.
func (c cutting) plain() bool {
	return c.RGBA != nil && len(c.Pix) > 0 && slices.Equal(c.Pix[4:], c.Pix[:len(c.Pix)-4])
}

// blank reports whether nothing but a caret is drawn in a field.
func (c cutting) blank() bool {
	if c.RGBA == nil {
		return true
	}
	inside, marked := c.Rect.Inset(int(3*c.scale)), 0
	for x := inside.Min.X; x < inside.Max.X; x++ {
		for y := inside.Min.Y; y < inside.Max.Y; y++ {
			if c.RGBAAt(x, y) != c.RGBAAt(inside.Min.X+inside.Dx()*3/4, y) {
				marked++
				break
			}
		}
	}
	return float64(marked) <= 2*c.scale
}

// mayBeHighlighted reports whether the inside of a field has a block of a second colour, or is mostly of a strong one.
func (c cutting) mayBeHighlighted() bool {
	const strong = 40
	if c.RGBA == nil {
		return false
	}
	fill, bare := c.fill(), image.NewRGBA(c.Rect)
	draw.Draw(bare, bare.Rect, image.NewUniform(fill), image.Point{}, draw.Src)
	return max(fill.R, fill.G, fill.B)-min(fill.R, fill.G, fill.B) > strong || c.highlightedSince(cutting{bare, c.scale})
}

// highlightedSince reports whether c differs from an earlier picture by a block of
// one colour that the earlier all but lacks. Letters that move or appear bring none.
func (c cutting) highlightedSince(earlier cutting) bool {
	// Letters leave at least this many pixels of their highlight in each column.
	const margin = 4
	if c.RGBA == nil || earlier.RGBA == nil || c.Rect != earlier.Rect {
		return false
	}
	var block color.RGBA
	before, gained := map[color.RGBA]int{}, map[color.RGBA]int{}
	for y := range c.Rect.Dy() {
		for x := range c.Rect.Dx() {
			was, now := earlier.RGBAAt(x, y), c.RGBAAt(x, y)
			if before[was]++; now != was {
				if gained[now]++; gained[now] > gained[block] {
					block = now
				}
			}
		}
	}
	if 4*before[block] >= gained[block] {
		return false
	}
	width := 0
	for x := range c.Rect.Dx() {
		height := 0
		for y := range c.Rect.Dy() {
			if c.RGBAAt(x, y) == block {
				height++
			}
		}
		if width++; float64(height) < margin*c.scale {
			width = 0
		}
		if float64(width) > caretWidth*c.scale {
			return true
		}
	}
	return false
}

package step

import (
	"context"
	"slices"
	"strings"

	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// Keys reach the first option that starts with them, which for "Niger" may be "Nigeria".
// So a drop-down that is known to take no text gets none, and its option is clicked.

// takesNoText reports whether the tree says so of a combo box, or gives it a value but no text that could be edited.
func (s *Stage) takesNoText(ctx context.Context, box observe.Element) bool {
	if box.Role != observe.RoleCombobox || box.Key == "" || s.entryOf(box).ID != box.ID {
		return false
	}
	if box.Editing != observe.EditingUnknown || box.Value == "" || s.Texts == nil {
		return box.Editing == observe.EditsNothing
	}
	_, length, err := s.Texts.Text(ctx, box.Key, 0, 1)
	return err == nil && length == 0
}

// chooseTyped is choose for a type step.
func (s *Stage) chooseTyped(ctx context.Context, t Typing) (verify.ReadBack, error) {
	did := s.Step.Did
	readBack, err := s.choose(ctx, s.Match.Element, t.Text)
	s.Step.Did = did
	s.remarkOnKeys(t)
	return readBack, err
}

// chooseDropped picks from the list that a click has opened at a box known from pixels.
func (s *Stage) chooseDropped(ctx context.Context, t Typing) (verify.ReadBack, error) {
	walk, box := s.dropped.walk, s.dropped.box
	if locate.Same(box.Value, t.Text) {
		for _, e := range walk.entries(ctx, s.Before) {
			walk.shown[e.ID] = e
		}
		if err := walk.close(ctx); err != nil {
			return nil, err
		}
		if err := s.rebase(ctx); err != nil {
			return nil, err
		}
		return s.already()
	}
	s.remarkOnKeys(t)
	if t.Submit {
		walk.standIn = &standIn{held: box.Value}
	}
	readBack, err := walk.chooseOption(ctx, box, t.Text)
	if fault.Is(err, fault.NotFound) && t.Submit && walk.standIn.isHeld() {
		if err := s.rebase(ctx); err != nil {
			return nil, err
		}
		return s.already()
	}
	if fault.Is(err, fault.NotFound) {
		unlisted := fault.From(err)
		unlisted.Hint += "; if it takes text, click it and type without a target"
		return nil, unlisted
	}
	return readBack, err
}

// A standIn finds the one option that is a text and a bracket, as "Germany (+49)" is for "Germany".
type standIn struct {
	// held is the box's value, whose entry lies over the box and is not listed.
	held  string
	names []string
	given bool
}

// among takes note of entries. Once all have been seen it returns that option, a single time.
func (c *standIn) among(entries []observe.Element, text string, all bool) (name string, ok bool) {
	if c == nil || c.given || len(entries) == 0 {
		return "", false
	}
	for _, e := range append(slices.Clip(entries), observe.Element{Name: c.held}) {
		if standsFor(text, e.Name) && !slices.Contains(c.names, e.Name) {
			c.names = append(c.names, e.Name)
		}
	}
	if c.given = all && len(c.names) == 1; !c.given || c.isHeld() {
		return "", false
	}
	return c.names[0], true
}

func (c *standIn) isHeld() bool { return c.given && c.names[0] == c.held }

func (s *Stage) remarkOnKeys(t Typing) {
	if t.Submit || strings.Contains(t.Text, "\n") {
		s.remark("the option was clicked, and Return was not pressed")
	} else if strings.Contains(t.Text, "\t") {
		s.remark("the option was clicked, and Tab was not pressed")
	}
}

// arrowStrip returns a strip through the arrow of a combo box, clear of its border.
func arrowStrip(box observe.Element) observe.Rect {
	const border = 5
	right, middle := box.Bounds.Right, box.Bounds.Center().Y
	return observe.Rect{Left: right - 3*arrowInset, Top: middle - border, Right: right - border, Bottom: middle + border}
}

// marked reports whether any row of c has two colours. The ground of a list has none, whatever its gradient or highlight.
func (c cutting) marked() bool {
	if c.RGBA == nil {
		return false
	}
	for y := range c.Rect.Dy() {
		for x := range c.Rect.Dx() {
			if c.RGBAAt(x, y) != c.RGBAAt(0, y) {
				return true
			}
		}
	}
	return false
}

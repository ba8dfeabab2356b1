package step

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"saccade/observe"
)

// No tree says where the focus is for a field known from pixels, nor what it holds.

// caretWidth is the most that a caret takes, in pixels.
const caretWidth = 4

// clickDrawn clicks a point or a field known from pixels, and sets focusLeft.
func (s *Stage) clickDrawn(ctx context.Context, field observe.Element) (*observe.Snapshot, error) {
	blank := field.Role.Field() && field.Value == "" && s.pictureOf(field.Bounds).blank()
	// Blender takes no click until it has drawn the hover. A field that the pointer leaves may be repainted too.
	if err := s.hoverField(ctx); err != nil {
		return nil, err
	}
	hovered := time.Now()
	snap, err := s.clickAndSettle(ctx)
	if err == nil {
		snap, err = s.withdrawPointer(ctx, snap, field.Bounds)
	}
	s.focusLeft = blank && slices.ContainsFunc(s.Before.Elements, func(e observe.Element) bool {
		// A ring is as wide as its field, and may be drawn just outside it.
		return e.Role.Field() && e.Window == field.Window && !e.Bounds.Overlaps(field.Bounds) && s.repainted(e.Bounds.Grow(1), hovered, e.Bounds.Width()/2)
	})
	return snap, err
}

// spentOnClosing reports whether a click on a field may only have closed a menu or a list,
// which leaves the focus where it was. Wayland lists neither, but their texts go.
func (s *Stage) spentOnClosing(ctx context.Context, field observe.Element, now *observe.Snapshot) bool {
	popupOnlyIn := func(one, other *observe.Snapshot) bool {
		return slices.ContainsFunc(one.Windows, func(w observe.Window) bool {
			_, both := other.Window(w.ID)
			return !both && w.Kind == observe.KindPopup && w.PID == s.Match.Window.PID
		})
	}
	if popupOnlyIn(now, s.Before) || !showsField(now, field) || len(hangingFrom(field, s.Before, now)) > 0 && field.Role == observe.RoleCombobox {
		return false
	}
	// A message that comes or goes with the focus shifts the texts too, and may put another field under the pointer.
	if moved, ok := now.Element(field.ID); ok && !field.Bounds.Center().In(moved.Bounds) {
		return false
	}
	gone := slices.DeleteFunc(slices.Clone(s.Before.Elements), func(e observe.Element) bool {
		return e.Role != observe.RoleText || e.Window != field.Window || showsText(now, e)
	})
	// The field's own list hides texts too, and its first entry may pass for the content of the next field.
	if s.dropped != nil && len(gone) > 0 {
		entries := s.dropped.entries(ctx, now)
		if _, hasValue := entryCalled(entries, field.Value); hasValue && len(entries) > len(gone) {
			return false
		}
	}
	// Once a list has let go of the pointer, the field may be repainted for that alone.
	return popupOnlyIn(s.Before, now) || len(gone) > 0 && !s.repainted(field.Bounds, s.Before.Taken, 0) || hasColumn(gone, field.Bounds)
}

// hasColumn reports whether two of texts outside a box stand one right under the other, as entries do.
func hasColumn(texts []observe.Element, outside observe.Rect) bool {
	const indent, gap = 2, 40
	return slices.ContainsFunc(texts, func(upper observe.Element) bool {
		return !upper.Bounds.Overlaps(outside) && slices.ContainsFunc(texts, func(lower observe.Element) bool {
			a, b := upper.Bounds, lower.Bounds
			return max(a.Left-b.Left, b.Left-a.Left) <= indent && a.Bottom <= b.Top && b.Top <= a.Bottom+gap
		})
	})
}

// showsField reports whether snap has a field in the place of one known from pixels, whose id a focus ring may change.
func showsField(snap *observe.Snapshot, field observe.Element) bool {
	return slices.ContainsFunc(snap.Elements, func(e observe.Element) bool {
		return e.Role.Field() && e.Window == field.Window && field.Bounds.Center().In(e.Bounds)
	})
}

// showsText reports whether snap has the words of text in their place.
func showsText(snap *observe.Snapshot, text observe.Element) bool {
	return slices.ContainsFunc(snap.Elements, func(e observe.Element) bool {
		return e.Bounds.Overlaps(text.Bounds) && (e.Name == text.Name || e.Value == text.Name) || e.Label.Overlaps(text.Bounds) && e.Name == text.Name
	})
}

// hangingFrom returns the texts that have appeared in a field's column, if one is right beneath or above it.
func hangingFrom(field observe.Element, before, now *observe.Snapshot) []observe.Element {
	const gap = 24
	box := field.Bounds
	texts := slices.DeleteFunc(slices.Clone(now.Elements), func(e observe.Element) bool {
		inColumn := e.Bounds.Left < box.Right && box.Left < e.Bounds.Right && !e.Bounds.Center().In(box)
		return !inColumn || e.Role.Field() || e.Role == observe.RoleIcon || e.Name == "" || showsText(before, e)
	})
	if !slices.ContainsFunc(texts, func(e observe.Element) bool { return e.Bounds.Overlaps(box.Grow(gap)) }) {
		return nil
	}
	return texts
}

// leftForAnotherScene reports whether a field known from pixels has gone with
// much else, as when it was rather a button. A focus ring alone may hide a field.
func leftForAnotherScene(field observe.Element, at observe.Point, before, after *observe.Snapshot) bool {
	const several = 3
	if slices.ContainsFunc(after.Elements, func(e observe.Element) bool {
		return e.Role.Field() && e.Window == field.Window && (at.In(e.Bounds.Union(e.Label)) || e.ID == field.ID || e.Name != "" && e.Name == field.Name)
	}) {
		return false
	}
	// While its label stays, what changes far off is a status bar's doing.
	around := field.Bounds.Grow(8 * field.Bounds.Height())
	labelled := field.Name != "" && slices.ContainsFunc(after.Elements, func(e observe.Element) bool {
		return e.Bounds.Overlaps(field.Label) && e.Name == field.Name && !e.States.Has(observe.Covered)
	})
	// Suggestions open under a field, and hide what is there.
	return count(before.Elements, func(was observe.Element) bool {
		under := was.Bounds.Top >= field.Bounds.Top && was.Bounds.Right > field.Bounds.Left && was.Bounds.Left < field.Bounds.Right
		return was.Window == field.Window && was.Name != "" && !under && (!labelled || was.Bounds.Overlaps(around)) && !slices.ContainsFunc(after.Elements, func(e observe.Element) bool {
			return e.Bounds.Overlaps(was.Bounds) && e.Name == was.Name
		})
	}) >= several
}

// showsOnly reports whether a field now shows text, and at most its label. It may be listed otherwise once that has floated up.
func (s *Stage) showsOnly(ctx context.Context, snap *observe.Snapshot, field observe.Element, text string) bool {
	if text == field.Value || text == field.Name {
		return false
	}
	lines := s.drawnIn(ctx, snap, field.Bounds, func(line observe.Rect) bool { return line.Center().In(field.Bounds) })
	slices.SortFunc(lines, func(a, b observe.Element) int { return a.Bounds.Top - b.Bounds.Top })
	if len(lines) == 2 {
		// Without a name, what it seemed to hold was its label, and has moved up.
		label := lines[0]
		if label.Name == field.Name || field.Name == "" && label.Name == field.Value && hasRisen(label, field) {
			lines = lines[1:]
		}
	}
	return len(lines) == 1 && lines[0].Name == text
}

// hasRisen reports whether a line stands higher than the one that field had.
func hasRisen(line, field observe.Element) bool {
	const jitter = 2
	if was := boundsOfWords(field); !was.Empty() {
		return line.Bounds.Center().Y < was.Center().Y-jitter
	}
	return line.Bounds.Center().Y < field.Bounds.Top+min(field.Bounds.Height(), 4*line.Bounds.Height())/2
}

// doubtAbout says how a field known from pixels reads, if that is not what typing should have left in it.
func doubtAbout(field observe.Element, t Typing, snap *observe.Snapshot) string {
	now, _ := snap.Element(field.ID)
	// A unit, a mask or a completion may add to the text, but not what was there before.
	if rest, typed := strings.CutPrefix(now.Value, t.Text); field.Key == "" && t.Replace && t.Text != "" && len(field.Value) > 2 && now.Value != field.Value &&
		(typed && strings.TrimSpace(rest) == field.Value || now.Value == field.Value+t.Text) {
		return fmt.Sprintf("%s reads as %s", now, observe.Quote(now.Value))
	}
	return otherNumberIn(field, t, snap)
}

var plainNumber = regexp.MustCompile(`^-?[0-9][0-9.,]*$`)

// otherNumberIn says so if a number was typed into a field known from pixels, which then
// reads as another. The reading may be what is wrong, so that is a doubt and no mismatch.
func otherNumberIn(field observe.Element, t Typing, snap *observe.Snapshot) string {
	now, _ := snap.Element(field.ID)
	if field.Key != "" || !plainNumber.MatchString(t.Text) || !plainNumber.MatchString(now.Value) || now.Value == field.Value && !t.Replace {
		return ""
	}
	// What it held before may have been a placeholder, and a narrow field shows only the end, from half a digit.
	const fewestCutShort = 6
	for _, want := range []string{t.Text, field.Value + t.Text} {
		if sameNumber(now.Value, want) || len(now.Value) >= fewestCutShort && len(want) > len(now.Value) && strings.HasSuffix(want, now.Value[1:]) {
			return ""
		}
		if t.Replace {
			break
		}
	}
	return fmt.Sprintf("%s reads as %s", now, observe.Quote(now.Value))
}

var (
	thousands     = regexp.MustCompile(`^(-?\d{1,3}(?:[.,]\d{3})+)([.,]\d{1,2})?$`)
	zeroDecimals  = regexp.MustCompile(`(?:[.,]0{0,2}|([.,]\d)0)$`)
	withoutGroups = strings.NewReplacer(",", "", ".", "")
)

// sameNumber allows for a field that has a mask, groups thousands or pads decimals as they are typed.
func sameNumber(shown, typed string) bool {
	bare := func(number string) string {
		return strings.ReplaceAll(zeroDecimals.ReplaceAllString(number, "$1"), ",", ".")
	}
	parts := thousands.FindStringSubmatch(shown)
	masked := strings.Count(shown, ".")+strings.Count(shown, ",") > 1 && withoutGroups.Replace(shown) == typed
	return masked || bare(shown) == bare(typed) || parts != nil && bare(withoutGroups.Replace(parts[1])+parts[2]) == bare(typed)
}

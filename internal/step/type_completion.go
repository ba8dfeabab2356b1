package step

import (
	"image/color"
	"strings"
	"unicode"

	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// Autocompletion turns "Niger" into "Nigeria". A tree shows that as a mismatch, and pixels only give cause for doubt.

// doubtCompletion takes back the verdict if a field known from pixels ends up reading as more than the text.
func (s *Stage) doubtCompletion(field observe.Element, t Typing) {
	text := strings.TrimSpace(t.Text)
	// A number may get a unit or a mask, and text that was added to other text need not come first.
	named := strings.TrimRightFunc(text, unicode.IsLetter) != text && (t.Replace || field.Value == "")
	if field.Key != "" || text == "" || !named && field.Role != observe.RoleCombobox || !s.Step.Expect.IsZero() {
		return
	}
	s.thenAmend(func(result *verify.Result) {
		if result.Verdict != verify.Changed && result.Verdict != verify.Confirmed {
			return
		}
		for _, now := range result.Snapshot.Elements {
			if !now.Role.Field() || now.Window != field.Window || !field.Bounds.Center().In(now.Bounds) {
				continue
			}
			// A caret may read as one more letter.
			if rest, begins := cutTyped(now.Value, text); begins && rest != "l" && !standsFor(text, now.Value) && (t.Replace || !locate.Same(now.Value, field.Value+t.Text)) {
				result.Verdict, result.Note = verify.Unknown, now.String()+" reads as "+observe.Quote(now.Value)
			}
		}
	})
}

// unreadCompletion says so if a highlight follows the text of a field known from pixels.
// That is what autocompletion has added, which the reading may leave out.
func (s *Stage) unreadCompletion(field observe.Element, snap *observe.Snapshot) string {
	const width, buttons = 8, 32
	now, _ := snap.Element(field.ID)
	if field.Key != "" || len(now.Words) == 0 {
		return ""
	}
	last := now.Words[len(now.Words)-1].Bounds
	next := observe.Rect{Left: last.Right + 1, Top: last.Top, Right: last.Right + 1 + width, Bottom: last.Bottom}
	if next.Right > now.Bounds.Right-buttons || !s.pictureOf(next).fillDiffers(s.pictureOf(now.Bounds)) {
		return ""
	}
	return now.String() + " shows a selection after the text, which may be a completion; Delete removes one"
}

// fillDiffers reports whether the commonest colours of two pictures are further apart than the ends of a gradient.
func (c cutting) fillDiffers(other cutting) bool {
	const contrast = 40
	return distance(c.fill(), other.fill()) > contrast
}

// distance returns the most that two colours differ by in one channel.
func distance(a, b color.RGBA) uint8 {
	apart := func(x, y uint8) uint8 { return max(x, y) - min(x, y) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B))
}

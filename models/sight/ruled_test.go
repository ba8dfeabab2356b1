//go:build cgo && gocv_specific_modules

package sight_test

import (
	"slices"
	"testing"

	"saccade/observe"
)

// ruledField draws a label, a value if there is one, and a line 48 px below the label.
func (c *canvas) ruledField(y int, label, value string, ink, line uint8) {
	c.text(20, y, 14, gray(ink), label)
	c.text(20, y+36, 14, gray(ink), value)
	c.fill(20, y+48, 240, 1, gray(line))
}

func TestLabelsOverFaintUnderlines(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		c.ruledField(24, "Surname", "Baker", shade(20), shade(215))
		c.ruledField(102, "Town", "Bristol", shade(20), shade(215))
		// So far it could be a list of facts.
		c.wantSeen(`text "Surname"=""`, `text "Baker"=""`, `text "Town"=""`, `text "Bristol"=""`)
		c.ruledField(180, "Street", "", shade(20), shade(215))
		c.wantSeen(`textbox "Surname"="Baker"`, `textbox "Town"="Bristol"`, `textbox "Street"=""`,
			`text "Surname"=""`, `text "Baker"=""`, `text "Town"=""`, `text "Bristol"=""`, `text "Street"=""`)
	})
}

func TestOneHeadingOverABlankIsNoField(t *testing.T) {
	c := newCanvas(t, 360, 240, 1, white)
	c.ruledField(24, "Attachments", "", 20, 215)
	c.wantSeen(`text "Attachments"=""`)
}

func TestTallRowsAreNoFields(t *testing.T) {
	c := newCanvas(t, 360, 240, 1, white)
	for i, row := range []string{"Inbox", "Drafts", "Sent"} {
		c.text(20, 41+72*i, 14, black, row)
		c.fill(20, 72+72*i, 240, 1, gray(215))
	}
	c.wantSeen(`text "Inbox"=""`, `text "Drafts"=""`, `text "Sent"=""`)
}

func TestAHintUnderAFieldIsNotTheNextOnesLabel(t *testing.T) {
	c := newCanvas(t, 360, 240, 1, white)
	for i, placeholder := range []string{"Surname", "Town", "Street"} {
		c.text(20, 30+54*i, 16, black, placeholder)
		c.fill(20, 40+54*i, 240, 1, gray(130))
		c.text(20, 56+54*i, 12, black, "Required")
	}
	for _, e := range c.elements(eyes) {
		if e.Role.Field() && e.Name != "" {
			t.Errorf("saw %v", e)
		}
	}
}

func TestABoxOfLinesIsClickedBelowThem(t *testing.T) {
	c := newCanvas(t, 360, 240, 1, white)
	c.text(20, 24, 14, black, "Remarks")
	c.box(20, 32, 240, 56, gray(150), white)
	c.text(30, 52, 14, black, "Ring twice")
	c.text(30, 72, 14, black, "Mind the dog")
	seen := c.elements(eyes)
	at := slices.IndexFunc(seen, func(e observe.Element) bool { return e.Role.Field() && e.Name == "Remarks" })
	if at < 0 || seen[at].Spot.Y < 78 || !seen[at].Spot.In(seen[at].Bounds) {
		t.Errorf("saw %q in %+v", describe(seen), seen)
	}
}

func TestABoxOfRowsTakesNoName(t *testing.T) {
	c := newCanvas(t, 360, 240, 1, white)
	c.text(20, 24, 14, black, "Folders")
	c.box(20, 32, 240, 100, gray(150), white)
	for i, row := range []string{"Inbox", "Drafts", "Sent"} {
		c.text(30, 54+32*i, 14, black, row)
	}
	c.wantSeen(`text "Folders"=""`, `textbox ""="Inbox\nDrafts\nSent" multiline`, `text "Inbox"=""`, `text "Drafts"=""`, `text "Sent"=""`)
}

func TestATallBoxAmongLabelledFieldsIsANotice(t *testing.T) {
	c := newCanvas(t, 360, 240, 1, white)
	c.text(20, 24, 14, black, "Town")
	c.box(20, 32, 300, 32, gray(150), white)
	c.box(20, 100, 300, 32, gray(150), white)
	c.text(30, 121, 14, black, "Postcode")
	c.box(20, 170, 300, 48, gray(150), white)
	c.text(34, 199, 14, black, "Your trial ends soon")
	c.wantSeen(`textbox "Town"=""`, `textbox ""="Postcode"`, `text "Your trial ends soon"=""`)
}

//go:build cgo && gocv_specific_modules

package sight_test

import (
	"image/color"
	"math"
	"testing"
)

func TestFieldsThatAreOnlyAnUnderline(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		ink, line := gray(shade(20)), gray(shade(130))
		for _, y := range []int{40, 100, 200} {
			c.fill(20, y, 240, 1, line)
		}
		c.text(20, 30, 16, ink, "Surname")
		c.text(20, 68, 12, ink, "Town")
		c.text(20, 90, 16, ink, "Bristol")
		c.text(20, 124, 12, ink, "Remarks")
		c.text(20, 146, 16, ink, "Ring twice")
		c.text(20, 168, 16, ink, "Mind the dog")
		c.grip(260, 201, ink)
		c.text(20, 230, 14, ink, "Signed:")
		c.fill(80, 234, 180, 1, line)
		// Text on a rule may be a heading or a row, so it stays a target of its own.
		c.wantSeen(`textbox ""="Surname"`, `text "Surname"=""`, `textbox "Town"="Bristol"`, `text "Bristol"=""`,
			`textbox "Remarks"="Ring twice\nMind the dog" multiline`, `text "Ring twice"=""`, `text "Mind the dog"=""`, `textbox "Signed"=""`)
	})
}

func TestRulesUnderHeadingsRowsAndTabsAreNoFields(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		ink, strong, faint := gray(shade(20)), gray(shade(130)), gray(shade(210))
		c.text(20, 30, 22, ink, "Account")
		c.fill(20, 40, 240, 1, strong)
		for i, row := range []string{"Inbox", "Drafts"} {
			c.text(30, 64+36*i, 14, ink, row)
			c.fill(20, 76+36*i, 240, 1, strong)
		}
		c.text(20, 160, 14, ink, "Recent")
		c.fill(20, 168, 240, 1, faint)
		c.text(20, 215, 14, ink, "General")
		c.text(110, 215, 14, ink, "Advanced")
		c.fill(20, 224, 240, 1, strong)
		c.wantSeen(`text "Account"=""`, `text "Inbox"=""`, `text "Drafts"=""`, `text "Recent"=""`, `text "General"=""`, `text "Advanced"=""`)
	})
}

// block draws a borderless box of 240 by 56 with round corners.
func (c *canvas) block(x, y float64, paint color.Color) {
	c.shape(x+120, y+28, 121, paint, func(x, y float64) bool {
		return math.Hypot(max(math.Abs(x)-114, 0), max(math.Abs(y)-22, 0)) <= 6
	})
}

func TestABlockOfColourIsAFieldBesideOneWhoseLabelHasFloated(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		ink, filling := gray(shade(20)), gray(shade(222))
		c.block(20, 20, filling)
		c.text(34, 54, 16, ink, "Postcode")
		c.wantSeen(`text "Postcode"=""`)
		c.block(20, 90, filling)
		c.text(34, 110, 12, ink, "Town")
		c.text(34, 134, 16, ink, "Bristol")
		c.wantSeen(`textbox ""="Postcode"`, `text "Postcode"=""`, `textbox "Town"="Bristol"`, `text "Bristol"=""`)
	})
}

func TestATintedBoxIsANoticeUnlessItHasALabel(t *testing.T) {
	c, ink := newCanvas(t, 360, 240, 1, white), gray(20)
	border, tint := color.RGBA{R: 150, G: 190, B: 240, A: 255}, color.RGBA{R: 225, G: 240, B: 255, A: 255}
	c.box(20, 20, 300, 44, border, tint)
	c.text(34, 47, 14, ink, "Your trial ends soon")
	c.text(20, 130, 14, ink, "Town")
	c.box(20, 138, 300, 36, border, tint)
	c.text(32, 161, 14, ink, "Bristol")
	c.wantSeen(`text "Your trial ends soon"=""`, `textbox "Town"="Bristol"`)
}

func TestASwitchWhoseKnobCastsAShadow(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 360, 240, scale, white)
		for i, label := range []string{"Bluetooth", "Location"} {
			y, knobX, knob := 40+50*float64(i), 30+18*float64(i), []color.Color{white, gray(60)}[i]
			c.disc(knobX, y+2, 12, gray(235))
			c.shape(39, y, 18, gray(150), func(x, y float64) bool { return math.Hypot(max(math.Abs(x)-10, 0), y) <= 7 })
			c.disc(knobX, y, 10, knob)
			c.text(70, int(y)+5, 14, gray(20), label)
		}
		c.wantSeen(`switch "Bluetooth"=""`, `switch "Location"="" checked`)
	})
}

func TestBulletsOnAnUnderlineAreAPassword(t *testing.T) {
	c := newCanvas(t, 360, 240, 1, white)
	for i := range 8 {
		c.disc(26+10*float64(i), 127, 3, black)
	}
	c.fill(20, 138, 240, 1, gray(130))
	c.wantSeen(`textbox ""="" protected`)
}

func TestTheRowsInAGroupStayTargets(t *testing.T) {
	c := newCanvas(t, 360, 240, 1, white)
	c.box(20, 20, 300, 120, gray(150), white)
	c.fill(31, 20, 50, 1, white)
	c.text(36, 24, 12, black, "Recent")
	for i, row := range []string{"Budget", "Minutes", "Agenda"} {
		c.text(36, 54+26*i, 15, black, row)
	}
	c.wantSeen(`textbox "Recent"="Budget\nMinutes\nAgenda" multiline`, `text "Budget"=""`, `text "Minutes"=""`, `text "Agenda"=""`)
}

func TestAnEmptyFormOfUnderlines(t *testing.T) {
	inEachTheme(t, func(t *testing.T, c *canvas, shade func(uint8) uint8) {
		for i, label := range []string{"User name", "Password"} {
			c.text(20, 50+64*i, 16, gray(shade(100)), label)
			c.fill(20, 59+64*i, 240, 1, gray(shade(130)))
		}
		c.wantSeen(`textbox ""="User name"`, `text "User name"=""`, `textbox ""="Password"`, `text "Password"=""`)
	})
}

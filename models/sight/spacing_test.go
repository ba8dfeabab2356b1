//go:build cgo && gocv_specific_modules

package sight_test

import (
	"image/color"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"

	"saccade/observe"
)

func TestLabelsLittleMoreThanASpaceApart(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 360, 100, scale, white)
		rows := [][]string{{"Jobs to execute:", "none at the moment"}, {"Will fill it", "Tomorrow at dawn"}, {"Size:", "unlimited"}}
		for i, row := range rows {
			c.text(c.text(10, 25+30*i, 14, black, row[0])+6, 25+30*i, 14, black, row[1])
		}
		wantNames(t, c, slices.Concat(rows...)...)
	})
}

func TestWideSpacesWithinALabel(t *testing.T) {
	c := newCanvas(t, 360, 130, 1, white)
	labels := []string{"this line was set to fill its column", "Saved. Close the window now", "Page 1 of 11", "remove nothing"}
	x := 10
	for word := range strings.FieldsSeq(labels[0]) {
		x = c.text(x, 25, 14, black, word) + 5
	}
	c.text(c.text(10, 55, 14, black, "Saved.")+6, 55, 14, black, "Close the window now")
	c.text(10, 85, 14, black, labels[2])
	c.font = gomono.TTF
	c.text(10, 115, 14, black, labels[3])
	wantNames(t, c, labels...)
}

func TestALabelKeepsItsFirstSign(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 240, 100, scale, white)
		labels := []string{"<No destination>", "<none>", "4. Filename"}
		for i, label := range labels {
			c.text(10, 25+30*i, 15, black, label)
		}
		c.fill(10, 87, 9, 1, black) // a mnemonic
		wantNames(t, c, labels...)
	})
}

func TestASwatchIsNoLetter(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 240, 50, scale, white)
		x := c.text(10, 25, 14, black, "Total") + 5
		c.fill(x, 16, 9, 9, color.RGBA{R: 200, G: 40, B: 40, A: 255})
		c.text(x+14, 25, 14, black, "Groceries")
		if got := textsOf(c.elements(eyes)); !slices.Equal(got, []string{"Total", "Groceries"}) {
			t.Errorf("read %q", got)
		}
	})
}

func TestADimLinkOnADarkTheme(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 240, 80, scale, gray(53))
		labels, dim := []string{"samples", "Learn about plural forms"}, color.RGBA{R: 53, G: 122, B: 208, A: 255}
		for i, label := range labels {
			c.fill(10, 26+30*i, c.text(10, 25+30*i, 14, dim, label)-10, 1, dim)
		}
		wantNames(t, c, labels...)
	})
}

func TestTwoArrowsCornerToCornerAreOneIcon(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 60, 60, scale, white)
		c.shape(30, 30, 8, black, func(x, y float64) bool {
			if x < 0 {
				x, y = -x, -y
			}
			return x > 1 && x < 8 && y < -1 && y > -8 && (x > 6 || y < -6 || max(x+y, -x-y) < 1.3)
		})
		wantNames(t, c, "Full screen")
	})
}

func TestALabelsOnlySpaceMayBeWide(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 240, 80, scale, white)
		c.text(c.text(10, 25, 15, black, "Don't")+5, 25, 15, black, "Save")
		c.text(c.text(10, 55, 15, gray(150), "Folder")+6, 55, 15, black, "Music")
		wantNames(t, c, "Don't Save", "Folder", "Music")
	})
}

func TestAnEmptyDimBoxIsNoIcon(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 100, 70, scale, gray(43))
		c.box(20, 20, 30, 30, gray(85), gray(43))
		patches, err := eyes.Detect(t.Context(), c.frame(), c.Rect)
		if err != nil || patches == nil || slices.ContainsFunc(patches, func(p observe.Patch) bool { return p.Role != observe.RoleTextbox }) {
			t.Errorf("saw %v, %v", patches, err)
		}
	})
}

func TestWideSpacesDoNotPartTheLabelsOfAWindowThatHasThem(t *testing.T) {
	c := newCanvas(t, 420, 200, 1, gray(30))
	c.font = gobold.TTF
	want := []string{"Use system mouse cursor", "Dock windows to edges", "Animate automatic map movements", "Maximum Speed", "Watch Replay"}
	for i, label := range want {
		x := 20
		for word := range strings.FieldsSeq(label) {
			x = c.text(x, 30+32*i, 14, gray(240), word) + 7
		}
	}
	if got := c.names(eyes); !slices.Equal(got, want) {
		t.Errorf("saw %q, want %q", got, want)
	}
}

func TestARowOfLinksInSmallLettersIsNoSentence(t *testing.T) {
	c, x := newCanvas(t, 300, 50, 1, white), 16
	want := []string{"share", "save", "hide", "delete", "report"}
	for _, link := range want {
		x = c.text(x, 30, 14, black, link) + 9
	}
	if got := c.names(eyes); !slices.Equal(got, want) {
		t.Errorf("saw %q, want %q", got, want)
	}
}

func TestAFaintPartOfALabelIsNoSpeck(t *testing.T) {
	c := newCanvas(t, 200, 130, 2, white)
	c.text(c.text(20, 30, 15, black, "Copy "), 30, 15, gray(170), "all")
	c.text(c.text(20, 70, 15, gray(170), "No "), 70, 15, black, "playback")
	c.text(c.text(20, 110, 15, black, "Display "), 110, 15, gray(170), "2")
	wantNames(t, c, "Copy all", "No playback", "Display 2")
}

//go:build cgo && gocv_specific_modules

package sight_test

import (
	"image/color"
	"slices"
	"testing"
)

var (
	panelGray, shadowGray = gray(217), gray(130)
	indicatorBlue         = color.RGBA{R: 74, G: 105, B: 132, A: 255}
)

// bevel draws a face with one shade along its top and left, and another along its bottom and right.
func (c *canvas) bevel(x, y, width, height int, upper, lower, face color.Color) {
	c.fill(x, y, width, height, upper)
	c.fill(x+1, y+1, width-1, height-1, lower)
	c.fill(x+1, y+1, width-2, height-2, face)
}

func (c *canvas) diamond(x, y int, upper, lower, face color.Color) {
	for row := range 11 {
		indent, edge := max(5-row, row-5), upper
		if row >= 5 {
			edge = lower
		}
		c.fill(x+indent, y+row, 12-2*indent, 1, edge)
		c.fill(x+indent+1, y+row, 10-2*indent, 1, face)
	}
}

func (c *canvas) dottedRing(x, y, width, height int) {
	for i := 0; i < width; i += 2 {
		c.fill(x+i, y, 1, 1, black)
		c.fill(x+i, y+height, 1, 1, black)
	}
	for i := 0; i < height; i += 2 {
		c.fill(x, y+i, 1, 1, black)
		c.fill(x+width, y+i, 1, 1, black)
	}
}

func wantSeen(t *testing.T, c *canvas, want ...string) {
	t.Helper()
	if got := describe(c.elements(eyes)); !slices.Equal(got, want) {
		t.Errorf("saw %q, want %q", got, want)
	}
}

func TestBevelledTogglesShowTheirStateByTheirFill(t *testing.T) {
	for _, scale := range []float64{1, 2} {
		c := newCanvas(t, 300, 200, scale, panelGray)
		c.fill(17, 5, 1, 190, shadowGray) // the side of a group, which the first all but touches
		c.bevel(19, 20, 10, 10, shadowGray, white, white)
		c.bevel(30, 45, 10, 10, shadowGray, white, indicatorBlue)
		c.bevel(30, 70, 12, 12, white, shadowGray, panelGray)
		c.bevel(30, 95, 12, 12, shadowGray, white, gray(185))
		c.bevel(30, 120, 10, 10, shadowGray, white, color.RGBA{R: 159, G: 189, B: 216, A: 255})
		c.diamond(30, 145, shadowGray, white, indicatorBlue)
		c.diamond(30, 170, shadowGray, white, white)
		for i, label := range []string{"Tags", "Remotes", "Backward", "Keep", "Unset", "Patch", "Tree"} {
			c.text(48, 30+25*i, 14, black, label)
		}
		wantSeen(t, c, `checkbox "Tags"=""`, `checkbox "Remotes"="" checked`, `checkbox "Backward"=""`, `checkbox "Keep"="" checked`, `checkbox "Unset"="" mixed`,
			`radio "Patch"="" checked`, `radio "Tree"=""`)
	}
}

func TestAShadedBoxIsUncheckedAndADimmedTickChecked(t *testing.T) {
	c := newCanvas(t, 300, 80, 1, gray(238))
	c.fill(20, 20, 13, 13, gray(135))
	for row := range 11 {
		c.fill(21, 21+row, 11, 1, gray(uint8(251-4*row)))
	}
	c.text(40, 31, 14, black, "Locked")
	c.box(20, 50, 16, 16, gray(200), gray(225))
	c.shape(28, 58, 7, gray(208), func(x, y float64) bool {
		return x >= -5 && x <= 5 && max(y-3+1.1*max(x+1.5, -x-1.5), 3-1.1*max(x+1.5, -x-1.5)-y) < 1.6
	})
	c.text(44, 63, 14, black, "Tooltips")
	wantSeen(t, c, `checkbox "Locked"=""`, `checkbox "Tooltips"="" checked`)
}

func TestAWellIsAFieldHoweverShortAndARaisedBoxNever(t *testing.T) {
	c := newCanvas(t, 400, 130, 1, panelGray)
	c.text(20, 30, 14, black, "Indent width")
	c.bevel(200, 15, 24, 21, gray(153), gray(230), white)
	c.text(202, 30, 14, black, "8")
	c.text(20, 65, 14, black, "Label:")
	c.bevel(70, 50, 150, 20, black, gray(171), white)
	c.fill(c.text(72, 65, 14, black, "Hello")+1, 51, 2, 18, black)
	c.bevel(70, 90, 120, 26, white, shadowGray, panelGray)
	c.text(80, 108, 14, black, "Close")
	wantSeen(t, c, `textbox "Indent width"="8"`, `textbox "Label"="Hello"`, `text "Close"=""`)
}

func TestADropDownHasItsArrowOnAButtonOrIsRaised(t *testing.T) {
	c := newCanvas(t, 400, 130, 1, panelGray)
	c.text(20, 30, 14, black, "Paper:")
	c.box(90, 14, 150, 22, shadowGray, white)
	c.text(95, 30, 14, black, "Letter")
	c.box(239, 14, 22, 22, shadowGray, panelGray)
	c.shape(250, 25, 6, black, func(x, y float64) bool { return y >= -2 && y+max(x, -x) <= 3 })
	c.text(20, 78, 14, black, "Protocol:")
	c.bevel(90, 60, 130, 26, white, shadowGray, panelGray)
	c.text(98, 78, 14, black, "Secure")
	wantSeen(t, c, `combobox "Paper"="Letter"`, `combobox "Protocol"="Secure"`)
}

func TestACaretAsTallAsItsFieldDoesNotPartIt(t *testing.T) {
	c := newCanvas(t, 300, 60, 1, gray(238))
	c.text(10, 33, 13, black, "Output:")
	c.box(70, 19, 200, 19, gray(135), white)
	c.fill(c.text(74, 33, 13, black, "summer house")+2, 21, 1, 16, gray(51))
	wantSeen(t, c, `textbox "Output"="summer house"`)

	c = newCanvas(t, 300, 60, 1, gray(48))
	c.box(70, 19, 200, 20, gray(61), gray(24))
	end := c.text(78, 33, 12, white, "Box")
	c.fill(end, 20, 2, 18, gray(168))
	c.fill(end, 33, 2, 3, gray(158)) // the shadow of the last letter
	wantSeen(t, c, `textbox ""="Box"`)

	c.fill(77, 20, end-77, 18, color.RGBA{R: 71, G: 114, B: 179, A: 255})
	c.fill(end, 20, 2, 18, color.RGBA{R: 113, G: 168, B: 255, A: 255})
	c.text(78, 33, 12, white, "Box")
	wantSeen(t, c, `textbox ""="Box"`)
}

func TestADottedFocusRingIsNoPartOfItsLabel(t *testing.T) {
	for _, scale := range []float64{1, 2} {
		c := newCanvas(t, 300, 60, scale, panelGray)
		c.dottedRing(18, 18, c.text(20, 30, 14, black, "Open Edit Window")-18, 16)
		wantSeen(t, c, `text "Open Edit Window"=""`)
	}
}

func TestTabsArePartedByTheirSides(t *testing.T) {
	c := newCanvas(t, 400, 60, 1, gray(234))
	x, titles := 20, []string{"Modes", "Dialogs", "Programs", "Fonts"}
	for _, title := range titles {
		x = c.text(x, 34, 14, black, title) + 2
		c.fill(x, 19, 2, 20, gray(40))
		x += 5
	}
	wantNames(t, c, titles...)
}

func TestTheStemsOfAHeadingAreNoSides(t *testing.T) {
	c := newCanvas(t, 300, 60, 1, white)
	c.text(20, 40, 26, black, "Members")
	wantNames(t, c, "Members")
}

func TestANumberInTheMiddleOfALabelledBarIsAField(t *testing.T) {
	c := newCanvas(t, 300, 110, 1, gray(61))
	for i, row := range [][2]string{{"Frame End", "250"}, {"Progress", "40%"}} {
		c.text(40, 30+30*i, 13, white, row[0])
		c.fill(120, 15+30*i, 110, 21, gray(84))
		c.text(164, 30+30*i, 13, white, row[1])
	}
	wantSeen(t, c, `text "Frame End"=""`, `textbox "Frame End"="250"`, `text "Progress"=""`, `button "40%"=""`)
}

func TestShortButtonsWithAPriceAreNoFields(t *testing.T) {
	c := newCanvas(t, 300, 110, 1, gray(61))
	for i, row := range [][2]string{{"Buy sword", "250"}, {"Buy shield", "400"}} {
		c.text(46, 30+30*i, 13, white, row[0])
		c.fill(120, 15+30*i, 64, 21, gray(84))
		c.text(141, 30+30*i, 13, white, row[1])
	}
	wantSeen(t, c, `text "Buy sword"=""`, `button "250"=""`, `text "Buy shield"=""`, `button "400"=""`)
}

func TestAControlBetweenTheLinesOfItsLabelTakesTheFirst(t *testing.T) {
	c := newCanvas(t, 400, 140, 1, white)
	c.box(20, 27, 14, 14, shadowGray, white)
	c.text(42, 28, 14, black, "Ask before closing")
	c.text(42, 49, 14, black, "several tabs")
	c.text(20, 94, 14, black, "Part")
	c.text(20, 117, 14, black, "number")
	c.box(85, 89, 200, 24, shadowGray, white)
	wantSeen(t, c, `checkbox "Ask before closing"=""`, `text "several tabs"=""`, `text "number"=""`, `textbox "Part"=""`)
}

func TestALabelNamesItsToggleAndTheFieldAfterIt(t *testing.T) {
	c := newCanvas(t, 400, 60, 1, white)
	c.box(20, 22, 14, 14, shadowGray, white)
	c.box(c.text(42, 34, 14, black, "Save to:")+10, 17, 200, 24, shadowGray, white)
	wantSeen(t, c, `checkbox "Save to"=""`, `textbox "Save to"=""`)
}

func TestALabelDoesNotReachPastATextAreaToTheRowOfAList(t *testing.T) {
	c := newCanvas(t, 520, 130, 1, panelGray)
	c.text(10, 34, 14, black, "Greeting:")
	c.box(80, 18, 200, 90, shadowGray, white)
	c.box(310, 2, 160, 110, shadowGray, white)
	c.box(311, 20, 158, 20, black, gray(195))
	c.text(315, 35, 14, black, "Laboratory")
	if got := describe(c.elements(eyes)); !slices.Contains(got, `text "Laboratory"=""`) || !slices.Contains(got, `textbox "Greeting"="" multiline`) {
		t.Errorf("saw %q", got)
	}
}

func TestABitmapFontIsRead(t *testing.T) {
	wantNames(t, canvasOf(t, "bitmap-menus.png"), "File", "Edit", "Search", "View", "Help")
	wantNames(t, canvasOf(t, "bitmap-keys.png"), "7", "8", "9", "4", "5", "6", "1", "2", "3")
	wantSeen(t, canvasOf(t, "bitmap-colon.png"), `text "Host name:"=""`)
}

func TestLabelsOnTheRightNameAColumnOfFieldsAndUnitsDoNot(t *testing.T) {
	for after, want := range map[[3]string][]string{
		{"Plan", "Exclude", "Target"}: {
			`textbox "Plan"="weekly"`, `text "Plan"=""`, `textbox "Exclude"=""`, `text "Exclude"=""`, `textbox "Target"="vault"`, `text "Target"=""`,
		},
		{"mm", "mm", "px"}: {`text "weekly"=""`, `text "mm"=""`, `text "mm"=""`, `text "vault"=""`, `text "px"=""`},
	} {
		c := newCanvas(t, 360, 100, 1, gray(15))
		for i, value := range []string{"weekly", "", "vault"} {
			c.fill(10, 10+24*i, 200, 20, color.RGBA{R: 29, G: 47, B: 73, A: 255})
			c.text(15, 25+24*i, 14, white, value)
			c.text(214, 25+24*i, 14, white, after[i])
		}
		wantSeen(t, c, want...)
	}
}

func TestACrossedSquareIsCheckedOnlyBesideAnEmptyOne(t *testing.T) {
	for _, alone := range []bool{false, true} {
		c := newCanvas(t, 200, 80, 1, panelGray)
		c.box(20, 20, 14, 14, shadowGray, white)
		c.shape(27, 27, 5, black, func(x, y float64) bool { return max(x, -x, y, -y) <= 4 && min(max(x-y, y-x), max(x+y, -x-y)) <= 1.3 })
		c.text(42, 32, 14, black, "Trim")
		if !alone {
			c.box(20, 45, 14, 14, shadowGray, white)
			c.text(42, 57, 14, black, "Loop")
		}
		if got := describe(c.elements(eyes)); slices.Contains(got, `checkbox "Trim"="" checked`) == alone {
			t.Errorf("alone is %v: saw %q", alone, got)
		}
	}
}

func TestAFilledSquareIsCheckedBesideAnEmptyOne(t *testing.T) {
	c := newCanvas(t, 200, 90, 1, gray(40))
	for i, label := range []string{"Trim", "Loop"} {
		c.fill(20, 20+30*i, 17, 17, white)
		c.fill(23, 23+30*i, 11, 11, gray(40))
		c.text(46, 34+30*i, 14, white, label)
	}
	c.fill(25, 25, 7, 7, white)
	wantSeen(t, c, `checkbox "Trim"="" checked`, `checkbox "Loop"=""`)
}

func TestASmallSquareInABoxIsNotChecked(t *testing.T) {
	c := newCanvas(t, 200, 90, 1, white)
	for i, label := range []string{"Fruit", "Bread"} {
		c.box(20, 20+30*i, 16, 16, gray(50), white)
		c.text(44, 33+30*i, 14, black, label)
	}
	c.fill(24, 24, 8, 8, color.RGBA{R: 22, G: 119, B: 255, A: 255})
	if got := describe(c.elements(eyes)); slices.Contains(got, `checkbox "Fruit"="" checked`) {
		t.Errorf("saw %q", got)
	}
}

func TestAThickBorderIsNoCross(t *testing.T) {
	c := newCanvas(t, 200, 90, 1, white)
	for i, label := range []string{"Trim", "Loop"} {
		c.fill(20, 20+30*i, 18, 18, gray(70))
		c.fill(22+2*i, 22+32*i, 14-4*i, 14-4*i, white)
		c.text(46, 34+30*i, 14, black, label)
	}
	if got := describe(c.elements(eyes)); slices.Contains(got, `checkbox "Loop"="" checked`) {
		t.Errorf("saw %q", got)
	}
}

func TestTwoChoicesInAFrameStayApart(t *testing.T) {
	c := newCanvas(t, 240, 60, 1, white)
	c.box(20, 15, 170, 28, shadowGray, white)
	c.text(c.text(53, 34, 14, black, "Monthly")+13, 34, 14, black, "Yearly")
	wantNames(t, c, "Monthly", "Yearly")
}

func TestWideWordsOnAButtonAreOneLabel(t *testing.T) {
	c := newCanvas(t, 240, 60, 1, panelGray)
	c.box(20, 15, 170, 28, shadowGray, gray(225))
	c.text(c.text(58, 34, 14, black, "Remove")+8, 34, 14, black, "ROM")
	wantSeen(t, c, `button "Remove ROM"=""`)
}

func TestARuleUnderAHeadingIsNoUnderscore(t *testing.T) {
	c := newCanvas(t, 300, 60, 1, gray(32))
	c.text(26, 30, 14, gray(220), "Display")
	c.fill(20, 32, 200, 1, gray(170))
	wantNames(t, c, "Display")
}

func TestTheRowsUnderASelectedOneAreNoField(t *testing.T) {
	wantNames(t, canvasOf(t, "short-list.png"), "Interview", "Concert", "Outdoors")
}

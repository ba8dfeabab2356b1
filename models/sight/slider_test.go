package sight_test

import (
	"slices"
	"testing"

	"saccade/observe"
)

func inWindow(c *canvas) *canvas {
	c.windows = []observe.Window{{Handle: "w", Kind: observe.KindWindow, Focused: true, Bounds: c.frame().Monitor.Bounds}}
	return c
}

func withRole(c *canvas, role observe.Role) []observe.Element {
	return slices.DeleteFunc(c.elements(eyes), func(e observe.Element) bool { return e.Role != role })
}

func TestASliderHasItsLabelAndItsNumber(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := inWindow(newCanvas(t, 380, 160, scale, white))
		for i, label := range []string{"Volume", "Balance", "Copying"} {
			c.text(20, 35+45*i, 14, black, label)
			c.fill(100, 28+45*i, 200, 4, gray(200))
			c.fill(100, 28+45*i, 54, 4, blue)
		}
		c.disc(154, 30, 8, blue)
		c.text(315, 35, 14, black, "35 dB")
		c.disc(154, 75, 8, blue)
		got := withRole(c, observe.RoleSlider)
		if len(got) != 2 || got[0].Name != "Volume" || got[0].Value != "35 dB" || got[1].Name != "Balance" || got[1].Value != "25% along" {
			t.Fatalf("the sliders are %+v", got)
		}
		if !got[0].Spot.In(observe.RectAt(152, 28, 5, 5)) {
			t.Errorf("it is clicked at %v, which is not its knob", got[0].Spot)
		}
	})
}

func TestTheGapsBetweenButtonsAreNoSliders(t *testing.T) {
	c := inWindow(newCanvas(t, 200, 140, 1, white))
	for row := range 4 {
		for column, name := range []string{"Pay", "Drop"} {
			c.box(20+54*column, 20+25*row, 50, 21, gray(118), gray(239))
			c.text(32+54*column, 35+25*row, 13, black, name)
		}
	}
	if got := withRole(c, observe.RoleSlider); len(got) > 0 {
		t.Errorf("the sliders are %+v", got)
	}
}

func TestTheSignsOfAKeypadAreRead(t *testing.T) {
	keys := []string{"7", "8", "9", "÷", "4", "5", "6", "+", "1", "2", "3", "-", "0", ".", "(", "="}
	c := inWindow(newCanvas(t, 290, 200, 1, white))
	for i, key := range keys {
		x, y := 15+66*(i%4), 15+42*(i/4)
		c.box(x, y, 60, 36, gray(180), gray(236))
		c.text(x+30-c.text(0, -100, 15, black, key)/2, y+23, 15, black, key)
	}
	got := c.names(eyes)
	for _, sign := range []string{"+", "-", ".", "=", "÷"} {
		if !slices.Contains(got, sign) {
			t.Errorf("%q is not among %q", sign, got)
		}
	}
}

func TestAShortTextAreaIsKnownByItsGripAndTheLabelAtItsFoot(t *testing.T) {
	c := inWindow(newCanvas(t, 300, 110, 1, white))
	c.text(20, 76, 16, black, "Wishes")
	c.box(76, 20, 180, 56, gray(118), gray(255))
	for i := range 7 {
		c.fill(246+i, 72-i, 1, 1, gray(100))
		c.fill(250+i/3, 72-i/3, 1, 1, gray(100))
	}
	if got := withRole(c, observe.RoleTextbox); len(got) != 1 || got[0].Name != "Wishes" || !got[0].States.Has(observe.Multiline) {
		t.Errorf("the fields are %+v", got)
	}
}

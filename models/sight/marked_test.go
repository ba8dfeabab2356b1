//go:build cgo && gocv_specific_modules

package sight_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

func cross(reach float64) func(x, y float64) bool {
	return func(x, y float64) bool { return max(x, -x, y, -y) <= reach && min(math.Abs(x-y), math.Abs(x+y)) <= 1.3 }
}

func (c *canvas) lookWith(observer *observe.Observer) *observe.Snapshot {
	c.t.Helper()
	snapshot, err := observer.Look(c.t.Context(), observe.Options{})
	if err != nil {
		c.t.Fatal(err)
	}
	return snapshot
}

func TestTheOnlyBoxKeepsItsIdWhenItIsCrossed(t *testing.T) {
	c := newCanvas(t, 200, 80, 1, panelGray)
	c.box(20, 20, 14, 14, shadowGray, white)
	c.text(42, 32, 14, black, "Trim")
	observer := c.observer()
	empty := c.lookWith(observer).Elements[0]
	c.shape(27, 27, 5, black, cross(4))
	if now, _ := c.lookWith(observer).Element(empty.ID); empty.Role != observe.RoleCheckbox || !now.States.Has(observe.Checked) {
		t.Errorf("%s became %q", empty, describe(c.lookWith(observer).Elements))
	}

	// Under another label it may be a button again.
	c.fill(40, 10, 100, 30, panelGray)
	c.text(42, 32, 14, black, "Draft")
	if got := togglesOf(c.lookWith(observer).Elements); len(got) > 0 {
		t.Errorf("saw %q", got)
	}
}

func TestPaintedBoxesStayWhenAllAreCrossed(t *testing.T) {
	c := gameMenu(t, 1, []string{"Shadows", "Show hints"}, func(int) bool { return false })
	observer := c.observer()
	c.lookWith(observer)
	c.shape(310, 44, 8, moss, cross(6))
	c.shape(310, 94, 8, moss, cross(6))
	want := []string{`checkbox "Shadows"="" checked`, `checkbox "Show hints"="" checked`}
	if got := togglesOf(c.lookWith(observer).Elements); !slices.Equal(got, want) {
		t.Errorf("saw %q, want %q", got, want)
	}
}

func TestABoxIsNotGoneWhileItsLabelStays(t *testing.T) {
	c := newCanvas(t, 200, 80, 1, panelGray)
	c.box(20, 20, 14, 14, shadowGray, white)
	c.text(42, 32, 14, black, "Trim the edges")
	observer := c.observer()
	watch := verify.NewVerifier(observer, nil, 0).Watch(c.lookWith(observer), verify.Subject{})
	defer watch.Close()
	gone, err := verify.ParseExpectation(`gone checkbox "Trim"`)
	if err != nil {
		t.Fatal(err)
	}
	search := verify.Search{Ladder: new(locate.Ladder), Scene: func() locate.Scene { return observedScene{o: observer} }}

	c.fill(18, 18, 18, 18, panelGray)
	c.shape(27, 27, 8, black, func(x, y float64) bool { return y < 6 && math.Abs(x) < (y+7)/2 })
	if _, err := watch.Await(t.Context(), time.Now(), gone, search); !fault.Is(err, fault.Timeout) {
		t.Errorf("with an unknown mark: %v", err)
	}
	c.fill(0, 0, 200, 80, panelGray)
	if _, err := watch.Await(t.Context(), time.Now(), gone, search); err != nil {
		t.Errorf("with the label gone: %v", err)
	}
}

func TestABadgeWhoseTickTurnsIntoACrossIsNotChecked(t *testing.T) {
	c := newCanvas(t, 200, 80, 1, panelGray)
	c.box(20, 20, 14, 14, shadowGray, white)
	c.shape(26, 30, 7, black, func(x, y float64) bool { return x > -4 && x < 6 && math.Abs(y+math.Abs(x)*1.1) < 1.6 })
	c.text(42, 32, 14, black, "Build")
	observer := c.observer()
	if got := togglesOf(c.lookWith(observer).Elements); len(got) != 1 {
		t.Fatalf("the tick should pass for a check box: %q", got)
	}
	c.box(20, 20, 14, 14, shadowGray, white)
	c.shape(27, 27, 5, black, cross(4))
	if got := togglesOf(c.lookWith(observer).Elements); len(got) > 0 {
		t.Errorf("saw %q", got)
	}
}

func TestLabelsSetToTheRightNameTheirBoxes(t *testing.T) {
	c := newCanvas(t, 240, 100, 1, white)
	c.text(10, 32, 14, black, "Size:")
	c.box(60, 20, 14, 14, shadowGray, white)
	c.box(60, 50, 14, 14, shadowGray, white)
	const right = 150
	for i, label := range []string{"8 MiB", "1024 MiB"} {
		c.text(right-newCanvas(t, 240, 40, 1, white).text(0, 20, 14, black, label), 32+30*i, 14, black, label)
	}
	want := []string{`checkbox "8 MiB"=""`, `checkbox "1024 MiB"=""`}
	if got := togglesOf(c.elements(eyes)); !slices.Equal(got, want) {
		t.Errorf("saw %q, want %q", got, want)
	}
}

func TestACrossInADiscIsNoRadioButton(t *testing.T) {
	for _, radius := range []float64{6, 7, 8} {
		c := newCanvas(t, 200, 80, 1, white)
		c.disc(26, 26, radius, gray(128))
		c.shape(26, 26, radius, white, func(x, y float64) bool {
			return math.Hypot(x, y) <= 0.6*radius && min(math.Abs(x-y), math.Abs(x+y)) <= 0.22*radius
		})
		c.text(42, 31, 13, black, "Offline")
		c.disc(26, 56, radius, gray(128))
		c.disc(26, 56, 0.4*radius, white)
		c.text(42, 61, 13, black, "Weekly")
		if got := describe(c.elements(eyes)); slices.Contains(got, `radio "Offline"="" checked`) || !slices.Contains(got, `radio "Weekly"="" checked`) {
			t.Errorf("with a radius of %g px: saw %q", radius, got)
		}
	}
}

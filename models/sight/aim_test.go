//go:build cgo && gocv_specific_modules

package sight_test

import (
	"context"
	"fmt"
	"image/color"
	"math"
	"slices"
	"testing"

	"saccade/locate"
	"saccade/observe"
)

type observedScene struct {
	locate.Scene
	o *observe.Observer
}

func (s observedScene) Look(ctx context.Context, o observe.Options) (*observe.Snapshot, error) {
	return s.o.Look(ctx, o)
}
func (s observedScene) Frames() []observe.Frame { return nil }

type fixedTree struct{ root *observe.Node }

func (r fixedTree) Trees(_ context.Context, q []observe.TreeRequest) []observe.Tree {
	return slices.Repeat([]observe.Tree{{Root: r.root}}, len(q))
}

func (c *canvas) observer(nodes ...*observe.Node) *observe.Observer {
	s := observe.Sources{Capture: c, Sight: eyes, SightBudget: math.MaxInt64 / 2}
	if len(nodes) > 0 {
		all := c.frame().Monitor.Bounds
		c.windows = []observe.Window{{Handle: "w", Title: "w", Kind: observe.KindWindow, Bounds: all, Focused: true}}
		s.Windows, s.Tree = c, fixedTree{&observe.Node{Key: "w", Role: observe.RoleWindow, Bounds: all, Children: nodes}}
	}
	return observe.NewObserver(s)
}

// aim fails if target would be clicked above top, below bottom or before left. A refusal fails only if it is needed.
func (c *canvas) aim(target string, left, top, bottom int, needed bool, nodes ...*observe.Node) {
	c.t.Helper()
	parsed, err := locate.Parse(target)
	if err != nil {
		c.t.Fatal(err)
	}
	r, err := new(locate.Ladder).One(c.t.Context(), observedScene{o: c.observer(nodes...)}, locate.Query{Target: parsed})
	if err != nil {
		if needed {
			c.t.Errorf("%s: %v in %q", target, err, describe(r.Snapshot.Elements))
		}
		return
	}
	if m := r.Matches[0]; m.Point.Y < top || m.Point.Y > bottom || m.Point.X < left {
		c.t.Errorf("%s clicks %s at %v in %q", target, m.Element.Role, m.Point, describe(r.Snapshot.Elements))
	}
}

func TestTheGroupsOfAMenuAreNoForm(t *testing.T) {
	for _, line := range []uint8{215, 180} {
		for _, pitch := range []int{24, 28, 32} {
			t.Run(fmt.Sprint(line, "-", pitch), func(t *testing.T) {
				c, y := newCanvas(t, 360, 340, 1, white), 8
				for _, group := range [][]string{{"Open", "Download", "Share"}, {"Rename", "Duplicate", "Delete"}, {"Details"}} {
					for _, item := range group {
						c.text(36, y+pitch/2+5, 14, black, item)
						y += pitch
					}
					if len(group) > 1 {
						c.fill(20, y+6, 240, 1, gray(line))
					}
					y += 13
				}
				top := 8 + 3*pitch + 13
				c.aim(`"Rename"`, 0, top, top+pitch, true)
			})
		}
	}
}

func TestTheGroupsOfADarkPopupAreNoForm(t *testing.T) {
	c, y := newCanvas(t, 360, 340, 1, gray(20)), 18
	c.box(10, 10, 260, 250, gray(90), gray(40))
	for _, group := range [][]string{{"Open", "Download", "Share"}, {"Rename", "Duplicate", "Delete"}, {"Details"}} {
		for _, item := range group {
			c.text(36, y+19, 14, white, item)
			y += 28
		}
		if len(group) > 1 {
			c.fill(22, y+6, 236, 1, gray(105))
		}
		y += 13
	}
	c.aim(`"Rename"`, 0, 115, 143, true)
}

func TestASectionsHeadingIsClickedItself(t *testing.T) {
	c := newCanvas(t, 360, 300, 1, white)
	c.text(20, 30, 14, black, "Assignees")
	c.fill(20, 70, 240, 1, gray(215))
	c.text(20, 98, 14, black, "Account")
	c.text(20, 124, 14, black, "Edit profile")
	c.text(20, 150, 14, black, "Delete account")
	c.fill(20, 162, 240, 1, gray(215))
	c.aim(`"Account"`, 0, 84, 104, true)
}

func TestAFactsTitleIsClickedItself(t *testing.T) {
	c := newCanvas(t, 360, 300, 1, white)
	for i, row := range [][2]string{{"Username", "ada"}, {"Password", "••••••••"}, {"Subscription", "Cancel the subscription right now"}} {
		c.text(20, 28+64*i, 14, gray(90), row[0])
		c.text(20, 52+64*i, 14, black, row[1])
		c.fill(20, 64+64*i, 240, 1, gray(215))
	}
	c.aim(`"Subscription"`, 0, 142, 162, true)
}

func TestAToolButtonDoesNotTickTheBoxBeforeIt(t *testing.T) {
	for _, name := range []string{"Delete", "Documents"} {
		c := newCanvas(t, 360, 100, 1, white)
		c.box(20, 20, 16, 16, gray(110), white)
		c.fill(48, 22, 16, 2, gray(40))
		c.fill(53, 19, 6, 3, gray(40))
		c.fill(50, 25, 12, 12, gray(40))
		c.text(72, 33, 14, black, name)
		c.aim(`"`+name+`"`, 44, 15, 40, true)
	}
}

func TestATitleOverABlankPictureIsClickedItself(t *testing.T) {
	c := newCanvas(t, 360, 240, 1, white)
	c.text(20, 24, 14, color.RGBA{20, 70, 200, 255}, "Holiday video")
	c.shape(140, 92, 122, gray(215), func(x, y float64) bool { return math.Hypot(max(math.Abs(x)-112, 0), max(math.Abs(y)-48, 0)) <= 8 })
	c.aim(`"Holiday video"`, 0, 10, 30, true)
}

func TestAFullListIsNoField(t *testing.T) {
	c := newCanvas(t, 360, 240, 1, white)
	c.text(20, 24, 14, black, "Folders")
	c.box(20, 32, 240, 4*22+2, gray(150), white)
	for i, row := range []string{"Inbox", "Drafts", "Sent", "Trash"} {
		c.text(30, 48+22*i, 14, black, row)
	}
	c.aim(`"Folders"`, 0, 10, 30, true)
	c.aim(`field "Folders"`, 0, 10, 30, false)
}

func TestATextAreaIsNotClickedOnItsScrollBar(t *testing.T) {
	c := newCanvas(t, 360, 240, 1, white)
	c.text(20, 24, 14, black, "Script")
	c.box(20, 32, 240, 100, gray(150), white)
	c.text(28, 52, 14, black, "make all install")
	c.fill(21, 123, 238, 8, gray(252))
	c.fill(24, 125, 150, 5, gray(170))
	c.grip(260, 132, black)
	c.aim(`field "Script"`, 0, 34, 122, false)
}

func TestASlightlyTallerFieldIsNoNotice(t *testing.T) {
	c := newCanvas(t, 360, 240, 1, white)
	c.box(20, 16, 300, 40, gray(150), white)
	c.text(32, 41, 16, gray(110), "Add a title")
	c.text(20, 90, 14, black, "Location")
	c.box(20, 98, 300, 32, gray(150), white)
	c.aim(`field "Add a title"`, 0, 16, 56, true)
}

func TestTheTreesHeadingsLabelNoField(t *testing.T) {
	c := newCanvas(t, 360, 240, 1, white)
	var nodes []*observe.Node
	for i, name := range []string{"Today", "Tomorrow"} {
		end := c.text(20, 28+70*i, 14, black, name)
		c.fill(20, 70+70*i, 240, 1, gray(215))
		nodes = append(nodes, &observe.Node{Key: name, Role: observe.RoleHeading, Name: name, Bounds: observe.RectAt(20, 14+70*i, end-20, 18)})
	}
	c.aim(`field "Today"`, 0, 0, 0, false, nodes...)
}

func TestTheTreesButtonIsNoRuledField(t *testing.T) {
	c := newCanvas(t, 360, 240, 1, white)
	for i, name := range []string{"Today", "Tomorrow"} {
		c.text(20, 28+70*i, 14, black, name)
		c.fill(20, 70+70*i, 240, 1, gray(215))
	}
	c.aim(`"Today"`, 0, 12, 34, true, &observe.Node{Key: "b", Role: observe.RoleButton, Bounds: observe.RectAt(20, 36, 240, 32)})
}

func TestAFieldWithTwoButtonsJoinedToIt(t *testing.T) {
	c := newCanvas(t, 520, 100, 1, white)
	c.box(20, 20, 301, 32, gray(150), white)
	c.text(30, 41, 14, gray(110), "Find orders")
	c.box(320, 20, 51, 32, gray(150), gray(235))
	c.text(336, 41, 14, black, "Go")
	c.box(370, 20, 61, 32, gray(150), gray(235))
	c.text(384, 41, 14, black, "Clear")
	c.aim(`field "Find orders"`, 0, 20, 52, true)
}

func TestFloatedLabelsSetTightlyAreNoHints(t *testing.T) {
	c := newCanvas(t, 360, 240, 1, white)
	for i, row := range [][2]string{{"Surname", "Baker"}, {"Password", "••••••••"}, {"Town", "Bristol"}} {
		c.text(20, 24+48*i, 12, gray(60), row[0])
		c.text(20, 46+48*i, 16, black, row[1])
		c.fill(20, 54+48*i, 240, 1, gray(130))
	}
	c.aim(`field "Password"`, 0, 56, 103, true)
}

func TestAGrowingRuledFormIsSeenAsAfresh(t *testing.T) {
	c := newCanvas(t, 360, 400, 1, white)
	o := c.observer()
	for i, name := range []string{"Surname", "Town", "Street", "County"} {
		c.text(20, 24+78*i, 14, black, name)
		c.fill(20, 72+78*i, 240, 1, gray(215))
		c.text(20, 60+78*(i-1), 14, black, "Baker")
		snap, err := o.Look(t.Context(), observe.Options{})
		if got, want := describe(snap.Elements), describe(c.elements(eyes)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q, but afresh %q", got, want)
		}
	}
}

func TestRuledLinesThatMayBeRowsAreNotClickedAsAField(t *testing.T) {
	c := newCanvas(t, 360, 300, 1, white)
	c.text(20, 30, 14, black, "Assignees")
	c.fill(20, 70, 240, 1, gray(215))
	c.text(20, 98, 14, black, "Account")
	c.text(20, 130, 14, black, "Edit profile")
	c.text(20, 152, 14, black, "Delete account")
	c.fill(20, 168, 240, 1, gray(215))
	c.aim(`field "Account"`, 0, 160, 168, false)
}

func TestALinkInASentenceIsFoundByItsRole(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 360, 60, scale, white)
		start := c.text(10, 30, 14, black, "New here? ")
		c.text(c.text(start, 30, 14, blue, "Create an account"), 30, 14, black, ", it is free.")
		c.aim(`link "Create an account"`, start, 18, 34, true)
		for _, other := range []string{`link "New here"`, `link "account"`, `"Create an account"`} {
			c.aim(other, 0, 1, 0, false) // any point is wrong
		}
	})
}

func TestARequiredFieldIsFoundWithoutItsStar(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 300, 220, scale, white)
		red := color.RGBA{R: 210, G: 30, B: 30, A: 255}
		c.text(c.text(20, 24, 14, black, "Email "), 21, 14, red, "*")
		c.text(c.text(20, 94, 14, black, "Street"), 91, 14, black, "*") // raised, as in most fonts
		c.text(c.text(20, 164, 14, red, "* "), 164, 14, black, "Country")
		for i, name := range []string{"Email", "Street", "Country"} {
			c.box(20, 32+70*i, 220, 30, gray(150), white)
			defer c.aim(`field "`+name+`"`, 20, 32+70*i, 62+70*i, true)
		}
	})
}

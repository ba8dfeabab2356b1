package observe

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

// A pane is a window of a crowd: four rows of labels, of which its tree, if it
// has one, tells the upper two.
type pane struct {
	Window
	labels  [4]string
	hasTree bool
}

func (p *pane) row(i int) Rect {
	return RectAt(p.Bounds.Left+20, p.Bounds.Top+10+30*i, 7*len(p.labels[i]), 14)
}

// A crowd is a stage whose windows change at random. The first is in front.
type crowd struct {
	*stage
	panes  []*pane
	opened int
	// frozen is the handle of the window whose application does not answer.
	frozen string
}

func (c *crowd) change(random *rand.Rand) {
	anywhere := func() Rect { return RectAt(20*random.IntN(22), 20*random.IntN(17), 200, 140) }
	anything := func() string { return fmt.Sprint("label ", random.IntN(200)) }
	if len(c.panes) < 2 || len(c.panes) < 5 && random.IntN(8) == 0 {
		c.opened++
		p := &pane{Window: Window{Handle: fmt.Sprint(c.opened), Kind: KindWindow, Bounds: anywhere()}, hasTree: random.IntN(3) > 0}
		p.labels = [4]string{anything(), anything(), anything(), anything()}
		c.panes = slices.Insert(c.panes, 0, p)
	}
	i := random.IntN(len(c.panes))
	switch p := c.panes[i]; random.IntN(12) {
	case 0:
		p.Bounds = anywhere()
	case 1:
		c.panes = slices.Insert(slices.Delete(c.panes, i, i+1), 0, p)
	case 2:
		c.panes = slices.Delete(c.panes, i, i+1)
	case 3:
		p.Hidden = !p.Hidden
	case 4:
		p.Title = []string{"Notes", "Vault"}[random.IntN(2)]
	case 5:
		c.frozen = []string{"", p.Handle}[random.IntN(2)]
	case 6:
		p.labels[2+random.IntN(2)] = ""
	default:
		// Only in front: a tree is told of no change that does not show.
		c.panes[0].labels[random.IntN(4)] = anything()
	}
	c.paint()
}

func (c *crowd) paint() {
	c.draw(whole, "")
	c.windows = nil
	for _, p := range slices.Backward(c.panes) {
		if c.windows = slices.Insert(c.windows, 0, p.Window); p.Hidden {
			continue
		}
		c.draw(p.Bounds, "")
		for i, label := range p.labels {
			c.draw(p.row(i), label)
		}
	}
}

// A keptTrees reads a crowd's trees as a real source does: again only if it
// is told that their pixels changed, or the window has moved.
type keptTrees struct {
	*crowd
	roots map[string]*Node
}

func (k keptTrees) Trees(_ context.Context, requests []TreeRequest) []Tree {
	maps.DeleteFunc(k.roots, func(handle string, _ *Node) bool {
		return !slices.ContainsFunc(requests, func(r TreeRequest) bool { return r.Window.Handle == handle })
	})
	trees := make([]Tree, len(requests))
	for i, r := range requests {
		p := k.panes[slices.IndexFunc(k.panes, func(p *pane) bool { return p.Handle == r.Window.Handle })]
		if !p.hasTree {
			continue
		}
		if p.Handle == k.frozen {
			trees[i].Err = errors.New("no answer")
			continue
		}
		if root := k.roots[p.Handle]; root == nil || root.Bounds != p.Bounds || slices.ContainsFunc(r.Dirty, p.Bounds.Overlaps) {
			k.roots[p.Handle] = &Node{Key: p.Handle, Role: RoleWindow, Bounds: p.Bounds, Children: []*Node{
				{Key: p.Handle + "/0", Role: RoleButton, Name: p.labels[0], Bounds: p.row(0).Grow(4)},
				{Key: p.Handle + "/1", Role: RoleText, Name: p.labels[1], Bounds: p.row(1)},
			}}
		}
		trees[i].Root = k.roots[p.Handle]
	}
	return trees
}

func (c *crowd) observer() *Observer {
	return NewObserver(Sources{
		Capture: c, Windows: c, Sight: c, Tree: keptTrees{c, map[string]*Node{}},
		Mask: func(w Window, _ []Window) bool { return w.Title == "Vault" },
	})
}

// withoutIDs lists all that a snapshot tells of what is in view.
func withoutIDs(snap *Snapshot) (list []string) {
	for _, w := range snap.Windows {
		list = append(list, fmt.Sprint(w.Handle, w.Title, w.Bounds, w.Hidden))
	}
	for _, e := range snap.Elements {
		w, _ := snap.Window(e.Window)
		list = append(list, fmt.Sprint(w.Handle, e.Role, e.Name, e.Bounds, e.Spot, e.States, e.Sources))
	}
	return append(list, fmt.Sprint(len(snap.Degraded), " degraded"))
}

func TestAnIncrementalLookAtChangingWindowsEqualsAFreshOne(t *testing.T) {
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 5))
		c := &crowd{stage: newStage()}
		o := c.observer()
		for step := range 50 {
			c.change(random)
			level := []Level{Minimal, Normal, Normal, Full}[random.IntN(4)]
			if kept, fresh := withoutIDs(look(t, o, level)), withoutIDs(look(t, c.observer(), level)); !slices.Equal(kept, fresh) {
				t.Fatalf("seed %d, step %d, %s:\nkept  %q\nfresh %q", seed, step, level, kept, fresh)
			}
		}
	}
}

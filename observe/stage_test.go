package observe

import (
	"context"
	"fmt"
	"image"
	"testing"
)

// A stage is a desktop in memory. Its text is drawn as boxes whose colour is
// the text's number, which its Sight reads back.
type stage struct {
	pixels  *Pixels
	texts   []string
	windows []Window
	trees   map[string]Tree

	recognized int
	asked      []string
}

func newStage() *stage {
	return &stage{pixels: NewPixels(640, 480), texts: []string{""}, trees: map[string]Tree{}}
}

func (s *stage) observer(mask Mask) *Observer {
	return NewObserver(Sources{Capture: s, Windows: s, Tree: s, Sight: s, Mask: mask})
}

func look(t testing.TB, o *Observer, level Level) *Snapshot {
	t.Helper()
	snap, err := o.Look(context.Background(), Options{Level: level})
	if err != nil {
		t.Fatal(err)
	}
	return snap
}

// draw writes text in box; an empty text erases.
func (s *stage) draw(box Rect, text string) {
	number := 0
	for number < len(s.texts) && s.texts[number] != text {
		number++
	}
	if number == len(s.texts) {
		s.texts = append(s.texts, text)
	}
	for y := box.Top; y < box.Bottom; y++ {
		row := s.pixels.Row(y, box.Left, box.Right)
		for i := 0; i < len(row); i += 4 {
			row[i] = byte(number)
		}
	}
}

func (s *stage) open(title string, box Rect, children ...*Node) {
	s.windows = append([]Window{{Handle: title, Title: title, Kind: KindWindow, Bounds: box}}, s.windows...)
	if len(children) > 0 {
		s.trees[title] = Tree{Root: &Node{Key: title, Role: RoleWindow, Bounds: box, Children: children}}
	}
}

func node(role Role, name string, box Rect, children ...*Node) *Node {
	return &Node{Key: fmt.Sprint(role, box), Role: role, Name: name, Bounds: box, Children: children}
}

func (s *stage) Capture(context.Context) ([]Frame, error) {
	return []Frame{{Monitor: Monitor{Bounds: RectAt(0, 0, 640, 480), Scale: 1}, Pixels: s.pixels}}, nil
}

func (s *stage) Windows(context.Context) ([]Window, error) { return s.windows, nil }

func (s *stage) Trees(_ context.Context, requests []TreeRequest) (trees []Tree) {
	for _, r := range requests {
		s.asked = append(s.asked, r.Window.Handle)
		trees = append(trees, s.trees[r.Window.Handle])
	}
	return trees
}

func (s *stage) Detect(_ context.Context, f Frame, area image.Rectangle) (patches []Patch, _ error) {
	at := func(x, y int) byte {
		if !image.Pt(x, y).In(area) {
			return 0
		}
		return f.Pixels.Row(y, x, x+1)[0]
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if ink := at(x, y); ink != 0 && at(x-1, y) != ink && at(x, y-1) != ink {
				box := image.Rect(x, y, x, y)
				for ; at(box.Max.X, y) == ink; box.Max.X++ {
				}
				for ; at(x, box.Max.Y) == ink; box.Max.Y++ {
				}
				patches = append(patches, Patch{Box: box, Role: RoleText})
			}
		}
	}
	return patches, nil
}

func (s *stage) Recognize(_ context.Context, f Frame, patches []Patch) (seen [][]Sighting, _ error) {
	for _, p := range patches {
		s.recognized++
		text := s.texts[f.Pixels.Row(p.Box.Min.Y, p.Box.Min.X, p.Box.Max.X)[0]]
		seen = append(seen, []Sighting{{Box: p.Box, Role: RoleText, Text: text, Confidence: 0.9}})
	}
	return seen, nil
}

// lines lists the visible elements without their ids.
func lines(snap *Snapshot) (list []string) {
	for _, e := range snap.Elements {
		list = append(list, fmt.Sprint(e.Role, " ", Quote(e.Name), " ", e.Sources))
	}
	return list
}

func named(t testing.TB, snap *Snapshot, name string) Element {
	t.Helper()
	for _, e := range append(snap.Elements, snap.Unseen...) {
		if e.Name == name {
			return e
		}
	}
	t.Fatalf("%q is not among %q", name, lines(snap))
	return Element{}
}

package locate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"saccade/internal/fault"
	"saccade/observe"
)

// A desk is a Scene laid out by a test. Elements are numbered from e1 as they are added.
type desk struct {
	windows  []observe.Window
	elements []*observe.Element
	onlyFull map[string]bool // ids that take a Full look
	pixels   *observe.Pixels
	looks    []observe.Options
	adopted  int
}

func newDesk() *desk {
	return &desk{
		windows:  []observe.Window{{ID: "w1", Title: "*notes.txt - Editor", App: "editor", Kind: observe.KindWindow, PID: 1, Focused: true, Bounds: observe.RectAt(0, 0, 600, 600)}},
		onlyFull: map[string]bool{}, pixels: observe.NewPixels(1000, 600),
	}
}

// open puts a window on top. Elements go into the top window.
func (d *desk) open(w observe.Window) {
	w.ID = fmt.Sprintf("w%d", len(d.windows)+1)
	for i := range d.windows {
		d.windows[i].Focused = d.windows[i].Focused && !w.Focused
	}
	d.windows = slices.Insert(d.windows, 0, w)
}

func (d *desk) tree(role observe.Role, name string, x, y int) *observe.Element {
	e := &observe.Element{
		ID: fmt.Sprintf("e%d", len(d.elements)+1), Role: role, Name: name, Bounds: observe.RectAt(x, y, 80, 20),
		Window: d.windows[0].ID, Sources: []observe.Source{observe.SourceA11y},
	}
	d.elements = append(d.elements, e)
	return e
}

// read adds text known from pixels alone, 8 pixels a character.
func (d *desk) read(text string, x, y int) *observe.Element {
	e := d.tree(observe.RoleText, text, x, y)
	e.Sources, e.Bounds = []observe.Source{observe.SourceOCR}, observe.RectAt(x, y, 8*len(text), 20)
	for word := range strings.FieldsSeq(text) {
		e.Words = append(e.Words, observe.Word{Text: word, Bounds: observe.RectAt(x, y, 8*len(word), 20)})
		x += 8 * (len(word) + 1)
	}
	return e
}

// withAndWithoutTree runs a test on an application that has a tree, and on one that has only pixels.
func withAndWithoutTree(t *testing.T, test func(t *testing.T, d *desk, add func(observe.Role, string, int, int) *observe.Element)) {
	t.Run("tree", func(t *testing.T) {
		d := newDesk()
		test(t, d, d.tree)
	})
	t.Run("pixels", func(t *testing.T) {
		d := newDesk()
		test(t, d, func(_ observe.Role, name string, x, y int) *observe.Element { return d.read(name, x, y) })
	})
}

func (d *desk) monitor() observe.Monitor {
	return observe.Monitor{Bounds: observe.RectAt(0, 0, 1000, 600), Scale: 1}
}

func (d *desk) Look(_ context.Context, options observe.Options) (*observe.Snapshot, error) {
	if !slices.Contains(d.looks, options) {
		d.looks = append(d.looks, options)
	}
	s := &observe.Snapshot{Windows: d.windows, Screen: observe.Screen{Monitors: []observe.Monitor{d.monitor()}}}
	for _, e := range d.elements {
		switch {
		case d.onlyFull[e.ID] && options.Level != observe.Full, e.States.Has(observe.Offscreen) && !options.Offscreen:
		case e.States.Has(observe.Covered | observe.Offscreen):
			s.Unseen = append(s.Unseen, *e)
		default:
			s.Elements = append(s.Elements, *e)
		}
	}
	return s, nil
}

func (d *desk) Frames() []observe.Frame {
	return []observe.Frame{{Monitor: d.monitor(), Pixels: d.pixels}}
}

func (d *desk) Cell(_ context.Context, _ observe.Element, address string) (observe.Element, error) {
	if address != "Z900" {
		return observe.Element{}, fault.New(fault.NotFound, "", "no such cell")
	}
	return observe.Element{ID: "e900", Role: observe.RoleCell, Name: address, Cell: address, States: observe.Offscreen}, nil
}

func (d *desk) TextBounds(_ context.Context, e observe.Element, start, end int) (observe.Rect, error) {
	if e.Role != observe.RoleTextbox {
		return observe.Rect{}, errors.ErrUnsupported
	}
	return observe.RectAt(e.Bounds.Left+8*start, e.Bounds.Top, 8*(end-start), 20), nil
}

func (d *desk) PicturePoint(frame string, x, y int) (observe.Point, error) {
	if frame != "f3" {
		return observe.Point{}, fault.New(fault.Stale, "", "no such frame")
	}
	return observe.Point{X: 2 * x, Y: 2 * y}, nil
}

func (d *desk) Adopt(e observe.Element) observe.Element {
	d.adopted++
	e.ID, e.Window = fmt.Sprintf("e%d", 100+d.adopted), "w1"
	return e
}

func (d *desk) Retired(id string) (string, bool) { return `button "Old"`, id == "e77" }

func mustParse(t testing.TB, text string) Target {
	t.Helper()
	target, err := Parse(text)
	if err != nil {
		t.Fatalf("Parse(%q): %v", text, err)
	}
	return target
}

// outcome sums up a search followed by Check: the ids found, or the error's code and candidates.
func outcome(r Result, err error) string {
	if err == nil && len(r.Matches) == 1 {
		err = Check(r.Snapshot, r.Matches[0])
	}
	var words []string
	if err != nil {
		failure := fault.From(err)
		words = append(words, string(failure.Code))
		for _, c := range failure.Candidates {
			words = append(words, c.Target)
		}
		return strings.Join(words, " ")
	}
	for _, m := range r.Matches {
		switch {
		case m.Rung == Coordinate || m.Element.ID != "" && m.Bounds != m.Element.Bounds:
			words = append(words, m.Element.ID+m.Point.String())
		case m.Element.ID != "":
			words = append(words, m.Element.ID)
		default:
			words = append(words, m.Window.ID)
		}
	}
	return strings.Join(words, " ")
}

type cases map[string]string

// expect checks the outcome of One for each target. A bare code accepts any
// candidates, and every candidate's target must pick one thing.
func (d *desk) expect(t *testing.T, want cases) {
	t.Helper()
	d.expectWith(t, &Ladder{}, Query{Offscreen: true}, want)
}

func (d *desk) expectWith(t *testing.T, l *Ladder, q Query, want cases) {
	t.Helper()
	search := l.One
	if q.Loose {
		search = l.Find
	}
	for text, expected := range want {
		q.Target, d.adopted = mustParse(t, text), 0
		r, err := search(t.Context(), d, q)
		got := outcome(r, err)
		if code, _, _ := strings.Cut(got, " "); got != expected && (err == nil || code != expected) {
			t.Errorf("%s: got %s, want %s (%v)", text, got, expected, err)
		}
		if err == nil || d.adopted > 0 {
			continue
		}
		for _, c := range fault.From(err).Candidates {
			if _, err := l.One(t.Context(), d, Query{Target: mustParse(t, c.Target), Offscreen: true}); err != nil {
				t.Errorf("%s: candidate %s: %v", text, c.Target, err)
			}
		}
	}
}

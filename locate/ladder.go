package locate

import (
	"context"
	"image"
	"slices"

	"saccade/internal/fault"
	"saccade/observe"
)

// A Scene is the desktop as one attempt sees it.
type Scene interface {
	// Look observes the desktop. Options that were asked for before give the
	// same snapshot again, and new ones a fresh look.
	Look(ctx context.Context, options observe.Options) (*observe.Snapshot, error)
	// Frames returns the pixels of the last Look.
	Frames() []observe.Frame
	// Cell returns any cell of a grid, with an id. It may be Offscreen.
	Cell(ctx context.Context, grid observe.Element, address string) (observe.Element, error)
	// TextBounds places the runes from start up to end of the Value, or else
	// the Name, of an element that the tree knows.
	TextBounds(ctx context.Context, e observe.Element, start, end int) (observe.Rect, error)
	// PicturePoint maps a pixel of a screenshot to the desktop.
	PicturePoint(frame string, x, y int) (observe.Point, error)
	// Adopt gives an id, a window and a spot to what a template or model found.
	Adopt(e observe.Element) observe.Element
	// Retired says of an id that is not in the snapshot whether it was ever
	// given out, and to what, if that is still known.
	Retired(id string) (was string, issued bool)
}

// A Query is one search.
type Query struct {
	Target Target
	// Via lists the rungs allowed, in any order. Empty allows all.
	Via []Rung
	// Loose also matches whole words inside longer text, and window titles. It
	// is for looking, never for acting.
	Loose bool
	// Offscreen also searches what is scrolled out of view, after a miss.
	Offscreen bool
	// AskModel lets the slow finders run, each at most once.
	AskModel bool
}

// A Match is one thing that a target picks.
type Match struct {
	// Element is zero for a window and for a bare point.
	Element observe.Element
	Window  observe.Window
	// Point is where to click.
	Point observe.Point
	// Bounds is the box of the element, of the words within it or of the window.
	Bounds observe.Rect
	Rung   Rung
}

// Visible reports whether m is neither covered, scrolled away nor in a hidden
// window. Such matches are returned only when nothing visible would do.
func (m Match) Visible() bool {
	return !m.Window.Hidden && !m.Element.States.Has(observe.Covered|observe.Offscreen)
}

// A Result is the outcome of a search. Tried and Snapshot are set after a miss too.
type Result struct {
	Matches []Match
	Rung    Rung
	Tried   []Rung
	// Snapshot is the look that the matches come from.
	Snapshot *observe.Snapshot
}

// A Finder looks for something in pixels.
type Finder interface {
	// Find returns every place within area that shows what is named or
	// described. Finding none is not an error.
	Find(ctx context.Context, f observe.Frame, area image.Rectangle, description string) ([]observe.Sighting, error)
}

// Templates is a Finder of saved pictures, by name.
type Templates interface {
	Finder
	// Has reports whether there is a template of that name.
	Has(name string) bool
}

// A Ladder searches the rungs in order. Its finders are optional, so the zero
// Ladder works. It is safe for concurrent use if they are.
type Ladder struct {
	Templates Templates
	// Describers are open-vocabulary detectors. They end the template rung, and
	// run only under Query.AskModel.
	Describers []Finder
	// Model is the vlm rung.
	Model Model
}

// Slow reports whether Query.AskModel can make a difference.
func (l *Ladder) Slow() bool { return l.Model != nil || len(l.Describers) > 0 }

// Find returns every match of the winning rung, best first, or of all rungs if
// the target has no name. A miss is a not_found error whose candidates are the near misses.
func (l *Ladder) Find(ctx context.Context, scene Scene, q Query) (Result, error) {
	s := &search{ladder: l, scene: scene, query: q, via: q.Via}
	hits, err := s.run(ctx)
	if err != nil {
		return s.result(), err
	}
	winner := hits[0].rung
	return s.finish(ctx, slices.DeleteFunc(hits, func(h hit) bool { return h.rung != winner && !h.byRole }))
}

// One returns the best match. Several equally good ones are an ambiguous error
// that lists them.
func (l *Ladder) One(ctx context.Context, scene Scene, q Query) (Result, error) {
	s := &search{ladder: l, scene: scene, query: q, via: q.Via}
	hits, err := s.run(ctx)
	if err != nil {
		return s.result(), err
	}
	if best := leaders(hits); len(best) > 1 {
		return s.result(), s.view.ambiguous(q.Target.String(), best)
	}
	return s.finish(ctx, hits[:1])
}

// A search is the state of one call.
type search struct {
	ladder *Ladder
	scene  Scene
	query  Query
	via    rungFilter

	view      *view // the latest look
	tried     []Rung
	templates map[string][]observe.Element // what each template found
}

func (s *search) result() Result {
	r := Result{Tried: inLadderOrder(s.tried)}
	if s.view != nil {
		r.Snapshot = s.view.Snapshot
	}
	return r
}

// try records the rung if it is allowed, and reports whether it is.
func (s *search) try(r Rung) bool {
	if s.via.allows(r) && !slices.Contains(s.tried, r) {
		s.tried = append(s.tried, r)
	}
	return s.via.allows(r)
}

func (s *search) finish(ctx context.Context, hits []hit) (Result, error) {
	winner := hits[0].rung
	s.tried = append(slices.DeleteFunc(s.tried, func(r Rung) bool { return r.height() > winner.height() }), winner)
	result := s.result()
	for i, h := range hits {
		if e := h.element; !s.query.Loose && h.span != (span{}) && e.Role.Checkable() && !e.From(observe.SourceA11y) {
			// The words may be a link, as in "I accept the terms", and a click elsewhere would tick the box.
			return s.result(), fault.New(fault.NotFound, "pass "+e.ID+" to click the control, or a point to click the words",
				"%s is only part of the label of %s", excerpt(h.wanted), e.ID)
		}
		m, err := s.match(ctx, h, i < maxPlaced)
		if err != nil {
			return s.result(), err
		}
		result.Matches = append(result.Matches, m)
	}
	result.Rung = winner
	return result, nil
}

func (s *search) look(ctx context.Context, options observe.Options) error {
	snapshot, err := s.scene.Look(ctx, options)
	if err == nil && (s.view == nil || s.view.Snapshot != snapshot) {
		s.view = newView(snapshot)
	}
	return err
}

// run tries the alternatives in order, and returns hits or an error. The slow
// finders come after the local rungs of all names, and before any point.
func (s *search) run(ctx context.Context) ([]hit, error) {
	alternatives := s.query.Target.alternatives
	if len(alternatives) == 0 {
		return nil, fault.New(fault.InvalidArgument, syntaxHint, "the target is empty")
	}
	names := slices.IndexFunc(alternatives, func(a alternative) bool { return a.point != nil })
	if names < 0 {
		names = len(alternatives)
	}
	var misses []*fault.Error
	for i, alt := range alternatives {
		hits, err := s.alternative(ctx, alt)
		if fault.Is(err, fault.NotFound) {
			misses = append(misses, explain(err))
			if i == names-1 && s.query.AskModel {
				if hits, err = s.askModels(ctx, alternatives[:names]); fault.Is(err, fault.NotFound) {
					misses = append(misses, explain(err))
				}
			}
		}
		if len(hits) > 0 || err != nil && !fault.Is(err, fault.NotFound) {
			return hits, err
		}
	}
	return nil, s.view.joinMisses(misses)
}

func (s *search) alternative(ctx context.Context, alt alternative) ([]hit, error) {
	if alt.point != nil {
		return s.point(ctx, alt)
	}
	return s.climb(ctx, alt.selector, demand{via: s.via, loose: s.query.Loose, main: true})
}

// climb looks harder and harder until sel matches or is refused.
func (s *search) climb(ctx context.Context, sel *selector, d demand) ([]hit, error) {
	type pass struct {
		options observe.Options
		unseen  bool
	}
	seen := observe.Options{Level: observe.Normal}
	var passes []pass
	readsPixels := (d.via.allows(OCR) || !d.via.allows(A11y) && d.via.allows(Template)) && !s.needsNoReading(sel)
	if d.via.allows(A11y) || !readsPixels {
		passes = append(passes, pass{options: seen})
	}
	if readsPixels {
		seen.Level = observe.Full
		passes = append(passes, pass{options: seen})
	}
	passes = append(passes, pass{seen, true})
	if s.query.Offscreen && d.via.allows(A11y) {
		passes = append(passes, pass{observe.Options{Level: observe.Normal, Offscreen: true}, true})
	}

	var failure error
	for _, p := range passes {
		if err := s.look(ctx, p.options); err != nil {
			return nil, err
		}
		// An id means one thing, visible or not.
		d.unseen = p.unseen || sel.id != ""
		hits, err := s.resolve(ctx, sel, d)
		if !fault.Is(err, fault.NotFound) && !fault.Is(err, fault.Stale) {
			return hits, err
		}
		if !p.options.Offscreen || !fault.Is(failure, fault.From(err).Code) {
			failure = err
		}
	}
	return nil, failure
}

// needsNoReading reports whether reading every pixel could not help to find sel.
func (s *search) needsNoReading(sel *selector) bool {
	window := sel.id != "" && sel.id[0] == 'w' || len(windowKinds[sel.role]) > 0
	return len(sel.relations) == 0 && (window || sel.role == wordTemplate)
}

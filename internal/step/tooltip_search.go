package step

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"saccade/internal/delay"
	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// A tooltipSearch finds an icon that is known from pixels by what its tooltip says.
type tooltipSearch struct {
	*pursuit
	reader tooltipReader
	scene  *Scene
	// snap is the look that icons come from, and frames its pixels.
	snap   *observe.Snapshot
	frames []observe.Frame
	// icons has the likeliest first. nearest is the first by the target's relations.
	icons   []locate.Match
	nearest observe.Rect
}

// wantsTooltips reports whether the target is an icon whose picture leaves a
// doubt: none has the name, several have, or the one has it only as a synonym.
func (p *pursuit) wantsTooltips(miss error) bool {
	_, name := p.Step.Target.AnyIcon()
	if name == "" || p.askedTooltips || p.Step.Approach < InView || p.Step.Passive || p.Step.NoTooltips || p.Sight == nil || p.Pointer == nil ||
		len(p.Hands.Held()) > 0 || len(p.Step.Via) > 0 && !slices.Contains(p.Step.Via, locate.OCR) {
		return false
	}
	// However late, a search that broke off must end in a refusal and not in a click on a synonym.
	if !time.Now().Before(p.deadline) && (miss != nil || !p.beganTooltips) {
		return false
	}
	if miss != nil {
		return fault.Is(miss, fault.NotFound) || fault.Is(miss, fault.Ambiguous)
	}
	return hoverable(p.Match) && p.Match.Element.From(observe.SourceIcon) && !locate.Same(name, p.Match.Element.Name)
}

// hoverable reports whether m is known from pixels alone, in the window that has
// the focus. Qt shows no tooltip in any other.
func hoverable(m locate.Match) bool {
	return m.Element.ID != "" && m.Element.Key == "" && m.Visible() && (m.Window.Focused || m.Window.ID == "")
}

// askTooltips runs a search. If it reports ready, the pointer is on the target.
// Otherwise what the pictures say stands, unless there is an error, which is
// final. A search whose icons moved under it does not count as made.
func (p *pursuit) askTooltips(ctx context.Context, s *tooltipSearch, miss error) (ready bool, err error) {
	p.beganTooltips = true
	p.touch()
	if icon, ok := s.underPointer(); ok {
		// Its highlight and its tooltip hide things.
		if err := cmp.Or(p.moveOff(ctx, s.snap, icon.Bounds, icon.Window), delay.For(ctx, hoverTime)); err != nil {
			return false, err
		}
		if s, err = p.newTooltipSearch(ctx); s == nil {
			return false, err
		}
	}
	s.reader = tooltipReader{Stage: p.Stage, snap: s.snap, bare: p.Verifier.Watch(s.snap, verify.Subject{})}
	defer s.reader.bare.Close()
	p.noteTried(locate.OCR)
	if ready, err = s.run(ctx, miss); err != nil {
		p.deadline = time.Time{}
	}
	if p.askedTooltips = !s.reader.displaced; s.reader.displaced {
		p.tooltips.doubt() // a place may now hold its neighbour's twin
	}
	return ready, err
}

// newTooltipSearch returns nil if there is nothing to hover over.
func (p *pursuit) newTooltipSearch(ctx context.Context) (*tooltipSearch, error) {
	s := &tooltipSearch{pursuit: p, scene: p.Scene(p.View)}
	snap, err := s.scene.Look(ctx, observe.Options{})
	if err != nil {
		return nil, err
	}
	s.snap = p.withEveryIcon(ctx, snap)
	scene := stillScene{s.scene, s.snap}
	anyIcon, _ := p.Step.Target.AnyIcon()
	all, _ := p.Ladder.Find(ctx, scene, locate.Query{Target: anyIcon})            // a miss leaves no icons
	pictured, _ := p.Ladder.Find(ctx, scene, locate.Query{Target: p.Step.Target}) // and none of the name
	s.icons = slices.DeleteFunc(all.Matches, func(m locate.Match) bool { return !hoverable(m) || locate.Check(s.snap, m) != nil })
	if len(s.icons) == 0 || slices.ContainsFunc(pictured.Matches, func(m locate.Match) bool { return m.Element.Key != "" }) {
		return nil, ctx.Err()
	}
	s.icons = withoutPieces(s.icons)
	s.nearest = s.icons[0].Bounds
	p.tooltips.forgetOld()
	rank := map[string]int{}
	for _, icon := range s.icons {
		rank[icon.Element.ID] = s.unlikeliness(icon, pictured.Matches)
	}
	slices.SortStableFunc(s.icons, func(a, b locate.Match) int { return rank[a.Element.ID] - rank[b.Element.ID] })
	s.frames = p.Observer.Frames()
	return s, nil
}

func (s *tooltipSearch) underPointer() (locate.Match, bool) {
	for _, icon := range s.icons {
		if at := s.snap.Cursor; at != nil && at.In(icon.Bounds.Grow(tooltipMargin)) {
			return icon, true
		}
	}
	return locate.Match{}, false
}

// queue lists the icons to hover over, those first whose tooltip was the name.
func (s *tooltipSearch) queue(ctx context.Context) []locate.Match {
	_, name := s.Step.Target.AnyIcon()
	var likely, unread, doubted, silent []locate.Match
	for _, icon := range s.icons {
		hint, seen := s.tooltips.hint(icon)
		switch _, known := s.tooltips.of(icon); {
		case locate.Same(hint.title(), name) || s.answers(ctx, icon) || !known && icon.Bounds == s.Match.Bounds:
			likely = append(likely, icon)
		case !seen:
			unread = append(unread, icon)
		case !known:
			doubted = append(doubted, icon)
		case hint.line == "" && s.Match.Element.ID == "":
			silent = append(silent, icon) // it may have been slow
		}
	}
	return slices.Concat(likely, unread, doubted, silent)
}

// run takes miss, what the pictures gave, which is nil for a synonym.
func (s *tooltipSearch) run(ctx context.Context, miss error) (ready bool, err error) {
	for queue := s.queue(ctx); len(queue) > 0 && time.Now().Before(s.deadline) && !s.reader.displaced; {
		icon, remembered := queue[0], s.answers(ctx, queue[0])
		if s.picturedRightly() && !remembered {
			break
		}
		if err := s.ask(ctx, icon); err != nil {
			return false, err
		}
		switch queue = queue[1:]; {
		case s.answers(ctx, icon):
			if ready, err = s.claim(ctx, icon); ready || err != nil {
				return ready, err
			}
		case remembered: // the window has changed under the same pictures
			clear(s.tooltips.read)
			queue = s.queue(ctx)
		}
	}
	if s.reader.displaced {
		return false, nil
	}
	gone, err := s.reader.leave(ctx, s.icons[0])
	if err != nil {
		return false, err
	}
	s.noteMiss(ctx)
	switch {
	case !gone && fault.Is(miss, fault.Ambiguous):
		return false, miss // the tooltip may now hide one of the namesakes
	case miss == nil && !s.picturedRightly() && s.tooltipMiss.hovered < len(s.icons):
		return false, s.doubtOfPicture()
	}
	return false, nil
}

// picturedRightly reports whether an icon has the name as a synonym, and either
// no tooltip or one that starts with the name, as "Open a file" does.
func (s *tooltipSearch) picturedRightly() bool {
	_, name := s.Step.Target.AnyIcon()
	tip, known := s.tooltips.of(s.Match)
	words := strings.Fields(tip.line)
	return known && (tip.line == "" || locate.Same(name, strings.Join(words[:min(len(words), len(strings.Fields(name)))], " ")))
}

func (s *tooltipSearch) ask(ctx context.Context, icon locate.Match) error {
	tip, err := s.reader.read(ctx, icon)
	if err == nil && !s.reader.displaced {
		s.tooltips.keep(icon, tip)
	}
	return err
}

// answers reports whether an icon's tooltip is known to be the name.
func (s *tooltipSearch) answers(ctx context.Context, icon locate.Match) bool {
	if tip, _ := s.tooltips.of(icon); tip.line == "" {
		return false
	}
	found, _ := s.Ladder.Find(ctx, s.titled(icon), s.query()) // a miss has no matches
	return slices.ContainsFunc(found.Matches, func(m locate.Match) bool { return m.Element.ID == icon.Element.ID })
}

// query leaves out the rung of pictures.
func (s *tooltipSearch) query() locate.Query {
	return locate.Query{Target: s.Step.Target, Via: []locate.Rung{locate.A11y, locate.OCR}}
}

// A stillScene is a scene whose every look is one snapshot.
type stillScene struct {
	locate.Scene
	snap *observe.Snapshot
}

func (s stillScene) Look(context.Context, observe.Options) (*observe.Snapshot, error) {
	return s.snap, nil
}

// titled returns the scene with some icons named by their tooltips.
func (s *tooltipSearch) titled(icons ...locate.Match) locate.Scene {
	snap := *s.snap
	snap.Elements = slices.Clone(snap.Elements)
	for _, icon := range icons {
		at := slices.IndexFunc(snap.Elements, func(e observe.Element) bool { return e.ID == icon.Element.ID })
		if tip, _ := s.tooltips.of(icon); at >= 0 && tip.line != "" {
			e := &snap.Elements[at]
			e.Role, e.Name, e.Aliases, e.Sources, e.Words = observe.RoleIcon, tip.title(), []string{tip.line}, []observe.Source{observe.SourceOCR}, nil
		}
	}
	return stillScene{s.scene, &snap}
}

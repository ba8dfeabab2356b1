package step

import (
	"cmp"
	"context"
	"slices"
	"time"

	"saccade/internal/delay"
	"saccade/internal/fault"
	"saccade/internal/toolbar"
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
	survey *toolbar.Survey
	// icons has the likeliest first. nearest is the first by the target's relations.
	icons   []toolbar.Icon
	nearest observe.Rect
	// enough, once it is set, lets a tooltip with that verdict stand for the name.
	enough toolbar.Verdict
}

// wantsTooltips reports whether the target is an icon whose picture leaves a
// doubt: none has the name, several have, or the one has it only as a synonym or by a rough likeness.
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
	const sure = 0.95
	e := p.Match.Element
	return hoverable(p.Match) && e.From(observe.SourceIcon) && (!locate.Same(name, e.Name) || e.Confidence < sure) && !toolbar.NamesADrawing(name)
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
	anyIcon, name := p.Step.Target.AnyIcon()
	s.frames = p.Observer.Frames()
	if s.survey, err = toolbar.Take(ctx, p.Sight, snap, s.frames, name); err != nil {
		return nil, err
	}
	s.snap = Within(s.survey.Snapshot, p.View.Region())
	scene := stillScene{s.scene, s.snap}
	all, _ := p.Ladder.Find(ctx, scene, locate.Query{Target: anyIcon})            // a miss leaves no icons
	pictured, _ := p.Ladder.Find(ctx, scene, locate.Query{Target: p.Step.Target}) // and none of the name
	found := slices.DeleteFunc(all.Matches, func(m locate.Match) bool { return !hoverable(m) || locate.Check(s.snap, m) != nil })
	if len(found) == 0 || slices.ContainsFunc(pictured.Matches, func(m locate.Match) bool { return m.Element.Key != "" }) {
		return nil, ctx.Err()
	}
	s.icons, s.nearest = s.survey.Rank(found, pictured.Matches), found[0].Bounds
	p.tooltips.forgetOld()
	return s, nil
}

func (s *tooltipSearch) underPointer() (locate.Match, bool) {
	for _, icon := range s.icons {
		if at := s.snap.Cursor; at != nil && at.In(icon.Bounds.Grow(tooltipMargin)) {
			return icon.Match, true
		}
	}
	return locate.Match{}, false
}

// queue lists the icons to hover over, those first whose tooltip was the name.
func (s *tooltipSearch) queue(ctx context.Context) []toolbar.Icon {
	_, name := s.Step.Target.AnyIcon()
	var likely, unread, doubted, silent []toolbar.Icon
	for _, icon := range s.icons {
		hint, seen := s.tooltips.hint(icon.Match)
		switch _, known := s.tooltips.of(icon.Match); {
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

// followLeads brings the most promising of the unread icons to the head of the queue, if one of them is next.
func (s *tooltipSearch) followLeads(queue []toolbar.Icon) {
	var read []toolbar.Reading
	for _, icon := range s.icons {
		if tip, seen := s.tooltips.hint(icon.Match); seen {
			read = append(read, toolbar.Reading{Bounds: icon.Bounds, Text: tip.text})
		}
	}
	unread := slices.IndexFunc(queue, func(icon toolbar.Icon) bool {
		_, seen := s.tooltips.hint(icon.Match)
		return seen || icon.Bounds == s.Match.Bounds
	})
	if unread >= 0 {
		queue = queue[:unread]
	}
	slices.SortStableFunc(queue, func(a, b toolbar.Icon) int { return cmp.Compare(s.survey.Promise(b, read), s.survey.Promise(a, read)) })
}

// run takes miss, what the pictures gave, which is nil for a doubtful match.
func (s *tooltipSearch) run(ctx context.Context, miss error) (ready bool, err error) {
	if ready, err = s.seekName(ctx); ready || err != nil || s.reader.displaced {
		return ready, err
	}
	if icon, ok := s.nextBest(); ok && icon.Bounds != s.Match.Bounds && s.stands(icon) {
		s.enough = min(s.verdict(icon), toolbar.Describes)
		if ready, err = s.claim(ctx, icon.Match); ready || err != nil || s.reader.displaced {
			return ready, err
		}
		s.enough = toolbar.Differs
	}
	if _, err := s.reader.leave(ctx, s.icons[0].Match); err != nil {
		return false, err
	}
	s.noteMiss(ctx)
	switch {
	case s.reader.showing.line != "" && fault.Is(miss, fault.Ambiguous):
		return false, miss // the tooltip may now hide one of the namesakes
	case miss == nil && s.pictureFails():
		return false, s.doubtOfPicture()
	}
	return false, nil
}

// seekName hovers until a tooltip is the name, or it is not worth going on.
func (s *tooltipSearch) seekName(ctx context.Context) (ready bool, err error) {
	for queue := s.queue(ctx); len(queue) > 0 && time.Now().Before(s.deadline) && !s.reader.displaced; {
		s.followLeads(queue)
		icon, remembered := queue[0], s.answers(ctx, queue[0])
		if !remembered && s.settled() {
			break
		}
		sure, err := s.skim(ctx, icon.Match)
		switch queue = queue[1:]; {
		case err != nil:
			return false, err
		case !sure:
			queue = append(queue, icon)
		case s.answers(ctx, icon):
			if ready, err = s.claim(ctx, icon.Match); ready || err != nil {
				return ready, err
			}
		case remembered: // the window has changed under the same pictures
			clear(s.tooltips.read)
			queue = s.queue(ctx)
		}
	}
	return false, nil
}

func (s *tooltipSearch) ask(ctx context.Context, icon locate.Match) error {
	tip, err := s.reader.read(ctx, icon)
	if err == nil && !s.reader.displaced {
		s.tooltips.keep(icon, tip)
	}
	return err
}

// skim is ask in a hurry, if the icon is new.
func (s *tooltipSearch) skim(ctx context.Context, icon locate.Match) (sure bool, err error) {
	if _, seen := s.tooltips.hint(icon); seen {
		return true, s.ask(ctx, icon)
	}
	tip, sure, err := s.reader.skim(ctx, icon)
	switch {
	case err != nil || s.reader.displaced:
	case sure:
		s.tooltips.keep(icon, tip)
	default:
		s.tooltips.pass(icon)
	}
	return sure, err
}

// answers reports whether an icon's tooltip is known to be the name.
func (s *tooltipSearch) answers(ctx context.Context, icon toolbar.Icon) bool {
	if tip, _ := s.tooltips.of(icon.Match); tip.line == "" {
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
func (s *tooltipSearch) titled(icons ...toolbar.Icon) locate.Scene {
	snap := *s.snap
	snap.Elements = slices.Clone(snap.Elements)
	for _, icon := range icons {
		at := slices.IndexFunc(snap.Elements, func(e observe.Element) bool { return e.ID == icon.Element.ID })
		if tip, _ := s.tooltips.of(icon.Match); at >= 0 && tip.line != "" {
			e := &snap.Elements[at]
			e.Role, e.Name, e.Aliases, e.Sources, e.Words = observe.RoleIcon, tip.title(), []string{tip.line}, []observe.Source{observe.SourceOCR}, nil
			if _, name := s.Step.Target.AnyIcon(); s.enough > toolbar.Differs && s.verdict(icon) >= s.enough {
				e.Aliases = append(e.Aliases, name)
			}
		}
	}
	return stillScene{s.scene, &snap}
}

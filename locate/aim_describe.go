package locate

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"saccade/observe"
)

const (
	// maxNeighbours is how many texts of its row or card a description names.
	maxNeighbours = 3
	// maxKeptName is the most characters of a name in a description.
	maxKeptName = 200
	// levelPixels is how far apart the middles of two things in one row may be.
	levelPixels = 4
	// cardGap is the most pixels between the lines of one card.
	cardGap = 60
)

// A describer words selectors, and tries each on the snapshot that it describes.
type describer struct {
	*view
	ladder Ladder
	scene  *stillScene
	// pick returns the one thing that a selector means.
	pick func(*selector) (Match, bool)
}

func newDescriber(ctx context.Context, snapshot *observe.Snapshot) *describer {
	d := &describer{view: newView(snapshot), scene: &stillScene{snapshot: snapshot}}
	d.pick = func(sel *selector) (Match, bool) {
		s := &search{ladder: &d.ladder, scene: d.scene, query: Query{Target: targetOf(sel)}, view: d.view}
		hits, err := s.run(ctx)
		if err != nil || len(leaders(hits)) > 1 {
			return Match{}, false
		}
		m, err := s.match(ctx, hits[0], false)
		return m, err == nil
	}
	return d
}

func (d *describer) picks(s *selector, e *observe.Element) bool {
	m, ok := d.pick(s)
	if s.role == wordTemplate {
		return ok && m.Bounds.Center().In(e.Bounds)
	}
	return ok && m.Element.ID == e.ID
}

// with returns s with more relations.
func (s *selector) with(relations ...relation) *selector {
	more := *s
	more.relations = slices.Concat(s.relations, relations)
	return &more
}

// nameOf returns what e is called. What a field holds is no name.
func nameOf(e *observe.Element) string {
	name := e.Name
	if blank(name) && e.Role.Item() {
		name = e.Value
	}
	if runes := []rune(name); len(runes) > maxKeptName {
		return string(runes[:maxKeptName]) + "*"
	}
	return strings.TrimSpace(regularSpace.ReplaceAllString(name, " "))
}

var regularSpace = regexp.MustCompile(`[\s\x{fffc}\p{Cf}]+`)

// outer returns the window that w is part of, which for a popup is its owner.
func (d *describer) outer(w observe.Window) observe.Window {
	for range d.Windows {
		owner, owned := d.Window(w.Owner)
		if !isPopup(w) || !owned {
			break
		}
		w = owner
	}
	return w
}

// window returns nil for a window that nothing names.
func (d *describer) window(w observe.Window) *selector {
	w = d.outer(w)
	name := cmp.Or(strings.Trim(regular(w.Title), "*•● "), w.App)
	role := wordWindow
	if w.Kind == observe.KindPanel {
		role = "panel"
	}
	// Of two with one title, it can only be the one in front.
	for _, s := range []*selector{{role: role, name: name}, {role: role, name: name, index: 1}} {
		if m, ok := d.pick(s); name != "" && ok && m.Element.ID == "" && m.Window.ID == w.ID {
			return s
		}
	}
	return nil
}

// scope returns the relation that keeps a search to e's window. It returns
// false if there are other windows that this one cannot be told from.
func (d *describer) scope(e *observe.Element) ([]relation, bool) {
	w, known := d.Window(e.Window)
	if s := d.window(w); known && s != nil {
		return []relation{{inside, s}}, true
	}
	w = d.outer(w)
	return nil, w.Title == "" || isPopup(w)
}

func (d *describer) element(e *observe.Element) (*selector, bool) {
	head := &selector{role: string(e.Role), name: nameOf(e)}
	switch {
	case e.Cell != "":
		scope, ok := d.scope(e)
		return &selector{role: wordCell, name: e.Cell, relations: scope}, ok
	case guessed(e) && head.name != "" && !e.Role.Field():
		head.role = wordIcon
	case !e.From(observe.SourceA11y) && head.name != "" && !e.Role.Field() && !precedesLabel(e):
		head.role = "" // what pixels take for a button may be text in another theme
	}
	return d.single(head, e)
}

// single adds to head what makes it mean e and nothing like e. A thing in a row
// is tied to that row even while it is the only one of its kind.
func (d *describer) single(head *selector, e *observe.Element) (*selector, bool) {
	scope, ok := d.scope(e)
	if !ok {
		return nil, false
	}
	alone := d.picks(head.with(scope...), e)
	holder, row := d.holder(e, scope), d.rowTexts(e, head.name == "" || !alone)
	var choices [][]relation
	if beside := d.tiedTo(row, e, scope); beside != nil {
		choices = append(choices, slices.Concat(beside, holder), beside)
	}
	if holder != nil {
		choices = append(choices, holder)
	}
	// Where a row's texts do not single it out today, nothing else will tomorrow.
	if alone && (len(row) == 0 || choices == nil) {
		choices = append(choices, nil)
	} else if under := d.tiedTo(d.cardTexts(e), e, scope); under != nil {
		choices = append(choices, slices.Concat(d.tiedTo(row, e, scope), under))
	}
	for _, relations := range choices {
		if s := head.with(relations...).with(scope...); d.picks(s, e) {
			return s, true
		}
	}
	// Only a field's place in a form is as good as a name.
	for index := 1; e.Role.Field() && len(row) == 0 && d.itemOf(e) == nil && index <= maxTerms; index++ {
		s := head.with(scope...)
		if s.index = index; d.picks(s, e) {
			return s, true
		}
	}
	return nil, false
}

// holder returns the relation to the nearest named entry or group that holds e, if there is one.
func (d *describer) holder(e *observe.Element, scope []relation) []relation {
	for _, outer := range d.ancestors(e) {
		s := &selector{role: string(outer.Role), name: nameOf(outer)}
		// A row's name is all its cells, and an entry's parent is no part of what it is.
		titled := outer.Role == observe.RoleGroup || outer.Role == observe.RoleDialog || outer.Role.Item() && outer.Role != observe.RoleRow && !e.Role.Item()
		if titled && s.name != "" && !Same(s.name, e.Name) && d.picks(s.with(scope...), outer) {
			return []relation{{inside, s}}
		}
	}
	return nil
}

var timeOfDay = regexp.MustCompile(`\d:\d\d|\bago$`)

// neighbours lists the texts near e that can say whose it is, and e's namesakes.
func (d *describer) neighbours(e *observe.Element, near func(*observe.Element) bool) (texts, namesakes []*observe.Element) {
	item := d.itemOf(e)
	for _, other := range d.all {
		if other.ID == e.ID || other.Window != e.Window || other.States.Has(observe.Offscreen) || !near(other) || other.Bounds.Share(e.Bounds) > 0.5 {
			continue
		}
		name := nameOf(other)
		tells := other.Role == observe.RoleText || other.Role == observe.RoleHeading || other.Role == observe.RoleLink || other.Role.Item() || other.Role.Checkable()
		together := other.Parent == e.Parent || !other.From(observe.SourceA11y) || !e.From(observe.SourceA11y) ||
			item != nil && d.holds(item, other) || item == nil && d.itemOf(other) == nil && d.container(other) == d.container(e)
		switch {
		case other.Role == e.Role && name != "" && Same(name, nameOf(e)):
			namesakes = append(namesakes, other)
		case tells && together && name != "" && other.Cell == "" && !d.holds(other, e) && (!e.Role.Checkable() || !other.Role.Checkable()):
			texts = append(texts, other)
		}
	}
	return texts, namesakes
}

// onlyInRow reports whether nothing else in e's row has its role.
func (d *describer) onlyInRow(e *observe.Element) bool {
	return !slices.ContainsFunc(d.all, func(other *observe.Element) bool {
		return other.ID != e.ID && other.Window == e.Window && other.Role == e.Role && sameRow(other.Bounds, e.Bounds)
	})
}

func (d *describer) container(e *observe.Element) *observe.Element {
	for _, outer := range d.ancestors(e) {
		if outer.Role.Container() {
			return outer
		}
	}
	return nil
}

// rowTexts returns the first texts of e's row. needed means that e has no name, or shares it.
func (d *describer) rowTexts(e *observe.Element, needed bool) []*observe.Element {
	w, _ := d.Window(e.Window)
	outer := d.container(e)
	inStrip := outer != nil && slices.Contains([]observe.Role{observe.RoleToolbar, observe.RoleMenuBar, observe.RoleMenu, observe.RoleTabList, observe.RoleStatus}, outer.Role)
	if spacious(e) || !needed && (inStrip || isPopup(w)) {
		return nil
	}
	item := d.itemOf(e)
	texts, namesakes := d.neighbours(e, func(other *observe.Element) bool {
		off := other.Bounds.Center().Y - e.Bounds.Center().Y
		return sameRow(other.Bounds, e.Bounds) && (needed || item != nil || max(off, -off) <= levelPixels)
	})
	slices.SortFunc(texts, func(a, b *observe.Element) int { return a.Bounds.Left - b.Bounds.Left })
	if !needed && d.captionAmong(e, texts) {
		return nil
	}
	side := func(sign int) []*observe.Element {
		away := func(other *observe.Element) int { return sign * (other.Bounds.Center().X - e.Bounds.Center().X) }
		return slices.DeleteFunc(slices.Clone(texts), func(text *observe.Element) bool {
			return away(text) <= 0 || slices.ContainsFunc(namesakes, func(n *observe.Element) bool { return 0 < away(n) && away(n) < away(text) })
		})
	}
	row := side(-1)
	if pressed := e.Role == observe.RoleButton || e.Role == observe.RoleIcon; len(row) == 0 && (needed || pressed) {
		row = side(1)
	}
	return steadiest(row)
}

// captionAmong reports whether e and the texts beside it are the captions of a
// grid of icons, which wraps as it likes: evenly spaced, with room for an icon above.
func (d *describer) captionAmong(e *observe.Element, texts []*observe.Element) bool {
	const iconRoom = 32
	middles := []int{e.Bounds.Center().X}
	for _, text := range texts {
		middles = append(middles, text.Bounds.Center().X)
	}
	slices.Sort(middles)
	for i := 2; i < len(middles); i++ {
		if off := middles[i] - middles[i-1] - (middles[1] - middles[0]); max(off, -off) > levelPixels {
			return false
		}
	}
	above, _ := d.neighbours(e, func(other *observe.Element) bool {
		return other.Bounds.Center().Y < e.Bounds.Top && e.Bounds.Top-other.Bounds.Bottom < iconRoom && d.container(other) == d.container(e)
	})
	return len(middles) >= 3 && len(above) == 0 && e.Role == observe.RoleText && !e.From(observe.SourceA11y)
}

// cardTexts returns the lines above e, as far up as its card goes.
func (d *describer) cardTexts(e *observe.Element) []*observe.Element {
	texts, namesakes := d.neighbours(e, func(other *observe.Element) bool {
		return sameColumn(other.Bounds, e.Bounds) && other.Bounds.Center().Y < e.Bounds.Top
	})
	slices.SortFunc(texts, func(a, b *observe.Element) int { return b.Bounds.Top - a.Bounds.Top })
	var card []*observe.Element
	for _, text := range texts {
		past := slices.ContainsFunc(namesakes, func(n *observe.Element) bool { return n.Bounds.Top > text.Bounds.Top })
		if past || len(card) > 0 && card[0].Bounds.Top-text.Bounds.Bottom > cardGap || len(card) == maxNeighbours {
			break
		}
		card = slices.Insert(card, 0, text)
	}
	return steadiest(card)
}

// steadiest returns the first few texts, without the times unless there is nothing else.
func steadiest(texts []*observe.Element) []*observe.Element {
	if steady := slices.DeleteFunc(slices.Clone(texts), func(e *observe.Element) bool { return timeOfDay.MatchString(nameOf(e)) }); len(steady) > 0 {
		texts = steady
	}
	return texts[:min(len(texts), maxNeighbours)]
}

// tiedTo returns the relations of e to all the texts, or nil if none of them is
// unique. The others are placed by that one: "Paid" may be in many rows tomorrow.
func (d *describer) tiedTo(texts []*observe.Element, e *observe.Element, scope []relation) (relations []relation) {
	named := func(text *observe.Element) *selector { return &selector{name: nameOf(text)} }
	i := slices.IndexFunc(texts, func(text *observe.Element) bool { return d.picks(named(text).with(scope...), text) })
	if i < 0 {
		return nil
	}
	for _, text := range texts {
		anchor := named(text)
		if text != texts[i] {
			if anchor = anchor.with(relation{direction(text, texts[i]), named(texts[i])}); !d.picks(anchor.with(scope...), text) {
				continue
			}
		}
		relations = append(relations, relation{direction(e, text), anchor})
	}
	return relations
}

// direction says where e lies, seen from an anchor.
func direction(e, anchor *observe.Element) relationKind {
	switch at, from := e.Bounds.Center(), anchor.Bounds.Center(); {
	case sameRow(e.Bounds, anchor.Bounds) && at.X > from.X:
		return rightOf
	case sameRow(e.Bounds, anchor.Bounds):
		return leftOf
	case at.Y > from.Y:
		return below
	}
	return above
}

// keepAuthored frees s of ids, and ties it to the window of e, and a picture also to its row.
func (d *describer) keepAuthored(s *selector, e *observe.Element) (*selector, bool) {
	s, ok := d.withoutIDs(s)
	if !ok {
		return nil, false
	}
	scope, ok := d.scope(e)
	if !s.directed() && s.role != wordText {
		s = s.with(d.tiedTo(d.rowTexts(e, false), e, scope)...)
	}
	if !slices.ContainsFunc(s.relations, func(r relation) bool { return r.kind == inside }) {
		s = s.with(scope...)
	}
	return s, ok
}

func (d *describer) withoutIDs(s *selector) (*selector, bool) {
	if s.id != "" {
		if w, found := d.Window(s.id); found {
			described := d.window(w)
			return described, described != nil && !isPopup(w)
		}
		if e := d.byID[s.id]; e != nil {
			return d.element(e)
		}
		return nil, false
	}
	lasting := s.with()
	for i, r := range lasting.relations {
		var ok bool
		if lasting.relations[i].anchor, ok = d.withoutIDs(r.anchor); !ok {
			return nil, false
		}
	}
	return lasting, true
}

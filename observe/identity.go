package observe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// maxRewrites is how many texts of one window may change in place, to other
// words, before it counts as a new page rather than an update.
const maxRewrites = 3

// nameParts gives each part of a layer the id that it had, or a new one.
func (r *registry) nameParts(l *layer) error {
	var fromTree, fromPixels []*part
	for _, p := range l.parts {
		switch {
		case p.fromTree():
			fromTree = append(fromTree, p)
		case p.sheet != nil:
			if err := r.nameCell(l.window.ID, p); err != nil {
				return err
			}
		default:
			fromPixels = append(fromPixels, p)
		}
	}
	// Each group has rows of its own, so that the level of a look changes no id.
	findRows(fromTree)
	findRows(fromPixels)

	origin := Point{}.Sub(l.window.Bounds.Origin())
	replaced := r.replacedKeys(l.window.ID, fromTree)
	for _, p := range fromTree {
		if r.tree[p.Key] == nil && !r.succeed(replaced, p) {
			r.inherit(l.window.ID, p, p.Bounds.Add(origin))
		}
		if err := r.nameTreePart(p); err != nil {
			return err
		}
		p.record.pid = l.window.PID
	}
	return r.namePixelParts(l.window.ID, fromPixels, origin)
}

// findRows notes the text beside each part, and which parts are in repeated
// rows. Lists reuse their widgets, so there the row says what a part is.
func findRows(parts []*part) {
	type kind struct {
		role Role
		name string
	}
	first := map[kind]*part{}
	stacked := map[kind]bool{}
	texts := rowTexts{byItem: map[*part][]*part{}}
	for _, p := range parts {
		if p.Role.Container() || p.Cell != "" {
			continue
		}
		k := kind{p.Role, p.steadyName()}
		if other := first[k]; other == nil {
			first[k] = p
		} else if !sameRow(other.whole, p.whole) && (p.Role.Control() || !p.fromTree()) {
			stacked[k] = true
		}
		tells := p.Role == RoleText || p.Role == RoleHeading || p.Role == RoleLink || p.Role.Item() || p.Role.Checkable()
		if tells && p.steadyName() != "" {
			texts.include(p)
		}
	}

	for _, p := range parts {
		if p.Role.Container() || p.Cell != "" {
			continue
		}
		row := texts.rowOf(p)
		names := make([]string, len(row))
		for i, q := range row {
			names[i] = q.steadyName()
		}
		p.beside = strings.Join(names, "\n")
		hasNamesakes := stacked[kind{p.Role, p.steadyName()}]
		p.repeated = p.repeated || hasNamesakes || p.item() != nil || p.Role == RoleCell
		if hasNamesakes && !p.Role.Field() {
			for _, q := range row {
				q.repeated = true
			}
		}
	}
}

// steadyName is the name that must not change while p is the same thing.
func (p *part) steadyName() string {
	if p.fromTree() {
		return p.given
	}
	if p.steady == "" {
		p.steady = cmp.Or(steadyGist(p.Name), p.Name)
	}
	return p.steady
}

// steadyGist keeps a slash, which may be a misread 7 and all that tells two names apart.
func steadyGist(name string) string { return gist(strings.ReplaceAll(name, "/", "7")) }

// rowTexts holds the parts that can tell what a row is about.
type rowTexts struct {
	all     []*part
	shelves // of their whole boxes, in the same order
	byItem  map[*part][]*part
}

func (t *rowTexts) include(p *part) {
	t.all = append(t.all, p)
	t.add(p.whole)
	if item := p.item(); item != nil {
		t.byItem[item] = append(t.byItem[item], p)
	}
}

// rowOf returns the other texts of p's list entry, or else those level with
// it, or else the nearest one above it, as on a card.
func (t *rowTexts) rowOf(p *part) (row []*part) {
	if item := p.item(); item != nil && p.fromTree() {
		return slices.DeleteFunc(slices.Clone(t.byItem[item]), func(q *part) bool { return q == p })
	}
	if p.whole.Empty() {
		return nil
	}
	neighbour := func(q *part) bool { return q != p && q.View == p.View && !q.whole.Empty() }
	for _, i := range t.near(p.whole) {
		if q := t.all[i]; sameRow(p.whole, q.whole) && neighbour(q) {
			row = append(row, q)
		}
	}
	if len(row) > 0 || p.Role.Item() {
		return row
	}
	for _, q := range t.all {
		if q.whole.Bottom <= p.whole.Top && q.whole.Left < p.whole.Right && p.whole.Left < q.whole.Right &&
			neighbour(q) && q.steadyName() != p.steadyName() && (row == nil || q.whole.Bottom > row[0].whole.Bottom) {
			row = append(row[:0], q)
		}
	}
	return row
}

// replacedKeys notes the keys that a window lists now, and returns those that
// it listed last time and no longer does.
func (r *registry) replacedKeys(window string, parts []*part) (gone []string) {
	now := make(map[string]bool, len(parts))
	for _, p := range parts {
		now[p.Key] = true
	}
	for key := range r.listed[window] {
		if !now[key] {
			gone = append(gone, key)
		}
	}
	r.listed[window] = now
	return gone
}

// succeed hands p the id of a control that the application has just rebuilt:
// the same in every respect, and in the same container. A new page is a new
// document, so nothing on it qualifies.
func (r *registry) succeed(replaced []string, p *part) bool {
	if p.Role == RoleDocument || p.Role == RoleDialog || p.repeated || !p.inView() || p.holder() == nil {
		return false
	}
	for _, key := range replaced {
		rec := r.tree[key]
		if rec != nil && rec.role == p.Role && rec.name == p.given && rec.box == p.Bounds && rec.beside == p.beside && rec.holder == p.holder().ID {
			r.tree[p.Key] = rec
			delete(r.tree, key)
			return true
		}
	}
	return false
}

// inherit hands a part that the tree has just begun to show the id that it
// had while it was known from pixels alone.
func (r *registry) inherit(window string, p *part, box Rect) {
	records := r.pixels[window]
	i := slices.IndexFunc(records, func(rec *record) bool {
		return rec.seen+1 == r.looks && !rec.repeated && rec.name == steadyGist(p.Name) && rec.box.Share(box) >= inside
	})
	if i >= 0 && !p.Role.Container() && !p.repeated {
		r.tree[p.Key] = &record{id: records[i].id, role: p.Role, name: p.given}
		r.pixels[window] = slices.Delete(records, i, i+1)
	}
}

func (r *registry) nameTreePart(p *part) (err error) {
	rec := r.tree[p.Key]
	if rec == nil || !rec.stillIs(p) {
		if rec, err = r.issue(p); err != nil {
			return err
		}
		r.tree[p.Key] = rec
	}
	r.bind(rec, p, Point{})
	return nil
}

// nameCell gives a cell known from pixels, or its grid, the id of its address on a page of the window.
func (r *registry) nameCell(window string, p *part) (err error) {
	key := "grid:" + window
	if p.Cell != "" {
		key = fmt.Sprintf("cell:%s:%d:%s", window, p.sheet.page, p.Cell)
	}
	if r.tree[key] == nil {
		if r.tree[key], err = r.issue(p); err != nil {
			delete(r.tree, key)
			return err
		}
	}
	r.bind(r.tree[key], p, Point{})
	return nil
}

// stillIs reports whether the tree object behind rec still means the same.
func (rec *record) stillIs(p *part) bool {
	inRow := rec.repeated || p.repeated
	switch {
	case rec.role != p.Role:
		return false
	case p.Role.Container() || p.Cell != "":
		return true
	case inRow && rec.beside != p.beside && p.inView() && !rec.box.Empty():
		return false
	case rec.name == p.given:
		return true
	case p.Role.Field():
		return rec.name == rec.value && p.given == p.Value // named after its content
	}
	return !p.Role.Control() && !inRow
}

func (r *registry) bind(rec *record, p *part, origin Point) {
	p.ID, p.record = rec.id, rec
	rec.role, rec.name, rec.value, rec.seen = p.Role, p.steadyName(), p.Value, r.looks
	rec.repeated = rec.repeated || p.repeated
	if holder := p.holder(); holder != nil {
		rec.holder = holder.ID
	}
	// Out of view, a part's neighbours may not be listed.
	if p.inView() {
		rec.beside, rec.box = p.beside, p.Bounds.Add(origin)
	}
}

// namePixelParts matches parts known from pixels alone with what the window
// showed before, by ever weaker evidence. In doubt a part gets a new id.
func (r *registry) namePixelParts(window string, parts []*part, origin Point) error {
	free := slices.Clone(r.pixels[window])
	parts = slices.Clone(parts)
	// A hover can draw or hide the frame that tells a button from its text, and a focus ring can part a combo box from its arrow.
	takesLine := func(role Role) bool { return role == RoleTextbox || role == RoleCombobox }
	sameKind := func(rec *record, p *part) bool {
		return rec.role == p.Role || takesLine(rec.role) && takesLine(p.Role) || !rec.role.Field() && !p.Role.Field() && !rec.role.Checkable() && !p.Role.Checkable()
	}
	inPlace := func(rec *record, p *part) bool {
		box := p.Bounds.Add(origin)
		return max(box.Share(rec.box), rec.box.Share(box)) >= inside
	}
	sameRowText := func(rec *record, p *part) bool { return rec.beside == p.beside }
	alone := func(rec *record, p *part) bool { return !rec.repeated && !p.repeated }
	current := func(rec *record) bool { return rec.seen+1 == r.looks }

	match := func(byName bool, fits func(*record, *part) bool, most int) {
		pairs := uniquePairs(free, parts, byName, func(rec *record, p *part) bool {
			return sameKind(rec, p) && fits(rec, p) && (rec.name != "" || p.Role.Checkable() || inPlace(rec, p) || rec.looksLike(p))
		})
		if len(pairs) > most {
			return
		}
		for rec, p := range pairs {
			r.bind(rec, p, origin)
		}
		free = slices.DeleteFunc(free, func(rec *record) bool { return pairs[rec] != nil })
		parts = slices.DeleteFunc(parts, func(p *part) bool { return p.ID != "" })
	}
	const sameName, anyName = true, false
	all := len(parts)
	match(sameName, func(rec *record, p *part) bool { return current(rec) && sameRowText(rec, p) && inPlace(rec, p) }, all)
	match(sameName, func(rec *record, p *part) bool { return current(rec) && sameRowText(rec, p) }, all)
	match(sameName, sameRowText, all)
	match(sameName, func(rec *record, p *part) bool {
		return current(rec) && (alone(rec, p) || p.Role == RoleText && !hasNamesake(p, parts))
	}, all)
	// A look may miss a field while its label is floating up.
	match(anyName, func(rec *record, p *part) bool {
		return labelFloated(rec, p) && (current(rec) || !p.repeated) && inPlace(rec, p)
	}, all)
	rewritten := func(rec *record, p *part) bool {
		return current(rec) && rec.role == p.Role && (p.Role == RoleText || p.Role.Field()) && alone(rec, p) && inPlace(rec, p)
	}
	match(anyName, func(rec *record, p *part) bool {
		return rewritten(rec, p) && lettersOf(rec.name) == lettersOf(p.steadyName())
	}, maxRewrites)
	if len(parts) <= maxRewrites {
		match(anyName, rewritten, maxRewrites)
	}
	match(sameName, func(rec *record, p *part) bool { return alone(rec, p) && inPlace(rec, p) }, all)

	for _, p := range parts {
		rec, err := r.issue(p)
		if err != nil {
			return err
		}
		r.bind(rec, p, origin)
		r.pixels[window] = append(r.pixels[window], rec)
	}
	return nil
}

// looksLike reports whether a part without a name could be rec's, moved: it has its size and holds the same.
func (rec *record) looksLike(p *part) bool {
	return abs(rec.box.Width()-p.Bounds.Width()) <= 2*seam && abs(rec.box.Height()-p.Bounds.Height()) <= 2*seam && steadyGist(rec.value) == steadyGist(p.Value)
}

// labelFloated reports whether a field's placeholder has become its label, or the reverse.
func labelFloated(rec *record, p *part) bool {
	before, now := cmp.Or(rec.name, steadyGist(rec.value)), cmp.Or(p.steadyName(), steadyGist(p.Value))
	return rec.role.Field() && p.Role.Field() && (rec.name == "") != (p.Name == "") && before == now
}

func lettersOf(name string) string {
	return strings.Join(strings.FieldsFunc(name, unicode.IsDigit), "")
}

func hasNamesake(p *part, parts []*part) bool {
	return slices.ContainsFunc(parts, func(q *part) bool { return q != p && q.steadyName() == p.steadyName() })
}

// uniquePairs returns the records and parts that fit each other and nothing
// else. With byName, only those of the same name can fit.
func uniquePairs(records []*record, parts []*part, byName bool, fits func(*record, *part) bool) map[*record]*part {
	namesakes := map[string][]*record{}
	if byName && len(parts) > 0 {
		for _, rec := range records {
			namesakes[rec.name] = append(namesakes[rec.name], rec)
		}
	}
	pairs := map[*record]*part{}
	suitors := map[*record]int{}
	for _, p := range parts {
		var only *record
		count := 0
		if byName {
			records = namesakes[p.steadyName()]
		}
		for _, rec := range records {
			if fits(rec, p) {
				only = rec
				count++
				suitors[rec]++
			}
		}
		if count == 1 {
			pairs[only] = p
		}
	}
	for rec := range pairs {
		if suitors[rec] > 1 {
			delete(pairs, rec)
		}
	}
	return pairs
}

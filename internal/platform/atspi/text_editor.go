package atspi

import (
	"strings"

	"github.com/godbus/dbus/v5"

	"saccade/observe"
)

// A page's editor keeps its paragraphs and links in children, which its text only marks.
// And an empty last line is held open by a line break that is no part of the content.

// isWebEditor reports whether the object is a text box of Chromium's that can be edited.
func (q *inquiry) isWebEditor(f *facts) bool {
	return q.toolkit == toolkitChromium && f.role.plain() == observe.RoleTextbox && f.state.has(stateEditable)
}

// trimEditorText takes that line break off what was read of an editor.
func (f *facts) trimEditorText() {
	if f.clipped = f.clipped || strings.Contains(f.text, embedded); f.clipped {
		return
	}
	if f.selection == f.text {
		f.selection = strings.TrimSuffix(f.selection, "\n")
	}
	f.text = strings.TrimSuffix(f.text, "\n")
}

// content returns all that a field holds, with its empty lines. It reports false for what is no such field.
func (g *gatherer) content(q *inquiry, path dbus.ObjectPath) (string, bool) {
	f := facts{path: path, state: q.state(path)}
	q.identify(&f)
	switch {
	case !f.can.has(hasText):
		return "", false
	case q.isWebEditor(&f):
		return strings.TrimSuffix(g.expand(q, path, 0), "\n"), true
	case f.role.plain() == observe.RoleTextbox && f.state.has(stateMultiLine):
		text := g.own(q, path)
		return text, text != "" && !strings.Contains(text, embedded)
	}
	return "", false
}

// expand returns the text of a part of an editor, with that of its children in their places.
func (g *gatherer) expand(q *inquiry, path dbus.ObjectPath, depth int) string {
	parts := strings.Split(g.own(q, path), embedded)
	if g.objects.Add(int64(len(parts) - 1)); len(parts) == 1 || g.over() || depth > maxDepth {
		return strings.Join(parts, "")
	}
	var out strings.Builder
	out.WriteString(parts[0])
	parts = parts[1:]
	for _, child := range q.slots(answer[[]ref](q, q.call(path, accessible+".GetChildren"))) {
		kind := q.role(child.path)
		if len(parts) == 0 || kind == roleStatic {
			continue
		}
		attributes := q.call(child.path, accessible+".GetAttributes")
		text := ""
		if kind != rolePassword && q.abilities(child.path).has(hasText) {
			text = g.expand(q, child.path, depth+1)
		}
		if !strings.HasPrefix(answer[map[string]string](q, attributes)["display"], "inline") {
			if out.Len() > 0 && !strings.HasSuffix(out.String(), "\n") {
				out.WriteString("\n")
			}
			text = strings.TrimSuffix(text, "\n") + "\n"
		}
		out.WriteString(text + parts[0])
		parts = parts[1:]
	}
	return out.String() + strings.Join(parts, "")
}

// ownOffsets returns how many characters of the target come before its first paragraph or link, if it is an editor that has one.
// Later offsets in its content are not those of its text.
func (t *target) ownOffsets() (count int, limited bool) {
	if !t.can.has(hasText) || !t.isWebEditor(&facts{role: t.role(t.path), state: t.state}) {
		return 0, false
	}
	own, _, limited := strings.Cut(new(gatherer).own(t.inquiry, t.path), embedded)
	return len([]rune(own)), limited
}

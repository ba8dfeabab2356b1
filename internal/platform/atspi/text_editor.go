package atspi

import (
	"strings"

	"github.com/godbus/dbus/v5"

	"saccade/observe"
)

// A page's editor keeps its paragraphs and links in children, which its text only marks.
// And an empty last line is held open by a line break that is no part of the content.

// isWebEditor reports whether the object is a text box or combo box of a browser's that can be edited.
// Firefox's inputs and text areas have neither children nor that line break, and do not count.
func (q *inquiry) isWebEditor(f *facts) bool {
	as := f.role.plain()
	return (as == observe.RoleTextbox || as == observe.RoleCombobox) && f.state.has(stateEditable) &&
		(q.toolkit == toolkitChromium || q.peer.gecko.Load() && isMarkupTag(q.attributes(f.path)["tag"]))
}

// isMarkupTag reports whether an element that can be edited owes that to contenteditable.
func isMarkupTag(tag string) bool { return tag != "" && tag != "input" && tag != "textarea" }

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
// What cannot be read keeps its marker, so that it is never taken for nothing.
func (g *gatherer) expand(q *inquiry, path dbus.ObjectPath, depth int) string {
	if g.placeholders != nil && q.state(path).has(stateEditable) && g.placeholders.vacant(q, path, depth) {
		return ""
	}
	own := g.own(q, path)
	parts := strings.Split(own, embedded)
	markers := len(parts) - 1
	if g.objects.Add(int64(markers)); markers == 0 || g.over() || depth > maxDepth ||
		int(answer[int32](q, q.call(path, hypertextIface+".GetNLinks"))) != markers {
		return own
	}
	var out strings.Builder
	out.WriteString(parts[0])
	for i, following := range parts[1:] {
		text := embedded
		if child, ok := q.markedChild(path, i); ok {
			attributes := q.call(child, accessible+".GetAttributes")
			text = g.expandChild(q, child, depth+1)
			if !strings.HasPrefix(answer[map[string]string](q, attributes)["display"], "inline") {
				if out.Len() > 0 && !strings.HasSuffix(out.String(), "\n") {
					out.WriteString("\n")
				}
				text = strings.TrimSuffix(text, "\n") + "\n"
			}
		}
		out.WriteString(text + following)
	}
	return out.String()
}

// markedChild returns the child that a marker stands for. Roles do not tell which children have one.
func (q *inquiry) markedChild(path dbus.ObjectPath, marker int) (dbus.ObjectPath, bool) {
	link := answer[ref](q, q.call(path, hypertextIface+".GetLink", int32(marker)))
	if link.null() {
		return "", false
	}
	child := answer[ref](q, q.call(link.Path, hyperlinkIface+".GetObject", int32(0)))
	return child.Path, !child.null() && child.Name == q.peer.name
}

// expandChild returns a child's text, or a marker for a password, a picture, a rule or a control without words.
func (g *gatherer) expandChild(q *inquiry, path dbus.ObjectPath, depth int) string {
	kind := q.role(path)
	if kind == rolePassword || !q.abilities(path).has(hasText) {
		return embedded
	}
	text := g.expand(q, path, depth)
	if text == "" && isWordless(kind.plain()) {
		return embedded
	}
	return text
}

// ownOffsets returns how many characters of the target come before its first paragraph or link, if it is an editor that has one.
// Later offsets in its content are not those of its text.
func (t *target) ownOffsets() (count int, limited bool) {
	if !t.can.has(hasText) || !t.isWebEditor(&facts{path: t.path, role: t.role(t.path), state: t.state}) {
		return 0, false
	}
	own, _, limited := strings.Cut(new(gatherer).own(t.inquiry, t.path), embedded)
	return len([]rune(own)), limited
}

package atspi

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/godbus/dbus/v5"

	"saccade/internal/delay"
	"saccade/observe"
)

// An editor's placeholder is in its text like anything that the user wrote. It differs in that it stands alone
// in its paragraph, cannot be edited, and is drawn by the style sheet, declared as the placeholder, or deaf to
// the pointer. A mention or an attachment cannot be edited either, but is none of the three.

// maxPlaceholder is the most characters that a placeholder is taken to have.
const maxPlaceholder = 300

// Written returns the content of a page's editor as Text does, but with nothing for a paragraph that only shows a placeholder.
func (c *Client) Written(ctx context.Context, key string) (text string, err error) {
	err = c.withTarget(ctx, key, func(t *target) error {
		g := &gatherer{placeholders: &placeholders{
			declared: declaredPlaceholder(t.attributes(t.path)), inert: map[dbus.ObjectPath]bool{},
		}}
		var isField bool
		if text, isField = g.content(t.inquiry, t.path); !isField || g.over() || t.inPassword() {
			return cannot("tell its content from a placeholder")
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	return text, nil
}

func (q *inquiry) attributes(path dbus.ObjectPath) map[string]string {
	return answer[map[string]string](q, q.call(path, accessible+".GetAttributes"))
}

func declaredPlaceholder(attributes map[string]string) string {
	return attributes["placeholder-text"] + attributes["placeholder"]
}

// placeholders finds those of one editor.
type placeholders struct {
	declared string
	// inert keeps the answers of hit tests, which are slow.
	inert map[dbus.ObjectPath]bool
}

// isFiller reports whether a character shows nothing. Editors keep ones of no width for the caret to stand at.
func isFiller(character rune) bool {
	return unicode.IsSpace(character) || character == '\ufeff' || character == '\u200b'
}

// vacant reports whether a part of an editor holds nothing but placeholders and fillers.
func (p *placeholders) vacant(q *inquiry, path dbus.ObjectPath, depth int) bool {
	length := int(answer[int32](q, q.property(path, textIface, "CharacterCount")))
	if length > maxPlaceholder || depth > maxDepth {
		return false
	}
	children := answer[[]ref](q, q.call(path, accessible+".GetChildren"))
	// Chromium repeats in an object's text that of its children.
	if (len(children) == 0 || q.toolkit != toolkitChromium) && !q.onlyGenerated(path, q.text(path, 0, length), len(children)) {
		return false
	}
	var fixed []dbus.ObjectPath
	for _, child := range children {
		switch kind := q.role(child.Path); {
		case kind == rolePassword, isWordless(kind.plain()), !q.abilities(child.Path).has(hasText):
			return false
		case !q.state(child.Path).has(stateEditable):
			fixed = append(fixed, child.Path)
		case !p.vacant(q, child.Path, depth+1):
			return false
		}
	}
	return !slices.ContainsFunc(fixed, func(child dbus.ObjectPath) bool { return !p.is(q, child) }) && q.err == nil
}

// onlyGenerated reports whether all that shows of an object's own text is from a style sheet, as Firefox marks it.
func (q *inquiry) onlyGenerated(path dbus.ObjectPath, text string, children int) bool {
	var end int32
	for at, character := range []rune(text) {
		if at < int(end) || isFiller(character) || string(character) == embedded {
			continue
		}
		var run map[string]string
		var start int32
		if q.take(q.call(path, textIface+".GetAttributeRun", int32(at), true), &run, &start, &end); run["auto-generated"] != "true" {
			return false
		}
	}
	return strings.Count(text, embedded) == children
}

// is reports whether an object that cannot be edited is a placeholder.
func (p *placeholders) is(q *inquiry, path dbus.ObjectPath) bool {
	text := strings.TrimFunc(new(gatherer).expand(q, path, 0), isFiller)
	switch tag := q.attributes(path)["tag"]; {
	case strings.Contains(text, embedded):
		return false
	case text == "", text == p.declared, tag == "::before", tag == "::after":
		return true
	}
	inert, known := p.inert[path]
	if !known {
		inert = q.pointerPasses(path)
		p.inert[path] = inert
	}
	return inert
}

// pointerPasses reports whether a click on an object would land on the editable part that holds it.
// That also tells inline text from a style sheet, which Chromium does not mark.
func (q *inquiry) pointerPasses(path dbus.ObjectPath) bool {
	// Chromium answers each question with what it worked out for an earlier one.
	const questions, pause = 5, 20 * time.Millisecond
	line, box := q.lineage(path), q.askScreenBox(path)()
	page := slices.IndexFunc(line, func(above dbus.ObjectPath) bool { return q.role(above) == roleDocumentWeb })
	if page < 1 || box.Empty() {
		return false
	}
	top := q.topmost(line[page], box.Center())
	for i := 1; i < questions && q.toolkit == toolkitChromium; i++ {
		if delay.For(q.ctx, pause) != nil {
			return false
		}
		top = q.topmost(line[page], box.Center())
	}
	if !q.state(top).has(stateEditable) {
		return false
	}
	// It may lie over an empty paragraph beside it.
	return slices.Contains(q.lineage(top), line[1])
}

// isWordless reports whether an object of the role is content even without text.
func isWordless(as observe.Role) bool {
	return as.Control() && !as.Item() || as == observe.RoleImage || as == observe.RoleSeparator
}

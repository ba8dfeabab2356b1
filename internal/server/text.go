package server

import (
	"fmt"
	"slices"
	"strings"

	"saccade/observe"
)

// The most characters shown of one text. read_text gives the rest.
const (
	maxName  = 300
	maxValue = 200
	// maxTerminal counts from the end, where a terminal has its news.
	maxTerminal = 320
)

// unspoken states follow from the role or do not help to choose an action.
const unspoken = observe.Multiline

func clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}

func tail(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return "…" + string(runes[len(runes)-most:])
	}
	return text
}

func quote(text string, most int) string { return observe.Quote(clip(text, most)) }

// A lister writes elements as lines that can be pasted back as targets.
type lister struct {
	strings.Builder
	boxes bool
	// treeless holds the windows that are known from pixels alone, where it
	// need not be said of each element.
	treeless map[string]bool
}

func newLister(snap *observe.Snapshot, boxes bool) *lister {
	l := &lister{boxes: boxes, treeless: map[string]bool{"": true}}
	if snap == nil {
		return l
	}
	for _, w := range snap.Windows {
		l.treeless[w.ID] = true
	}
	for _, e := range snap.Elements {
		l.treeless[e.Window] = l.treeless[e.Window] && !e.From(observe.SourceA11y)
	}
	return l
}

func (l *lister) linef(format string, args ...any) { fmt.Fprintf(l, format+"\n", args...) }

// element returns e on one line, without its role if that is implied.
func (l *lister) element(e observe.Element, implied observe.Role) string {
	words := []string{e.ID}
	if e.Role != implied || e.Name == "" {
		words = append(words, string(e.Role))
	}
	if e.Name != "" {
		words = append(words, quote(e.Name, maxName))
	}
	if e.Role == observe.RoleTerminal && e.Value != "" {
		words = append(words, "=", observe.Quote(tail(e.Value, maxTerminal)))
	} else if e.Value != "" {
		words = append(words, "=", quote(e.Value, maxValue))
	}
	if e.Formula != "" {
		words = append(words, "formula", quote(e.Formula, maxValue))
	}
	if e.Selection != "" {
		words = append(words, "selection", quote(e.Selection, maxValue))
	}
	words = append(words, (e.States &^ unspoken).Names()...)
	if len(e.Sources) > 0 && !e.From(observe.SourceA11y) && !l.treeless[e.Window] && e.Role != observe.RoleIcon {
		words = append(words, string(e.Sources[0]))
	}
	if l.boxes {
		words = append(words, e.Bounds.String())
	}
	return strings.TrimSpace(strings.Join(words, " "))
}

func (l *lister) window(w observe.Window) string {
	e := w.Element()
	e.States &^= observe.Offscreen
	line := l.element(e, "")
	if w.Hidden {
		line += " hidden"
	}
	if w.Owner != "" {
		return line + " owner " + w.Owner
	}
	if w.App != "" {
		line += " app " + quote(w.App, maxName)
	}
	return line
}

// elements writes a list in which containers come before their contents,
// indented by depth, with a toolbar or a table's row on one line.
func (l *lister) elements(prefix string, list []observe.Element) {
	depth := map[string]int{}
	roles := map[string]observe.Role{}
	holds := map[string]bool{}
	for _, e := range list {
		holds[e.Parent] = true
	}
	var line []string
	var first, last observe.Element
	flush := func() {
		if len(line) > 0 {
			l.linef("%s%s%s", prefix, strings.Repeat(" ", depth[first.ID]), strings.Join(line, " | "))
		}
	}
	for _, e := range list {
		roles[e.ID] = e.Role
		if d, ok := depth[e.Parent]; ok {
			depth[e.ID] = d + 1
		} else {
			depth[e.ID] = 0
		}
		sameStrip := isStrip(roles[e.Parent]) && (e.Parent == first.ID || e.Parent == last.Parent)
		level := e.Bounds.Center().Y >= last.Bounds.Top && e.Bounds.Center().Y < last.Bounds.Bottom && e.Bounds.Left >= last.Bounds.Left
		sameRow := e.Parent == last.Parent && level && (e.Role == last.Role && slices.Contains(rowRoles, e.Role) || isTable(roles[e.Parent]))
		if len(line) > 0 && !holds[e.ID] && e.Window == last.Window && (sameStrip || sameRow && !holds[last.ID]) {
			line = append(line, l.element(e, last.Role))
		} else {
			flush()
			first, line = e, []string{l.element(e, "")}
		}
		last = e
	}
	flush()
}

// rowRoles share a line when they stand side by side.
var rowRoles = []observe.Role{observe.RoleCell, observe.RoleColumnHeader, observe.RoleIcon, observe.RoleButton, observe.RoleLink, observe.RoleText}

func isTable(r observe.Role) bool { return r == observe.RoleTable || r == observe.RoleTree }

func isStrip(r observe.Role) bool {
	return r == observe.RoleToolbar || r == observe.RoleMenuBar || r == observe.RoleTabList || r == observe.RoleRow || r == observe.RoleStatus
}

// snapshot writes each window with its elements.
func (l *lister) snapshot(snap *observe.Snapshot) {
	header := fmt.Sprintf("%s screen %dx%d", snap.ID, snap.Screen.Width, snap.Screen.Height)
	if snap.Cursor != nil {
		header += " cursor " + snap.Cursor.String()
	}
	l.linef("%s", header)
	l.monitors(snap.Screen.Monitors)
	if len(snap.Windows)+len(snap.Elements) == 0 {
		l.linef("no windows")
	}
	inWindow := func(id string) []observe.Element {
		return slices.DeleteFunc(slices.Clone(snap.Elements), func(e observe.Element) bool { return e.Window != id })
	}
	for _, w := range snap.Windows {
		l.linef("%s", l.window(w))
		l.elements(" ", inWindow(w.ID))
	}
	if rest := inWindow(""); len(rest) > 0 {
		if len(snap.Windows) > 0 {
			l.linef("outside any window")
		}
		l.elements(" ", rest)
	}
	l.degraded(snap.Degraded)
}

// monitors writes them unless there is just a plain one.
func (l *lister) monitors(monitors []observe.Monitor) {
	for _, m := range monitors {
		if len(monitors) > 1 || m.Scale != 1 || m.Bounds.Origin() != (observe.Point{}) {
			l.linef("monitor %s %s scale %g", quote(m.Name, maxName), m.Bounds, m.Scale)
		}
	}
}

func (l *lister) degraded(list []observe.Degradation) {
	for _, d := range list {
		l.linef("degraded: %s: %s", strings.TrimSpace(d.Source+" "+d.Window), strings.ReplaceAll(d.Reason, "\n", " "))
	}
}

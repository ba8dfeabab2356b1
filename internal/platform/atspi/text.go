package atspi

import (
	"context"
	"sort"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/godbus/dbus/v5"

	"saccade/internal/fault"
	"saccade/observe"
)

const (
	// maxTextObjects is the most objects whose text one call of Text gathers.
	maxTextObjects = 20000
	// maxTextLength is the most characters that it gathers.
	maxTextLength = 8 << 20
)

// Text implements [observe.TextSource]. Blocks of text are on lines of their
// own. A node with more than maxTextObjects descendants is refused.
func (c *Client) Text(ctx context.Context, key string, offset, limit int) (text string, total int, err error) {
	if offset < 0 || limit < 0 {
		return "", 0, fault.New(fault.InvalidArgument, "count from 0", "the offset %d or the limit %d is negative", offset, limit)
	}
	err = c.withTarget(ctx, key, func(t *target) error {
		if t.inPassword() {
			return nil
		}
		g := &gatherer{spare: make(chan struct{}, inFlight)}
		whole, isField := g.content(t.inquiry, t.path)
		if !isField {
			whole = strings.Trim(g.gather(t.inquiry, t.path, 0), "\n")
		}
		characters := []rune(whole)
		if g.over() {
			return fault.New(fault.InvalidArgument, "read a part of it",
				"the element holds more than %d objects or %d characters", maxTextObjects, maxTextLength)
		}
		total = len(characters)
		start := min(offset, total)
		text = string(characters[start : start+min(limit, total-start)])
		return nil
	})
	if err != nil {
		return "", 0, err
	}
	return text, total, nil
}

// inPassword reports whether the target is a password field or a part of one.
func (t *target) inPassword() bool {
	path := t.path
	for depth := 0; path != nullPath && path != rootPath && depth < maxDepth; depth++ {
		if t.role(path) == rolePassword {
			return true
		}
		path = pathOf(t.parent(path))
	}
	return false
}

// A gatherer collects the text of a subtree, straight from the application.
type gatherer struct {
	objects, characters atomic.Int64
	// spare holds a token for each goroutine that it has running.
	spare chan struct{}
	// placeholders, if set, leaves those of an editor out.
	placeholders *placeholders
}

func (g *gatherer) over() bool {
	return g.objects.Load() > maxTextObjects || g.characters.Load() > maxTextLength
}

// gather returns the text of one object, with a line break at each end if it is a block.
func (g *gatherer) gather(q *inquiry, path dbus.ObjectPath, depth int) string {
	f := facts{path: path, state: q.state(path)}
	if g.over() || depth > maxDepth || depth > 0 && !f.state.has(stateVisible) {
		return ""
	}
	count := q.identify(&f)
	if f.role == rolePassword || f.role == roleScrollBar || q.toolkit == toolkitGTK4 && depth > 0 && !q.mapped(&f) ||
		depth > 0 && f.role == roleMenuItem && !q.toolkit.present(f.state) {
		return ""
	}
	as := f.role.plain()
	own := ""
	switch {
	case q.isGTK4Entry(&f):
		q.readDrawnText(&f)
		own = f.text
	case f.can.has(hasText) && (count == 0 || q.toolkit != toolkitChromium):
		own = g.own(q, path)
	}
	namedForClass := q.toolkit == toolkitGTK4 && as != observe.RoleText && isClassName(f.name)
	if own == "" && count == 0 && !as.Field() && !as.Container() && !namedForClass {
		own = f.name
	}
	if g.objects.Add(int64(max(count, 0))); count < 0 {
		g.objects.Add(maxTextObjects + 1)
	}
	if count > 0 && !g.over() && (!as.Field() || own == "") {
		own = weave(own, g.gatherAll(q, q.slots(answer[[]ref](q, q.call(path, accessible+".GetChildren"))), depth+1))
	}
	inline := f.role == roleStatic || as == observe.RoleLink
	if inline || own == "" {
		return own
	}
	return "\n" + strings.Trim(own, "\n") + "\n"
}

// own returns an object's text as it gives it.
func (g *gatherer) own(q *inquiry, path dbus.ObjectPath) string {
	length := int(answer[int32](q, q.property(path, textIface, "CharacterCount")))
	if g.characters.Add(int64(length)); g.over() {
		return ""
	}
	return q.text(path, 0, length)
}

func (g *gatherer) gatherAll(q *inquiry, children []slot, depth int) []string {
	texts := make([]string, len(children))
	branches := make([]inquiry, len(children))
	var running sync.WaitGroup
	for i, child := range children {
		branches[i] = *q
		gather := func() { texts[i] = g.gather(&branches[i], child.path, depth) }
		select {
		case g.spare <- struct{}{}:
			running.Go(func() {
				gather()
				<-g.spare
			})
		default:
			gather()
			q.err = branches[i].err
		}
	}
	running.Wait()
	for _, branch := range branches {
		if branch.err != nil {
			q.err = branch.err
		}
	}
	return texts
}

// weave puts the children's texts where own marks embedded objects, and any others after it.
func weave(own string, children []string) string {
	var out strings.Builder
	write := func(part string) {
		if strings.HasSuffix(out.String(), "\n") {
			part = strings.TrimPrefix(part, "\n")
		}
		out.WriteString(part)
	}
	parts := strings.Split(own, embedded)
	for i := range max(len(parts), len(children)) {
		if i < len(parts) {
			write(parts[i])
		}
		if i < len(children) && (len(parts) > 1 || strings.TrimSpace(children[i]) != strings.TrimSpace(own)) {
			write(children[i])
		}
	}
	return out.String()
}

// TextBounds implements [observe.TextSource]. The node must be in a tree that
// Trees has returned.
func (c *Client) TextBounds(ctx context.Context, key string, start, end int) (observe.Rect, error) {
	var bounds observe.Rect
	err := c.withTarget(ctx, key, func(t *target) error {
		o, err := t.listed()
		if err != nil {
			return err
		}
		if !t.can.has(hasText) || o.protected || t.inPassword() {
			return cannot("tell where its characters are")
		}
		f := facts{path: t.path, role: t.role(t.path), state: t.state}
		t.readText(&f, false)
		offsets := listedOffsets(f.text, !f.role.plain().Field())
		if start < 0 || end <= start || end > len(offsets) {
			return fault.New(fault.InvalidArgument, "give offsets within the text",
				"characters %d to %d are not within a text of %d", start, end, len(offsets))
		}
		characterBox := t.measurer()
		first := characterBox(offsets[start])
		// Chromium starts to measure the characters of a text when it is first asked.
		for deadline := time.Now().Add(wakeLimit); first.Empty() && t.toolkit == toolkitChromium && t.err == nil && time.Now().Before(deadline); {
			time.Sleep(pollInterval)
			first = characterBox(offsets[start])
		}
		if first.Empty() {
			return cannot("tell where its characters are")
		}
		onFirstLine := sort.Search(end-start, func(i int) bool {
			return characterBox(offsets[start+i]).Center().Y >= first.Bottom
		})
		// The line may end in a break, which has no width.
		box := first
		for i := max(onFirstLine-2, 0); i < onFirstLine; i++ {
			box = box.Union(characterBox(offsets[start+i]))
		}
		bounds = o.layout.place(box)
		return nil
	})
	return bounds, err
}

// listedOffsets maps the characters that a Node lists to their offsets in the object's text.
func listedOffsets(text string, trimmed bool) []int {
	var offsets []int
	for offset, character := range []rune(text) {
		leading := trimmed && len(offsets) == 0 && unicode.IsSpace(character)
		if string(character) != embedded && !leading {
			offsets = append(offsets, offset)
		}
	}
	return offsets
}

// measurer returns a function that gives the box of a character in window
// coordinates. It goes by way of the screen where it can, since for characters
// Chromium's "window" is the page, and Qt's is wrong.
func (t *target) measurer() func(offset int) observe.Rect {
	coords, toWindow := windowCoords, observe.Point{}
	if t.toolkit != toolkitGTK4 {
		screen := t.askScreenBox(t.path)()
		coords, toWindow = screenCoords, t.box(t.path).Origin().Sub(screen.Origin())
	}
	return func(offset int) observe.Rect {
		var e extents
		t.take(t.call(t.path, textIface+".GetCharacterExtents", int32(offset), coords), &e.X, &e.Y, &e.Width, &e.Height)
		return e.rect().Add(toWindow)
	}
}

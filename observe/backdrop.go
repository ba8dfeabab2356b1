package observe

import (
	"cmp"
	"context"
	"image"
	"maps"
	"slices"
	"time"
)

// A page draws its dialogs in its own window, over a backdrop that dims the rest
// and takes the clicks. Without a tree, the dimming is all that tells.

const (
	// fewestDimmed is how many lines must lie under a backdrop.
	fewestDimmed = 3
	// mostDialogs is how many may be open over each other.
	mostDialogs = 3
	// faintestGain is what the faintest backdrop leaves of the contrast.
	faintestGain = 0.9
	// fadeTime is how long a backdrop may show without its dialog. After that it is rather another theme.
	fadeTime = 3 * time.Second
)

type backdropKey struct {
	window  string
	monitor Monitor
}

// A backdrop remembers a window as it was before each of its open dialogs, and then as it is.
type backdrop struct {
	scenes []scene
	// faded is when the last scene was first seen dimmed without a dialog, and next is the latest such sight.
	faded time.Time
	next  scene
	spare []uint8
}

type scene struct {
	shades
	seen []composite
}

// A veil says where a backdrop lies.
type veil struct {
	area image.Rectangle
	dims func(box image.Rectangle) bool
	// hidden holds what was seen before where the dialog now is.
	hidden []composite
}

func (o *Observer) forgetClosedWindows(layers []*layer) {
	closed := func(key backdropKey) bool {
		return !slices.ContainsFunc(o.screen.frames, func(f Frame) bool { return f.Monitor == key.monitor }) ||
			!slices.ContainsFunc(layers, func(l *layer) bool { return l.window.ID == key.window })
	}
	maps.DeleteFunc(o.backdrops, func(key backdropKey, _ *backdrop) bool { return closed(key) })
	maps.DeleteFunc(o.boxes, func(key backdropKey, _ knownBoxes) bool { return closed(key) })
	maps.DeleteFunc(o.sheets, func(key backdropKey, _ *drawnSheet) bool { return closed(key) })
}

// readLayer reads the patches of l. What lies under a backdrop is Covered, and labels nothing above it.
func (o *Observer) readLayer(ctx context.Context, f Frame, l *layer, patches []Patch, look secondLook, search *sheetSearch) ([]composite, error) {
	key := backdropKey{l.window.ID, f.Monitor}
	if o.boxes[key] == nil {
		o.boxes[key] = knownBoxes{}
	}
	if l.window.Kind == KindPopup || countOf(patches, func(p Patch) bool { return p.Role == RoleText }) < fewestDimmed {
		delete(o.backdrops, key)
		return o.reader.readComposites(ctx, f, patches, look, o.boxes[key], search)
	}
	b := cmp.Or(o.backdrops[key], &backdrop{})
	o.backdrops[key] = b
	now := shadesOf(f, f.ToPixels(cmp.Or(l.window.Bounds, f.Monitor.Bounds)), b.spare)
	if !b.faded.IsZero() && o.screen.captured.Sub(b.faded) > fadeTime {
		b.scenes[len(b.scenes)-1], b.faded, b.next = b.next, time.Time{}, scene{}
	}
	veils, fading := b.veilsOn(f, now, patches)
	depth := len(veils)
	veils = append(veils, grayVeilOn(f, now, patches)...)
	// Where there is a tree, it knows better.
	veils = slices.DeleteFunc(veils, func(v veil) bool {
		return slices.ContainsFunc(l.parts, func(p *part) bool {
			return p.fromTree() && p.inView() && !p.Role.Container() && f.ToPixels(p.Bounds).In(v.area)
		})
	})

	isClear := func(p Patch) bool { return !slices.ContainsFunc(veils, func(v veil) bool { return v.dims(p.Box) }) }
	var clear, dimmed []Patch
	for _, p := range patches {
		if isClear(p) {
			clear = append(clear, p)
		} else {
			dimmed = append(dimmed, p)
		}
	}
	if len(veils) > 0 {
		search = nil
	}
	seen, err := o.reader.readComposites(ctx, f, clear, look.only(isClear), o.boxes[key], search)
	b.remember(scene{now, seen}, depth, fading, o.screen.captured)
	under, dimmedErr := o.reader.readComposites(ctx, f, dimmed, secondLook{}, o.boxes[key], nil)
	return slices.Concat(seen, covered(under, veils)), cmp.Or(err, dimmedErr)
}

// remember keeps the scene that shows over depth dialogs, and the buffer of the one that it replaces.
func (b *backdrop) remember(now scene, depth int, fading bool, at time.Time) {
	switch {
	case fading:
		b.scenes, b.faded = b.scenes[:depth+1], cmp.Or(b.faded, at)
		b.spare, b.next = b.next.levels, now
	case depth > mostDialogs:
		b.spare = now.levels
	default:
		if b.spare = nil; depth < len(b.scenes) {
			b.spare = b.scenes[depth].levels
		}
		b.scenes, b.faded, b.next = append(b.scenes[:depth], now), time.Time{}, scene{}
	}
}

func countOf(patches []Patch, counts func(Patch) bool) (n int) {
	for _, p := range patches {
		if counts(p) {
			n++
		}
	}
	return n
}

// covered marks what was read under the veils, and what they hide. The whole of a thing replaces what still shows of it.
func covered(under []composite, veils []veil) []composite {
	for _, v := range veils {
		for _, whole := range v.hidden {
			under = append(slices.DeleteFunc(under, func(c composite) bool { return c.Bounds.Share(whole.Bounds) >= inside }), whole)
		}
	}
	for i := range under {
		under[i].States, under[i].texts = under[i].States|Covered, nil
	}
	return under
}

// veilsOn returns a veil for each scene that now shows dimmed around a dialog.
// If the next is dimmed too, a dialog may be fading in, and the scene is still needed.
func (b *backdrop) veilsOn(f Frame, now shades, patches []Patch) (veils []veil, fading bool) {
	for _, before := range b.scenes {
		if before.area != now.area {
			break
		}
		t, tinted := tintBetween(before.shades, now)
		if !tinted {
			break
		}
		dialog := t.dialogAmong(patches)
		if dialog.Empty() {
			dialog = t.brightOnBlack(patches)
		}
		if t.gain > faintestGain || dialog.Empty() {
			return veils, true
		}
		area, _ := now.extent(now.area, func(i int) bool { return t.weigh(i) > 0 })
		v := veil{area: area, dims: func(box image.Rectangle) bool {
			dimmed, other := t.tally(box.Inset(-now.step))
			return dimmed > other && !middleOf(box).In(dialog) && !t.lit(box) && !t.newlyDrawn(box)
		}}
		if !v.coversMuchOf(now.area, patches) {
			return veils, true
		}
		for _, c := range before.seen {
			if f.ToPixels(c.Bounds).Overlaps(dialog) {
				v.hidden = append(v.hidden, c)
			}
		}
		veils = append(veils, v)
	}
	return veils, false
}

// dialogAmong returns the box of the new panels that hold lit text, if they are
// as large as a dialog. A row under the pointer, a toast or another theme has none.
func (t tint) dialogAmong(patches []Patch) (dialog image.Rectangle) {
	const leastWidth, leastHeight = 150, 72 // logical pixels
	flooded := make([]bool, len(t.now.levels))
	for _, p := range patches {
		if p.Role != RoleText || p.Box.In(dialog) || !t.lit(p.Box) || !t.newlyDrawn(p.Box) {
			continue
		}
		panel, share := t.now.flood(p.Box, flooded)
		size := panel.Size().Div(t.now.step).Mul(shadeStep)
		old := func(q Patch) bool { return q.Role == RoleText && q.Box.In(panel) && !t.newlyDrawn(q.Box) }
		fresh := func(q Patch) bool { return q.Role == RoleText && q.Box.In(panel) && !old(q) }
		// A new line may lie on an old one by chance.
		if size.X >= leastWidth && size.Y >= leastHeight && share >= 0.4 && 4*countOf(patches, old) <= countOf(patches, fresh) {
			dialog = dialog.Union(panel)
		}
	}
	return dialog
}

// brightOnBlack returns the box of what is new and lit under a plainly black
// backdrop, which no theme or hover is. It may be one line tall, shaded or a photograph.
func (t tint) brightOnBlack(patches []Patch) image.Rectangle {
	const darkestGain, leastWidth, leastHeight = 0.85, 150, 40
	if t.offset > levelSlack || t.gain > darkestGain {
		return image.Rectangle{}
	}
	// A white dialog on a white page is lit and unchanged.
	brightest := t.offset + 255*t.gain + 2*levelSlack
	area, _ := t.now.extent(t.now.area, func(i int) bool { return t.weigh(i) > 0 })
	panel, share := t.now.extent(area, func(i int) bool { return float64(t.now.levels[i]) > brightest })
	size := panel.Size().Div(t.now.step).Mul(shadeStep)
	if size.X < leastWidth || size.Y < leastHeight || share < 0.3 || !panel.In(area.Inset(t.now.step)) ||
		!slices.ContainsFunc(patches, func(p Patch) bool { return p.Role == RoleText && p.Box.Overlaps(panel) && t.newlyDrawn(p.Box) }) {
		return image.Rectangle{}
	}
	return panel
}

func middleOf(box image.Rectangle) image.Point { return box.Min.Add(box.Max).Div(2) }

func (v veil) coversMuchOf(window image.Rectangle, patches []Patch) bool {
	dimmed := countOf(patches, func(p Patch) bool { return p.Role == RoleText && v.dims(p.Box) })
	return dimmed >= fewestDimmed && (2*v.area.Dx() >= window.Dx() || 2*v.area.Dy() >= window.Dy())
}

// grayVeilOn finds a dark backdrop on a light page with no look from before:
// a mid-gray from side to side, with nothing brighter on it but one solid panel.
func grayVeilOn(f Frame, now shades, patches []Patch) []veil {
	const darkest, lightest, leastLift, mostChroma = 40, 150, 60, 24
	census := now.census()
	gray, faint, bright := darkest+indexOfMax(census[darkest:lightest+1]), 0.0, 0.0
	for level := gray + 2*levelSlack + 1; level < len(census); level++ {
		if level < gray+leastLift {
			faint += census[level]
		} else {
			bright += census[level]
		}
	}
	if census[gray] < 10 || bright < 1 || bright < 2*faint {
		return nil
	}
	isGray := func(i int) bool { return int(now.levels[i]) == gray }
	area, _ := now.extent(now.area, isGray)
	at := now.place(slices.Index(now.levels, uint8(gray)))
	if bgr := f.Pixels.Row(at.Y, at.X, at.X+1)[:3]; slices.Max(bgr)-slices.Min(bgr) > mostChroma ||
		20*area.Dx() < 19*now.area.Dx() || 5*area.Dy() < 3*now.area.Dy() {
		return nil
	}
	panel, _ := now.extent(area, func(i int) bool { return int(now.levels[i]) > gray+2*levelSlack })
	face, solid := now.extent(panel, func(i int) bool { return int(now.levels[i]) >= gray+leastLift })
	v := veil{area: area, dims: func(box image.Rectangle) bool {
		return middleOf(box).In(area) && !middleOf(box).In(panel)
	}}
	hasDialog := slices.ContainsFunc(patches, func(p Patch) bool { return p.Role == RoleText && p.Box.In(panel) })
	document := 5*panel.Dx() > 4*area.Dx() && 2*panel.Dy() > area.Dy()
	if document || solid < 0.7 || !panel.In(face.Inset(-2*now.step)) || !hasDialog || !v.coversMuchOf(now.area, patches) {
		return nil
	}
	return []veil{v}
}

package observe

import (
	"context"
	"image"
	"slices"
)

const (
	// fewestUnexplained is how many lines a window's tree must leave out for them to get a second look.
	fewestUnexplained = 6
	// secondLookGrid, in logical pixels, keeps the area of a second look still while its contents change.
	secondLookGrid = 96
)

// A secondLook is where in a frame a Spotter should look, and what it may find there.
type secondLook struct {
	area   image.Rectangle
	wanted func(Patch) bool
	// magnified tells which of its finds belong with the magnified patches.
	magnified magnification
}

// secondLookAt plans one for patches, which are those of all that l has to read.
// Where a tree knows most things, it is not worth its time.
func secondLookAt(f Frame, layers []*layer, l *layer, patches, all []Patch) (look secondLook) {
	window := f.Pixels.Bounds()
	if l.window.ID != "" {
		window = f.ToPixels(l.window.Bounds)
	}
	bare := !slices.ContainsFunc(l.parts, func(p *part) bool { return p.fromTree() && !p.Role.Container() })
	lines := 0
	for _, p := range patches {
		if p.Role == RoleText && (bare || !l.explains(f.ToDesktop(p.Box))) {
			look.area, lines = look.area.Union(p.Box), lines+1
		}
	}
	switch grid := int(secondLookGrid * f.Monitor.Scale); {
	case l.window.Kind == KindPopup && !bare:
		return secondLook{}
	case bare && isInFullView(layers, l):
		look.area = window
	case lines < fewestUnexplained && (!bare || l.window.ID == "" || lines == 0):
		return secondLook{}
	default:
		area := look.area.Sub(window.Min)
		area = image.Rectangle{area.Min.Div(grid).Mul(grid), area.Max.Div(grid).Add(image.Pt(1, 1)).Mul(grid)}
		look.area = area.Inset(-grid).Add(window.Min).Intersect(window)
	}
	l.lookedAgain, look.magnified = l.lookedAgain.Union(f.ToDesktop(look.area)), l.magnified[f.Monitor]
	var cut []Rect // lines that are not wholly its own: the end of "Don't Save" must not pass for "Save"
	for _, p := range all {
		if box := f.ToDesktop(p.Box); p.Role == RoleText && layerOf(layers, box, p.Role) != l {
			cut = append(cut, box)
		}
	}
	look.wanted = func(p Patch) bool {
		box := f.ToDesktop(p.Box)
		if p.Role == RoleText && slices.ContainsFunc(cut, box.Overlaps) {
			return false
		}
		return layerOf(layers, box, p.Role) == l && (bare || !l.explains(box))
	}
	return look
}

// isInFullView reports whether no window is in front of l. Beside windows, the desktop itself never is.
func isInFullView(layers []*layer, l *layer) bool {
	return !slices.ContainsFunc(layers[:slices.Index(layers, l)], func(front *layer) bool {
		w := front.window
		return l.window.ID == "" || w.blocks() && w.Kind != KindPopup && w.Kind != KindTooltip && w.extent().Overlaps(l.window.Bounds)
	})
}

// only narrows the look to what keep accepts.
func (look secondLook) only(keep func(Patch) bool) secondLook {
	return secondLook{look.area, func(p Patch) bool { return keep(p) && look.wanted(p) }, look.magnified}
}

// atZoom narrows the look to what belongs with those of patches that were found at that zoom.
func (look secondLook) atZoom(zoom float64, patches []Patch) secondLook {
	if look.magnified.zoom <= 1 {
		return look
	}
	return look.only(func(found Patch) bool {
		centre := found.Box.Min.Add(found.Box.Size().Div(2))
		if at := slices.IndexFunc(patches, func(p Patch) bool { return p.Role == RoleText && centre.In(p.Box) }); at >= 0 {
			return patches[at].zoom == zoom
		}
		return look.magnified.holds(found) == (zoom > 1)
	})
}

// take returns seen as the look corrects it.
func (look secondLook) take(ctx context.Context, sight Sight, f Frame, seen []Sighting) ([]Sighting, error) {
	spotter, ok := sight.(Spotter)
	if !ok || look.area.Empty() {
		return seen, nil
	}
	return spotter.Spot(ctx, f, look.area, seen, look.wanted)
}

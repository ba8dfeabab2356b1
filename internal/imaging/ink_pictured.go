package imaging

import (
	"image"
	"slices"

	"saccade/observe"
)

// InkOnPicture lifts the letters in box off a ground that is not plain. They are
// what is lighter, or darker, than nearly all the pixels just outside. It returns nil if nothing is.
func InkOnPicture(px *observe.Pixels, box image.Rectangle, scale Scale) *Ink {
	g := Gray(px, box.Inset(-1).Intersect(px.Bounds()))
	var inside, around []uint8
	for y := g.Rect.Min.Y; y < g.Rect.Max.Y; y++ {
		if row := g.Pix[g.PixOffset(g.Rect.Min.X, y):][:g.Rect.Dx()]; y >= box.Min.Y && y < box.Max.Y {
			inside, around = append(inside, row...), append(around, row[0], row[len(row)-1])
		} else {
			around = append(around, row...)
		}
	}
	slices.Sort(inside)
	slices.Sort(around)
	percentile := func(values []uint8, n int) int { return int(values[(len(values)-1)*n/100]) }
	ground, full := percentile(around, 85), percentile(inside, 97)
	if darkGround, dark := percentile(around, 15), percentile(inside, 3); darkGround-dark > full-ground {
		ground, full = darkGround, dark
	} else if full < ground {
		return nil
	}
	if max(full-ground, ground-full) < inkEdge {
		return nil
	}
	// Text that fills a button has the button's border around it, and a plain ground of its own.
	if usual := percentile(inside, 50); plainShare(inside) >= 0.5 && (usual-ground)*(full-ground) < 0 {
		ground = usual
	}
	for i, v := range g.Pix {
		g.Pix[i] = uint8(min(max((int(v)-ground)*255/(full-ground), 0), 255))
	}
	k := &Ink{Scale: scale, level: g, pale: image.NewGray(g.Rect), Even: 1}
	k.keepSolid()
	k.level = g.SubImage(box).(*image.Gray)
	return k
}

// keepSolid erases the pieces that are faint all through, which belong to the picture.
func (k *Ink) keepSolid() {
	for _, piece := range k.pieces(k.level.Rect, traceInk/2) {
		if !slices.ContainsFunc(piece.runs, func(r run) bool { return slices.Max(k.row(int(r.y), r.box())) >= solidInk }) {
			for _, r := range piece.runs {
				k.erase(r.box())
			}
		}
	}
}

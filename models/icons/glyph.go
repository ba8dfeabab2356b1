package icons

import (
	"image"
	"math"
	"slices"

	"saccade/observe"
)

// train/glyph.py repeats this file for training, and a test holds the two together.
const (
	glyphSide = 32 // pixels of the square that every icon is scaled into
	inkSpan   = 28 // of which the ink's longer side takes this many
	planeSize = glyphSide * glyphSide
	planes    = 4

	minContrast = 16 // of 255; anything fainter is a flat patch
	inkFraction = 5  // a pixel is ink from 1/5 of the strongest contrast
	minInkSide  = 5
	maxBoxSide  = 256
)

// A glyph is an icon freed of its size and background. The first plane is the
// strength of the ink, from 0 to 1 in either polarity. The others are red,
// green and blue less the background's, from -1 to 1.
type glyph struct {
	values [planes * planeSize]float32
	ground [3]float32      // the background's red, green and blue, from 0 to 1
	ink    image.Rectangle // where it was cut from
}

// cutGlyph returns nil when box holds nothing that could be an icon.
func cutGlyph(px *observe.Pixels, box image.Rectangle) *glyph {
	box = box.Intersect(px.Bounds())
	if box.Empty() || max(box.Dx(), box.Dy()) > maxBoxSide {
		return nil
	}
	ground := background(px, box.Inset(-observe.PatchMargin).Intersect(px.Bounds()))
	contrast := func(x, y int) [planes]int {
		bgr := px.Row(y, x, x+1)
		r, g, b := int(bgr[2])-ground[2], int(bgr[1])-ground[1], int(bgr[0])-ground[0]
		return [planes]int{max(r, -r, g, -g, b, -b), r, g, b}
	}
	peak := 0
	eachPixel(box, func(x, y int) { peak = max(peak, contrast(x, y)[0]) })
	var ink image.Rectangle
	eachPixel(box, func(x, y int) {
		if contrast(x, y)[0]*inkFraction >= peak {
			ink = ink.Union(image.Rect(x, y, x+1, y+1))
		}
	})
	side := max(ink.Dx(), ink.Dy())
	if peak < minContrast || side < minInkSide {
		return nil
	}

	across, down := resampling(ink.Dx(), side), resampling(ink.Dy(), side)
	unit := [planes]float32{1 / float32(peak), 1.0 / 255, 1.0 / 255, 1.0 / 255}
	out := glyph{ink: ink, ground: [3]float32{float32(ground[2]) / 255, float32(ground[1]) / 255, float32(ground[0]) / 255}}
	for y := range ink.Dy() {
		var row [glyphSide][planes]float32
		for x := range ink.Dx() {
			values := contrast(ink.Min.X+x, ink.Min.Y+y)
			for _, t := range across[x] {
				for p, v := range values {
					row[t.to][p] += t.weight * float32(v) * unit[p]
				}
			}
		}
		for _, t := range down[y] {
			for x := range row {
				for p, v := range row[x] {
					out.values[p*planeSize+t.to*glyphSide+x] += t.weight * v
				}
			}
		}
	}
	return &out
}

func (g *glyph) isDash() bool { return g.ink.Dx() >= 4*g.ink.Dy() }

// blockMargin leaves out the rim of a square.
const blockMargin = (glyphSide-inkSpan)/2 + 4

// isBlock reports whether the glyph is a square of one shade.
func (g *glyph) isBlock() bool {
	least, most := g.spread(0, blockMargin)
	return least > 0.5 && most-least < 0.05
}

// isSwatch reports whether the glyph is a square of one colour, perhaps with round corners or a ring.
func (g *glyph) isSwatch() bool {
	w, h := g.ink.Dx(), g.ink.Dy()
	return 12*min(w, h) >= 11*max(w, h) && g.isBlock() && !slices.ContainsFunc([]int{1, 2, 3}, func(plane int) bool {
		least, most := g.spread(plane, blockMargin)
		return most-least > 0.03
	})
}

// spread returns the least and the greatest value of a plane, within a margin.
func (g *glyph) spread(plane, margin int) (least, most float32) {
	least, most = 1, -1
	eachPixel(image.Rect(0, 0, glyphSide, glyphSide).Inset(margin), func(x, y int) {
		v := g.values[plane*planeSize+y*glyphSide+x]
		least, most = min(least, v), max(most, v)
	})
	return least, most
}

// hasSignInColour reports whether the glyph's middle is all strong ink, but of several colours.
func (g *glyph) hasSignInColour() bool {
	if least, _ := g.spread(0, glyphSide/4); least < 0.8 {
		return false
	}
	return slices.ContainsFunc([]int{1, 2, 3}, func(plane int) bool {
		least, most := g.spread(plane, glyphSide/4)
		return most-least > 0.3
	})
}

// face returns the inside of an icon that is a sign on a square plate, or else nothing.
func (g *glyph) face() image.Rectangle {
	const leastSide, rimAt = 15, (glyphSide-inkSpan)/2 + 3
	w, h := g.ink.Dx(), g.ink.Dy()
	if min(w, h) < leastSide || 8*min(w, h) < 7*max(w, h) {
		return image.Rectangle{}
	}
	rim, solid, all := image.Rect(0, 0, glyphSide, glyphSide).Inset(rimAt), 0, 0
	eachPixel(rim, func(x, y int) {
		if !image.Pt(x, y).In(rim.Inset(1)) {
			if all++; g.values[y*glyphSide+x] >= 0.7 {
				solid++
			}
		}
	})
	if 10*solid < 9*all {
		return image.Rectangle{}
	}
	return g.ink.Inset(max(w/8, observe.PatchMargin+1))
}

func eachPixel(r image.Rectangle, visit func(x, y int)) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			visit(x, y)
		}
	}
}

// background returns the median blue, green and red of area's outermost pixels.
func background(px *observe.Pixels, area image.Rectangle) (bgr [3]int) {
	inner := area.Inset(1)
	var ring [3][]byte
	eachPixel(area, func(x, y int) {
		if !image.Pt(x, y).In(inner) {
			for c, v := range px.Row(y, x, x+1)[:3] {
				ring[c] = append(ring[c], v)
			}
		}
	})
	for c, values := range ring {
		slices.Sort(values)
		bgr[c] = int(values[len(values)/2])
	}
	return bgr
}

// A tap is the share of a source pixel in one pixel of the glyph.
type tap struct {
	to     int
	weight float32
}

// resampling returns the taps of a triangle filter that centres n source
// pixels in the glyph, at the scale that makes side pixels fill inkSpan.
func resampling(n, side int) [][]tap {
	step := float64(side) / inkSpan
	reach := max(step, 1)
	taps := make([][]tap, n)
	for to := range glyphSide {
		centre := float64(n-1)/2 + (float64(to)+0.5-glyphSide/2)*step
		weight := func(from int) float64 { return 1 - math.Abs(float64(from)-centre)/reach }
		first, last := int(math.Ceil(centre-reach)), int(math.Floor(centre+reach))
		var sum float64 // the background on either side counts too
		for from := first; from <= last; from++ {
			sum += weight(from)
		}
		for from := max(first, 0); from <= min(last, n-1); from++ {
			taps[from] = append(taps[from], tap{to, float32(weight(from) / sum)})
		}
	}
	return taps
}

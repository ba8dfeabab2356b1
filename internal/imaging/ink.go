package imaging

import (
	"image"
	"slices"

	"saccade/observe"
)

// Levels of ink, out of 255.
const (
	traceInk = 64
	solidInk = 128
)

// Ink is a line with its ground taken away: 0 is ground and 255 full ink,
// whatever their colours were. It keeps the frame's coordinates.
type Ink struct {
	Scale
	level *image.Gray
	// pale is the plain distance from the ground, to either side.
	pale *image.Gray
	// Even is the share of its columns in which the ground is the same above and below.
	Even float64
	// Plain is the share of the rows above and below that has their usual shades.
	Plain float64
}

// InkOf lifts the ink in box off its ground, which it takes from the pixels just outside.
func InkOf(px *observe.Pixels, box image.Rectangle, scale Scale) *Ink {
	g := clearerGray(px, box.Inset(-1).Intersect(px.Bounds()))
	highlights := selectionsIn(px, g.Rect, scale)
	unselect(g, highlights)
	eraseDotted(g, scale)
	width, height := g.Rect.Dx(), g.Rect.Dy()
	if slices.ContainsFunc(highlights, func(h image.Rectangle) bool { return h.Dy() == height-2 }) {
		// Its own first row is ground, and the border of its field may come next.
		ground := slices.Repeat([]uint8{median(g.Pix[width : 2*width])}, width)
		copy(g.Pix, ground)
		copy(g.Pix[(height-1)*width:], ground)
	}
	top, bottom := slices.Clone(g.Pix[:width]), slices.Clone(g.Pix[(height-1)*width:])
	usualTop, usualBottom, plain := median(top), median(bottom), (plainShare(top)+plainShare(bottom))/2
	if distance(usualTop, usualBottom) >= inkEdge && !shaded(g) { // a border runs along one side
		usual := median(g.Pix)
		usualTop, usualBottom = usual, usual
	}
	even := 0
	for x := range width {
		agree := distance(top[x], bottom[x]) < inkEdge
		if agree || distance(top[x], usualTop) < faintEdge || distance(bottom[x], usualBottom) < faintEdge {
			even++
		}
		// A ground of its own is a highlight, or a caret that passes through.
		if !agree || distance(top[x], usualTop) < inkEdge {
			top[x], bottom[x] = usualTop, usualBottom
		}
	}
	pale := image.NewGray(g.Rect)
	for start, end := 0, 1; start < width; start, end = end, end+1 {
		for end < width && distance(top[end], top[start]) < inkEdge {
			end++
		}
		lift(g, pale, start, end, top, bottom)
	}
	k := &Ink{Scale: scale, level: g.SubImage(box).(*image.Gray), pale: pale, Even: float64(even) / float64(width), Plain: plain}
	k.stretch()
	return k
}

// shaded reports whether g's ground changes from top to bottom without a step, as on a glossy toolbar.
func shaded(g *image.Gray) bool {
	smooth := func(x int) bool {
		for at := x + g.Stride; at < len(g.Pix); at += g.Stride {
			if distance(g.Pix[at], g.Pix[at-g.Stride]) >= 2*faintEdge {
				return false
			}
		}
		return true
	}
	return smooth(0) && smooth(g.Rect.Dx()-1)
}

// lift turns the columns from start up to end into their distance from the
// ground. What lies on the ground's other side is a shadow, and goes
// from g, but not from pale.
func lift(g, pale *image.Gray, start, end int, top, bottom []uint8) {
	height := g.Rect.Dy()
	above := func(x, y int) int {
		return int(g.Pix[y*g.Stride+x]) - (int(top[x])*(height-y)+int(bottom[x])*y)/height
	}
	sign, lean := 1, 0
	for y := range height {
		for x := start; x < end; x++ {
			d := above(x, y)
			lean += d * max(d, -d)
			pale.Pix[y*pale.Stride+x] = uint8(max(d, -d))
		}
	}
	if lean < 0 {
		sign = -1
	}
	for y := range height {
		for x := start; x < end; x++ {
			g.Pix[y*g.Stride+x] = uint8(max(sign*above(x, y), 0))
		}
	}
}

// stretch brings each word to full strength, as a line may mix gray and black.
func (k *Ink) stretch() {
	box := k.level.Rect
	peaks := k.columnPeaks(box)
	strongest := int(slices.Max(peaks))
	for _, word := range spans(peaks, uint8(max(strongest/8, 2*faintEdge)), k.Px(3)) {
		peak := max(int(slices.Max(peaks[word[0]:word[1]])), strongest*2/5, inkEdge)
		for y := box.Min.Y; y < box.Max.Y; y++ {
			row := k.row(y, box)[word[0]:word[1]]
			for x, v := range row {
				row[x] = uint8(int(v) * 255 / peak)
			}
		}
	}
}

func (k *Ink) row(y int, box image.Rectangle) []uint8 {
	return k.level.Pix[k.level.PixOffset(box.Min.X, y):][:box.Dx()]
}

func (k *Ink) columnPeaks(box image.Rectangle) []uint8 {
	peaks := make([]uint8, box.Dx())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x, v := range k.row(y, box) {
			peaks[x] = max(peaks[x], v)
		}
	}
	return peaks
}

// spans returns the stretches of values that reach level, bridging gaps narrower than gap.
func spans(values []uint8, level uint8, gap int) (found [][2]int) {
	for i, v := range values {
		switch last := len(found) - 1; {
		case v < level:
		case last >= 0 && i-found[last][1] < gap:
			found[last][1] = i + 1
		default:
			found = append(found, [2]int{i, i + 1})
		}
	}
	return found
}

func median(values []uint8) uint8 {
	var counts [256]int
	for _, v := range values {
		counts[v]++
	}
	middle := 0
	for seen := counts[0]; 2*seen < len(values); seen += counts[middle] {
		middle++
	}
	return uint8(middle)
}

// plainShare returns the share of row that has its usual shade.
func plainShare(row []uint8) float64 {
	usual, plain := median(row), 0
	for _, v := range row {
		if distance(v, usual) < faintEdge {
			plain++
		}
	}
	return float64(plain) / float64(len(row))
}

// Bounds returns the box that the ink was taken from.
func (k *Ink) Bounds() image.Rectangle { return k.level.Rect }

// Tight shrinks box to the ink in it.
func (k *Ink) Tight(box image.Rectangle) (tight image.Rectangle) {
	box = box.Intersect(k.level.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		if found := spans(k.row(y, box), traceInk, box.Dx()); found != nil {
			tight = tight.Union(image.Rect(box.Min.X+found[0][0], y, box.Min.X+found[0][1], y+1))
		}
	}
	return tight
}

// Fullness returns the share of box that is inked.
func (k *Ink) Fullness(box image.Rectangle) float64 {
	inked := 0
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for _, v := range k.row(y, box) {
			if v >= traceInk {
				inked++
			}
		}
	}
	return float64(inked) / float64(max(box.Dx()*box.Dy(), 1))
}

// Chunks cuts the ink in box wherever at least gap columns are blank.
func (k *Ink) Chunks(box image.Rectangle, gap int) (chunks []image.Rectangle) {
	for _, span := range spans(k.columnPeaks(box), traceInk, gap) {
		chunks = append(chunks, k.Tight(image.Rect(box.Min.X+span[0], box.Min.Y, box.Min.X+span[1], box.Max.Y)))
	}
	return chunks
}

// Between returns the blank width from the ink in a to that in b, on its right, to a fraction of a pixel.
func (k *Ink) Between(a, b image.Rectangle) (blank float64) {
	across := image.Rect(a.Max.X-1, min(a.Min.Y, b.Min.Y), b.Min.X+1, max(a.Max.Y, b.Max.Y))
	for _, peak := range k.columnPeaks(across.Intersect(k.level.Rect)) {
		blank += 1 - float64(peak)/255
	}
	return blank
}

// WholeIcons joins and widens those of the chunks that are only the strong
// parts of an icon, such as the badge on a white page.
func (k *Ink) WholeIcons(chunks []image.Rectangle) []image.Rectangle {
	box := k.Bounds()
	if box.Dy() < k.Px(12) {
		return chunks
	}
	all := Ink{Scale: k.Scale, level: image.NewGray(box)}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row := all.row(y, box)
		for x, v := range k.pale.Pix[k.pale.PixOffset(box.Min.X, y):][:box.Dx()] {
			if v >= 2*faintEdge {
				row[x] = solidInk
			}
		}
	}
	for _, whole := range all.Chunks(box, 1) {
		var strong image.Rectangle
		first, count := slices.IndexFunc(chunks, whole.Overlaps), 0
		for ; first >= 0 && first+count < len(chunks) && chunks[first+count].Overlaps(whole); count++ {
			strong = strong.Union(chunks[first+count])
		}
		if count > 0 && strong.In(whole) && k.hasPaleParts(whole, chunks[first]) {
			chunks = slices.Replace(chunks, first, first+count, whole)
		}
	}
	return chunks
}

// pieces returns the connected pieces of ink of at least level in box.
func (k *Ink) pieces(box image.Rectangle, level uint8) []region {
	var runs []run
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for _, span := range spans(k.row(y, box), level, 1) {
			runs = append(runs, run{int32(y), int32(box.Min.X + span[0]), int32(box.Min.X + span[1])})
		}
	}
	pieces, _ := connect(runs, 1)
	return pieces
}

// Pieces returns the boxes of the connected pieces in box, from left to right.
func (k *Ink) Pieces(box image.Rectangle) (boxes []image.Rectangle) {
	for _, piece := range k.pieces(box, solidInk) {
		boxes = append(boxes, piece.box)
	}
	slices.SortFunc(boxes, func(a, b image.Rectangle) int { return a.Min.X - b.Min.X })
	return boxes
}

// WidestPiece returns the width of the widest connected piece in box.
func (k *Ink) WidestPiece(box image.Rectangle) (width int) {
	for _, piece := range k.pieces(box, solidInk) {
		width = max(width, piece.box.Dx())
	}
	return width
}

// Baseline returns the row just under the bodies of the letters in the boxes:
// below it, few strokes go on.
func (k *Ink) Baseline(boxes ...image.Rectangle) int {
	strokes := make([]int, k.level.Rect.Dy())
	for _, box := range boxes {
		for y := box.Min.Y; y < box.Max.Y; y++ {
			strokes[y-k.level.Rect.Min.Y] += len(spans(k.row(y, box), solidInk*3/4, 1))
		}
	}
	y, most := len(strokes), slices.Max(strokes)
	for y > 1 && 100*strokes[y-1] < 42*most {
		y--
	}
	return k.level.Rect.Min.Y + y
}

// Paper returns box as a picture for an OCR engine: dark on white, from (0, 0),
// between blank rows.
func (k *Ink) Paper(box image.Rectangle, blank int) *image.Gray {
	out := image.NewGray(image.Rect(0, 0, box.Dx(), box.Dy()+2*blank))
	for i := range out.Pix {
		out.Pix[i] = 255
	}
	for y := range box.Dy() {
		for x, v := range k.row(box.Min.Y+y, box) {
			out.Pix[(blank+y)*out.Stride+x] = 255 - v
		}
	}
	soften(out)
	return out
}

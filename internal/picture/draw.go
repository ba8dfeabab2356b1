package picture

import (
	"image"
	"image/color"
	"slices"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"saccade/observe"
)

var (
	face = basicfont.Face7x13
	// Marks take turns with these, so that a label is told from its neighbour's.
	markColors = []color.RGBA{
		{R: 0xd0, G: 0x10, B: 0x40, A: 0xff}, {G: 0x60, B: 0xd0, A: 0xff}, {G: 0x78, B: 0x30, A: 0xff},
		{R: 0x90, G: 0x20, B: 0xc0, A: 0xff}, {R: 0xb0, G: 0x50, A: 0xff},
	}
	cursorColor = color.RGBA{R: 0xff, B: 0xff, A: 0xff}
	gridColor   = color.NRGBA{R: 0xff, G: 0x20, B: 0x20, A: 0x70}
	labelColor  = color.NRGBA{A: 0xc0}
)

// A Mark is a labelled box on the desktop. The label is ASCII.
type Mark struct {
	Label  string
	Bounds observe.Rect
}

// Marks outlines each box, and puts its label where it hides least.
func (c Canvas) Marks(marks []Mark) {
	boxes := make([]image.Rectangle, len(marks))
	for i, m := range marks {
		boxes[i] = c.box(m.Bounds).Intersect(c.Rect)
		c.outline(boxes[i], markColors[i%len(markColors)])
	}
	var labels []image.Rectangle
	for i, m := range marks {
		place := c.placeLabel(labelSize(m.Label), boxes[i], boxes, labels)
		labels = append(labels, place)
		c.label(place.Min, m.Label, markColors[i%len(markColors)])
	}
}

func (c Canvas) placeLabel(size image.Point, box image.Rectangle, boxes, labels []image.Rectangle) image.Rectangle {
	var places []image.Rectangle
	for _, at := range []image.Point{
		{box.Min.X, box.Min.Y - size.Y}, {box.Min.X - size.X, box.Min.Y}, {box.Max.X, box.Min.Y},
		{box.Min.X, box.Max.Y}, {box.Max.X - size.X, box.Min.Y},
	} {
		at = image.Pt(max(0, min(at.X, c.Rect.Dx()-size.X)), max(0, min(at.Y, c.Rect.Dy()-size.Y)))
		places = append(places, image.Rectangle{Min: at, Max: at.Add(size)})
	}
	// Over its own box, a label hides the more of it the smaller that is.
	harm := func(place image.Rectangle) int {
		own := overlap(place, box)
		return 8*overlap(place, labels...) + overlap(place, boxes...) - own + 4*own*own/max(1, box.Dx()*box.Dy())
	}
	return slices.MinFunc(places, func(a, b image.Rectangle) int { return harm(a) - harm(b) })
}

func overlap(r image.Rectangle, others ...image.Rectangle) (area int) {
	for _, other := range others {
		both := r.Intersect(other)
		area += both.Dx() * both.Dy()
	}
	return area
}

// Grid draws numbered lines every 100 pixels of the picture.
func (c Canvas) Grid() {
	c.graduate(100, func(int) int { return max(c.Rect.Dx(), c.Rect.Dy()) })
}

// Ruler draws ticks every 10 pixels of the picture along its top and left edges.
func (c Canvas) Ruler() {
	c.graduate(10, func(at int) int {
		if at%50 == 0 {
			return 12
		}
		return 5
	})
}

func (c Canvas) graduate(step int, length func(at int) int) {
	for at := step; at < max(c.Rect.Dx(), c.Rect.Dy()); at += step {
		c.fill(image.Rect(at, 0, at+1, length(at)), gridColor)
		c.fill(image.Rect(0, at, length(at), at+1), gridColor)
	}
	for at := 100; at < max(c.Rect.Dx(), c.Rect.Dy()); at += 100 {
		c.label(image.Pt(at+1, 0), strconv.Itoa(at), labelColor)
		c.label(image.Pt(0, at+1), strconv.Itoa(at), labelColor)
	}
}

// Cursor draws cross hairs that leave the point itself in view.
func (c Canvas) Cursor(at observe.Point) {
	const gap, reach = 3, 12
	pixel := c.box(observe.RectAt(at.X, at.Y, 1, 1))
	middle := pixel.Min.Add(pixel.Size().Div(2))
	for _, arm := range []image.Rectangle{
		image.Rect(-reach, 0, -gap, 1), image.Rect(gap+1, 0, reach+1, 1),
		image.Rect(0, -reach, 1, -gap), image.Rect(0, gap+1, 1, reach+1),
	} {
		c.fill(arm.Add(middle).Inset(-1), color.White)
		c.fill(arm.Add(middle), cursorColor)
	}
}

func (c Canvas) outline(r image.Rectangle, paint color.Color) {
	c.fill(image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+1), paint)
	c.fill(image.Rect(r.Min.X, r.Max.Y-1, r.Max.X, r.Max.Y), paint)
	c.fill(image.Rect(r.Min.X, r.Min.Y, r.Min.X+1, r.Max.Y), paint)
	c.fill(image.Rect(r.Max.X-1, r.Min.Y, r.Max.X, r.Max.Y), paint)
}

func labelSize(text string) image.Point { return image.Pt(len(text)*face.Advance+2, face.Ascent+1) }

func (c Canvas) label(at image.Point, text string, ground color.Color) {
	c.fill(image.Rectangle{Min: at, Max: at.Add(labelSize(text))}, ground)
	pen := font.Drawer{Dst: c.RGBA, Src: image.White, Face: face, Dot: fixed.P(at.X+1, at.Y+face.Ascent-1)}
	pen.DrawString(text)
}

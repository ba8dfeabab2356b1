package vlm

import (
	"fmt"
	"image"
	"math"
	"regexp"
	"strconv"
	"strings"

	"saccade/internal/fault"
	"saccade/observe"
)

// A convention is how a family of models was trained to write a box.
type convention struct {
	// full is the value at the right and bottom edges, or 0 for pixels.
	full   float64
	yFirst bool
}

var conventions = map[string]convention{
	"pixels":         {},
	"thousandths":    {full: 1000},
	"thousandths_yx": {full: 1000, yFirst: true},
	"percent":        {full: 100},
	"fractions":      {full: 1},
}

// The first pattern that matches a model's name decides. Others are asked for pixels.
var families = []struct {
	pattern    *regexp.Regexp
	convention string
}{
	{regexp.MustCompile(`gemini|gemma`), "thousandths_yx"},
	{regexp.MustCompile(`qwen-?2[._]5|ui-tars-1[._]5`), "pixels"},
	{regexp.MustCompile(`qwen|ui-tars|glm|internvl|minicpm`), "thousandths"},
	{regexp.MustCompile(`molmo`), "percent"},
	{regexp.MustCompile(`llava|moondream`), "fractions"},
}

func conventionFor(name, model string) (convention, error) {
	if name == "" || name == "auto" {
		for _, family := range families {
			if family.pattern.MatchString(strings.ToLower(model)) {
				return conventions[family.convention], nil
			}
		}
		return conventions["pixels"], nil
	}
	c, known := conventions[name]
	if !known {
		return c, fault.New(fault.InvalidArgument, "choose auto, pixels, thousandths, thousandths_yx, percent or fractions",
			"there is no coordinate convention %s", observe.Quote(name))
	}
	return c, nil
}

// pictureSize returns the size in which to send a picture for grounding.
func (c convention) pictureSize(size image.Point) image.Point {
	if c.full != 0 {
		return fit(size, maxSide, maxSide)
	}
	// An answer in pixels is wrong if the endpoint resizes the picture, as some do
	// past 768 pixels on the short side, and others to whole patches.
	const patch, long, short = 28, 1344, 756
	size = fit(size, long, short)
	return image.Pt(max(1, (size.X+patch/2)/patch)*patch, max(1, (size.Y+patch/2)/patch)*patch)
}

func (c convention) explain(size image.Point) string {
	order := "[left, top, right, bottom]"
	if c.yFirst {
		order = "[ymin, xmin, ymax, xmax]"
	}
	if c.full == 0 {
		return fmt.Sprintf("%s in pixels of the %dx%d image", order, size.X, size.Y)
	}
	return fmt.Sprintf("%s, normalised to 0-%g", order, c.full)
}

// extent returns the values at the right and bottom edges.
func (c convention) extent(size image.Point) (x, y float64) {
	if c.full == 0 {
		return float64(size.X), float64(size.Y)
	}
	return c.full, c.full
}

// write gives a desktop box in the convention.
func (c convention) write(box observe.Rect, s shot) string {
	box = box.Intersect(s.area).Add(observe.Point{}.Sub(s.area.Origin()))
	width, height := c.extent(s.Rect.Size())
	decimals := 0
	if c.full != 0 {
		decimals = 3 - int(math.Round(math.Log10(c.full)))
	}
	x := func(v int) string {
		return strconv.FormatFloat(float64(v)*width/float64(s.area.Width()), 'f', decimals, 64)
	}
	y := func(v int) string {
		return strconv.FormatFloat(float64(v)*height/float64(s.area.Height()), 'f', decimals, 64)
	}
	sides := []string{x(box.Left), y(box.Top), x(box.Right), y(box.Bottom)}
	if c.yFirst {
		sides = []string{sides[1], sides[0], sides[3], sides[2]}
	}
	return "[" + strings.Join(sides, ", ") + "]"
}

// read turns a box, or a point, into desktop pixels. It fails for anything
// else, and for what lies outside the picture.
func (c convention) read(values []float64, s shot) (observe.Rect, bool) {
	if len(values) == 2 {
		values = []float64{values[0], values[1], values[0], values[1]}
	}
	if len(values) != 4 {
		return observe.Rect{}, false
	}
	left, top, right, bottom := values[0], values[1], values[2], values[3]
	if c.yFirst {
		left, top, right, bottom = top, left, bottom, right
	}
	width, height := c.extent(s.Rect.Size())
	// Models that think in fractions answer so whatever they are asked.
	fractions := c.full != 1 && right <= 1 && bottom <= 1
	if left < 0 || top < 0 || left > right || top > bottom || right > width || bottom > height || fractions {
		return observe.Rect{}, false
	}
	x := func(v float64) int { return s.area.Left + int(math.Round(v/width*float64(s.area.Width()))) }
	y := func(v float64) int { return s.area.Top + int(math.Round(v/height*float64(s.area.Height()))) }
	return observe.Rect{Left: x(left), Top: y(top), Right: max(x(right), x(left)+1), Bottom: max(y(bottom), y(top)+1)}, true
}

package icons

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"image"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/srwiley/oksvg"
	"github.com/srwiley/rasterx"
)

// The bounds on one SVG file, whose parts may use each other without end.
const maxSVGDepth, maxSVGParts, maxClassBytes = 32, 2_000, 1_000

// An svgNode is an element of an SVG file.
type svgNode struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Children []*svgNode `xml:",any"`
	Text     string     `xml:",chardata"`
}

// A sketcher rewrites an SVG file as a plain list of shapes in flat colours. oksvg by
// itself gives up on most drawings from a real editor, or paints their gradients black.
type sketcher struct {
	byID map[string]*svgNode
	// classes holds the declarations of each class of the style sheets.
	classes map[string]string
	shapes  strings.Builder
	parts   int
}

var (
	classRule = regexp.MustCompile(`([^{}]+)\{([^}]*)\}`)
	number    = regexp.MustCompile(`[-+]?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?`)
	reference = regexp.MustCompile(`^(?:url\(["']?)?#([^"')]+)`)

	inherited = []string{"fill", "stroke", "fill-opacity", "stroke-opacity", "stroke-width", "stroke-linecap", "stroke-linejoin"}
	geometry  = []string{"d", "points", "x", "y", "width", "height", "rx", "ry", "cx", "cy", "r", "x1", "y1", "x2", "y2"}
)

// renderSVG draws a file at each size, or returns nothing if it is unreadable.
func renderSVG(data []byte, sizes ...int) (images []image.Image) {
	// oksvg indexes past the end of some malformed paths; one such file in a
	// theme must not end the process.
	defer func() {
		if recover() != nil {
			images = nil
		}
	}()
	var root svgNode
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.Strict, decoder.CharsetReader = false, oksvg.NewReaderLabel
	if decoder.Decode(&root) != nil {
		return nil
	}
	s := sketcher{byID: map[string]*svgNode{}, classes: map[string]string{}}
	s.survey(&root)
	s.add(&root, map[string]string{"fill": "black", "stroke-width": "1"}, "", 1, 0)
	icon, err := oksvg.ReadIconStream(strings.NewReader("<g>"+s.shapes.String()+"</g>"), oksvg.IgnoreErrorMode)
	own := s.properties(&root)
	view := number.FindAllString(cmp.Or(own["viewBox"], "0 0 "+own["width"]+" "+own["height"]), -1)
	if err != nil || len(view) != 4 || min(numberOr(view[2], 0), numberOr(view[3], 0)) <= 0 {
		return nil
	}
	for _, size := range sizes {
		// oksvg scales the width of strokes only under a transform that is not uniform.
		const uneven = 1.0001
		scale, img := float64(size)/max(numberOr(view[2], 0), numberOr(view[3], 0)), image.NewRGBA(image.Rect(0, 0, size, size))
		icon.Transform = rasterx.Identity.Scale(scale, scale*uneven).Translate(-numberOr(view[0], 0), -numberOr(view[1], 0))
		icon.Draw(rasterx.NewDasher(size, size, rasterx.NewScannerGV(size, size, img, img.Rect)), 1)
		images = append(images, img)
	}
	return images
}

// numberOr reads a number, whatever its unit.
func numberOr(text string, otherwise float64) float64 {
	if value, err := strconv.ParseFloat(number.FindString(text), 64); err == nil {
		return value
	}
	return otherwise
}

// survey notes the ids and classes below n.
func (s *sketcher) survey(n *svgNode) {
	if at := slices.IndexFunc(n.Attrs, func(a xml.Attr) bool { return a.Name.Local == "id" }); at >= 0 {
		s.byID[n.Attrs[at].Value] = n
	}
	if n.XMLName.Local == "style" {
		for _, rule := range classRule.FindAllStringSubmatch(n.Text, maxSVGParts) {
			for selector := range strings.SplitSeq(rule[1], ",") {
				if selector = strings.TrimSpace(selector); len(s.classes[selector])+len(rule[2]) <= maxClassBytes {
					s.classes[selector] += ";" + rule[2]
				}
			}
		}
	}
	for _, child := range n.Children {
		s.survey(child)
	}
}

// properties returns n's attributes, overruled by its classes and its style.
func (s *sketcher) properties(n *svgNode) map[string]string {
	own := map[string]string{}
	for _, attr := range n.Attrs {
		own[attr.Name.Local] = attr.Value
	}
	var declarations []string
	for class := range strings.FieldsSeq(own["class"]) {
		declarations = append(declarations, s.classes["."+class])
	}
	for declaration := range strings.SplitSeq(strings.Join(append(declarations, own["style"]), ";"), ";") {
		if name, value, ok := strings.Cut(declaration, ":"); ok {
			own[strings.TrimSpace(name)] = strings.TrimSpace(value)
		}
	}
	return own
}

// target returns the element that a link or a paint refers to, or nil.
func (s *sketcher) target(link string) *svgNode {
	if id := reference.FindStringSubmatch(link); id != nil {
		return s.byID[id[1]]
	}
	return nil
}

// add lists the shapes of n, given what it has from the elements around it.
func (s *sketcher) add(n *svgNode, style map[string]string, transform string, opacity float64, depth int) {
	if s.parts++; n == nil || s.parts > maxSVGParts || depth > maxSVGDepth || s.shapes.Len() > 2*maxFileBytes {
		return
	}
	own, style := s.properties(n), maps.Clone(style)
	if own["display"] == "none" {
		return
	}
	for _, name := range inherited {
		if value := own[name]; value != "" && value != "inherit" {
			style[name] = value
		}
	}
	transform, opacity = transform+" "+strings.ReplaceAll(own["transform"], "),", ") "), opacity*numberOr(own["opacity"], 1)
	switch n.XMLName.Local {
	case "svg", "g", "a", "switch":
		for _, child := range n.Children {
			s.add(child, style, transform, opacity, depth+1)
		}
	case "use":
		s.add(s.target(own["href"]), style, fmt.Sprintf("%s translate(%f %f)", transform, numberOr(own["x"], 0), numberOr(own["y"], 0)), opacity, depth+1)
	case "path", "rect", "circle", "ellipse", "line", "polyline", "polygon":
		fmt.Fprintf(&s.shapes, `<%s transform=%q stroke-width="%f" stroke-linecap=%q stroke-linejoin=%q`,
			n.XMLName.Local, oneLine(transform), numberOr(style["stroke-width"], 1), style["stroke-linecap"], style["stroke-linejoin"])
		for _, kind := range []string{"fill", "stroke"} {
			colour, alpha := s.paint(style[kind])
			fmt.Fprintf(&s.shapes, ` %s=%q %[1]s-opacity="%[3]f"`, kind, colour, alpha*opacity*numberOr(style[kind+"-opacity"], 1))
		}
		own["rx"], own["ry"] = cmp.Or(own["rx"], own["ry"]), cmp.Or(own["ry"], own["rx"])
		for _, name := range geometry {
			if own[name] != "" {
				fmt.Fprintf(&s.shapes, ` %s=%q`, name, oneLine(own[name]))
			}
		}
		s.shapes.WriteString("/>")
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// paint returns a colour that oksvg knows, and its opacity. For a gradient it is the mean of the stops.
func (s *sketcher) paint(value string) (colour string, alpha float64) {
	if !strings.HasPrefix(value, "url(") {
		if _, err := oksvg.ParseSVGColor(value); err != nil {
			return "black", 1 // the colour of the text, as a rule
		}
		return cmp.Or(value, "none"), 1
	}
	gradient := s.target(value)
	for hops := 0; gradient != nil && len(gradient.Children) == 0 && hops < maxSVGDepth; hops++ {
		gradient = s.target(s.properties(gradient)["href"])
	}
	if gradient == nil {
		return "none", 1
	}
	var red, green, blue float64
	for _, stop := range gradient.Children {
		own := s.properties(stop)
		weight := numberOr(own["stop-opacity"], 1)
		if shade, _ := oksvg.ParseSVGColor(own["stop-color"]); shade != nil {
			r, g, b, _ := shade.RGBA()
			red, green, blue = red+weight*float64(r>>8), green+weight*float64(g>>8), blue+weight*float64(b>>8)
		}
		alpha += weight
	}
	if alpha <= 0 {
		return "none", 1
	}
	return fmt.Sprintf("#%02x%02x%02x", uint8(red/alpha), uint8(green/alpha), uint8(blue/alpha)), alpha / float64(len(gradient.Children))
}

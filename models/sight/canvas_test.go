//go:build cgo && gocv_specific_modules

package sight_test

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"os"
	"sync"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"saccade/internal/imaging"
	"saccade/models/icons"
	"saccade/models/sight"
	"saccade/observe"
)

// A canvas is a monitor to draw on, in logical pixels.
type canvas struct {
	*image.RGBA
	t     testing.TB
	scale float64
	font  []byte
	// windows is nil where the desktop lists none.
	windows []observe.Window
}

func newCanvas(t testing.TB, width, height int, scale float64, ground color.Color) *canvas {
	c := &canvas{t: t, scale: scale, font: goregular.TTF}
	c.RGBA = image.NewRGBA(image.Rect(0, 0, c.px(width), c.px(height)))
	c.fill(0, 0, width, height, ground)
	return c
}

// canvasOf shows a picture from testdata.
func canvasOf(t testing.TB, file string) *canvas {
	t.Helper()
	picture, err := imaging.DecodeFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	c := newCanvas(t, picture.Bounds().Dx(), picture.Bounds().Dy(), 1, color.White)
	draw.Draw(c, c.Rect, picture, image.Point{}, draw.Src)
	return c
}

func gray(level uint8) color.Color { return color.Gray{Y: level} }

func (c *canvas) px(logical int) int { return int(math.Round(float64(logical) * c.scale)) }

func (c *canvas) fill(x, y, width, height int, paint color.Color) {
	draw.Draw(c, image.Rect(c.px(x), c.px(y), c.px(x+width), c.px(y+height)), image.NewUniform(paint), image.Point{}, draw.Src)
}

func (c *canvas) box(x, y, width, height int, border, inside color.Color) {
	c.fill(x, y, width, height, border)
	c.fill(x+1, y+1, width-2, height-2, inside)
}

// shape paints where inside holds, within reach of a centre, with smooth edges.
func (c *canvas) shape(cx, cy, reach float64, paint color.Color, inside func(x, y float64) bool) {
	const samples = 4
	area := image.Rect(int((cx-reach)*c.scale), int((cy-reach)*c.scale), int((cx+reach)*c.scale)+1, int((cy+reach)*c.scale)+1)
	mask := image.NewAlpha(area)
	for y := area.Min.Y * samples; y < area.Max.Y*samples; y++ {
		for x := area.Min.X * samples; x < area.Max.X*samples; x++ {
			if inside((float64(x)+0.5)/samples/c.scale-cx, (float64(y)+0.5)/samples/c.scale-cy) {
				at := mask.PixOffset(x/samples, y/samples)
				mask.Pix[at] = uint8(min(int(mask.Pix[at])+16, 255))
			}
		}
	}
	draw.DrawMask(c, area, image.NewUniform(paint), image.Point{}, mask, area.Min, draw.Over)
}

func (c *canvas) disc(cx, cy, radius float64, paint color.Color) {
	c.shape(cx, cy, radius, paint, func(x, y float64) bool { return math.Hypot(x, y) <= radius })
}

// text writes on a baseline and returns where it ends.
func (c *canvas) text(x, baseline int, size float64, paint color.Color, text string) int {
	parsed, err := opentype.Parse(c.font)
	if err != nil {
		c.t.Fatal(err)
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size * c.scale, DPI: 72})
	if err != nil {
		c.t.Fatal(err)
	}
	pen := font.Drawer{Dst: c, Src: image.NewUniform(paint), Face: face, Dot: fixed.P(c.px(x), c.px(baseline))}
	pen.DrawString(text)
	return int(math.Ceil(float64(pen.Dot.X.Ceil()) / c.scale))
}

func (c *canvas) frame() observe.Frame {
	bounds := observe.RectAt(0, 0, int(float64(c.Rect.Dx())/c.scale), int(float64(c.Rect.Dy())/c.scale))
	return observe.Frame{Monitor: observe.Monitor{Name: "canvas", Bounds: bounds, Scale: c.scale}, Pixels: observe.PixelsOf(c.RGBA)}
}

func (c *canvas) Capture(context.Context) ([]observe.Frame, error) {
	return []observe.Frame{c.frame()}, nil
}

func (c *canvas) Windows(context.Context) ([]observe.Window, error) { return c.windows, nil }

// elements observes the canvas.
func (c *canvas) elements(s *sight.Sight) []observe.Element {
	c.t.Helper()
	sources := observe.Sources{Capture: c, Sight: s, SightBudget: math.MaxInt64 / 2}
	if c.windows != nil {
		sources.Windows = c
	}
	snapshot, err := observe.NewObserver(sources).Look(c.t.Context(), observe.Options{})
	if err != nil || len(snapshot.Degraded) > 0 {
		c.t.Fatal(err, snapshot)
	}
	return snapshot.Elements
}

func (c *canvas) names(s *sight.Sight) (names []string) {
	c.t.Helper()
	for _, e := range c.elements(s) {
		names = append(names, e.Name)
	}
	return names
}

// noThemes keeps the tests from depending on the icon themes that are installed.
var noThemes = sync.OnceValue(func() *icons.Namer {
	namer, _ := icons.New(icons.Options{ThemeDirs: []string{}}) // these options are valid
	return namer
})

func open(t testing.TB, options sight.Options) *sight.Sight {
	t.Helper()
	options.Icons = noThemes()
	s, err := sight.New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// eyes is the Sight under test, and engine names its OCR engine.
var (
	eyes   *sight.Sight
	engine string
)

// TestMain runs every test with each engine that needs no download.
func TestMain(m *testing.M) {
	for _, engine = range []string{"builtin", "tesseract"} {
		eyes, _ = sight.New(sight.Options{Engine: engine, Icons: noThemes()}) // these options are valid
		if code := m.Run(); code != 0 {
			fmt.Println("with the engine", engine)
			os.Exit(code)
		}
	}
}

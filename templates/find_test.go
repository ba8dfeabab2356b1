package templates

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"saccade/locate"
	"saccade/observe"
)

var _ locate.Templates = (*Store)(nil)

var (
	paper  = color.RGBA{246, 245, 244, 255}
	ink    = color.RGBA{30, 30, 30, 255}
	red    = color.RGBA{220, 40, 40, 255}
	green  = color.RGBA{40, 140, 40, 255}
	yellow = color.RGBA{250, 210, 40, 255}
)

// A canvas draws in logical pixels and renders afresh at its scale, as a toolkit does.
type canvas struct {
	*image.RGBA
	scale float64
}

func newCanvas(width, height int, scale float64, ground color.Color) canvas {
	c := canvas{image.NewRGBA(image.Rect(0, 0, int(float64(width)*scale), int(float64(height)*scale))), scale}
	draw.Draw(c, c.Rect, image.NewUniform(ground), image.Point{}, draw.Src)
	return c
}

func (c canvas) star(x, y, outer, inner float64, points int, fill color.Color) {
	r := vector.NewRasterizer(c.Rect.Dx(), c.Rect.Dy())
	for i := range 2 * points {
		radius, angle := []float64{outer, inner}[i%2], math.Pi*float64(i)/float64(points)
		px, py := float32((x+radius*math.Sin(angle))*c.scale), float32((y-radius*math.Cos(angle))*c.scale)
		if i == 0 {
			r.MoveTo(px, py)
		}
		r.LineTo(px, py)
	}
	r.ClosePath()
	r.Draw(c.RGBA, c.Rect, image.NewUniform(fill), image.Point{})
}

// logo fills 32x32 from x, y.
func (c canvas) logo(x, y float64, disc color.Color) {
	c.star(x+16, y+16, 14, 14, 20, disc)
	c.star(x+16, y+16, 10, 4, 5, yellow)
}

func (c canvas) text(t testing.TB, x, y float64, text string) {
	parsed, err := opentype.Parse(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: 14 * c.scale, DPI: 72})
	if err != nil {
		t.Fatal(err)
	}
	dot := fixed.P(int(math.Round(x*c.scale)), int(math.Round((y+15)*c.scale)))
	(&font.Drawer{Dst: c.RGBA, Src: image.NewUniform(ink), Face: face, Dot: dot}).DrawString(text)
}

func (c canvas) frame(monitorScale float64) observe.Frame {
	bounds := observe.RectAt(0, 0, int(float64(c.Rect.Dx())/monitorScale), int(float64(c.Rect.Dy())/monitorScale))
	return observe.Frame{Monitor: observe.Monitor{Bounds: bounds, Scale: monitorScale}, Pixels: observe.PixelsOf(c)}
}

func storeOf(t testing.TB, c canvas) *Store {
	t.Helper()
	s := NewStore(t.TempDir())
	if _, err := s.Save("it", c.RGBA, c.scale, false); err != nil {
		t.Fatal(err)
	}
	return s
}

// expect checks that the copies are centred on the given logical points, and nowhere else.
func expect(t *testing.T, s *Store, c canvas, monitorScale float64, centres ...image.Point) {
	t.Helper()
	found, err := s.Find(t.Context(), c.frame(monitorScale), c.Rect, "it")
	if err != nil || len(found) != len(centres) {
		t.Fatalf("found %v, %v; want copies at %v", found, err, centres)
	}
	for _, want := range centres {
		hit := false
		for _, seen := range found {
			sum := seen.Box.Min.Add(seen.Box.Max)
			hit = hit || math.Hypot(float64(sum.X)/2/c.scale-float64(want.X), float64(sum.Y)/2/c.scale-float64(want.Y)) < 2
		}
		if !hit {
			t.Errorf("no copy at %v in %v", want, found)
		}
	}
}

func TestEveryCopyAtEveryScale(t *testing.T) {
	for _, cutAt := range []float64{1, 2} {
		cut := newCanvas(32, 32, cutAt, paper)
		cut.logo(0, 0, red)
		s := storeOf(t, cut)
		for _, scale := range []float64{1, 1.25, 1.5, 2} {
			screen := newCanvas(260, 130, scale, paper)
			screen.logo(0, 0, red)
			screen.logo(101, 33, red)
			screen.logo(228, 98, red)
			screen.logo(50, 60, green)
			screen.star(180, 40, 14, 14, 20, red)
			screen.text(t, 10, 105, "Some words: O0o@*")
			for _, monitor := range []float64{scale, 1} { // the monitor's scale, then the application's own
				t.Run(fmt.Sprintf("cut %v drawn %v monitor %v", cutAt, scale, monitor), func(t *testing.T) {
					expect(t, s, screen, monitor, image.Pt(16, 16), image.Pt(117, 49), image.Pt(244, 114))
				})
			}
		}
	}
}

func TestOneOtherDigitIsNoCopy(t *testing.T) {
	cut := newCanvas(76, 20, 1, paper)
	cut.text(t, 4, 0, "Invoice 41")
	s := storeOf(t, cut)
	for _, scale := range []float64{1, 1.25, 1.5, 2} {
		t.Run(fmt.Sprint(scale), func(t *testing.T) {
			screen := newCanvas(140, 190, scale, paper)
			for i, name := range []string{"Invoice 47", "Invoice 41", "Invoice 14", "Invoice 42", "Invoice 44", "Invoice 11", "Invoice 4"} {
				screen.text(t, 25, float64(9+25*i), name)
			}
			expect(t, s, screen, scale, image.Pt(59, 44))
		})
	}
}

// Toolkits snap borders and baselines to whole pixels, so a button drawn larger is not its picture enlarged.
func TestAButtonRedrawnAtAnotherScale(t *testing.T) {
	button := func(c canvas, x, y float64, label string, sag float64) {
		box := image.Rect(int(x*c.scale), int(y*c.scale), int((x+100)*c.scale), int((y+28)*c.scale))
		draw.Draw(c, box, image.NewUniform(color.Gray{118}), image.Point{}, draw.Src)
		draw.Draw(c, box.Inset(int(c.scale)), image.NewUniform(color.Gray{239}), image.Point{}, draw.Src)
		c.text(t, x+16+sag, y+4+sag, label)
	}
	cut := newCanvas(100, 28, 1, paper)
	button(cut, 0, 0, "Invoice 41", 0)
	s := storeOf(t, cut)
	for _, scale := range []float64{1.25, 1.5, 2} {
		screen := newCanvas(240, 50, scale, paper)
		button(screen, 10, 11, "Invoice 47", 0.8)
		button(screen, 125, 11, "Invoice 41", 0.8)
		expect(t, s, screen, scale, image.Pt(175, 25))
	}
}

func TestTransparentPartsMatchAnyGround(t *testing.T) {
	cut := newCanvas(32, 32, 1, color.Transparent)
	cut.logo(0, 0, red)
	s := storeOf(t, cut)
	for _, scale := range []float64{1, 1.5} {
		screen := newCanvas(200, 80, scale, color.Black)
		screen.star(100, 40, 60, 5, 17, color.White)
		screen.logo(10, 10, red)
		screen.logo(90, 31, red)
		screen.logo(160, 10, green)
		expect(t, s, screen, scale, image.Pt(26, 26), image.Pt(106, 47))
	}
}

func TestShapeOfOneColour(t *testing.T) {
	cut := newCanvas(20, 20, 1, color.Transparent)
	cut.star(10, 10, 10, 4, 5, ink)
	s := storeOf(t, cut)
	for _, scale := range []float64{1, 1.5, 2} {
		for _, ground := range []color.Color{paper, yellow} {
			screen := newCanvas(200, 60, scale, ground)
			screen.star(31, 30, 10, 4, 5, ink)
			screen.star(70, 30, 10, 4, 4, ink)
			screen.star(110, 30, 10, 4, 5, red)
			screen.star(160, 30, 22, 22, 20, ink)
			expect(t, s, screen, scale, image.Pt(31, 30))
		}
	}
	expect(t, s, newCanvas(60, 60, 1, ink), 1)
}

func TestHoverHighlightStillMatches(t *testing.T) {
	cut := newCanvas(76, 20, 1, paper)
	cut.text(t, 4, 0, "Continue")
	screen := newCanvas(120, 40, 1, color.RGBA{230, 229, 228, 255})
	screen.text(t, 14, 10, "Continue")
	expect(t, storeOf(t, cut), screen, 1, image.Pt(48, 20))
}

// Halving turns a pattern of single pixels into plain grey.
func TestFullResolutionFindsWhatThePyramidLoses(t *testing.T) {
	cut, screen := newCanvas(32, 32, 1, color.Gray{128}), newCanvas(120, 80, 1, color.Gray{128})
	for i := range 32 * 32 {
		x, y := i%32, i/32
		depth := (x*y/8%5 + 1) * 24 * (1 - 2*((x+y)%2))
		cut.Set(x, y, color.Gray{uint8(128 + depth)})
	}
	draw.Draw(screen, cut.Rect.Add(image.Pt(41, 20)), cut, image.Point{}, draw.Src)
	expect(t, storeOf(t, cut), screen, 1, image.Pt(57, 36))
}

func TestResultsFollowTheScreenAndTheFile(t *testing.T) {
	cut := newCanvas(32, 32, 1, paper)
	cut.logo(0, 0, red)
	s, screen := storeOf(t, cut), newCanvas(120, 50, 1, paper)
	screen.logo(70, 8, green)
	expect(t, s, screen, 1)
	screen.logo(8, 8, red)
	expect(t, s, screen, 1, image.Pt(24, 24))
	cut = newCanvas(32, 32, 1, paper)
	cut.logo(0, 0, green)
	if _, err := NewStore(s.dir).Save("it", cut.RGBA, 1, true); err != nil {
		t.Fatal(err)
	}
	expect(t, s, screen, 1, image.Pt(86, 24))
	expect(t, s, newCanvas(8, 8, 1, paper), 1)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Find(ctx, screen.frame(1), image.Rect(1, 1, 100, 50), "it"); err == nil {
		t.Error("a cancelled search gave no error")
	}
}

func BenchmarkFind(b *testing.B) {
	for _, name := range []string{"present", "absent", "unchanged"} {
		b.Run(name, func(b *testing.B) {
			cut, screen := newCanvas(32, 32, 1, paper), newCanvas(1920, 1080, 1, paper)
			cut.logo(0, 0, red)
			for row := range 40 {
				screen.text(b, float64(row%5*300), float64(row*26), "The quick brown fox jumps over the lazy dog")
			}
			if name != "absent" {
				screen.logo(1701, 903, red)
			}
			s, f := storeOf(b, cut), screen.frame(1)
			_, _ = s.Find(b.Context(), f, screen.Rect, "it")
			for b.Loop() {
				if name != "unchanged" {
					s.recent = nil
				}
				if _, err := s.Find(b.Context(), f, screen.Rect, "it"); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

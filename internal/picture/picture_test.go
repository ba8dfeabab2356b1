package picture

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"saccade/internal/fault"
	"saccade/observe"
)

func frameOf(width, height int, scale float64, paint func(x, y int) byte) observe.Frame {
	p := observe.NewPixels(width, height)
	for i := range p.Pix {
		p.Pix[i] = paint(i/4%width, i/4/width)
	}
	return observe.Frame{Pixels: p, Monitor: observe.Monitor{Scale: scale, Bounds: observe.RectAt(0, 0, int(float64(width)/scale), int(float64(height)/scale))}}
}

func TestResamplingKeepsBrightness(t *testing.T) {
	white := frameOf(97, 61, 1, func(int, int) byte { return 255 })
	for _, size := range []image.Point{{1, 1}, {13, 7}, {96, 61}, {97, 61}, {400, 250}} {
		if c := Compose([]observe.Frame{white}, white.Monitor.Bounds, size); bytes.Count(c.Pix, []byte{255}) != len(c.Pix) {
			t.Errorf("white at %v is not white", size)
		}
	}
	stripes := frameOf(64, 64, 2, func(x, _ int) byte { return byte(200 * (x % 2)) })
	if got := Compose([]observe.Frame{stripes}, stripes.Monitor.Bounds, image.Pt(16, 16)).RGBAAt(5, 5); got != (color.RGBA{100, 100, 100, 255}) {
		t.Errorf("thin stripes shrink to %v, want their mean", got)
	}
}

func TestEncodeStaysWithinLimits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noise := frameOf(400, 300, 1, func(int, int) byte { return byte(random.Uint32()) })
	paint := func(size image.Point) *image.RGBA {
		return Compose([]observe.Frame{noise}, noise.Monitor.Bounds, size).RGBA
	}
	for _, c := range []struct {
		most      int
		mediaType string
		shrunk    bool
	}{{1_000_000, "image/png", false}, {200_000, "image/jpeg", false}, {9000, "image/jpeg", true}} {
		got, err := Limits{MaxBytes: c.most}.Encode(image.Pt(400, 300), paint)
		if err != nil || got.MediaType != c.mediaType || base64.StdEncoding.EncodedLen(len(got.Data)) > c.most || got.Size.X < 400 != c.shrunk {
			t.Errorf("within %d bytes: %s of %v in %d bytes (%v)", c.most, got.MediaType, got.Size, len(got.Data), err)
		}
	}
	if _, err := (Limits{MaxBytes: 10}).Encode(image.Pt(400, 300), paint); !fault.Is(err, fault.InvalidArgument) {
		t.Errorf("an impossible limit gives %v", err)
	}
}

func TestFractionalScaleIsNotResampled(t *testing.T) {
	f := frameOf(1280, 800, 1.5, func(int, int) byte { return 0 })
	if size, scale := Resolution([]observe.Frame{f}, f.Monitor.Bounds); size != image.Pt(1280, 800) || scale != 1.5 {
		t.Errorf("got %v at %v", size, scale)
	}
}

func TestSize(t *testing.T) {
	for screen, want := range map[image.Point]image.Point{
		{1280, 800}: {1280, 800}, {3840, 2160}: {1429, 804}, {7680, 1080}: {1568, 220}, {16000, 1}: {1568, 1},
	} {
		if got := (Limits{}).Size(screen.X, screen.Y, 1); got != want {
			t.Errorf("%v becomes %v, want %v", screen, got, want)
		}
	}
}

func BenchmarkScreenshot(b *testing.B) {
	f := frameOf(1920, 1080, 1, func(x, y int) byte { return byte(255 - 200*(x*x*y/7%9/8)*(y/14%3/2)) })
	for b.Loop() {
		_, err := Limits{}.Encode(Limits{}.Size(1920, 1080, 1), func(size image.Point) *image.RGBA {
			return Compose([]observe.Frame{f}, f.Monitor.Bounds, size).RGBA
		})
		if err != nil {
			b.Fatal(err)
		}
	}
}

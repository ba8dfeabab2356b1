//go:build cgo

package restore_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"saccade/internal/imaging"
	"saccade/internal/onnx"
	"saccade/internal/restore"
	"saccade/observe"
)

// page returns lines of text on a size that is no multiple of a tile, as drawn and as compressed.
func page(t *testing.T, quality int) (clean, noisy *observe.Pixels) {
	t.Helper()
	img := image.NewRGBA(image.Rect(0, 0, 301, 203))
	draw.Draw(img, img.Rect, image.NewUniform(color.Gray{Y: 235}), image.Point{}, draw.Src)
	parsed, err := opentype.Parse(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: 15, DPI: 72})
	if err != nil {
		t.Fatal(err)
	}
	for y := 20; y < 203; y += 30 {
		(&font.Drawer{Dst: img, Src: image.Black, Face: face, Dot: fixed.P(y/3, y)}).DrawString("Invoice 4172 is due on Friday")
	}
	var packed bytes.Buffer
	if err := jpeg.Encode(&packed, img, &jpeg.Options{Quality: quality}); err != nil {
		t.Fatal(err)
	}
	unpacked, err := jpeg.Decode(&packed)
	if err != nil {
		t.Fatal(err)
	}
	return observe.PixelsOf(img), observe.PixelsOf(unpacked)
}

func open(t *testing.T) *restore.Restorer {
	r := restore.New(onnx.Options{}, 2)
	t.Cleanup(func() { _ = r.Close() })
	return r
}

func restored(t *testing.T, r *restore.Restorer, px *observe.Pixels, area image.Rectangle) (out *observe.Pixels) {
	t.Helper()
	err := r.With(t.Context(), px, []image.Rectangle{area}, func(px *observe.Pixels) error {
		out = observe.PixelsOf(px.RGBA(area))
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// falseEdges counts the steps in px where clean has none.
func falseEdges(px, clean *observe.Pixels) (count int) {
	for i := 5; i < len(px.Pix); i += 4 {
		if clean.Pix[i] == clean.Pix[i-4] && max(px.Pix[i], px.Pix[i-4])-min(px.Pix[i], px.Pix[i-4]) >= 6 {
			count++
		}
	}
	return count
}

func TestCompressedGroundIsFlatAgain(t *testing.T) {
	for _, quality := range []int{50, 75, 90} {
		clean, noisy := page(t, quality)
		if before, after := falseEdges(noisy, clean), falseEdges(restored(t, open(t), noisy, noisy.Bounds()), clean); before < 500 || 4*after > before {
			t.Errorf("at quality %d, %d false edges of %d are left", quality, after, before)
		}
	}
}

func TestADrawnPictureIsLeftAlone(t *testing.T) {
	clean, _ := page(t, 75)
	err := open(t).With(t.Context(), clean, []image.Rectangle{clean.Bounds()}, func(px *observe.Pixels) error {
		if px != clean {
			return errors.New("it was replaced")
		}
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}

func TestAPartComesOutAsInTheWhole(t *testing.T) {
	_, noisy := page(t, 75)
	whole, was := restored(t, open(t), noisy, noisy.Bounds()), bytes.Clone(noisy.Pix)
	r := open(t)
	for _, part := range []image.Rectangle{image.Rect(60, 30, 140, 70), image.Rect(250, 180, 301, 203), image.Rect(0, 0, 70, 70)} {
		if !bytes.Equal(restored(t, r, noisy, part).Pix, observe.PixelsOf(whole.RGBA(part)).Pix) {
			t.Errorf("%v differs", part)
		}
	}
	if !bytes.Equal(noisy.Pix, was) {
		t.Error("the capture was written to")
	}
}

func TestRestoringEndsWithItsContext(t *testing.T) {
	_, noisy := page(t, 75)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := open(t).With(ctx, noisy, []image.Rectangle{noisy.Bounds()}, func(*observe.Pixels) error { return nil })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAPhotographIsLeftAlone(t *testing.T) {
	photo, err := imaging.DecodeFile("../../models/owl/testdata/cat_and_cup.png")
	if err != nil {
		t.Fatal(err)
	}
	px := observe.PixelsOf(observe.PixelsOf(photo).RGBA(image.Rect(12, 32, 188, 148))) // the cat
	if got := restored(t, open(t), px, px.Bounds()); !bytes.Equal(got.Pix, px.Pix) {
		t.Error("it was restored")
	}
}

func TestPicturesOfAnySize(t *testing.T) {
	_, noisy := page(t, 75)
	r := open(t)
	for _, size := range []image.Point{{1, 1}, {3, 200}, {300, 1}, {8, 8}, {65, 65}, {69, 70}, {129, 129}} {
		px := observe.PixelsOf(noisy.RGBA(image.Rectangle{Max: size}))
		if got := restored(t, r, px, px.Bounds()); got.Bounds() != px.Bounds() {
			t.Errorf("%v became %v", size, got.Bounds())
		}
	}
}

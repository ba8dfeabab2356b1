package imaging

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"saccade/internal/fault"
	"saccade/observe"
)

// redCornerPNG paints img's ground, then a red quarter.
func redCornerPNG(t *testing.T, img draw.Image, ground color.Color, corner image.Rectangle) []byte {
	draw.Draw(img, img.Bounds(), image.NewUniform(ground), image.Point{}, draw.Src)
	draw.Draw(img, corner, image.NewUniform(color.RGBA{255, 0, 0, 255}), image.Point{}, draw.Src)
	var out bytes.Buffer
	if err := png.Encode(&out, img); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestDecodeGivesOnePictureFromEveryFormat(t *testing.T) {
	whole, corner := image.Rect(0, 0, 32, 16), image.Rect(0, 0, 16, 8)
	fromBase64 := func(text string) []byte {
		data, _ := base64.StdEncoding.DecodeString(text)
		return data
	}
	sideways := image.NewRGBA(image.Rect(0, 0, 16, 32))
	redCornerPNG(t, sideways, color.White, image.Rect(0, 16, 8, 32))
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, sideways, &jpeg.Options{Quality: 100}); err != nil {
		t.Fatal(err)
	}
	turnClockwise := "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"

	for name, data := range map[string][]byte{
		"plain.png":     redCornerPNG(t, image.NewRGBA(whole), color.White, corner),
		"alpha.PNG":     redCornerPNG(t, image.NewNRGBA(whole), color.Transparent, corner),
		"deep.png":      redCornerPNG(t, image.NewNRGBA64(whole), color.Transparent, corner),
		"palette.jpg":   redCornerPNG(t, image.NewPaletted(whole, color.Palette{color.Transparent, color.RGBA{255, 0, 0, 255}}), color.Transparent, corner),
		"turned.JPEG":   slices.Insert(photo.Bytes(), 2, []byte(turnClockwise)...),
		"lossless.webp": fromBase64("UklGRigAAABXRUJQVlA4TBwAAAAvH8ADAA8w//M///MfWhALJvOX7s4gov8TQD0/"),
		"lossy.WebP":    fromBase64("UklGRkIAAABXRUJQVlA4IDYAAABwAQCdASogABAAAIAIJaACdAFi8AD++ggv///lNdv/rl3//WK3//dZ///3VO//cQ/z/VqAAAA="),
	} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		img, err := DecodeFile(path)
		if err != nil || img.Bounds().Size() != whole.Size() {
			t.Errorf("%s: %v, or the wrong size", name, err)
			continue
		}
		pixels := observe.PixelsOf(img).RGBA(whole)
		for _, at := range []image.Point{{4, 2}, {28, 2}, {4, 13}, {28, 13}} {
			if c := pixels.RGBAAt(at.X, at.Y); c.R < 230 || at.In(corner) && c.G > 25 || !at.In(corner) && c.G < 230 {
				t.Errorf("%s: %v at %v", name, c, at)
			}
		}
	}
}

func TestDecodeRefusals(t *testing.T) {
	good := redCornerPNG(t, image.NewRGBA(image.Rect(0, 0, 8, 8)), color.White, image.Rect(0, 0, 4, 4))
	// Only a header: the refusal cannot have come from decoding.
	huge := slices.Clone(good[:33])
	binary.BigEndian.PutUint64(huge[16:], 30_000<<32|30_000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	for want, data := range map[string][]byte{"30000x30000": huge, "damaged": good[:len(good)-20], "not a readable": []byte("hello")} {
		if _, err := Decode(bytes.NewReader(data)); !fault.Is(err, fault.InvalidArgument) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for _, path := range []string{t.TempDir(), filepath.Join(t.TempDir(), "missing.png")} {
		if _, err := DecodeFile(path); !fault.Is(err, fault.InvalidArgument) {
			t.Errorf("%s: %v", path, err)
		}
	}
}

package imaging

import (
	"bytes"
	"errors"
	"image"
	"io"
	"os"

	codecs "github.com/disintegration/imaging"
	_ "golang.org/x/image/webp" // registers the format

	"saccade/internal/fault"
	"saccade/observe"
)

// The limits of Decode. Two 8K screens side by side fit.
const (
	MaxImageBytes  = 100_000_000
	MaxImagePixels = 70_000_000
)

// Decode reads a PNG, JPEG, WebP, GIF, BMP or TIFF picture, whatever its file
// was called, and turns it upright as its EXIF data says. Transparency is kept:
// observe.PixelsOf lays it over white. A picture past the limits is refused
// from its header.
func Decode(r io.Reader) (image.Image, error) {
	const shrink, resave = "crop or shrink the picture", "save the picture again as PNG, JPEG or WebP"
	data, err := io.ReadAll(io.LimitReader(r, MaxImageBytes+1))
	if err != nil {
		return nil, fault.New(fault.InvalidArgument, "check the file", "cannot read the picture: %w", err)
	}
	if len(data) > MaxImageBytes {
		return nil, fault.New(fault.InvalidArgument, shrink, "the picture is larger than %d MB", MaxImageBytes/1_000_000)
	}
	header, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case err != nil:
		return nil, fault.New(fault.InvalidArgument, resave, "not a readable picture: %w", err)
	case header.Width < 1 || header.Height < 1:
		return nil, fault.New(fault.InvalidArgument, resave, "the picture is empty")
	case header.Width > MaxImagePixels/header.Height:
		return nil, fault.New(fault.InvalidArgument, shrink, "the picture is %dx%d, and the limit is %d pixels", header.Width, header.Height, MaxImagePixels)
	}
	img, err := codecs.Decode(bytes.NewReader(data), codecs.AutoOrientation(format == "jpeg"))
	if err != nil {
		return nil, fault.New(fault.InvalidArgument, resave, "the %s picture is damaged: %w", format, err)
	}
	return img, nil
}

// DecodeFile is Decode for a regular file. It does not wait on a pipe or device.
func DecodeFile(path string) (image.Image, error) {
	const hint = "give the path of a picture file"
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fault.New(fault.InvalidArgument, hint, "%s is not a regular file", observe.Quote(path))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fault.New(fault.InvalidArgument, hint, "cannot open %s: %w", observe.Quote(path), errors.Unwrap(err))
	}
	defer file.Close()
	img, err := Decode(file)
	if err != nil {
		failure := fault.From(err)
		failure.Message = observe.Quote(path) + ": " + failure.Message
		return nil, failure
	}
	return img, nil
}

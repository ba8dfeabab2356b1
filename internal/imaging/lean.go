//go:build !(cgo && gocv_specific_modules)

package imaging

import (
	"image"

	"saccade/internal/fault"
	"saccade/observe"
)

// Available says why this build cannot read pixels.
func Available() error {
	return fault.New(fault.Unavailable, "build saccade with `make build`",
		"this lean build has no OpenCV or Tesseract, so it cannot read pixels")
}

// Resize needs OpenCV.
func Resize(*image.Gray, image.Point, int) (*image.Gray, error) { return nil, Available() }

func withEdges(*observe.Pixels, image.Rectangle, func(gray, edges *image.Gray)) error {
	return Available()
}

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

// Lines needs OpenCV.
func Lines(*observe.Pixels, image.Rectangle, float64) ([]image.Rectangle, error) {
	return nil, Available()
}

// Enlarge needs OpenCV.
func Enlarge(*image.Gray, image.Point, int) (*image.Gray, error) { return nil, Available() }

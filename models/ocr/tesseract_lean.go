//go:build !(cgo && gocv_specific_modules)

package ocr

import (
	"context"
	"image"

	"saccade/internal/imaging"
)

type noTesseract struct{}

// NewTesseract returns an engine that says that this build lacks Tesseract.
func NewTesseract([]string, int) Engine { return noTesseract{} }

func (noTesseract) Load(context.Context) error { return imaging.Available() }
func (noTesseract) Read(context.Context, *image.Gray) ([]Word, error) {
	return nil, imaging.Available()
}
func (noTesseract) String() string { return "none (lean build)" }
func (noTesseract) Close() error   { return nil }

//go:build !(cgo && gocv_specific_modules)

package ocr

import (
	"context"
	"image"

	"saccade/internal/fault"
)

// TesseractBuilt says why this build has no Tesseract, as the lean one and that for Windows do not.
func TesseractBuilt() error {
	return fault.New(fault.Unavailable, "on Linux use the full build, from `make build`; or set ocr.engine to builtin, "+
		"or for Chinese and Japanese to ppocr-small after: saccade models pull ppocr-small",
		"this build has no Tesseract, which the settings ocr.engine or ocr.languages call for")
}

type noTesseract struct{}

// NewTesseract returns an engine that says that this build lacks Tesseract.
func NewTesseract([]string, int) Engine { return noTesseract{} }

func (noTesseract) Load(context.Context) error { return TesseractBuilt() }
func (noTesseract) Read(context.Context, *image.Gray) ([]Word, error) {
	return nil, TesseractBuilt()
}
func (noTesseract) String() string { return "none" }
func (noTesseract) Close() error   { return nil }

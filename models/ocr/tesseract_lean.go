//go:build !(cgo && gocv_specific_modules)

package ocr

import (
	"context"
	"image"

	"saccade/internal/fault"
)

// TesseractBuilt says why this build has no Tesseract, as the lean one and that for Windows do not.
func TesseractBuilt() error {
	return fault.New(fault.Unavailable, "leave the settings ocr.engine and ocr.languages out; or on Linux use the full build, from `make build`",
		"this build has no Tesseract, so it reads only the Latin, Cyrillic and Greek scripts, or Chinese with a PP-OCR model")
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

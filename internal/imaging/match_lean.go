//go:build !(cgo && gocv_specific_modules)

package imaging

import "image"

func (patternProbe) correlate(*image.Gray, func([]float32)) error { return Available() }

func halveGray(*image.Gray) (*image.Gray, error) { return nil, Available() }

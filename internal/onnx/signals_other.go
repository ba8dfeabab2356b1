//go:build cgo && !linux

package onnx

func keepSignalStack() (restore func()) { return func() {} }

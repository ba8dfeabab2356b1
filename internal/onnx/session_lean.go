//go:build !cgo

package onnx

import (
	"context"

	"saccade/internal/fault"
)

func errLean() error {
	return fault.New(fault.Unavailable, "build saccade with make build", "this binary was built without cgo, so it cannot run neural networks")
}

// Load fails in a build without cgo.
func Load(string) (Library, error) { return Library{}, errLean() }

// A Session cannot be opened in a build without cgo.
type Session struct{}

// Open fails in a build without cgo.
func Open(Model, Options) (*Session, error) { return nil, errLean() }

// Run fails in a build without cgo.
func (*Session) Run(context.Context, ...Tensor) ([]Tensor, error) { return nil, errLean() }

// Close has nothing to release.
func (*Session) Close() error { return nil }

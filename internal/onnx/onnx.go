// Package onnx runs neural networks with ONNX Runtime. The runtime is a shared
// library loaded on first use, so saccade builds and starts without it.
package onnx

import (
	"slices"

	"saccade/internal/fault"
)

// The execution providers that Options.Provider can name.
const (
	CPU      = "cpu"
	CUDA     = "cuda"
	OpenVINO = "openvino"
	ROCm     = "rocm"
)

// Options say how networks are run. The zero value is one CPU thread.
type Options struct {
	// Library is the path of ONNX Runtime's shared library. When empty, it is
	// sought beside the binary, in the user's data folder, then on the system.
	Library string
	// Provider is "cpu" (the default), "cuda", "openvino" or "rocm".
	Provider string
	// Threads is how many threads one run may use, by default one.
	Threads int
}

const maxThreads = 256

// Validate reports a bad option without loading anything.
func (o Options) Validate() error {
	if !slices.Contains([]string{"", CPU, CUDA, OpenVINO, ROCm}, o.Provider) {
		return fault.New(fault.InvalidArgument, "choose cpu, cuda, openvino or rocm", "unknown execution provider %q", o.Provider)
	}
	if o.Threads < 0 || o.Threads > maxThreads {
		return fault.New(fault.InvalidArgument, "leave it out for one thread", "%d threads is outside 1 to %d", o.Threads, maxThreads)
	}
	return nil
}

// A Library is the copy of ONNX Runtime that this process loaded.
type Library struct{ Path, Version string }

// A Model is a network and the names of the values to pass in and read out.
type Model struct {
	// Path names an .onnx file. Data holds one instead when Path is empty.
	Path string
	Data []byte
	// WeightsDir is the folder of the external tensors that Data refers to.
	WeightsDir      string
	Inputs, Outputs []string
}

// A Tensor is an array in row-major order. Either Floats or Ints is set;
// outputs are always Floats.
type Tensor struct {
	Shape  []int64
	Floats []float32
	Ints   []int64
}

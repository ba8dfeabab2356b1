//go:build cgo && linux && providers

package onnx

import (
	"flag"
	"math"
	"math/rand/v2"
	"runtime"
	"sync"
	"testing"
)

var (
	provider = flag.String("provider", "", "the execution provider to compare with the CPU")
	library  = flag.String("library", "", "a build of ONNX Runtime that has it")
)

// A network is one of the embedded models, with the shape that the product gives it.
type network struct {
	name  string
	model Model
	shape []int64
	// rest holds its further inputs.
	rest []Tensor
}

var embedded = []network{
	{"icons", Model{Path: "../../models/icons/classifier.onnx", Inputs: []string{"glyphs", "grounds"}, Outputs: []string{"probabilities"}}, []int64{1, 4, 32, 32}, []Tensor{{Shape: []int64{1, 3}, Floats: []float32{1, 1, 1}}}},
	{"reader", Model{Path: "../../models/ocr/reader.onnx", Inputs: []string{"ink"}, Outputs: []string{"symbols"}}, []int64{1, 1, 24, 176}, nil},
	{"restorer", Model{Path: "../restore/restorer.onnx", Inputs: []string{"compressed"}, Outputs: []string{"restored"}}, []int64{1, 3, 80, 80}, nil},
}

func (n network) open(t testing.TB, provider string) *Session {
	t.Helper()
	if provider == "" {
		t.Fatal("name a provider: make test-provider PROVIDER=openvino")
	}
	s, err := Open(n.model, Options{Library: *library, Provider: provider})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// input returns a picture of a few random bars.
func (n network) input(seed uint64) []Tensor {
	random, side := rand.New(rand.NewPCG(seed, 0)), int(n.shape[3])
	levels := make([]float32, int(n.shape[1]*n.shape[2])*side)
	for range 4 {
		at, level, upright := random.IntN(side-3), random.Float32(), random.IntN(2) == 0
		for i := range levels {
			if x, y := i%side, i/side%int(n.shape[2]); upright && at <= x && x < at+3 || !upright && at <= y && y < at+3 {
				levels[i] = level
			}
		}
	}
	return append([]Tensor{{Shape: n.shape, Floats: levels}}, n.rest...)
}

func TestProviderAgreesWithTheCPU(t *testing.T) {
	// Of a probability or a colour level. Providers may multiply with fewer bits.
	const tolerance = 0.01
	for _, n := range embedded {
		t.Run(n.name, func(t *testing.T) {
			cpu, other := n.open(t, CPU), n.open(t, *provider)
			var runs sync.WaitGroup
			for seed := range uint64(32) {
				runs.Go(func() {
					want, wantErr := cpu.Run(t.Context(), n.input(seed)...)
					got, err := other.Run(t.Context(), n.input(seed)...)
					if wantErr != nil || err != nil || len(got[0].Floats) != len(want[0].Floats) {
						t.Errorf("seed %d: %v on the CPU, %v with %s, or the sizes differ", seed, wantErr, err, *provider)
						return
					}
					for i, value := range got[0].Floats {
						if !(math.Abs(float64(value-want[0].Floats[i])) <= tolerance) {
							t.Errorf("seed %d: output %d is %v, and %v on the CPU", seed, i, value, want[0].Floats[i])
							return
						}
					}
				})
			}
			runs.Wait()
		})
	}
}

func TestProviderLeavesTheSignalStackToGo(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	before := currentSignalStack()
	if _, err := embedded[0].open(t, *provider).Run(t.Context(), embedded[0].input(0)...); err != nil {
		t.Fatal(err)
	}
	if after := currentSignalStack(); after != before {
		t.Errorf("the thread's signal stack went from %v to %v", before, after)
	}
}

func BenchmarkProvider(b *testing.B) {
	for _, n := range embedded {
		for _, provider := range []string{CPU, *provider} {
			b.Run(n.name+"/"+provider, func(b *testing.B) {
				s, input := n.open(b, provider), n.input(0)
				run := func() {
					if _, err := s.Run(b.Context(), input...); err != nil {
						b.Fatal(err)
					}
				}
				run() // the first compiles kernels
				for b.Loop() {
					run()
				}
			})
		}
	}
}

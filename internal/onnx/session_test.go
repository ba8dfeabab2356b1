//go:build cgo

package onnx

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"saccade/internal/fault"
)

// lookup returns a model that adds the chosen entries of a table to its first input.
func lookup() Model {
	var g Graph
	values, chosen := g.Input(Float32, 2), g.Input(Int64, 2)
	table := g.Constant(Tensor{Shape: []int64{3}, Floats: []float32{10, 20, 30}})
	return g.Model(g.Op("Add", values, g.Op("Gather", table, chosen)))
}

var lookupInputs = []Tensor{{Shape: []int64{2}, Floats: []float32{1, 2}}, {Shape: []int64{2}, Ints: []int64{2, 0}}}

func open(t *testing.T, m Model) *Session {
	t.Helper()
	s, err := Open(m, Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func writeFile(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestRunsFromMemoryAndFromAFileConcurrently(t *testing.T) {
	onDisk := lookup()
	onDisk.Path, onDisk.Data = writeFile(t, "lookup.onnx", onDisk.Data), nil
	var runs sync.WaitGroup
	for _, s := range []*Session{open(t, lookup()), open(t, onDisk)} {
		for range 8 {
			runs.Go(func() {
				got, err := s.Run(t.Context(), lookupInputs...)
				if err != nil || !slices.Equal(got[0].Floats, []float32{31, 12}) || !slices.Equal(got[0].Shape, []int64{2}) {
					t.Errorf("got %v, %v", got, err)
				}
			})
		}
	}
	runs.Wait()
}

func TestWeightsInAnotherFile(t *testing.T) {
	path := writeFile(t, "weights", []byte("head\x00\x00\x40\x40")) // 3.0 after four other bytes
	var g Graph
	m := g.Model(g.Op("Mul", g.Input(Float32, 2), g.External("weights", 4, 4, []int64{1})))
	m.WeightsDir = filepath.Dir(path)
	if got, err := open(t, m).Run(t.Context(), lookupInputs[0]); err != nil || !slices.Equal(got[0].Floats, []float32{3, 6}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestBadRunsAreErrors(t *testing.T) {
	s := open(t, lookup())
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Run(ended, lookupInputs...); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
	for name, inputs := range map[string][]Tensor{
		"too few inputs": lookupInputs[:1],
		"too few values": {{Shape: []int64{2}, Floats: []float32{1}}, lookupInputs[1]},
		"wrong type":     {lookupInputs[1], lookupInputs[1]},
	} {
		if _, err := s.Run(t.Context(), inputs...); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
	s.Close()
	if _, err := s.Run(t.Context(), lookupInputs...); !fault.Is(err, fault.Unavailable) {
		t.Errorf("closed: got %v", err)
	}
}

func TestOpenSaysWhatIsWrong(t *testing.T) {
	open(t, lookup())
	for _, c := range []struct {
		model    Model
		options  Options
		code     fault.Code
		mentions string
	}{
		{Model{Data: []byte("not a model")}, Options{}, fault.Unavailable, "cannot load the model"},
		{lookup(), Options{Provider: "tpu"}, fault.InvalidArgument, "cpu, cuda, openvino or rocm"},
		{lookup(), Options{Threads: -1}, fault.InvalidArgument, "threads"},
		{lookup(), Options{Library: "/another.so"}, fault.Unavailable, "already loaded"},
		// The library that set-up installs has only the CPU provider.
		{lookup(), Options{Provider: CUDA}, fault.Unavailable, "no working cuda provider"},
		{lookup(), Options{Provider: OpenVINO}, fault.Unavailable, "no working openvino provider"},
		{lookup(), Options{Provider: ROCm}, fault.Unavailable, "no working rocm provider"},
	} {
		if _, err := Open(c.model, c.options); !fault.Is(err, c.code) || !strings.Contains(err.Error(), c.mentions) {
			t.Errorf("%+v: got %v, want %s about %q", c.options, err, c.code, c.mentions)
		}
	}
}

func TestAMissingLibraryCanBeSuppliedLater(t *testing.T) {
	const marker = "SACCADE_TEST_FRESH_PROCESS"
	if os.Getenv(marker) == "" { // a process loads the library only once
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), marker+"=1", "ORT_DISABLE_TELEMETRY=0")
		if output, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		return
	}
	if _, err := Load(filepath.Join(t.TempDir(), "absent.so")); !fault.Is(err, fault.Unavailable) || !strings.Contains(err.Error(), "onnxruntime.sh") {
		t.Errorf("got %v, want the remedy", err)
	}
	if library, err := Load(""); err != nil || library.Version == "" {
		t.Errorf("got %+v, %v", library, err)
	}
	if os.Getenv("ORT_DISABLE_TELEMETRY") != "1" {
		t.Error("telemetry was left on")
	}
}

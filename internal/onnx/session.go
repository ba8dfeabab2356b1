//go:build cgo

package onnx

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	ort "github.com/yalue/onnxruntime_go"

	"saccade/internal/fault"
)

const badModelHint = "replace the model's files; saccade models pull NAME checks and repairs them"

// A Session is a loaded network. It is safe for concurrent use.
type Session struct {
	mu      sync.RWMutex // held for reading during a run, so that Close waits
	session *ort.DynamicAdvancedSession
	outputs int
}

// Open loads the runtime if need be, and then the model.
func Open(m Model, o Options) (*Session, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	library, err := Load(o.Library)
	if err != nil {
		return nil, err
	}
	defer keepSignalStack()()
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	defer options.Destroy() //nolint:errcheck // it only frees memory
	if err := configure(options, m, o); err != nil {
		return nil, fmt.Errorf("configure ONNX Runtime: %w", err)
	}
	if err := addProvider(options, o.Provider); err != nil {
		return nil, fault.New(fault.Unavailable, "use the cpu provider, or name a build of ONNX Runtime that has this one",
			"%s has no working %s provider: %q", library.Path, o.Provider, err)
	}
	s := &Session{outputs: len(m.Outputs)}
	if m.Path != "" {
		s.session, err = ort.NewDynamicAdvancedSession(m.Path, m.Inputs, m.Outputs, options)
	} else {
		s.session, err = ort.NewDynamicAdvancedSessionWithONNXData(m.Data, m.Inputs, m.Outputs, options)
	}
	if err != nil {
		return nil, fault.New(fault.Unavailable, badModelHint, "cannot load the model: %q", err)
	}
	return s, nil
}

func configure(options *ort.SessionOptions, m Model, o Options) error {
	err := errors.Join(
		options.SetIntraOpNumThreads(max(o.Threads, 1)),
		options.SetInterOpNumThreads(1),
		// A plan takes one large block for each shape of input, and most networks here see many shapes.
		options.SetMemPattern(false),
		// Spinning threads would take CPU time from the application being watched.
		options.AddSessionConfigEntry("session.intra_op.allow_spinning", "0"),
		options.AddSessionConfigEntry("session.inter_op.allow_spinning", "0"),
	)
	if err != nil || m.WeightsDir == "" {
		return err
	}
	return options.AddSessionConfigEntry("session.model_external_initializers_file_folder_path", m.WeightsDir)
}

func addProvider(options *ort.SessionOptions, provider string) error {
	switch provider {
	case CUDA:
		cuda, err := ort.NewCUDAProviderOptions()
		if err != nil {
			return err
		}
		return errors.Join(options.AppendExecutionProviderCUDA(cuda), cuda.Destroy())
	case OpenVINO:
		return options.AppendExecutionProviderOpenVINO(nil)
	case ROCm:
		// Since ONNX Runtime 1.23, MIGraphX is the only provider on ROCm.
		return options.AppendExecutionProvider("MIGraphX", nil)
	}
	return nil
}

// Run evaluates the network on inputs, in the order of Model.Inputs, and
// returns Model.Outputs. When ctx ends, it stops after the current operator.
func (s *Session) Run(ctx context.Context, inputs ...Tensor) ([]Tensor, error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if s.session == nil {
		return nil, fault.New(fault.Unavailable, "open the model again", "the model is closed")
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	values := make([]ort.Value, len(inputs)+s.outputs)
	defer func() {
		for _, value := range values {
			if value != nil {
				_ = value.Destroy()
			}
		}
	}()
	for i, input := range inputs {
		value, err := input.value()
		if err != nil {
			return nil, fmt.Errorf("input %d: %w", i, err)
		}
		values[i] = value
	}
	if err := s.run(ctx, values[:len(inputs)], values[len(inputs):]); err != nil {
		return nil, err
	}
	results := make([]Tensor, s.outputs)
	for i, value := range values[len(inputs):] {
		floats, ok := value.(*ort.Tensor[float32])
		if !ok {
			return nil, fault.New(fault.Unavailable, badModelHint, "output %d of the model is not float32", i)
		}
		// The binding has already copied the data into Go memory.
		results[i] = Tensor{Shape: slices.Clone(floats.GetShape()), Floats: floats.GetData()}
	}
	return results, nil
}

func (s *Session) run(ctx context.Context, inputs, outputs []ort.Value) error {
	options, err := ort.NewRunOptions()
	if err != nil {
		return err
	}
	defer options.Destroy() //nolint:errcheck // it only frees memory
	terminated := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		_ = options.Terminate()
		close(terminated)
	})
	err = s.session.RunWithOptions(inputs, outputs, options)
	if !stop() {
		<-terminated // options must outlive that call
		return ctx.Err()
	}
	if err != nil {
		return fault.New(fault.Unavailable, badModelHint, "the model failed: %q", err)
	}
	return nil
}

func (t Tensor) value() (ort.Value, error) {
	if t.Ints != nil {
		return ort.NewTensor(t.Shape, t.Ints)
	}
	return ort.NewTensor(t.Shape, t.Floats)
}

// Close waits for runs in progress and frees the network.
func (s *Session) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	session := s.session
	if session == nil {
		return nil
	}
	s.session = nil
	return session.Destroy()
}

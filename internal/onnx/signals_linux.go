//go:build cgo

package onnx

// #include <signal.h>
import "C"

import "runtime"

// A signalStack is where a thread's signals are handled.
type signalStack = C.stack_t

func currentSignalStack() (stack signalStack) {
	C.sigaltstack(nil, &stack)
	return stack
}

// keepSignalStack pins the goroutine to its thread until restore, which gives
// that thread Go's signal stack back. OpenVINO puts its own in place as it
// loads and unmaps it with the last session, so that the next signal to that
// thread, such as a preemption, would kill the process.
func keepSignalStack() (restore func()) {
	runtime.LockOSThread()
	stack := currentSignalStack()
	return func() {
		C.sigaltstack(&stack, nil)
		runtime.UnlockOSThread()
	}
}

//go:build cgo

package onnx

import (
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/adrg/xdg"
	ort "github.com/yalue/onnxruntime_go"

	"saccade/internal/fault"
)

const installHint = "install ONNX Runtime 1.24 or newer with packaging/onnxruntime.sh (make setup runs it)"

var loaded struct {
	sync.Mutex
	Library
}

// Load loads ONNX Runtime from path, or from the usual places when path is
// empty. A process holds one copy for good. A failure is not remembered, so
// installing the library needs no restart.
func Load(path string) (Library, error) {
	loaded.Lock()
	defer loaded.Unlock()
	if loaded.Path != "" {
		if path != "" && path != loaded.Path {
			return Library{}, fault.New(fault.Unavailable, "give every model the same library", "cannot load ONNX Runtime from %q: %q is already loaded", path, loaded.Path)
		}
		return loaded.Library, nil
	}
	if path == "" {
		path = findLibrary()
	}
	// From 1.29 the first event is sent during initialisation, before the
	// API's own switch can be reached.
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return Library{}, err
	}
	ort.SetSharedLibraryPath(path)
	if err := ort.InitializeEnvironment(ort.WithLogLevelFatal()); err != nil {
		return Library{}, fault.New(fault.Unavailable, installHint, "cannot load ONNX Runtime: %w", err)
	}
	if err := ort.DisableTelemetry(); err != nil {
		_ = ort.DestroyEnvironment()
		return Library{}, fault.New(fault.Unavailable, installHint, "cannot turn off ONNX Runtime's telemetry: %w", err)
	}
	loaded.Library = Library{Path: path, Version: ort.GetVersion()}
	return loaded.Library, nil
}

// findLibrary returns the first copy on disk, or else a bare name, which the
// system's loader resolves.
func findLibrary() string {
	name := "libonnxruntime.so.1"
	switch runtime.GOOS {
	case "windows":
		name = "onnxruntime.dll"
	case "darwin":
		name = "libonnxruntime.dylib"
	}
	var dirs []string
	if self, err := os.Executable(); err == nil {
		dirs = append(dirs, filepath.Dir(self), filepath.Join(filepath.Dir(self), "..", "lib", "saccade"))
	}
	for _, dir := range append(dirs, filepath.Join(xdg.DataHome, "saccade", "lib")) {
		path := filepath.Join(dir, name)
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return name
}

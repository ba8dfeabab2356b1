// Package pipewire receives one video stream from a PipeWire daemon.
//
// It speaks the native protocol itself, so that saccade needs neither cgo nor
// libpipewire. It acts as a client node of version 4, which daemons keep
// serving for the sake of sandboxed applications with older libraries.
package pipewire

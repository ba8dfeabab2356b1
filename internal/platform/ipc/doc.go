// Package ipc holds what the clients of compositors' control sockets share.
package ipc

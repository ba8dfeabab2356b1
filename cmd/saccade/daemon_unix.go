//go:build unix

package main

import "syscall"

// detached keeps a child out of the signals that end its parent's terminal or group.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

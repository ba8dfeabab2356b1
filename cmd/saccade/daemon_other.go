//go:build !unix

package main

import "syscall"

// detached asks for nothing where there are no private desktops, as the daemon will say.
func detached() *syscall.SysProcAttr { return nil }

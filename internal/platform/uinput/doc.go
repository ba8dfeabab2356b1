// Package uinput makes a keyboard, an absolute pointer and a touchpad in the
// kernel. They belong to the machine's seat, not to a desktop, so nothing is
// sent unless the display server that is meant has the device open.
package uinput

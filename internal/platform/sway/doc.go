// Package sway lists and changes windows through sway's IPC socket.
package sway

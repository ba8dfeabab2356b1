// Package wayfire lists and changes windows through Wayfire's plug-ins ipc and ipc-rules.
package wayfire

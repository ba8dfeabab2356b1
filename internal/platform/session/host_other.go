//go:build !linux

package session

import (
	"context"
	"os"
)

// Host returns the user's own desktop, which here is the one that the process runs on.
func Host(context.Context) (Session, error) { return Session{Env: os.Environ()}, nil }

//go:build linux

package portal

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"saccade/internal/fault"
)

// A TokenFile is the path of the file that keeps a restore token.
type TokenFile string

type storedToken struct {
	Version int    `json:"version"`
	Token   string `json:"token"`
}

// Load returns "" if there is none. A damaged file costs one more prompt.
func (f TokenFile) Load() string {
	var stored storedToken
	data, _ := os.ReadFile(string(f))
	if json.Unmarshal(data, &stored) != nil || stored.Version != 1 {
		return ""
	}
	return stored.Token
}

// lock keeps other processes waiting, as a token is good for one use.
func (f TokenFile) lock(ctx context.Context) (unlock func(), err error) {
	lock := flock.New(string(f) + ".lock")
	if err = os.MkdirAll(filepath.Dir(string(f)), 0o700); err == nil {
		_, err = lock.TryLockContext(ctx, 50*time.Millisecond)
	}
	if err != nil {
		return nil, fault.New(fault.Unavailable, "make its folder writable", "cannot lock %s: %w", f, err)
	}
	return func() { _ = lock.Unlock() }, nil
}

func (f TokenFile) save(token string) error {
	data, err := json.Marshal(storedToken{1, token})
	return errors.Join(err, os.WriteFile(string(f), data, 0o600))
}

package models

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"saccade/internal/fault"
)

const (
	defaultHub = "https://huggingface.co"
	// stallLimit is how long a download may go without a byte.
	stallLimit = 2 * time.Minute
	lockPoll   = 50 * time.Millisecond
)

var errStalled = errors.New("the server stopped sending")

// Progress says how far a Pull has come.
type Progress struct {
	// File is the name of the file in hand.
	File string
	// Done and Total count the bytes of the whole model.
	Done, Total int64
}

// Pull makes the named model complete and returns its folder. Files already
// there are checked, and replaced if they are damaged. progress may be nil; it
// is called on the caller's goroutine.
func (s Store) Pull(ctx context.Context, name string, progress func(Progress)) (string, error) {
	entry, err := s.find(name)
	if err != nil {
		return "", err
	}
	if progress == nil {
		progress = func(Progress) {}
	}
	if err := s.pull(ctx, entry, progress); err != nil {
		if ctx.Err() != nil {
			return "", fault.New(fault.Timeout, "pull it again", "the download of %s was interrupted: %w", name, ctx.Err())
		}
		hint := fmt.Sprintf("pull it again, or copy its files into %q", entry.Dir)
		if _, onDisk := errors.AsType[*fs.PathError](err); onDisk {
			hint = "name a folder for models that is writable and has room"
		}
		return "", fault.New(fault.Unavailable, hint, "cannot pull %s: %w", name, err)
	}
	return entry.Dir, nil
}

func (s Store) pull(ctx context.Context, entry Entry, progress func(Progress)) error {
	if err := os.MkdirAll(entry.Dir, 0o755); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(entry.Dir, ".lock"))
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return err
	}
	defer lock.Close()

	var done int64
	for _, f := range entry.Files {
		report := func(bytes int64) { progress(Progress{File: f.Name, Done: done + bytes, Total: entry.Size()}) }
		path := filepath.Join(entry.Dir, f.Name)
		if !f.intactAt(path) {
			if err := s.download(ctx, f, path, report); err != nil {
				return fmt.Errorf("%s: %w", f.Name, err)
			}
		}
		report(f.Size)
		done += f.Size
	}
	return nil
}

func (f File) intactAt(path string) bool {
	in, err := os.Open(path)
	if err != nil {
		return false
	}
	defer in.Close()
	return f.copyChecked(io.Discard, in) == nil
}

// copyChecked copies at most one byte more than f should have, and fails
// unless what it copied is f.
func (f File) copyChecked(dst io.Writer, src io.Reader) error {
	digest := sha256.New()
	if _, err := io.Copy(io.MultiWriter(dst, digest), io.LimitReader(src, f.Size+1)); err != nil {
		return err
	}
	if got := hex.EncodeToString(digest.Sum(nil)); got != f.SHA256 {
		return fmt.Errorf("its SHA-256 is %s, not %s", got, f.SHA256)
	}
	return nil
}

// download replaces path with f. Until the digest has matched, the bytes are
// under another name and nothing is at path.
func (s Store) download(ctx context.Context, f File, path string, report func(bytes int64)) error {
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(stallLimit, func() { cancel(errStalled) })
	defer stall.Stop()

	body, err := s.get(ctx, f)
	if err != nil {
		return err
	}
	defer body.Close()
	part, err := os.Create(path + ".part")
	if err != nil {
		return err
	}
	defer os.Remove(part.Name())
	counted := &counter{report: func(bytes int64) {
		stall.Reset(stallLimit)
		report(min(bytes, f.Size))
	}}
	if err := cmp.Or(f.copyChecked(io.MultiWriter(part, counted), body), part.Sync(), part.Close()); err != nil {
		return err
	}
	return os.Rename(part.Name(), path)
}

func (s Store) get(ctx context.Context, f File) (io.ReadCloser, error) {
	address, err := url.JoinPath(cmp.Or(s.Hub, defaultHub), f.Repo, "resolve", f.Revision, f.Path)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		response.Body.Close()
		return nil, fmt.Errorf("%s answered %d %s", request.URL.Redacted(), response.StatusCode, http.StatusText(response.StatusCode))
	}
	return response.Body, nil
}

// A counter reports how many bytes have been written to it.
type counter struct {
	bytes  int64
	report func(bytes int64)
}

func (c *counter) Write(p []byte) (int, error) {
	c.bytes += int64(len(p))
	c.report(c.bytes)
	return len(p), nil
}

package audit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"

	"github.com/gofrs/flock"

	"saccade/internal/fault"
)

const (
	headName = "head"
	// headSize is fixed, so that the head is rewritten in place and within one sector.
	headSize = 512
	// lockPatience is how long another process may keep the log to itself.
	lockPatience = 5 * time.Second
)

// A Folder holds one log: a file for each day, the head and a lock.
type Folder string

// In returns the log of a state folder.
func In(stateDir string) Folder { return Folder(filepath.Join(stateDir, "audit")) }

func (f Folder) path(name string) string { return filepath.Join(string(f), name) }

// lock keeps out every other writer, in this process too. It ends with its process.
func (f Folder) lock(options ...flock.Option) (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	lock := flock.New(f.path("lock"), options...)
	if _, err = lock.TryLockContext(ctx, 250*time.Microsecond); errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("another process has held %s for %v", lock.Path(), lockPatience)
	}
	return func() { _ = lock.Unlock() }, err
}

// A part is one day's file. Its name sorts by the first record, whatever the clock did.
type part string

var partName = regexp.MustCompile(`^[0-9]{12}-[0-9]{4}-[0-9]{2}-[0-9]{2}\.jsonl$`)

func partFor(first uint64, now time.Time) part {
	return part(fmt.Sprintf("%012d-%s.jsonl", first, dayOf(now)))
}

func dayOf(t time.Time) string { return t.UTC().Format(time.DateOnly) }

func (p part) day() string { return string(p[13:23]) }

func (p part) first() uint64 {
	n, _ := strconv.ParseUint(string(p[:12]), 10, 64) // matched by partName
	return n
}

// parts lists the files, oldest first.
func (f Folder) parts() (parts []part, err error) {
	entries, err := os.ReadDir(string(f))
	for _, entry := range entries {
		if partName.MatchString(entry.Name()) {
			parts = append(parts, part(entry.Name()))
		}
	}
	return parts, err
}

// A head says where the log ends, so that a cut there shows. It may lag the log.
type head struct {
	Version int    `json:"v"`
	KeyID   string `json:"key_id,omitempty"`
	Seq     uint64 `json:"seq"`
	Last    string `json:"last"`
	File    part   `json:"file"`
	Size    int64  `json:"size"`
}

// readHead returns a zero head if the file is gone or damaged.
func (f Folder) readHead(key seal) (head, error) {
	data, err := os.ReadFile(f.path(headName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return head{}, err
	}
	var h head
	intact := key.open(data, &h)
	switch {
	case h.Version > Version:
		return head{}, fault.New(fault.Unavailable, "use the newer saccade", "the audit log in %s has format %d, and this saccade knows %d", f, h.Version, Version)
	case h.Version > 0 && h.KeyID != key.id():
		return head{}, fault.New(fault.Unavailable, "set audit.key_file as it was, or move that folder away to start a new log",
			"the audit log in %s was begun with %s", f, otherKey(h.KeyID, key))
	case !intact || !partName.MatchString(string(h.File)):
		return head{}, nil
	}
	return h, nil
}

func otherKey(id string, ours seal) string {
	switch {
	case id == "":
		return "no key"
	case len(ours) == 0:
		return "a key"
	}
	return "another key"
}

func (f Folder) writeHead(key seal, h head, durable bool) error {
	h.Version, h.KeyID = Version, key.id()
	line, _ := key.close(h)
	file, err := os.OpenFile(f.path(headName), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(append(line, bytes.Repeat([]byte(" "), headSize-len(line))...))
	if err == nil && durable {
		// A damaged head may have been longer.
		err = errors.Join(file.Truncate(headSize), file.Sync())
	}
	return errors.Join(err, file.Close())
}

// An ending is the end of a file.
type ending struct {
	size int64
	// last is the last whole line, and rest whatever follows its line break.
	last, rest []byte
}

func (f Folder) ending(p part) (e ending, err error) {
	file, err := os.Open(f.path(string(p)))
	if errors.Is(err, fs.ErrNotExist) {
		return e, nil
	} else if err != nil {
		return e, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return e, err
	}
	e.size = info.Size()
	data := make([]byte, min(e.size, 2*maxLine))
	if _, err := file.ReadAt(data, e.size-int64(len(data))); err != nil {
		return e, err
	}
	cut := bytes.LastIndexByte(data, '\n') + 1
	lines := bytes.TrimSpace(data[:cut])
	e.last, e.rest = lines[bytes.LastIndexByte(lines, '\n')+1:], data[cut:]
	return e, nil
}

// sync puts a file of the folder on the disk.
func (f Folder) sync(p part) error {
	file, err := os.OpenFile(f.path(string(p)), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// syncNames puts the list of files on the disk, where the system has a way to.
func (f Folder) syncNames() {
	if dir, err := os.Open(string(f)); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
}

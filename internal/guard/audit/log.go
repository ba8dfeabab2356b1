package audit

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"time"
)

// A Log appends to a Folder, as any number of others may meanwhile. It keeps no
// file open and remembers nothing. It is safe for concurrent use.
type Log struct {
	Folder Folder
	// Key, if set, makes the hashes HMACs.
	Key []byte
	// KeepDays is how long after its day a file is kept.
	KeepDays int
	// Now is the clock.
	Now func() time.Time

	// mu spares this process's writers the polling for the lock.
	mu sync.Mutex
}

// Append chains r to the log. Once it returns, no end of the process can lose
// the record; if durable is set, neither can a power cut.
func (l *Log) Append(r Record, durable bool) error {
	written, err := l.appendLocked(r)
	if err == nil && durable {
		err = l.Folder.sync(written) // outside the lock, so that the disk holds up no one else
	}
	return err
}

func (l *Log) appendLocked(r Record) (part, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	unlock, err := l.Folder.lock()
	if errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(string(l.Folder), 0o700); err == nil {
			unlock, err = l.Folder.lock()
		}
	}
	if err != nil {
		return "", err
	}
	defer unlock()

	w := &writer{Log: l, now: l.Now()}
	if err := w.findEnd(); err != nil {
		return "", err
	}
	if w.File == "" || w.File.day() != dayOf(w.now) {
		if err := w.rotate(); err != nil {
			return "", err
		}
	}
	return w.File, w.write(r)
}

// A writer is a Log while it holds the lock.
type writer struct {
	*Log
	head
	now time.Time
}

// findEnd sets the head to where the next record goes. That is never before
// the stored head, so records that were cut off stay missing.
func (w *writer) findEnd() (err error) {
	if w.head, err = w.Folder.readHead(w.Key); err != nil {
		return err
	}
	if w.File != "" {
		if info, err := os.Stat(w.Folder.path(string(w.File))); err == nil && info.Size() == w.Size {
			return nil
		}
		return w.mend()
	}
	parts, err := w.Folder.parts()
	if err != nil || len(parts) == 0 {
		return err
	}
	w.File = parts[len(parts)-1]
	w.Seq = max(w.File.first(), 1) - 1
	if err := w.mend(); err != nil {
		return err
	}
	if err := w.write(Record{Event: HeadLost}); err != nil {
		return err
	}
	return w.Folder.writeHead(w.Key, w.head, true)
}

// mend deals with a file that does not end where the head says: a writer died
// in the middle of a line, or between the line and the head.
func (w *writer) mend() error {
	end, err := w.Folder.ending(w.File)
	if err != nil {
		return err
	}
	w.Size = end.size
	switch {
	case len(end.rest) == 0:
	case seal(w.Key).open(end.rest, new(Record)):
		end.last, err = end.rest, w.extend([]byte("\n"))
	case len(end.rest) > maxLine:
		err = w.extend([]byte("\n")) // no writer left that, so it is evidence
	default:
		w.Size -= int64(len(end.rest))
		err = os.Truncate(w.Folder.path(string(w.File)), w.Size)
	}
	if last := (Record{}); seal(w.Key).open(end.last, &last) && last.Seq > w.Seq {
		w.Seq, w.Last = last.Seq, last.Hash
	}
	return err
}

// rotate begins today's file, and removes those that have expired.
func (w *writer) rotate() error {
	if w.File != "" {
		if err := w.Folder.sync(w.File); err != nil {
			return err
		}
	}
	// The head moves first, so that it always names the newest file.
	w.File, w.Size = partFor(w.Seq+1, w.now), 0
	if err := w.Folder.writeHead(w.Key, w.head, true); err != nil {
		return err
	}
	if err := w.Folder.sync(w.File); err != nil {
		return err
	}
	w.Folder.syncNames()
	return w.prune()
}

// prune says in the chain which records go, before they do.
func (w *writer) prune() error {
	parts, err := w.Folder.parts()
	if err != nil {
		return err
	}
	oldest, expired := dayOf(w.now.AddDate(0, 0, -w.KeepDays)), 0
	for expired < len(parts) && parts[expired].day() < oldest {
		expired++
	}
	if expired == 0 {
		return nil
	}
	// The next file's name would also excuse a file that someone removed in between.
	end, err := w.Folder.ending(parts[expired-1])
	if err != nil {
		return err
	}
	var last Record
	if !seal(w.Key).open(end.last, &last) {
		last.Seq = max(parts[expired-1].first(), 1) - 1
	}
	if err := w.write(Record{Event: Pruned, Through: last.Seq}); err != nil {
		return err
	}
	if err := w.Folder.sync(w.File); err != nil {
		return err
	}
	for _, p := range parts[:expired] {
		if err := os.Remove(w.Folder.path(string(p))); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) write(r Record) error {
	r.Version, r.Seq, r.Time, r.PID, r.Prev, r.Hash = Version, w.Seq+1, w.now.UTC().Truncate(time.Microsecond), os.Getpid(), w.Last, ""
	line, hash := seal(w.Key).close(r)
	if len(line) > maxLine {
		return fmt.Errorf("a record of %d bytes is over the limit of %d", len(line), maxLine)
	}
	if err := w.extend(line); err != nil {
		return err
	}
	w.Seq, w.Last = r.Seq, hash
	return w.Folder.writeHead(w.Key, w.head, false)
}

// extend adds all of data to the file, or none.
func (w *writer) extend(data []byte) error {
	path := w.Folder.path(string(w.File))
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Truncate(path, w.Size) // or else the next writer mends it
		return err
	}
	w.Size += int64(len(data))
	return nil
}

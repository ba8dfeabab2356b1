// Package history remembers the actions that ran, in a form in which they can run again.
package history

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // the driver

	"saccade/internal/fault"
	"saccade/internal/settings"
)

// Version is the database's user_version.
const Version = 1

// Numbers are counted apart from the entries, so that none is given out twice.
const schema = `
CREATE TABLE entries (
	owner TEXT NOT NULL, number INTEGER NOT NULL, at INTEGER NOT NULL, key TEXT NOT NULL, sealed BLOB NOT NULL,
	PRIMARY KEY (owner, number));
CREATE INDEX entries_by_age ON entries (at);
CREATE TABLE owners (owner TEXT PRIMARY KEY, last INTEGER NOT NULL);
PRAGMA user_version = 1;`

// A Store keeps the entries of each owner: an API key's name, or "" for local
// clients. Any number of goroutines and processes can use one folder.
type Store struct {
	dir  string
	age  time.Duration
	most int
	now  func() time.Time

	mu sync.Mutex
	db *sql.DB
	// keys open entries, and the first seals them.
	keys  []*key
	given *key
}

// New touches no file.
func New(stateDir string, s settings.History) (_ *Store, err error) {
	store := &Store{
		dir: filepath.Join(stateDir, "history"), now: time.Now,
		age: time.Duration(cmp.Or(s.Days, 30)) * 24 * time.Hour, most: cmp.Or(s.MaxEntries, 10000),
	}
	if s.Key != "" {
		store.given, err = parseKey(s.Key, "history.key")
	}
	return store, err
}

func (s *Store) path() string { return filepath.Join(s.dir, "history.db") }

// use runs work on the database, which it opens if need be.
func (s *Store) use(ctx context.Context, work func() error) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.db == nil {
		err = s.open(ctx)
	}
	if err == nil {
		err = work()
	}
	if _, explained := errors.AsType[*fault.Error](err); err == nil || explained || ctx.Err() != nil {
		return err
	}
	return fault.New(fault.Unavailable, "ask the user to free some disk space or, if the file is damaged, to move it away", "the history in %s cannot be used: %w", s.path(), err)
}

func (s *Store) open(ctx context.Context) error {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	// Two first starts must not make two keys, and SQLite does not wait its turn to change the journal mode.
	lock := flock.New(filepath.Join(s.dir, "lock"))
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()

	kept, err := readKey(filepath.Join(s.dir, "key"), s.given == nil)
	if err != nil && s.given == nil {
		return err
	}
	s.keys = slices.DeleteFunc([]*key{s.given, kept}, func(k *key) bool { return k == nil })

	// A commit outlives its process at once, and a power cut after the next checkpoint.
	options := url.Values{"_txlock": {"immediate"}, "_pragma": {"busy_timeout(10000)", "journal_mode(WAL)", "synchronous(NORMAL)", "secure_delete(ON)"}}
	db, err := sql.Open("sqlite", "file:"+(&url.URL{Path: filepath.ToSlash(s.path())}).EscapedPath()+"?"+options.Encode())
	if err != nil {
		return err
	}
	db.SetMaxOpenConns(1)
	var version int
	switch err = db.QueryRowContext(ctx, "PRAGMA user_version").Scan(&version); {
	case err == nil && version == 0:
		err = transact(ctx, db, func(tx *sql.Tx) error {
			_, err := tx.ExecContext(ctx, schema)
			return err
		})
	case err == nil && version != Version:
		err = fault.New(fault.Unavailable, "use a newer saccade", "%s has format %d, and this saccade reads %d", s.path(), version, Version)
	}
	if err != nil {
		return errors.Join(err, db.Close())
	}
	s.db = db
	return nil
}

func transact(ctx context.Context, db *sql.DB, work func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // SQLite has done it already if the disk is full
		return err
	}
	return tx.Commit()
}

// Close closes the database, which a later call opens again.
func (s *Store) Close() (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.db != nil {
		err, s.db = s.db.Close(), nil
	}
	return err
}

// place binds a sealed entry to its row, so that it cannot be moved to another.
func place(owner string, number, at int64) []byte {
	return fmt.Appendf(nil, "%d %q %d %d", Version, owner, number, at)
}

func (s *Store) oldest() int64 { return s.now().Add(-s.age).UnixMilli() }

// Add stores an entry, drops those past their time, and returns its number.
func (s *Store) Add(ctx context.Context, owner string, e Entry) (number int64, err error) {
	plain, err := json.Marshal(e)
	if err != nil {
		return 0, err
	}
	err = s.use(ctx, func() error {
		return transact(ctx, s.db, func(tx *sql.Tx) error {
			const count = "INSERT INTO owners VALUES (?, 1) ON CONFLICT DO UPDATE SET last = last + 1 RETURNING last"
			if err := tx.QueryRowContext(ctx, count, owner).Scan(&number); err != nil {
				return err
			}
			at, k := s.now().UnixMilli(), s.keys[0]
			if _, err := tx.ExecContext(ctx, "INSERT INTO entries VALUES (?, ?, ?, ?, ?)", owner, number, at, k.id, k.Seal(nil, nil, plain, place(owner, number, at))); err != nil {
				return err
			}
			_, err := tx.ExecContext(ctx, "DELETE FROM entries WHERE at < ? OR owner = ? AND number <= ?", s.oldest(), owner, number-int64(s.most))
			return err
		})
	})
	if err != nil {
		return 0, err
	}
	return number, nil
}

// Entries returns the last of those numbered from first to last, up to limit, oldest first.
func (s *Store) Entries(ctx context.Context, owner string, first, last int64, limit int) (entries []Entry, err error) {
	err = s.use(ctx, func() error {
		const query = "SELECT number, at, key, sealed FROM entries WHERE owner = ? AND number BETWEEN ? AND ? AND at >= ? ORDER BY number DESC LIMIT ?"
		rows, err := s.db.QueryContext(ctx, query, owner, first, last, s.oldest(), limit)
		if err != nil {
			return err
		}
		defer rows.Close()
		for rows.Next() {
			var e Entry
			var at int64
			var keyID string
			var sealed []byte
			if err := rows.Scan(&e.Number, &at, &keyID, &sealed); err != nil {
				return err
			}
			e.Time, e.Err = time.UnixMilli(at).UTC(), s.unseal(&e, keyID, sealed, place(owner, e.Number, at))
			entries = append(entries, e)
		}
		return rows.Err()
	})
	slices.Reverse(entries)
	return entries, err
}

func (s *Store) unseal(e *Entry, keyID string, sealed, place []byte) error {
	i := slices.IndexFunc(s.keys, func(k *key) bool { return k.id == keyID })
	if i < 0 {
		return fault.New(fault.Unavailable, "ask the user to give that key as SACCADE_HISTORY__KEY; nothing has been deleted",
			"entry %d was written with the key %.16q, and the key in use is %q", e.Number, keyID, s.keys[0].id)
	}
	plain, err := s.keys[i].Open(nil, nil, sealed, place)
	if err != nil || json.Unmarshal(plain, e) != nil {
		return fault.New(fault.Unavailable, "leave it out", "entry %d is damaged, or was altered", e.Number)
	}
	return nil
}

// Clear erases an owner's entries, and returns how many there were.
func (s *Store) Clear(ctx context.Context, owner string) (count int64, err error) {
	err = s.use(ctx, func() error {
		result, err := s.db.ExecContext(ctx, "DELETE FROM entries WHERE owner = ?", owner)
		if err != nil {
			return err
		}
		if count, err = result.RowsAffected(); err == nil {
			_, err = s.db.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)") // the journal holds copies
		}
		return err
	})
	return count, err
}

package guard

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"saccade/internal/fault"
)

// maxTickets is the most that may be outstanding in one folder.
const maxTickets = 1000

// Tickets are random strings, each good once, for one subject and until a
// deadline. Any process can redeem one. Its file reveals neither ticket nor subject.
type Tickets struct{ dir string }

// Questions returns the tickets of the questions that a person has not yet answered.
func Questions(stateDir string) Tickets {
	return Tickets{filepath.Join(stateDir, "approvals", "questions")}
}

// Tokens returns the tickets that stand in for a person.
func Tokens(stateDir string) Tickets { return Tickets{filepath.Join(stateDir, "approvals", "tokens")} }

func (t Tickets) path(ticket string, deadline string) string {
	return filepath.Join(t.dir, fmt.Sprintf("%x.%s", sha256.Sum256([]byte(ticket)), deadline))
}

func seal(ticket, subject string) string {
	mac := hmac.New(sha256.New, []byte(ticket))
	mac.Write([]byte(subject))
	return fmt.Sprintf("%x", mac.Sum(nil))
}

// deadlineLayout sorts as time does.
const deadlineLayout = "20060102150405.000"

func stamp(t time.Time) string { return t.UTC().Format(deadlineLayout) }

// Issue returns a new ticket for subject.
func (t Tickets) Issue(subject string, life time.Duration) (string, error) {
	if open, _ := t.outstanding(); len(open) >= maxTickets { // an error comes again below
		return "", fault.New(fault.RateLimited, "wait until some expire", "%d approvals are outstanding", len(open))
	}
	ticket := rand.Text()
	err := os.MkdirAll(t.dir, 0o700)
	if err == nil {
		err = atomic.WriteFile(t.path(ticket, stamp(time.Now().Add(life))), strings.NewReader(seal(ticket, subject)))
	}
	if err != nil {
		return "", fault.New(fault.Unavailable, "ask the user to make the state folder writable", "cannot ask for approval: %w", err)
	}
	return ticket, nil
}

// Redeem uses the ticket up, and reports whether it was still good, and for this subject.
func (t Tickets) Redeem(ticket, subject string) bool {
	open, _ := t.outstanding() // unreadable tickets are not good
	for _, path := range open {
		if strings.HasPrefix(path, t.path(ticket, "")) {
			sealed, _ := os.ReadFile(path)
			// Of two who race, only one can remove it.
			return os.Remove(path) == nil && hmac.Equal(sealed, []byte(seal(ticket, subject)))
		}
	}
	return false
}

// outstanding lists the files of the tickets that are good, and removes the expired.
func (t Tickets) outstanding() (paths []string, err error) {
	entries, err := os.ReadDir(t.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	now := stamp(time.Now())
	for _, entry := range entries {
		path := filepath.Join(t.dir, entry.Name())
		if _, deadline, _ := strings.Cut(entry.Name(), "."); deadline > now {
			paths = append(paths, path)
		} else {
			_ = os.Remove(path) // another process may have
		}
	}
	return paths, err
}

// Err is an error while a ticket is outstanding. For Questions, it is what
// keeps an agent from clicking its own approval.
func (t Tickets) Err() error {
	if open, err := t.outstanding(); len(open) > 0 || err != nil {
		return fault.New(fault.Denied, "wait for their answer, then try again", "a person is being asked for an approval, and no input goes to the host desktop meanwhile")
	}
	return nil
}

//go:build linux

package remote

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/godbus/dbus/v5"
	"golang.org/x/sys/unix"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/wayland"
)

const (
	// transferPatience bounds a transfer to or from an application that has frozen.
	transferPatience = 5 * time.Second
	// nothingType is offered on the way to an empty clipboard. Mutter would
	// otherwise put back its copy of what was there last.
	nothingType = "application/x-saccade-nothing"
)

// A Selection is the clipboard of a session. Mutter and the portal have the
// same methods and signals for it, but for the first argument and the spelling.
type Selection struct {
	call      func(ctx context.Context, method string, args ...any) *dbus.Call
	separator string
	reading   sync.Mutex // Mutter allows one read at a time

	mu      sync.Mutex
	offered []string
	ours    bool
	own     map[string][]byte
	taken   chan struct{}
}

// NewSelection returns a Selection that calls methods through call, and joins
// the words of an option's name with separator. Pass the session's signals to Notice.
func NewSelection(separator string, call func(ctx context.Context, method string, args ...any) *dbus.Call) *Selection {
	return &Selection{call: call, separator: separator}
}

func (s *Selection) option(name string) string { return strings.ReplaceAll(name, " ", s.separator) }

// Notice takes a signal's name and its arguments, less the portal's session.
func (s *Selection) Notice(name string, args []any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var options Options
	var mediaType string
	var serial uint32
	switch {
	case strings.HasSuffix(name, ".SelectionOwnerChanged") && dbus.Store(args, &options) == nil:
		s.ours, s.offered = Option[bool](options, s.option("session is owner")), nil
		switch names := options[s.option("mime types")].Value().(type) {
		case []string:
			s.offered = names
		case []any: // Mutter wraps the list in a structure
			_ = dbus.Store(names, &s.offered)
		}
	case strings.HasSuffix(name, ".SelectionTransfer") && dbus.Store(args, &mediaType, &serial) == nil:
		go s.serve(serial, s.own[mediaType], s.taken)
	}
}

func (s *Selection) names() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.offered
}

func typeOf(name string) string {
	if slices.Contains(wayland.NamesFor(act.TextType), name) {
		return act.TextType
	}
	return name
}

// pipe calls a method that answers with one end of a pipe.
func (s *Selection) pipe(ctx context.Context, method string, arg any) (*os.File, error) {
	var fd dbus.UnixFD
	if err := s.call(ctx, method, arg).Store(&fd); err != nil {
		return nil, err
	}
	unix.CloseOnExec(int(fd))
	_ = unix.SetNonblock(int(fd), true) // for the sake of deadlines
	file := os.NewFile(uintptr(fd), "clipboard")
	if err := file.SetDeadline(time.Now().Add(transferPatience)); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

func (s *Selection) serve(serial uint32, data []byte, taken chan<- struct{}) {
	ctx := context.Background()
	to, err := s.pipe(ctx, "SelectionWrite", serial)
	if err == nil {
		_, err = to.Write(data)
		to.Close()
	}
	s.call(ctx, "SelectionWriteDone", serial, err == nil)
	if err == nil {
		select {
		case taken <- struct{}{}:
		default:
		}
	}
}

func (s *Selection) read(ctx context.Context, mediaType string) ([]byte, error) {
	s.mu.Lock()
	offered, ours, own := s.offered, s.ours, s.own
	s.mu.Unlock()
	names := wayland.NamesFor(mediaType)
	i := slices.IndexFunc(names, func(name string) bool { return slices.Contains(offered, name) })
	if i < 0 {
		return nil, fault.New(fault.NotFound, "list the types that it holds", "the clipboard holds no %q", mediaType)
	}
	if ours { // a session may not read from itself
		return slices.Clone(own[names[i]]), nil
	}
	s.reading.Lock()
	defer s.reading.Unlock()
	from, err := s.pipe(ctx, "SelectionRead", names[i])
	var data []byte
	if err == nil {
		defer from.Close()
		defer context.AfterFunc(ctx, func() { _ = from.SetDeadline(time.Now()) })()
		data, err = io.ReadAll(io.LimitReader(from, act.MaxClipboard+1))
	}
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, fault.New(fault.Timeout, "copy it again", "the application that owns the clipboard did not hand it over")
	case err != nil:
		return nil, fault.New(fault.Unavailable, "copy it again", "cannot read the clipboard: %w", err)
	case len(data) > act.MaxClipboard:
		return nil, fault.New(fault.InvalidArgument, "copy less", "the clipboard holds more than %d MiB", act.MaxClipboard>>20)
	}
	return data, nil
}

func (s *Selection) write(ctx context.Context, offers []act.Offer) (<-chan struct{}, error) {
	names, data, err := wayland.Spell(offers)
	if err != nil {
		return nil, err
	}
	taken := make(chan struct{}, 1)
	s.mu.Lock()
	s.own, s.taken, s.offered, s.ours = data, taken, names, true
	s.mu.Unlock()
	set := func(names ...string) error {
		return s.call(ctx, "SetSelection", Options{s.option("mime types"): dbus.MakeVariant(names)}).Err
	}
	if len(names) > 0 {
		err = set(names...)
	} else if err = set(nothingType); err == nil {
		err = s.call(ctx, "SetSelection", Options{}).Err
	}
	if err != nil {
		// What the desktop did not take must not be read back as if it had.
		s.mu.Lock()
		s.offered, s.ours = nil, false
		s.mu.Unlock()
		return nil, fault.New(fault.Unavailable, "try again", "cannot write to the clipboard: %w", err)
	}
	return taken, nil
}

//go:build windows

package windows

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sync"
	"time"
	"unsafe"

	win "golang.org/x/sys/windows"

	"saccade/act"
	"saccade/internal/fault"
)

var (
	openClipboard     = user32.NewProc("OpenClipboard")
	closeClipboard    = user32.NewProc("CloseClipboard")
	emptyClipboard    = user32.NewProc("EmptyClipboard")
	enumFormats       = user32.NewProc("EnumClipboardFormats")
	getClipboardData  = user32.NewProc("GetClipboardData")
	setClipboardData  = user32.NewProc("SetClipboardData")
	getClipboardOwner = user32.NewProc("GetClipboardOwner")

	globalAlloc  = kernel32.NewProc("GlobalAlloc")
	globalFree   = kernel32.NewProc("GlobalFree")
	globalLock   = kernel32.NewProc("GlobalLock")
	globalUnlock = kernel32.NewProc("GlobalUnlock")
	globalSize   = kernel32.NewProc("GlobalSize")
)

const (
	// clipboardLimit is how long another program may hold the clipboard, or take to make its content.
	clipboardLimit = 5 * time.Second
	// unseenRead is how long a responsive application gets to paste when its reading cannot be seen.
	unseenRead = 750 * time.Millisecond
)

// A Clipboard implements act.Clipboard. Text is handed over only when a reader
// asks, which is the one way to learn that it has been taken.
type Clipboard struct {
	window ownWindow
	// turn is held while the clipboard is open: Windows would let our other threads in.
	turn sync.Mutex

	mu sync.Mutex
	// offers is what was last written, and promised its text until a reader has asked.
	offers   []act.Offer
	promised []byte
	taken    chan struct{}
	// lastText is the text last read, as Windows held it, so that it goes back with the same line breaks.
	lastText []byte
}

// NewClipboard starts the window that owns what is written.
func NewClipboard() (_ *Clipboard, err error) {
	c := &Clipboard{}
	c.window, err = newOwnWindow("saccade clipboard", extraToolWindow, c.hear)
	return c, err
}

// Close leaves what was written on the clipboard.
func (c *Clipboard) Close() error {
	var err error
	if c.owned() {
		_, err = opened(context.Background(), c, act.ClipboardSelection, func() (none struct{}, err error) {
			if c.owned() {
				c.deliver()
			}
			return none, nil
		})
	}
	return errors.Join(err, c.window.Close())
}

func (c *Clipboard) owned() bool { return handle(call(getClipboardOwner)) == c.window.handle }

func (c *Clipboard) hear(message, _ uintptr) {
	const renderFormat = 0x0305
	if message == renderFormat {
		c.deliver()
		c.announce(0)
	}
}

// deliver hands over the promised text. Someone must have the clipboard open.
func (c *Clipboard) deliver() {
	c.mu.Lock()
	text := c.promised
	c.promised = nil
	c.mu.Unlock()
	if text != nil {
		_ = put(unicodeText, text) // the reader finds nothing
	}
}

// announce tells the writer, once the foreground application is idle and delay has passed.
func (c *Clipboard) announce(delay time.Duration) {
	c.mu.Lock()
	taken := c.taken
	c.mu.Unlock()
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), clipboardLimit)
		defer cancel()
		if err := foreground().await(ctx); errors.Is(err, context.DeadlineExceeded) {
			return
		}
		time.Sleep(delay)
		select {
		case taken <- struct{}{}:
		default:
		}
	}()
}

// Pasted must be told of each paste. Windows asks for the text only once, and
// where its clipboard history has done so already, time stands in for the application's read.
func (c *Clipboard) Pasted() {
	c.mu.Lock()
	delivered := c.promised == nil
	c.mu.Unlock()
	if delivered {
		c.announce(unseenRead)
	}
}

// opened runs work with the clipboard open.
func opened[T any](ctx context.Context, c *Clipboard, s act.Selection, work func() (T, error)) (none T, err error) {
	if s != act.ClipboardSelection {
		return none, fault.New(fault.Unavailable, "use the ordinary clipboard", "Windows has no primary selection")
	}
	limited, cancel := context.WithTimeout(ctx, clipboardLimit)
	defer cancel()
	result, err := onThread(limited, func() (T, error) {
		c.turn.Lock()
		defer c.turn.Unlock()
		for limited.Err() == nil {
			if succeeds(openClipboard, uintptr(c.window.handle)) == nil {
				defer call(closeClipboard)
				return work()
			}
			time.Sleep(5 * time.Millisecond)
		}
		return none, limited.Err()
	})
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		err = fault.New(fault.Timeout, "try again, or copy something else", "another application has held up the clipboard for %v", clipboardLimit)
	}
	return result, err
}

// ours returns what was written, if the clipboard still holds it.
func (c *Clipboard) ours() ([]act.Offer, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.offers, c.owned()
}

// Types implements act.Clipboard.
func (c *Clipboard) Types(ctx context.Context, s act.Selection) ([]string, error) {
	return opened(ctx, c, s, func() (types []string, err error) {
		if offers, ok := c.ours(); ok {
			for _, offer := range offers {
				types = append(types, offer.Type)
			}
			return types, nil
		}
		for f := format(call(enumFormats, 0)); f != 0; f = format(call(enumFormats, uintptr(f))) {
			types = append(types, f.mediaTypes()...)
		}
		return types, nil
	})
}

// Read implements act.Clipboard.
func (c *Clipboard) Read(ctx context.Context, s act.Selection, mediaType string) ([]byte, error) {
	absent := fault.New(fault.NotFound, "list the clipboard's types", "the clipboard holds no %s", mediaType)
	return opened(ctx, c, s, func() ([]byte, error) {
		if offers, ok := c.ours(); ok {
			if i := slices.IndexFunc(offers, func(o act.Offer) bool { return o.Type == mediaType }); i >= 0 {
				return offers[i].Data, nil
			}
			return nil, absent
		}
		memory := call(getClipboardData, uintptr(formatOf(mediaType)))
		size := call(globalSize, memory)
		if size > act.MaxClipboard {
			return nil, fault.New(fault.Unavailable, "copy less at a time", "the clipboard holds more than %d MiB", act.MaxClipboard>>20)
		}
		start := pointerTo[byte](call(globalLock, memory))
		if start == nil {
			return nil, absent
		}
		defer call(globalUnlock, memory)
		data := bytes.Clone(unsafe.Slice(start, size))
		if mediaType == act.TextType {
			c.lastText = data
		}
		return imported(mediaType, data), nil
	})
}

// Write implements act.Clipboard.
func (c *Clipboard) Write(ctx context.Context, s act.Selection, offers []act.Offer) (<-chan struct{}, error) {
	return opened(ctx, c, s, func() (<-chan struct{}, error) {
		contents := exported(offers)
		if text := contents[unicodeText]; text != nil && c.lastText != nil && bytes.Equal(imported(act.TextType, text), imported(act.TextType, c.lastText)) {
			contents[unicodeText] = c.lastText
		}
		err := succeeds(emptyClipboard)
		taken := make(chan struct{}, 1)
		c.mu.Lock()
		c.offers, c.promised, c.taken = offers, contents[unicodeText], taken
		c.mu.Unlock()
		// Readers take the first format that they know, and the richest come first.
		for _, f := range inOrder(offers, contents) {
			if f == unicodeText {
				call(setClipboardData, uintptr(f), 0)
			} else {
				err = errors.Join(err, put(f, contents[f]))
			}
		}
		if err != nil {
			return nil, fault.New(fault.Unavailable, "try again", "cannot write to the clipboard: %w", err)
		}
		return taken, nil
	})
}

func put(f format, data []byte) error {
	const movableAndZeroed = 0x42
	memory, _, err := globalAlloc.Call(movableAndZeroed, uintptr(max(len(data), 1)))
	if memory == 0 {
		return err
	}
	copy(unsafe.Slice(pointerTo[byte](call(globalLock, memory)), len(data)), data)
	call(globalUnlock, memory)
	if placed, _, err := setClipboardData.Call(uintptr(f), memory); placed == 0 && !errors.Is(err, win.ERROR_SUCCESS) {
		call(globalFree, memory)
		return err
	}
	return nil
}

//go:build linux

package wayland

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/wayland/wire"
)

const (
	// readPatience bounds a read from an application that has frozen, and
	// writePatience a write to one.
	readPatience  = 5 * time.Second
	writePatience = 30 * time.Second
	maxOffers     = 64
	maxTypeLength = 255
)

// textTypes holds the names under which text is offered, best first.
var textTypes = []string{act.TextType, "UTF8_STRING", "text/plain", "TEXT", "STRING"}

// A Clipboard implements act.Clipboard with wlr-data-control or ext-data-control.
type Clipboard struct {
	client *Client

	// Guarded by the connection.
	manager   *wire.DataControlManager
	primary   bool // whether the primary selection is shared
	device    *wire.DataControlDevice
	announced map[uint32]*content
	current   map[act.Selection]*content
}

// content is what some application has copied.
type content struct {
	offer *wire.DataControlOffer
	types []string
}

// extDataControl has the messages of version 2 of wlr-data-control, under another name.
type extDataControl struct{ wire.DataControlManager }

func (*extDataControl) Interface() string { return "ext_data_control_manager_v1" }

// Clipboard returns the clipboard and the primary selection.
func (c *Client) Clipboard() (*Clipboard, error) {
	manager := new(wire.DataControlManager)
	return c.openClipboard(manager, manager, 2)
}

// ExtClipboard is Clipboard by the newer protocol.
func (c *Client) ExtClipboard() (*Clipboard, error) {
	global := new(extDataControl)
	return c.openClipboard(global, &global.DataControlManager, 1)
}

// openClipboard binds global at the version that has the primary selection, if it can.
func (c *Client) openClipboard(global wire.Object, manager *wire.DataControlManager, version uint32) (*Clipboard, error) {
	return once(c, &c.clipboard, func() (*Clipboard, error) {
		b := &Clipboard{client: c, manager: manager, announced: map[uint32]*content{}, current: map[act.Selection]*content{}}
		if err := c.require("the clipboard", useWlroots, global, &c.seat); err != nil {
			return nil, err
		}
		return b, c.conn.Do(func() {
			c.bind(global, version)
			b.primary = manager.Version == version
			b.watch()
		})
	})
}

func (b *Clipboard) watch() {
	b.device = b.manager.GetDataDevice(&b.client.seat)
	b.device.OnDataOffer = func(offer *wire.DataControlOffer) {
		c := &content{offer: offer}
		offer.OnOffer = func(mediaType string) { c.types = append(c.types, mediaType) }
		b.announced[offer.ID()] = c
	}
	follow := func(s act.Selection) func(uint32) {
		return func(id uint32) {
			if old := b.current[s]; old != nil {
				old.offer.Destroy()
			}
			b.current[s] = b.announced[id]
			delete(b.announced, id)
		}
	}
	b.device.OnSelection = follow(act.ClipboardSelection)
	b.device.OnPrimarySelection = follow(act.PrimarySelection)
}

func (b *Clipboard) check(s act.Selection) error {
	switch {
	case s != act.ClipboardSelection && s != act.PrimarySelection:
		return fault.New(fault.InvalidArgument, "use clipboard or primary", "there is no selection %q", s)
	case s == act.PrimarySelection && !b.primary:
		return fault.New(fault.Unavailable, "use the clipboard", "this compositor does not share the primary selection")
	}
	return nil
}

// with calls f, with the connection locked, on what s holds now, unless it is empty.
func (b *Clipboard) with(ctx context.Context, s act.Selection, f func(*content)) error {
	if err := b.check(s); err != nil {
		return err
	}
	if err := b.client.conn.Sync(ctx); err != nil {
		return err
	}
	return b.client.conn.Do(func() {
		if c := b.current[s]; c != nil {
			f(c)
		}
	})
}

// Types implements act.Clipboard.
func (b *Clipboard) Types(ctx context.Context, s act.Selection) (types []string, err error) {
	err = b.with(ctx, s, func(c *content) {
		for _, name := range c.types {
			if slices.Contains(textTypes, name) {
				name = act.TextType
			}
			if !slices.Contains(types, name) {
				types = append(types, name)
			}
		}
	})
	return types, err
}

// NamesFor returns the names that applications have for a media type, best first.
func NamesFor(mediaType string) []string {
	if mediaType == act.TextType {
		return textTypes
	}
	return []string{mediaType}
}

// Read implements act.Clipboard.
func (b *Clipboard) Read(ctx context.Context, s act.Selection, mediaType string) ([]byte, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, fault.From(err)
	}
	defer reader.Close()
	defer writer.Close()
	offered := false
	err = b.with(ctx, s, func(c *content) {
		for _, name := range NamesFor(mediaType) {
			if offered = slices.Contains(c.types, name); offered {
				c.offer.Receive(name, writer)
				return
			}
		}
	})
	if err != nil {
		return nil, err
	}
	if !offered {
		return nil, fault.New(fault.NotFound, "list the types that it holds", "the %s selection holds no %q", s, mediaType)
	}
	_ = reader.SetReadDeadline(time.Now().Add(readPatience))
	defer context.AfterFunc(ctx, func() { _ = reader.SetReadDeadline(time.Now()) })()
	data, err := io.ReadAll(io.LimitReader(reader, act.MaxClipboard+1))
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, fault.New(fault.Timeout, "copy it again", "the application that owns the %s selection did not hand it over", s)
	case err != nil:
		return nil, fault.From(err)
	case len(data) > act.MaxClipboard:
		return nil, fault.New(fault.InvalidArgument, "copy less", "the %s selection holds more than %d MiB", s, act.MaxClipboard>>20)
	}
	// A compositor that dies closes the pipe too, which looks like the end of the data.
	if err := b.client.conn.Sync(ctx); err != nil {
		return nil, err
	}
	return data, nil
}

// Spell returns the names under which to make the offers, and a copy of the data for each.
func Spell(offers []act.Offer) (names []string, data map[string][]byte, err error) {
	if len(offers) > maxOffers {
		return nil, nil, fault.New(fault.InvalidArgument, "offer fewer", "cannot offer more than %d media types", maxOffers)
	}
	data = map[string][]byte{}
	for _, offer := range offers {
		if offer.Type == "" || len(offer.Type) > maxTypeLength || strings.ContainsRune(offer.Type, 0) {
			return nil, nil, fault.New(fault.InvalidArgument, `use one such as "image/png"`, "%.40q is not a media type", offer.Type)
		}
		own := slices.Clone(offer.Data)
		for _, name := range NamesFor(offer.Type) {
			if _, seen := data[name]; !seen {
				names, data[name] = append(names, name), own
			}
		}
	}
	return names, data, nil
}

// Write implements act.Clipboard.
func (b *Clipboard) Write(ctx context.Context, s act.Selection, offers []act.Offer) (<-chan struct{}, error) {
	if err := b.check(s); err != nil {
		return nil, err
	}
	names, data, err := Spell(offers)
	if err != nil {
		return nil, err
	}
	taken := make(chan struct{}, 1)
	err = b.client.conn.Call(ctx, func() {
		var source *wire.DataControlSource
		if len(names) > 0 {
			source = b.manager.CreateDataSource()
			source.OnCancelled = source.Destroy
			source.OnSend = func(name string, to *os.File) { go serve(to, data[name], taken) }
			for _, name := range names {
				source.Offer(name)
			}
		}
		if s == act.PrimarySelection {
			b.device.SetPrimarySelection(source)
		} else {
			b.device.SetSelection(source)
		}
	})
	return taken, err
}

func serve(to *os.File, data []byte, taken chan<- struct{}) {
	_ = to.SetWriteDeadline(time.Now().Add(writePatience))
	_, err := to.Write(data)
	to.Close()
	if err == nil {
		select {
		case taken <- struct{}{}:
		default:
		}
	}
}

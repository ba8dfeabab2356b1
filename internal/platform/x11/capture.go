package x11

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/jezek/xgb/damage"
	"github.com/jezek/xgb/shm"
	"github.com/jezek/xgb/xfixes"
	"github.com/jezek/xgb/xproto"

	"saccade/internal/fault"
	"saccade/observe"
)

const allPlanes = math.MaxUint32

// Capturer returns a source of frames that copies only what the server reports as drawn.
func (c *Client) Capturer() (observe.Capturer, error) {
	if !c.hasPlainPixels() {
		return nil, fault.New(fault.Unavailable, "run the X server at depth 24",
			"the X screen at %q has depth %d, or a pixel layout that saccade cannot read", c.display, c.screen.RootDepth)
	}
	s := &capturer{client: c, canShare: c.extensions.sharedFiles}
	c.onClose(func(context.Context) error {
		// An exchange that was given up on may still be reading the memory.
		go func() {
			<-c.gone
			c.exchanging <- struct{}{}
			s.shared.unmap()
			<-c.exchanging
		}()
		return nil
	})
	return s, nil
}

// hasPlainPixels reports whether images arrive as observe.Pixels holds them.
func (c *Client) hasPlainPixels() bool {
	fourBytes := slices.ContainsFunc(c.setup.PixmapFormats, func(f xproto.Format) bool {
		return f.Depth == c.screen.RootDepth && f.BitsPerPixel == 32
	})
	for _, depth := range c.screen.AllowedDepths {
		for _, v := range depth.Visuals {
			if v.VisualId == c.screen.RootVisual {
				return fourBytes && c.setup.ImageByteOrder == xproto.ImageOrderLSBFirst && v.RedMask == 0xff0000 && v.BlueMask == 0xff
			}
		}
	}
	return false
}

type capturer struct {
	client *Client
	// delivered means that the caller got the last capture, so that frames and
	// the server's record of damage start from what the caller has seen.
	delivered bool

	frames   []observe.Frame
	damage   damage.Damage
	region   xfixes.Region
	canShare bool
	// shared is only a staging area: frames outlive it, and comparing while
	// copying out of it tells a repaint from a change.
	shared *sharedMemory
}

func (s *capturer) Capture(ctx context.Context) ([]observe.Frame, error) {
	continues := s.delivered
	frames, err := ask(ctx, s.client, func(context.Context) ([]observe.Frame, error) {
		frames, err := s.capture(continues)
		if _, mismatch := errors.AsType[xproto.MatchError](err); mismatch {
			frames, err = s.capture(false) // the screen may have shrunk midway
		}
		if _, mismatch := errors.AsType[xproto.MatchError](err); mismatch {
			err = fault.New(fault.Unavailable, "if this is Xwayland, capture through the Wayland compositor",
				"the X server at %q has no picture of its screen", s.client.display)
		}
		return frames, err
	})
	s.delivered = err == nil
	return frames, err
}

func (s *capturer) capture(continues bool) ([]observe.Frame, error) {
	takeDamage, err := s.requestDamage()
	if err != nil {
		return nil, err
	}
	monitors, err := s.client.monitors()
	if err != nil {
		return nil, err
	}
	damaged, known := takeDamage()
	if !slices.EqualFunc(s.frames, monitors, func(f observe.Frame, m observe.Monitor) bool { return f.Monitor == m }) {
		s.frames, continues = nil, false
		for _, m := range monitors {
			s.frames = append(s.frames, observe.Frame{Monitor: m, Pixels: observe.NewPixels(m.Bounds.Width(), m.Bounds.Height())})
		}
	}
	for i, f := range s.frames {
		areas := []observe.Rect{f.Monitor.Bounds}
		if continues && known {
			areas = bands(damaged, f.Monitor.Bounds)
		}
		changed, err := s.refresh(f, areas)
		if err != nil {
			return nil, err
		}
		s.frames[i].Unchanged = continues && !changed
	}
	return slices.Clone(s.frames), nil
}

// requestDamage asks for what was drawn since it last did. The record is
// emptied before any pixel is read, so drawing in between is reported again.
func (s *capturer) requestDamage() (take func() (damaged []observe.Rect, known bool), err error) {
	c := s.client
	if !c.extensions.damage {
		return func() ([]observe.Rect, bool) { return nil, false }, nil
	}
	if s.damage == 0 {
		if s.region, err = xfixes.NewRegionId(c.conn); err != nil {
			return nil, err
		}
		if s.damage, err = damage.NewDamageId(c.conn); err != nil {
			return nil, err
		}
		xfixes.CreateRegion(c.conn, s.region, nil)
		damage.Create(c.conn, s.damage, xproto.Drawable(c.root), damage.ReportLevelNonEmpty)
	}
	moved := damage.SubtractChecked(c.conn, s.damage, 0, s.region)
	fetched := xfixes.FetchRegion(c.conn, s.region)
	owner := xproto.GetSelectionOwner(c.conn, c.atoms.compositor)
	return func() (damaged []observe.Rect, known bool) {
		region, err := fetched.Reply()
		// A compositing manager may draw past the server, which then reports nothing.
		compositor, ownerErr := owner.Reply()
		if errors.Join(err, ownerErr, moved.Check()) != nil || compositor.Owner != xproto.WindowNone {
			return nil, false
		}
		for _, r := range region.Rectangles {
			damaged = append(damaged, observe.RectAt(int(r.X), int(r.Y), int(r.Width), int(r.Height)))
		}
		return damaged, true
	}, nil
}

// bands covers the damage within bounds with a few boxes that share no row.
func bands(damaged []observe.Rect, bounds observe.Rect) []observe.Rect {
	const minGap = 16 // rows that cost less to copy than another request does
	slices.SortFunc(damaged, func(a, b observe.Rect) int { return cmp.Compare(a.Top, b.Top) })
	var merged []observe.Rect
	for _, r := range damaged {
		r = r.Intersect(bounds)
		switch last := len(merged) - 1; {
		case r.Empty():
		case last >= 0 && r.Top < merged[last].Bottom+minGap:
			merged[last] = merged[last].Union(r)
		default:
			merged = append(merged, r)
		}
	}
	return merged
}

// refresh reads areas, which do not overlap, into f.
func (s *capturer) refresh(f observe.Frame, areas []observe.Rect) (changed bool, err error) {
	s.share(len(f.Pixels.Pix))
	images := make([]func() ([]byte, error), len(areas))
	offset := 0
	for i, area := range areas {
		images[i] = s.requestImage(area, offset)
		offset += 4 * area.Area()
	}
	for i, area := range areas {
		data, err := images[i]()
		if err != nil {
			return false, err
		}
		at, stride := area.Origin().Sub(f.Monitor.Bounds.Origin()), 4*area.Width()
		for y := range area.Height() {
			old, fresh := f.Pixels.Row(at.Y+y, at.X, at.X+area.Width()), data[y*stride:(y+1)*stride]
			if !bytes.Equal(old, fresh) {
				copy(old, fresh)
				changed = true
			}
		}
	}
	return changed, nil
}

// share makes room for size bytes, or falls back for good to images on the socket.
func (s *capturer) share(size int) {
	if !s.canShare || s.shared != nil && len(s.shared.bytes) >= size {
		return
	}
	if s.shared != nil {
		shm.Detach(s.client.conn, s.shared.segment)
		s.shared.unmap()
	}
	s.shared, s.canShare = s.client.shareMemory(size)
}

type sharedMemory struct {
	segment shm.Seg
	bytes   []byte
}

func (s *capturer) requestImage(r observe.Rect, offset int) func() ([]byte, error) {
	c := s.client
	if !s.canShare {
		return c.requestImage(r)
	}
	cookie := shm.GetImage(c.conn, xproto.Drawable(c.root), int16(r.Left), int16(r.Top), uint16(r.Width()), uint16(r.Height()),
		allPlanes, xproto.ImageFormatZPixmap, s.shared.segment, uint32(offset))
	return func() ([]byte, error) {
		_, err := cookie.Reply()
		return s.shared.bytes[offset:], err
	}
}

func (c *Client) requestImage(r observe.Rect) func() ([]byte, error) {
	cookie := xproto.GetImage(c.conn, xproto.ImageFormatZPixmap, xproto.Drawable(c.root),
		int16(r.Left), int16(r.Top), uint16(r.Width()), uint16(r.Height()), allPlanes)
	return func() ([]byte, error) {
		reply, err := cookie.Reply()
		if err != nil {
			return nil, err
		}
		return reply.Data, nil
	}
}

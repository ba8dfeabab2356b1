package saccade

import (
	"bytes"
	"context"
	"image"
	"regexp"

	"saccade/internal/fault"
	"saccade/internal/imaging"
	"saccade/internal/picture"
	"saccade/observe"
)

// A still is a decoded picture. placed is zero for a file.
type still struct {
	image.Image
	placed placedPicture
}

func (s still) lossy() bool {
	_, is := s.Image.(*image.YCbCr)
	return is
}

var frameID = regexp.MustCompile(`^f[0-9]+$`)

// still returns a screenshot by its id, or the picture in a file.
func (c *Client) still(name string) (s still, err error) {
	if !frameID.MatchString(name) {
		s.Image, err = imaging.DecodeFile(name)
		return s, err
	}
	if s.placed, err = c.kept(name); err != nil {
		return s, err
	}
	if s.placed.encoded == nil {
		return s, fault.New(Stale, "take a new screenshot", "only your last %d screenshots keep their pixels, and %s is older", keptPixels, name)
	}
	s.Image, err = imaging.Decode(bytes.NewReader(s.placed.encoded))
	return s, err
}

// screenLike takes a picture of the area that is as comparable as can be with
// like: of its place if the area is zero, and of its size if the shapes agree.
func (c *Client) screenLike(ctx context.Context, a Area, like still) (s still, err error) {
	if a.isZero() && like.placed.id != "" {
		a = Area{Frame: like.placed.id, Region: []int{0, 0, like.placed.size.X, like.placed.size.Y}}
	}
	p, err := c.place(ctx, a, observe.Minimal)
	if err != nil {
		return s, err
	}
	size, _, err := c.resolution(&p)
	if err != nil {
		return s, err
	}
	if like.Image != nil && picture.SameShape(size, like.Bounds().Size()) {
		size = like.Bounds().Size()
	}
	canvas := c.compose(p.bounds, size).RGBA
	s = still{Image: canvas, placed: placedPicture{area: p.bounds, size: size}}
	if like.placed.id == "" || !like.lossy() {
		return s, nil
	}
	// The same pixels encode alike, so the losses cancel out.
	encoded, err := c.engine.pictureLimits().Encode(size, func(image.Point) *image.RGBA { return canvas })
	if err != nil {
		return s, nil // too large now: the note on JPEG applies
	}
	s.Image, err = imaging.Decode(bytes.NewReader(encoded.Data))
	return s, err
}

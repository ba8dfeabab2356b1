package saccade

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"math"
	"regexp"

	"saccade/internal/assemble"
	"saccade/internal/fault"
	"saccade/internal/imaging"
	"saccade/internal/picture"
	"saccade/observe"
)

// Describe says what Client.Describe should ask about.
type Describe struct {
	Question string `json:"question,omitempty" jsonschema:"Default: what does it show?"`
	Image    string `json:"image,omitempty" jsonschema:"A screenshot's id or a picture file's path. Default the screen"`
	Area
}

// Describe asks the vision model about the screen or a picture. The answer is
// the model's own, and is not checked.
func (c *Client) Describe(ctx context.Context, d Describe) (string, error) {
	return withModels(ctx, c, func(ctx context.Context, models *assemble.Models) (string, error) {
		model, err := models.VLM()
		if err != nil {
			return "", err
		}
		var shown still
		switch {
		case d.Image == "":
			shown, err = c.screenLike(ctx, d.Area, still{})
		case d.isZero():
			shown, err = c.still(d.Image)
		default:
			err = fault.New(InvalidArgument, "give only one", "image excludes target, region and monitor")
		}
		if err != nil {
			return "", err
		}
		return model.Describe(ctx, []image.Image{shown.Image}, d.Question)
	})
}

// Compare says which pictures Client.Compare should compare.
type Compare struct {
	Before string `json:"before" jsonschema:"A screenshot's id or a picture file's path"`
	After  string `json:"after,omitempty" jsonschema:"Likewise. Default the screen now, where before was taken"`
	// Area is the part of the screen to compare with, if After is empty.
	Area
	Tolerance int `json:"tolerance,omitempty" jsonschema:"How far a colour channel may differ, 0 to 255. Default 0"`
	// Question, if set, is also put to the vision model.
	Question string `json:"question,omitempty" jsonschema:"Also ask the vision model this. Default none"`
}

// A Comparison says how two pictures differ.
type Comparison struct {
	Same bool `json:"same"`
	// Changed counts the pixels that differ, of Total. All do if the sizes differ.
	Changed int `json:"changed_pixels"`
	Total   int `json:"total_pixels"`
	// Boxes are around the differences: on the desktop if OnDesktop, and
	// otherwise in the pictures' pixels.
	Boxes     []observe.Rect `json:"boxes"`
	OnDesktop bool           `json:"on_desktop"`
	Notes     []string       `json:"notes,omitempty"`
	// Answer is the vision model's, unchecked.
	Answer string `json:"answer,omitempty"`
}

// Compare compares two pictures by their pixels, which needs no model.
func (c *Client) Compare(ctx context.Context, q Compare) (Comparison, error) {
	return call(ctx, c.engine, func(ctx context.Context) (Comparison, error) {
		if q.Tolerance < 0 || q.Tolerance > math.MaxUint8 {
			return Comparison{}, fault.New(InvalidArgument, "give 0 for exact, or 32 for JPEG", "tolerance must be from 0 to 255")
		}
		before, err := c.still(q.Before)
		if err != nil {
			return Comparison{}, err
		}
		var after still
		switch {
		case q.After == "":
			after, err = c.screenLike(ctx, q.Area, before)
		case q.isZero():
			after, err = c.still(q.After)
		default:
			err = fault.New(InvalidArgument, "give only one", "after excludes target, region and monitor")
		}
		if err != nil {
			return Comparison{}, err
		}
		result := compareStills(before, after, q.Tolerance)
		if q.Question == "" {
			return result, nil
		}
		result.Answer, err = withModels(ctx, c, func(ctx context.Context, models *assemble.Models) (string, error) {
			model, err := models.VLM()
			if err != nil {
				return "", err
			}
			return model.Compare(ctx, before.Image, after.Image, q.Question)
		})
		return result, err
	})
}

func compareStills(before, after still, tolerance int) Comparison {
	was, size := before.Bounds().Size(), after.Bounds().Size()
	result := Comparison{Total: size.X * size.Y, Boxes: []observe.Rect{}, OnDesktop: after.placed.size == size}
	if was != size {
		result.Changed = result.Total
		result.Notes = append(result.Notes, fmt.Sprintf("the sizes differ: %dx%d, then %dx%d", was.X, was.Y, size.X, size.Y))
		return result
	}
	var boxes []image.Rectangle
	result.Changed, boxes = picture.Differences(observe.PixelsOf(before.Image), observe.PixelsOf(after.Image), tolerance)
	for _, b := range boxes {
		box := observe.RectAt(b.Min.X, b.Min.Y, b.Dx(), b.Dy())
		if result.OnDesktop {
			box = after.placed.toDesktop(box)
		}
		result.Boxes = append(result.Boxes, box)
	}
	if result.Same = result.Changed == 0; result.Same {
		return result
	}
	if before.placed.drawnOn || after.placed.drawnOn {
		result.Notes = append(result.Notes, "what was drawn on a screenshot counts as a difference")
	}
	if before.lossy() != after.lossy() && tolerance == 0 {
		result.Notes = append(result.Notes, "only one is a JPEG, which blurs colours; try tolerance 32")
	}
	return result
}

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

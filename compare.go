package saccade

import (
	"context"
	"fmt"
	"image"
	"math"

	"saccade/internal/assemble"
	"saccade/internal/fault"
	"saccade/internal/picture"
	"saccade/observe"
)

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

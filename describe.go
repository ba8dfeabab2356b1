package saccade

import (
	"context"
	"image"

	"saccade/internal/assemble"
	"saccade/internal/fault"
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

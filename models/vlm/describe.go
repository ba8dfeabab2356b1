package vlm

import (
	"cmp"
	"context"
	"image"
	"strings"
	"unicode/utf8"

	"saccade/internal/fault"
)

// The limits of one Describe or Compare.
const (
	maxPictures      = 8
	maxQuestionChars = 8000
)

// Describe answers a question about pictures, or without one says what they
// show. The answer is the model's, unchecked, and may repeat text on screen.
func (c *Client) Describe(ctx context.Context, pictures []image.Image, question string) (string, error) {
	if len(pictures) == 0 || len(pictures) > maxPictures {
		return "", fault.New(fault.InvalidArgument, "change the number of pictures", "the vision model takes 1 to %d pictures, not %d", maxPictures, len(pictures))
	}
	if utf8.RuneCountInString(question) > maxQuestionChars {
		return "", fault.New(fault.InvalidArgument, "ask a shorter question", "the question is longer than %d characters", maxQuestionChars)
	}
	urls := make([]string, len(pictures))
	for i, picture := range pictures {
		if picture == nil || picture.Bounds().Empty() {
			return "", fault.New(fault.InvalidArgument, "choose a region that is on screen", "picture %d is empty", i+1)
		}
		var err error
		if urls[i], err = dataURL(flatten(picture)); err != nil {
			return "", err
		}
	}
	question = cmp.Or(strings.TrimSpace(question), "Describe briefly what this shows: its windows, main content and state.")
	reply, cut, err := c.ask(ctx, question, urls, nil)
	if cut {
		reply += " [cut short]"
	}
	return c.redact(reply), err
}

// Compare answers a question about two pictures, or without one lists how they differ.
func (c *Client) Compare(ctx context.Context, before, after image.Image, question string) (string, error) {
	question = cmp.Or(strings.TrimSpace(question), "List what differs between them, or say that nothing does.")
	return c.Describe(ctx, []image.Image{before, after}, "The first picture is before, and the second after. "+question)
}

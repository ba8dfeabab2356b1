package saccade

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"unicode/utf8"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/imaging"
	"saccade/internal/step"
)

// secretHint is the type by which password managers mark what they copy.
const secretHint = "x-kde-passwordManagerHint"

// pictureTypes are the media types that can be decoded, best first.
var pictureTypes = []string{"image/png", "image/webp", "image/bmp", "image/tiff", "image/jpeg", "image/gif"}

// SetClipboard puts text, a picture or both on the clipboard, and reads them
// back. With neither it clears the clipboard. The content lasts until something
// else is copied or the Engine closes.
type SetClipboard struct {
	Text  string
	Image image.Image
	// Primary chooses the selection that the middle button pastes.
	Primary bool
}

func (s SetClipboard) plan(Settings) (step.Step, error) {
	var offers []act.Offer
	var parts []string
	if !utf8.ValidString(s.Text) {
		return step.Step{}, fault.New(InvalidArgument, "encode it as UTF-8", "the text is not valid UTF-8")
	}
	if s.Text != "" {
		offers = append(offers, act.Offer{Type: act.TextType, Data: []byte(s.Text)})
		parts = append(parts, fmt.Sprintf("%d characters", utf8.RuneCountInString(s.Text)))
	}
	if s.Image != nil {
		var encoded bytes.Buffer
		if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, s.Image); err != nil {
			return step.Step{}, fault.New(InvalidArgument, "give another picture", "the picture cannot be encoded: %w", err)
		}
		offers = append(offers, act.Offer{Type: "image/png", Data: encoded.Bytes()})
		parts = append(parts, fmt.Sprintf("a picture of %dx%d", s.Image.Bounds().Dx(), s.Image.Bounds().Dy()))
	}
	if slices.ContainsFunc(offers, func(o act.Offer) bool { return len(o.Data) > act.MaxClipboard }) {
		return step.Step{}, fault.New(InvalidArgument, "copy less at a time", "the content is over %d MiB", act.MaxClipboard>>20)
	}
	selection := selectionOf(s.Primary)
	did := fmt.Sprintf("copied %s to %s", strings.Join(parts, " and "), selection)
	if len(offers) == 0 {
		did = "cleared " + string(selection)
	}
	return common{}.step(step.Step{Did: did, Send: step.Copy(selection, offers)})
}

func selectionOf(primary bool) act.Selection {
	if primary {
		return act.PrimarySelection
	}
	return act.ClipboardSelection
}

// ClipboardContent is what a clipboard holds.
type ClipboardContent struct {
	// Types lists the media types on offer, none if it is empty.
	Types []string
	// Text is the text or, failing that, the list of copied files' URIs.
	Text string
	// Image is nil if no picture is on offer.
	Image image.Image
}

// ClipboardTypes lists the media types on offer on the clipboard, or on the primary selection.
func (c *Client) ClipboardTypes(ctx context.Context, primary bool) ([]string, error) {
	return call(ctx, c.engine, func(ctx context.Context) ([]string, error) {
		clipboard := c.engine.backends.Devices.Clipboard
		if clipboard == nil {
			return nil, fault.New(Unavailable, "call status for the remedy", "this desktop has no clipboard")
		}
		types, err := clipboard.Types(ctx, selectionOf(primary))
		return append([]string{}, types...), err
	})
}

// ReadClipboard returns the text and the picture on the clipboard, or on the
// primary selection. What a password manager has marked as secret is Denied.
func (c *Client) ReadClipboard(ctx context.Context, primary bool) (ClipboardContent, error) {
	types, err := c.ClipboardTypes(ctx, primary)
	if err != nil {
		return ClipboardContent{}, err
	}
	if slices.Contains(types, secretHint) {
		return ClipboardContent{}, fault.New(Denied, "paste it with press instead", "a password manager has marked the content as secret")
	}
	return call(ctx, c.engine, func(ctx context.Context) (ClipboardContent, error) {
		readFirst := func(wanted ...string) ([]byte, error) {
			i := slices.IndexFunc(wanted, func(mediaType string) bool { return slices.Contains(types, mediaType) })
			if i < 0 {
				return nil, nil
			}
			return c.engine.backends.Devices.Clipboard.Read(ctx, selectionOf(primary), wanted[i])
		}
		text, err := readFirst(act.TextType, "text/uri-list")
		if err != nil {
			return ClipboardContent{}, err
		}
		content := ClipboardContent{Types: types, Text: strings.ToValidUTF8(string(text), "\uFFFD")}
		picture, err := readFirst(pictureTypes...)
		if err == nil && len(picture) > 0 {
			content.Image, err = imaging.Decode(bytes.NewReader(picture))
		}
		return content, err
	})
}

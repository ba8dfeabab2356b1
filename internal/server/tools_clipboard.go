package server

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"image"
	"strings"
	"unicode/utf8"

	"golang.org/x/image/draw"

	"saccade"
	"saccade/internal/fault"
	"saccade/internal/imaging"
	"saccade/internal/picture"
	"saccade/observe"
)

// maxClipboardTypes is how many media types are listed.
const maxClipboardTypes = 40

func clipboardTool() *tool {
	return define(spec{
		name: "clipboard", category: Apps, risk: Acts, tokens: true, riskOf: map[string]Risk{"read": Reads, "types": Reads},
		doc: "Read or set the clipboard: text or a picture.",
	}, runClipboard)
}

type clipboardIn struct {
	Action  string `json:"action" enum:"read,write,clear,types"`
	Text    string `json:"text,omitempty"`
	Image   string `json:"image,omitempty" jsonschema:"To write: a picture's path or data: URL"`
	Primary bool   `json:"primary,omitempty" jsonschema:"The middle-click selection. Default false"`
	Offset  int    `json:"offset,omitempty" jsonschema:"Characters to skip, to read on. Default 0"`
}

func (in clipboardIn) action() (_ saccade.Action, err error) {
	set := saccade.SetClipboard{Text: in.Text, Primary: in.Primary}
	switch {
	case in.Action != "read" && in.Action != "types" && in.Action != "write" && in.Action != "clear":
		return nil, noSuchAction(in.Action, "read, write, clear or types")
	case (in.Action == "write") != (in.Text != "" || in.Image != ""):
		return nil, fault.New(fault.InvalidArgument, "to empty it, use clear", "write needs text or image, and no other action takes them")
	case in.Offset < 0:
		return nil, fault.New(fault.InvalidArgument, "leave it out to start at the beginning", "offset must be at least 0")
	case in.Action == "read" || in.Action == "types":
		return nil, nil
	case strings.HasPrefix(in.Image, "data:"):
		_, data, _ := strings.Cut(in.Image, ";base64,")
		set.Image, err = imaging.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(data)))
	case in.Image != "":
		set.Image, err = imaging.DecodeFile(in.Image)
	}
	return set, err
}

func (in clipboardIn) vet(_ context.Context, c *call, j *job) (err error) {
	if in.Image != "" && !strings.HasPrefix(in.Image, "data:") {
		if in.Image, err = c.server.policy.CheckPath(in.Image); err != nil {
			return err
		}
	}
	if j.in = in; j.risk == Reads || !c.server.onHost() {
		return nil
	}
	deed := "empty your clipboard"
	switch {
	case in.Image != "":
		deed = "replace what your clipboard holds with a picture"
	case in.Text != "":
		deed = fmt.Sprintf("replace what your clipboard holds with %d characters: %s", utf8.RuneCountInString(in.Text), quote(in.Text, 200))
	}
	j.needs = []need{{deed: deed}}
	_, err = in.action()
	return err
}

// clipboardData is the clipboard in the JSON form.
type clipboardData struct {
	Types []string `json:"types"`
	Text  string   `json:"text,omitempty"`
	// Total counts the characters of all the text.
	Total int `json:"total,omitempty"`
	paging
	// Width and Height are the picture's, before any reduction.
	Width  int `json:"width,omitempty"`
	Height int `json:"height,omitempty"`
}

func runClipboard(ctx context.Context, c *call, in clipboardIn) (reply, error) {
	action, err := in.action()
	if err != nil {
		return reply{}, err
	}
	if action != nil {
		result, err := c.Do(ctx, action)
		if err != nil {
			return reply{}, err
		}
		return c.resultReply(result), nil
	}
	var content saccade.ClipboardContent
	if in.Action == "types" {
		content.Types, err = c.ClipboardTypes(ctx, in.Primary)
	} else {
		content, err = c.ReadClipboard(ctx, in.Primary)
	}
	if err != nil {
		return reply{}, err
	}
	return c.clipboardReply(content, in.Offset)
}

func (c *call) clipboardReply(content saccade.ClipboardContent, offset int) (reply, error) {
	text := []rune(content.Text)
	if offset > len(text) {
		return reply{}, fault.New(fault.InvalidArgument, "read again from 0", "offset %d is past the %d characters on the clipboard", offset, len(text))
	}
	whole := clipboardData{Types: content.Types[:min(len(content.Types), maxClipboardTypes)], Total: len(text)}
	var types []string
	for i, mediaType := range whole.Types {
		whole.Types[i] = clip(mediaType, maxName)
		types = append(types, observe.Quote(whole.Types[i]))
	}
	head := "types: " + cmp.Or(strings.Join(types, " "), "none, it is empty") + "\n"
	var images []Image
	if content.Image != nil && offset == 0 {
		encoded, err := fitPicture(content.Image, picture.Limits(c.server.settings.Screenshot))
		if err != nil {
			return reply{}, err
		}
		images = []Image{{MediaType: encoded.MediaType, Data: encoded.Data}}
		whole.Width, whole.Height = content.Image.Bounds().Dx(), content.Image.Bounds().Dy()
		head += fmt.Sprintf("picture %dx%d\n", whole.Width, whole.Height)
	}
	limit := c.server.usual(len(head) + usualObservation)
	return c.fit(min(len(text)-offset, limit), limit, func(n int) reply {
		page, lines := whole, head
		if page.Text = string(text[offset : offset+n]); n > 0 {
			lines += fmt.Sprintf("text of %d characters: %s\n", len(text), observe.Quote(page.Text))
		}
		if offset+n < len(text) {
			page.NextOffset = offset + n
			lines += fmt.Sprintf("truncated: read on with offset %d\n", page.NextOffset)
		}
		return reply{data: page, text: lines, images: images}
	}), nil
}

// fitPicture lays a picture over white, and reduces it to what clients accept.
func fitPicture(img image.Image, limits picture.Limits) (picture.Encoded, error) {
	return limits.Encode(limits.Size(img.Bounds().Dx(), img.Bounds().Dy(), 1), func(size image.Point) *image.RGBA {
		canvas := image.NewRGBA(image.Rectangle{Max: size})
		draw.Draw(canvas, canvas.Rect, image.White, image.Point{}, draw.Src)
		draw.BiLinear.Scale(canvas, canvas.Rect, img, img.Bounds(), draw.Over, nil)
		return canvas
	})
}

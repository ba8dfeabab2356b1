package server

import (
	"context"
	"fmt"
	"strings"

	"saccade"
)

func pictureTools() []*tool {
	return []*tool{
		define(spec{
			name: "screenshot", category: See, risk: Reads,
			doc: "Picture the desktop or a part. To click a pixel of picture f3, use the target @x,y in f3.",
		}, func(ctx context.Context, c *call, in saccade.Screenshot) (reply, error) {
			p, err := c.Screenshot(ctx, in)
			if err != nil {
				return reply{}, err
			}
			return reply{data: p, text: pictureText(p), images: []Image{{MediaType: p.MediaType, Data: p.Data}}}, nil
		}),
		readTextTool(),
	}
}

func pictureText(p saccade.Picture) string {
	return fmt.Sprintf("%s %dx%d shows %s; its pixels are @x,y in %[1]s\n", p.Frame, p.Width, p.Height, p.Bounds) + noteLines(p.Notes)
}

func noteLines(notes []string) string {
	var text strings.Builder
	for _, note := range notes {
		fmt.Fprintf(&text, "note: %s\n", note)
	}
	return text.String()
}

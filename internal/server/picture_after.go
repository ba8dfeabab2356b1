package server

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"saccade"
	"saccade/internal/fault"
)

// smallPicture is the longest side of a picture after an action.
const smallPicture = 640

// offerPicture adds the argument "picture" to a tool that acts on the desktop.
func offerPicture(s spec, schema *jsonschema.Schema) {
	if s.risk > Reads && slices.Contains([]Category{Input, Apps, Raw}, s.category) {
		schema.Properties["picture"] = &jsonschema.Schema{Type: "boolean", Description: "Add a small screenshot. Default false"}
		schema.PropertyOrder = append(schema.PropertyOrder, "picture")
	}
}

// wantsPicture reads the argument that offerPicture adds.
func (s *Server) wantsPicture(arguments json.RawMessage) (bool, error) {
	var in struct {
		Picture bool `json:"picture"`
	}
	if len(bytes.TrimSpace(arguments)) > 0 && json.Unmarshal(arguments, &in) != nil {
		return false, fault.New(fault.InvalidArgument, "give true or false", "picture must be of type boolean")
	}
	if in.Picture && findTool(s.offered, "screenshot") == nil {
		return false, fault.New(fault.Denied, "leave picture out", "screenshots are not offered by this server")
	}
	return in.Picture, nil
}

// withPicture adds a small screenshot to the reply to an action. The action is
// done, so a failure to take it is only mentioned.
func (c *call) withPicture(ctx context.Context, r reply) reply {
	var more struct {
		Picture *saccade.Picture `json:"picture,omitempty"`
		Problem string           `json:"picture_error,omitempty"`
	}
	r.text = strings.TrimRight(r.text, "\n") + "\n"
	if p, err := c.Screenshot(ctx, saccade.Screenshot{MaxSide: smallPicture}); err == nil {
		more.Picture = &p
		r.text += pictureText(p)
		r.images = append(r.images, Image{MediaType: p.MediaType, Data: p.Data})
	} else {
		more.Problem = fault.From(err).Message
		r.text += "no picture: " + more.Problem
	}
	fields := map[string]json.RawMessage{}
	for _, part := range []any{r.data, more} {
		_ = json.Unmarshal(marshal(part), &fields) // both are objects
	}
	r.data = fields
	return r
}

package server

import (
	"context"
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	// roundTripProtocol is the first version in which a server may not call its
	// client, and returns its questions instead. Versions sort as text.
	roundTripProtocol = "2026-07-28"
	answerField       = "approve"
)

// personOf returns the way to the user that the request's client offers.
func personOf(request *mcp.CallToolRequest) Person {
	can := request.ClientCapabilities()
	switch {
	case can == nil || can.Elicitation == nil || can.Elicitation.Form == nil && can.Elicitation.URL != nil:
		return Person{}
	case request.ProtocolVersion() >= roundTripProtocol:
		answer, _ := request.Params.InputResponses[answerField].(*mcp.ElicitResult)
		return Person{Later: true, Ticket: ticketIn(request.Params.RequestState), Yes: isYes(answer)}
	}
	return Person{Ask: func(ctx context.Context, question string) (bool, error) {
		answer, err := request.Session.Elicit(ctx, form(question))
		return isYes(answer), err
	}}
}

// form has a field to set, as a client may accept an empty form by itself.
func form(question string) *mcp.ElicitParams {
	return &mcp.ElicitParams{Mode: "form", Message: question, RequestedSchema: &jsonschema.Schema{
		Type: "object", Required: []string{answerField},
		Properties: map[string]*jsonschema.Schema{answerField: {Type: "boolean", Title: "Allow"}},
	}}
}

func isYes(answer *mcp.ElicitResult) bool {
	return answer != nil && answer.Action == "accept" && answer.Content[answerField] == true
}

// asking returns a question to the client. The state is a ticket that only the
// server can redeem, so the client cannot make one up or use it for another call.
func asking(q Question) *mcp.CallToolResult {
	return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{answerField: form(q.Text)}, RequestState: stateOf(q.Ticket)}
}

// stateOf adds a checksum, which tells an altered state from one that has expired. It is the ticket that authorises.
func stateOf(ticket string) string {
	return fmt.Sprintf("%s.%08x", ticket, crc32.ChecksumIEEE([]byte(ticket)))
}

// ticketIn returns nothing for a state that was altered.
func ticketIn(state string) string {
	if ticket, _, _ := strings.Cut(state, "."); stateOf(ticket) == state {
		return ticket
	}
	return ""
}

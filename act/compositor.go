package act

import "context"

// A RequestKind says what a request to the compositor is for.
type RequestKind string

// The kinds of request.
const (
	Query    RequestKind = "query" // changes nothing
	Dispatch RequestKind = "dispatch"
	Lua      RequestKind = "lua"
)

// A Compositor takes requests in its own language. Any but a Query can do all
// that the user can, and start programs.
type Compositor interface {
	// Request returns the answer. A refusal is an invalid_argument error.
	Request(ctx context.Context, kind RequestKind, text string) (string, error)
}

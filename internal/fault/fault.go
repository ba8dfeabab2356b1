// Package fault holds saccade's one error type. Library users meet it as
// saccade.Error.
package fault

import (
	"context"
	"errors"
	"fmt"
)

// A Code is the stable name of a kind of failure. Programs branch on it.
type Code string

// The codes that any call can return.
const (
	NotFound          Code = "not_found"
	Ambiguous         Code = "ambiguous"
	Stale             Code = "stale"
	Covered           Code = "covered"
	Disabled          Code = "disabled"
	ExpectationFailed Code = "expectation_failed"
	Timeout           Code = "timeout"
	InvalidArgument   Code = "invalid_argument"
	Unavailable       Code = "unavailable"
	Denied            Code = "denied"
	ApprovalRequired  Code = "approval_required"
	RateLimited       Code = "rate_limited"
	Stopped           Code = "stopped"
)

// A Candidate is something on screen that the caller may have meant.
type Candidate struct {
	// Target picks exactly this candidate when passed back.
	Target string `json:"target"`
	Role   string `json:"role"`
	Name   string `json:"name"`
	// Where tells it from its namesakes, as in `right_of "Invoice 7"`. Screen
	// text in it is quoted.
	Where string `json:"where,omitempty"`
}

// An Error says what went wrong, whether input was sent, and what to do next.
type Error struct {
	Code Code `json:"code"`
	// Message is one line. Text from the screen or the caller is quoted in it.
	Message string `json:"message"`
	// Hint is one next step.
	Hint string `json:"hint"`
	// InputSent is true when input may have reached the application, so that
	// repeating the call could repeat its effect.
	InputSent  bool        `json:"input_sent"`
	Candidates []Candidate `json:"candidates"`
	// Approval is the single-use token of an approval_required error, where one will do.
	Approval string `json:"approval,omitempty"`

	cause error
}

// New returns an Error whose message is formatted as by fmt.Errorf, %w included.
func New(code Code, hint, format string, args ...any) *Error {
	cause := fmt.Errorf(format, args...)
	return &Error{Code: code, Message: cause.Error(), Hint: hint, cause: cause}
}

func (e *Error) Error() string {
	if e.Hint == "" {
		return fmt.Sprintf("%s: %s", e.Code, e.Message)
	}
	return fmt.Sprintf("%s: %s; next: %s", e.Code, e.Message, e.Hint)
}

func (e *Error) Unwrap() error { return e.cause }

// From returns a copy of the Error in err's chain, which the caller may amend.
// Any other error becomes Timeout if a context ended, and otherwise Unavailable.
func From(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		clone := *known
		return &clone
	}
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
		return New(Timeout, "observe to see where things stand", "%w", err)
	}
	return New(Unavailable, "call status to see what is missing", "%w", err)
}

// Is reports whether err carries the code.
func Is(err error, code Code) bool {
	known, ok := errors.AsType[*Error](err)
	return ok && known.Code == code
}

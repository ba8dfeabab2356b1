package saccade

import "saccade/internal/fault"

type (
	// Error says what went wrong: a Code to branch on, a Message, a Hint with one
	// next step, whether input was sent (InputSent), and any Candidates.
	Error = fault.Error
	// A Code is the stable name of a kind of Error.
	Code = fault.Code
	// A Candidate is something on screen that the caller may have meant. Its
	// Target picks it.
	Candidate = fault.Candidate
)

// The codes of an Error.
const (
	NotFound          = fault.NotFound
	Ambiguous         = fault.Ambiguous
	Stale             = fault.Stale
	Covered           = fault.Covered
	Disabled          = fault.Disabled
	ExpectationFailed = fault.ExpectationFailed
	Timeout           = fault.Timeout
	InvalidArgument   = fault.InvalidArgument
	Unavailable       = fault.Unavailable
	Denied            = fault.Denied
	ApprovalRequired  = fault.ApprovalRequired
	RateLimited       = fault.RateLimited
	Stopped           = fault.Stopped
)

// failure makes err an *Error. If the desktop has died, that is the cause.
func (e *Engine) failure(err error) error {
	if err == nil {
		return nil
	}
	failure := fault.From(err)
	if dead := e.Err(); dead != nil && (failure.Code == Unavailable || failure.Code == Timeout) {
		sent := failure.InputSent
		failure = fault.From(dead)
		failure.InputSent = sent
	}
	return failure
}

// Package verify finds out what an action did.
//
// A [Verifier] takes a baseline before the input, as a [Watch]. The Watch then
// waits for the application to settle, compares, and sets aside what is no
// effect: highlights, the caret, and whatever moves by itself. An [Expectation]
// states what the caller wants to see. The package sends no input.
package verify

import (
	"saccade/locate"
	"saccade/observe"
)

// A Verdict says how much is known of an action's effect.
type Verdict string

// The verdicts.
const (
	// Confirmed means that the expectation came true, or that the typed text or
	// new state was read back.
	Confirmed Verdict = "confirmed"
	// Changed means that something changed, and nothing was expected.
	Changed Verdict = "changed"
	// NoChange means that the input was sent and nothing followed.
	NoChange Verdict = "no_change"
	// Mismatch means that what was read back is not what was meant.
	Mismatch Verdict = "mismatch"
	// Unknown means that the effect could not be seen. The note says why.
	Unknown Verdict = "unknown"
)

// A Mode says how actions are verified.
type Mode string

// The modes.
const (
	Off    Mode = "off" // only expectations are waited for
	Basic  Mode = "basic"
	Strict Mode = "strict" // NoChange is an error
)

// A Result is what an action did.
type Result struct {
	Verdict Verdict `json:"verdict"`
	// Did says in a few words what was done, such as "clicked".
	Did string `json:"did"`
	// Note explains a verdict that needs it.
	Note string `json:"note,omitempty"`
	// Rung, Element and Point say how, what and where the target was.
	Rung    locate.Rung      `json:"rung,omitempty"`
	Element *observe.Element `json:"element,omitempty"`
	Point   *observe.Point   `json:"point,omitempty"`
	Diff    observe.Diff     `json:"diff"`
	// Observation is the id of Snapshot, for a later diff.
	Observation string `json:"observation"`
	// WaitedMS is the time from the end of the input to the verdict.
	WaitedMS int64 `json:"waited_ms"`

	// Snapshot is the look that the verdict rests on.
	Snapshot *observe.Snapshot `json:"-"`
	// Before is the look in which the target was found. It is nil for a wait or a batch.
	Before *observe.Snapshot `json:"-"`
	// Aims holds what each target was found to mean, in order. It is nil within a batch's results.
	Aims []locate.Aim `json:"-"`
}

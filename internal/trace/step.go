// Package trace keeps what each step looked like, and shows that as one page.
//
// A [Recorder] writes a client's steps into a [Store], less what is private.
// [WritePage] turns them into HTML. docs/audit.md has the rules.
package trace

import (
	"time"

	"saccade/locate"
	"saccade/observe"
)

// Version is that of a stored Step.
const Version = 1

// A Step is one call, or one step of a batch, macro or replay.
type Step struct {
	Version int `json:"v"`
	// ID is the same as in the audit log. A step has its call's as Parent, and a Number from 1.
	ID     string    `json:"id"`
	Parent string    `json:"parent,omitempty"`
	Number int       `json:"number,omitempty"`
	Began  time.Time `json:"began"`
	Caller string    `json:"caller"`

	Tool      string     `json:"tool"`
	Arguments []Argument `json:"arguments,omitempty"`
	Approval  string     `json:"approval,omitempty"`

	// Outcome is a verdict, an error code or "ok".
	Outcome   string   `json:"outcome"`
	Failed    bool     `json:"failed,omitempty"`
	Refused   bool     `json:"refused,omitempty"`
	InputSent bool     `json:"input_sent,omitempty"`
	Did       string   `json:"did,omitempty"`
	Note      string   `json:"note,omitempty"`
	Changes   []string `json:"changes,omitempty"`

	// Found and Window name what the target picked, and Rung is the one of Tried that did.
	Found      string        `json:"found,omitempty"`
	Window     string        `json:"window,omitempty"`
	Candidates []string      `json:"candidates,omitempty"`
	Tried      []locate.Rung `json:"tried,omitempty"`
	Rung       locate.Rung   `json:"rung,omitempty"`
	// Box and Point are where that was in Before.
	Box   observe.Rect   `json:"box,omitzero"`
	Point *observe.Point `json:"point,omitempty"`

	// TookMS is the whole, of which AimedMS went before the input and WaitedMS after it.
	TookMS   int64 `json:"took_ms"`
	AimedMS  int64 `json:"aimed_ms,omitempty"`
	WaitedMS int64 `json:"waited_ms,omitempty"`

	Before *Picture `json:"before,omitempty"`
	After  *Picture `json:"after,omitempty"`

	// folder is that of the trace that it was read from.
	folder string
}

// An Argument is one that a trace may show.
type Argument struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// A Picture is a file in the trace's folder, which shows Area of the desktop.
type Picture struct {
	File string       `json:"file"`
	Area observe.Rect `json:"area"`
}

package server

import (
	"bytes"
	"encoding/json"
	"fmt"
	"sort"
	"strings"
	"unicode/utf8"

	"saccade"
	"saccade/internal/fault"
)

// maxResult is the most characters in a result. Clients refuse or cut one of 40,000.
const maxResult = 39000

// A reply is a tool's answer in both forms.
type reply struct {
	// data must marshal to a JSON object.
	data   any
	text   string
	images []Image
	// failure is set if the call failed, and result if it was an action that gave one.
	failure *fault.Error
	result  *saccade.Result
	// question goes to a person, in place of the failure.
	question *Question
	// acted means that input was sent.
	acted bool
}

func (r reply) err() error {
	if r.failure == nil {
		return nil
	}
	return r.failure
}

// An Image is an encoded picture in a result.
type Image struct {
	MediaType string
	Data      []byte
}

// Output is a tool's answer in the form that the settings choose.
type Output struct {
	Text string
	// JSON is nil in the text form. In the JSON form Text repeats it.
	JSON   json.RawMessage
	Images []Image
	Failed bool
	// Question, if set, is to be put to a person, and the call made again with the answer.
	Question *Question
	// Acted means that making the call again could repeat an effect.
	Acted bool
	// repeated marks the reply of an earlier call.
	repeated bool
}

func (s *Server) wantsJSON() bool { return s.settings.Server.Results == "json" }

// usual returns the length to keep a result to unless more is asked for. That
// spares a model's tokens, so it does not apply to a program or a terminal.
func (s *Server) usual(characters int) int {
	if s.wantsJSON() || s.limit > maxResult {
		return s.limit
	}
	return characters
}

func (s *Server) render(r reply) Output {
	out := Output{Text: s.redactor.Result(strings.TrimRight(r.text, "\n")), Images: r.images, Failed: r.failure != nil, Question: r.question}
	if s.wantsJSON() {
		out.Text = s.redactor.Result(string(marshal(r.data)))
		out.JSON = json.RawMessage(out.Text)
	}
	// Each tool keeps itself short; this is the backstop.
	if utf8.RuneCountInString(out.Text) <= s.limit {
		return out
	}
	if out.JSON == nil {
		out.Text = clip(out.Text, maxResult-100) + "\ntruncated: ask for less at a time"
		return out
	}
	tooLong := fault.New(fault.InvalidArgument, "ask for less at a time", "the result is over %d characters", maxResult)
	tooLong.InputSent = r.acted
	return s.render(failureReply(tooLong))
}

func marshal(data any) json.RawMessage {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(data); err != nil {
		panic(err) // results are plain structs
	}
	return bytes.TrimSpace(out.Bytes())
}

// fit returns build(n) for the largest n, up to most, whose result in the
// server's form has at most limit characters.
func (c *call) fit(most, limit int, build func(n int) reply) reply {
	fits := func(r reply) bool {
		if c.server.wantsJSON() {
			return utf8.RuneCount(marshal(r.data)) <= limit
		}
		return utf8.RuneCountInString(r.text) <= limit
	}
	if whole := build(most); fits(whole) {
		return whole
	}
	tooMany := sort.Search(most, func(n int) bool { return !fits(build(n)) })
	return build(max(tooMany-1, 0))
}

func failureReply(failure *fault.Error) reply {
	const maxMessage = 4000
	failure.Message = clip(failure.Message, maxMessage)
	failure.Candidates = append([]fault.Candidate{}, failure.Candidates...)
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s\n", failure.Code, strings.ReplaceAll(failure.Message, "\n", " | "))
	for i, c := range failure.Candidates {
		failure.Candidates[i].Name = clip(c.Name, maxName)
		fmt.Fprintf(&text, "  %s\n", strings.TrimSpace(fmt.Sprint(c.Target, " ", c.Role, " ", quote(c.Name, maxName), " ", c.Where)))
	}
	if failure.InputSent {
		text.WriteString("input was sent\n")
	}
	if failure.Hint != "" {
		fmt.Fprintf(&text, "next: %s\n", failure.Hint)
	}
	return reply{
		data: struct {
			Error *fault.Error `json:"error"`
		}{failure},
		text: text.String(), failure: failure,
	}
}

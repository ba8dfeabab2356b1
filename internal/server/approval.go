package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"saccade/internal/fault"
	"saccade/internal/guard"
)

// maxQuestion is the most characters that a person is asked to read. Nothing is cut to fit.
const maxQuestion = 8000

// A need is one thing in a call that must be approved.
type need struct {
	// deed completes "Allow the agent to ...?". Text that is not ours is quoted in it.
	deed string
	// subject is what the approval is bound to besides the call's arguments. It is deed by default.
	subject string
	// flag, if set, names an argument that stands in for a token, and flagged is its value.
	flag    string
	flagged bool
	// personOnly rules out tokens, flags and the operator's bypass.
	personOnly bool
}

// An approval is the way in which a call's needs were met.
type approval string

const (
	byPerson   approval = "person"
	byToken    approval = "token"
	byFlag     approval = "flag"
	byOperator approval = "allow_destructive"
)

// A Person is how a client reaches its user. The zero value cannot.
type Person struct {
	// Ask puts a question to the person, and waits for the answer.
	Ask func(ctx context.Context, question string) (yes bool, err error)
	// Later means that the client instead takes a Question away, and calls again
	// with its Ticket and whether the answer was Yes.
	Later  bool
	Ticket string
	Yes    bool
}

// A Question is for a client to put to its user.
type Question struct{ Text, Ticket string }

// offerApproval adds the argument "approval" to a tool that can need a token.
func offerApproval(s spec, schema *jsonschema.Schema) {
	if s.tokens {
		schema.Properties["approval"] = &jsonschema.Schema{Type: "string", Description: "The token of an approval_required error"}
		schema.PropertyOrder = append(schema.PropertyOrder, "approval")
	}
}

func tokenIn(arguments json.RawMessage) string {
	var in struct {
		Approval string `json:"approval"`
	}
	_ = json.Unmarshal(arguments, &in) // anything else is no token
	return in.Approval
}

// approve meets the needs of the call, or says what would.
func (c *call) approve(ctx context.Context, person Person) (question *Question, err error) {
	j, rule := c.job, c.server.settings.Approval
	if len(j.needs) == 0 {
		if person.Ticket != "" {
			c.questions().Redeem(person.Ticket, "") // the question is no longer open
		}
		return nil, nil
	}
	personOnly := slices.ContainsFunc(j.needs, func(n need) bool { return n.personOnly })
	reachable := (person.Ask != nil || person.Later) && (rule.By != "token" || personOnly)
	var by approval
	switch {
	case rule.AllowDestructive && !personOnly:
		by = byOperator
	case reachable:
		by = byPerson
		question, err = c.askPerson(ctx, person)
	case personOnly || rule.By == "person":
		err = fault.New(fault.ApprovalRequired, "ask the user to do it themselves", "only a person can allow you to %s, and this client cannot ask one", j.deeds())
	case j.needs[0].flag != "":
		by = byFlag
		if i := slices.IndexFunc(j.needs, func(n need) bool { return !n.flagged }); i >= 0 {
			err = fault.New(fault.ApprovalRequired, "if the user wants this, call again with "+j.needs[i].flag+" set to true", "approval is needed to %s", j.deeds())
		}
	default:
		by, err = byToken, c.redeemToken()
	}
	if err == nil {
		j.approval = by
	}
	return question, err
}

func (j *job) deeds() string {
	deeds := make([]string, len(j.needs))
	for i, n := range j.needs {
		deeds[i] = n.deed
	}
	return strings.Join(deeds, ", and ")
}

// subject is what an approval is good for: this client, these arguments in
// any order, and what they were found to mean.
func (c *call) subject() string {
	arguments := plainly(c.job.arguments)
	delete(arguments, "approval")
	parts := []any{c.server.caller, c.server.desktop.name, c.job.name, arguments}
	for _, n := range c.job.needs {
		parts = append(parts, cmp.Or(n.subject, n.deed))
	}
	for _, step := range c.job.steps {
		parts = append(parts, step.name, step.arguments)
	}
	return string(marshal(parts))
}

func (c *call) patience() time.Duration {
	return time.Duration(cmp.Or(c.server.settings.Approval.TimeoutMS, 120000)) * time.Millisecond
}

func (c *call) questions() guard.Tickets { return guard.Questions(c.server.settings.State.Path()) }

func (c *call) redeemToken() error {
	tokens, given, why := guard.Tokens(c.server.settings.State.Path()), tokenIn(c.job.arguments), ""
	if given != "" {
		if tokens.Redeem(given, c.subject()) {
			return nil
		}
		why = "that token is used, expired or for other arguments; "
	}
	token, err := tokens.Issue(c.subject(), c.patience())
	if err != nil {
		return err
	}
	failure := fault.New(fault.ApprovalRequired, fmt.Sprintf(`if the user wants this, repeat the call with "approval": %q`, token), "%sapproval is needed to %s", why, c.job.deeds())
	failure.Approval = token
	return failure
}

func (c *call) askPerson(ctx context.Context, person Person) (*Question, error) {
	if person.Ticket != "" {
		return nil, c.heardFrom(c.questions().Redeem(person.Ticket, c.subject()), person.Yes)
	}
	text := "Allow the agent to " + c.job.deeds() + "?"
	if len(text) > maxQuestion {
		return nil, fault.New(fault.InvalidArgument, "ask for less at a time", "the question for the user would be over %d bytes", maxQuestion)
	}
	// The ticket stops host input in every process, which then need a moment to let go of what they hold.
	ticket, err := c.questions().Issue(c.subject(), c.patience())
	if err != nil {
		return nil, err
	}
	time.Sleep(3 * guard.Heed)
	if person.Later {
		return &Question{Text: text, Ticket: ticket}, fault.New(fault.ApprovalRequired, "wait for their answer", "the user is being asked")
	}
	waiting, cancel := context.WithTimeout(ctx, c.patience())
	defer cancel()
	yes, err := person.Ask(waiting, text)
	inTime := c.questions().Redeem(ticket, c.subject()) && !errors.Is(err, context.DeadlineExceeded)
	if err != nil && inTime {
		return nil, fault.New(fault.ApprovalRequired, "tell the user, who can set approval.by to token", "the user could not be asked: %w", err)
	}
	return nil, c.heardFrom(inTime, yes)
}

func (c *call) heardFrom(inTime, yes bool) error {
	switch {
	case !inTime:
		return fault.New(fault.ApprovalRequired, "call again when the user is there", "no approval came in time to %s, or that is no longer what was asked", c.job.deeds())
	case !yes:
		return fault.New(fault.Denied, "do not try another way; if the user saw no question, they can set approval.by to token", "the user declined to let you %s", c.job.deeds())
	}
	return nil
}

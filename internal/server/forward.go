package server

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"net"
	"os"
	"slices"

	"saccade"
	"saccade/internal/fault"
)

// daemonProtocol is the version of the messages between a server and a daemon.
// Each connection carries one call, as lines of JSON, and closing it cancels the call.
const daemonProtocol = 1

// A forwardedCall is a call with all that its guards depend on.
type forwardedCall struct {
	Version  int
	Settings saccade.Settings
	// Set names the settings that are not at their default, so that a daemon can tell if it lacks one.
	Set       []string
	Caller    Caller
	Client    string
	Unlimited bool
	// Folder is the one that the caller's relative paths start from.
	Folder string

	Tool      string
	Arguments []byte
	// These are the Person, who can be asked if Ask is set.
	Ask, Later, Yes bool
	Ticket          string
}

// A daemonSays holds one thing. All but Output are answered.
type daemonSays struct {
	Ask    string  `json:",omitempty"`
	Spend  *[2]int `json:",omitempty"` // actions and commands
	Output *Output `json:",omitempty"`
}

type callerAnswers struct {
	Yes   bool
	Error *fault.Error
}

// stayLocal lists the tools that concern the server, whichever desktop is in use.
var stayLocal = []string{"stop", "resume", "metrics"}

// keptTarget returns the kept desktop that a call is about, or nil.
func (s *Server) keptTarget(request Request) *desktop {
	d := s.desktop
	switch t := findTool(s.all, request.Tool); {
	case t == nil || t.category == System || slices.Contains(stayLocal, t.name):
		return nil
	case t.name == "desktop":
		var in desktopIn
		if json.Unmarshal(request.Arguments, &in) != nil || in.Action != "info" && in.Action != "stop" {
			return nil
		}
		d, _ = s.findDesktop(in.Name) // the call itself reports that
	}
	if d == nil || d.kept == nil {
		return nil
	}
	return d
}

// forward has a call on a kept desktop run by its daemon, under this server's
// settings. If the daemon has gone, the call is left to fail here.
func (s *Server) forward(ctx context.Context, request Request) (_ Output, forwarded bool) {
	d := s.keptTarget(request)
	if d == nil || len(request.Arguments) > maxArguments {
		return Output{}, false
	}
	conn, err := new(net.Dialer).DialContext(ctx, "unix", d.kept.DaemonSocket())
	if err != nil {
		return Output{}, false
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()

	settings, person := anchored(s.desktops.settingsOf(d.name, nil)), request.Person
	folder, _ := os.Getwd() // without one, the daemon refuses what could name a file
	out, err := s.converse(ctx, conn, person, forwardedCall{
		Version: daemonProtocol, Settings: settings, Set: settings.Changed(saccade.Settings{}),
		Caller: s.caller, Client: s.desktops.client, Unlimited: s.limit == math.MaxInt, Folder: folder,
		Tool: request.Tool, Arguments: request.Arguments,
		Ask: person.Ask != nil, Later: person.Later, Yes: person.Yes, Ticket: person.Ticket,
	})
	if err == nil {
		return out, true
	}
	failure := fault.New(fault.Unavailable, "list the desktops; its log is "+s.desktops.roster().LogPath(d.name), "the daemon of desktop %s did not answer: %w", d.name, err)
	if ctx.Err() != nil {
		failure = fault.From(ctx.Err())
	}
	failure.InputSent = findTool(s.all, request.Tool).riskOfCall(request.Arguments) > Reads // for all that is known
	return s.render(failureReply(failure)), true
}

func (s *Server) converse(ctx context.Context, conn net.Conn, person Person, c forwardedCall) (Output, error) {
	to, from := json.NewEncoder(conn), json.NewDecoder(conn)
	for err := to.Encode(c); ; {
		var said daemonSays
		if err == nil {
			err = from.Decode(&said)
		}
		var answer callerAnswers
		var refusal error
		switch {
		case err != nil:
			return Output{}, err
		case said.Output != nil:
			if string(said.Output.JSON) == "null" {
				said.Output.JSON = nil
			}
			return *said.Output, nil
		case said.Spend != nil:
			refusal = s.rates.Take(said.Spend[0], said.Spend[1])
		case said.Ask != "" && person.Ask != nil:
			waiting, cancel := context.WithTimeout(ctx, (&call{server: s}).patience())
			answer.Yes, refusal = person.Ask(waiting, said.Ask)
			cancel()
		default:
			return Output{}, errors.New("it speaks another protocol")
		}
		if refusal != nil {
			answer.Error = fault.From(refusal)
		}
		err = to.Encode(answer)
	}
}

package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"saccade"
	"saccade/internal/fault"
	"saccade/internal/guard"
	"saccade/internal/roster"
	"saccade/internal/settings"
)

const (
	// namePatience lets a daemon that has just been stopped give up its name.
	namePatience = 3 * time.Second
	// idleGuests is how many callers' servers and observations a daemon remembers.
	idleGuests = 32
	// farewell is how long a caller may take to read its answer once the daemon is ending.
	farewell = 2 * time.Second
)

// A loan is a daemon's Engine as one of its guests has it.
type loan struct {
	engine *saccade.Engine
	client *saccade.Client
	scope  guard.Scope
	stop   func() error
}

// A guest is the Server that runs the calls of one client with one set of settings.
type guest struct {
	key, client string
	server      *Server
	calls       int
}

// A daemon owns the Engine of a kept desktop.
type daemon struct {
	options Options
	loan    loan
	folder  workingFolder

	mu     sync.Mutex
	guests []*guest // least recently used first
	// rates are those of all command lines, by their limits.
	rates map[[2]int]guard.Rates
}

// Keep starts the private desktop that the settings name, calls ready, and
// runs other servers' calls on it until it is stopped or ctx ends.
func Keep(ctx context.Context, o Options, ready func() error) (err error) {
	name, list := o.Settings.Desktop.Name, roster.In(o.Settings.State.Path())
	_, err = guard.NewPolicy(o.Settings)
	if err = errors.Join(err, roster.CheckName(name)); err != nil {
		return err
	}
	lock, err := list.NameLock(name)
	if err != nil {
		return err
	}
	waiting, cancel := context.WithTimeout(ctx, namePatience)
	defer cancel()
	if locked, _ := lock.TryLockContext(waiting, guard.Heed); !locked {
		return isRunning(name)
	}
	defer lock.Close()

	engine, err := o.Open(ctx, o.Settings)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, engine.Close()) }()
	entry, ok := list.First(func(e roster.Entry) bool { return e.PID == os.Getpid() })
	if !ok {
		return hasEnded(name)
	}
	listener, err := net.Listen("unix", entry.DaemonSocket())
	if err != nil {
		return err
	}
	defer listener.Close()
	if err := ready(); err != nil {
		return err
	}
	d := &daemon{options: o, rates: map[[2]int]guard.Rates{}, loan: loan{engine: engine, scope: guard.ScopeOf(o.Settings), stop: engine.Close}}
	return d.serve(ctx, listener)
}

func (d *daemon) serve(ctx context.Context, listener net.Listener) (err error) {
	const checkEvery = 200 * time.Millisecond
	ctx, end := context.WithCancel(ctx)
	defer end()
	var calls sync.WaitGroup
	calls.Go(func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			calls.Go(func() { d.answer(ctx, conn) })
		}
	})
	for ctx.Err() == nil && d.loan.engine.Err() == nil {
		time.Sleep(checkEvery)
	}
	listener.Close()
	end()
	calls.Wait()
	for _, g := range d.guests {
		err = errors.Join(err, g.server.Close())
	}
	return err
}

// answer runs the call on one connection.
func (d *daemon) answer(ctx context.Context, conn net.Conn) {
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.SetDeadline(time.Now().Add(farewell)) })()
	to, from := json.NewEncoder(conn), json.NewDecoder(conn)
	var c forwardedCall
	if from.Decode(&c) != nil {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	answers := make(chan callerAnswers, 1)
	go func() {
		defer cancel()
		for answer := (callerAnswers{}); from.Decode(&answer) == nil; answer = (callerAnswers{}) {
			select {
			case answers <- answer:
			default: // nothing was asked
			}
		}
	}()
	ask := func(ctx context.Context, said daemonSays) (bool, error) {
		_ = to.Encode(said) // a caller that has left cancels the call
		select {
		case answer := <-answers:
			if answer.Error != nil {
				return false, answer.Error
			}
			return answer.Yes, nil
		case <-ctx.Done():
			return false, ctx.Err()
		}
	}
	request := Request{
		Tool: c.Tool, Arguments: c.Arguments, Person: Person{Later: c.Later, Ticket: c.Ticket, Yes: c.Yes},
		allowance: func(actions, commands int) error {
			_, err := ask(ctx, daemonSays{Spend: &[2]int{actions, commands}})
			return err
		},
	}
	if c.Ask {
		request.Person.Ask = func(ctx context.Context, question string) (bool, error) { return ask(ctx, daemonSays{Ask: question}) }
	}
	_ = to.Encode(daemonSays{Output: new(d.run(ctx, c, request))})
}

func (d *daemon) run(ctx context.Context, c forwardedCall, request Request) Output {
	if !slices.Contains(nameNoFiles, c.Tool) {
		leave, err := d.folder.enter(ctx, c.Folder)
		if err != nil {
			return c.refusal(err)
		}
		defer leave()
	}
	g, err := d.admit(c)
	if err != nil {
		return c.refusal(err)
	}
	defer func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		g.calls--
	}()
	s := g.server
	if c.Unlimited {
		s = s.WithoutLimit()
	}
	if c.Client == "" {
		request.allowance = d.scriptRates(c.Settings.Policy).Take
	}
	return s.Call(ctx, request)
}

// scriptRates stands in for a command line's own, which would start full at each call.
func (d *daemon) scriptRates(p settings.Policy) guard.Rates {
	d.mu.Lock()
	defer d.mu.Unlock()
	limits := [2]int{p.ActionsPerMinute, p.CommandsPerMinute}
	if _, ok := d.rates[limits]; !ok {
		d.rates[limits] = guard.NewRates(p)
	}
	return d.rates[limits]
}

func (c forwardedCall) refusal(err error) Output {
	r := failureReply(fault.From(err))
	if c.Settings.Server.Results == "json" {
		return Output{Text: string(marshal(r.data)), JSON: marshal(r.data), Failed: true}
	}
	return Output{Text: strings.TrimSpace(r.text), Failed: true}
}

// admit returns the caller's guest, with one more call.
func (d *daemon) admit(c forwardedCall) (*guest, error) {
	if c.Version != daemonProtocol || !slices.Equal(c.Set, c.Settings.Changed(saccade.Settings{})) {
		return nil, fault.New(fault.Unavailable, fmt.Sprintf("use that version, or end the desktop with: kill %d", os.Getpid()),
			"the desktop's daemon is saccade %s, and does not understand this caller's settings", saccade.Version())
	}
	c.Settings.State = d.options.Settings.State // the caller found the daemon there, perhaps by another path
	key := string(marshal([]any{c.Settings, c.Caller, c.Client}))

	d.mu.Lock()
	defer d.mu.Unlock()
	var g *guest
	if i := slices.IndexFunc(d.guests, func(g *guest) bool { return g.key == key }); i >= 0 {
		g = d.guests[i]
		d.guests = slices.Delete(d.guests, i, i+1)
	} else if server, err := d.serverFor(c); err == nil {
		g = &guest{key: key, client: c.Client, server: server}
	} else {
		return nil, err
	}
	g.calls++
	d.guests = append(d.guests, g)
	if i := slices.IndexFunc(d.guests, func(g *guest) bool { return g.calls == 0 }); i >= 0 && len(d.guests) > idleGuests {
		_ = d.guests[i].server.Close() // no caller is there to be told
		d.guests = slices.Delete(d.guests, i, i+1)
	}
	return g, nil
}

// serverFor returns a server with the caller's settings and witnesses, on the daemon's Engine.
func (d *daemon) serverFor(c forwardedCall) (*Server, error) {
	lent, refusal := d.loan, builtInDiffer(d.options.Settings, c.Settings)
	lent.client = lent.engine.NewClient()
	remembered := newMemory(c.Client)
	if i := slices.IndexFunc(d.guests, func(g *guest) bool { return g.client == c.Client }); i >= 0 {
		lent.client, remembered = d.guests[i].server.desktop.loan.client, d.guests[i].server.memory
	}
	s, err := New(Options{Settings: c.Settings, Caller: c.Caller, Log: d.options.Log, Open: func(context.Context, saccade.Settings) (*saccade.Engine, error) {
		if refusal != nil {
			return nil, refusal
		}
		return lent.engine, nil
	}})
	if err == nil {
		s.desktop.loan, s.memory = &lent, remembered
	}
	return s, err
}

// builtInDiffer refuses a caller whose settings an Engine opened with others would not honour.
func builtInDiffer(engine, caller saccade.Settings) error {
	builtIn := func(s saccade.Settings) (kept saccade.Settings) {
		p := s.Policy
		kept.Secrets, kept.VLM, kept.Policy.KeepEnv = s.Secrets, s.VLM, p.KeepEnv
		// A list that only the Engine has makes it stricter than the caller asks.
		for _, list := range [][3]*settings.Phrases{
			{&kept.Policy.AllowApps, &p.AllowApps, &caller.Policy.AllowApps},
			{&kept.Policy.DenyApps, &p.DenyApps, &caller.Policy.DenyApps},
			{&kept.Policy.AllowWindows, &p.AllowWindows, &caller.Policy.AllowWindows},
			{&kept.Policy.DenyWindows, &p.DenyWindows, &caller.Policy.DenyWindows},
		} {
			if len(*list[2]) > 0 {
				*list[0] = *list[1]
			}
		}
		if caller.Verify != (settings.Verify{}) {
			kept.Verify = s.Verify
		}
		if caller.Policy.Mode == "strict" {
			kept.Policy.Mode, kept.Policy.AllowApps = p.Mode, p.AllowApps
		}
		return kept
	}
	if keys := builtIn(engine).Changed(builtIn(caller)); len(keys) > 0 {
		return fault.New(fault.Denied, "start a desktop of your own, or stop this one and start it again",
			"the desktop %s was started with other settings, and cannot honour yours: %s", engine.Desktop.Name, strings.Join(keys, ", "))
	}
	return nil
}

package server

import (
	"context"
	"runtime"
	"sync"
	"time"

	"github.com/getsentry/sentry-go"
	"golang.org/x/time/rate"

	"saccade"
	"saccade/internal/fault"
)

const (
	// reportEvery is the least time between two reports of the same failure.
	reportEvery = time.Minute
	// reportPatience is how long Close waits for reports to go out.
	reportPatience = 2 * time.Second
)

// A reporter is the witness that tells Sentry of crashes and broken back ends.
// It sends no message of an error or a panic: one may quote arguments or the screen.
type reporter struct {
	client *sentry.Client
	// recent maps a failure's title to its *rate.Sometimes.
	recent sync.Map
}

func openReporter(o Options) (witness, error) {
	if o.Settings.Sentry.DSN == "" {
		return nil, nil
	}
	client, err := sentry.NewClient(sentry.ClientOptions{
		Dsn: o.Settings.Sentry.DSN, Environment: o.Settings.Sentry.Environment, Release: "saccade@" + saccade.Version(),
		// The defaults would add the machine's name and details.
		ServerName: "saccade", Integrations: func([]sentry.Integration) []sentry.Integration { return nil }, DisableClientReports: true,
	})
	if err != nil {
		// Its error may quote the address, which holds a key.
		return nil, fault.New(fault.InvalidArgument, "copy it from the project's settings in Sentry, as https://KEY@HOST/PROJECT", "sentry.dsn is not a DSN")
	}
	return &reporter{client: client}, nil
}

func (*reporter) before(context.Context, *call, *job) error { return nil }

func (r *reporter) after(_ context.Context, c *call, j *job, o outcome) {
	if o.err == nil || o.err.Code != fault.Unavailable && j.stack == nil {
		return
	}
	event := sentry.NewEvent()
	failure := sentry.Exception{Type: string(o.err.Code), Value: j.toolLabel()}
	event.Level = sentry.LevelError
	if j.stack != nil {
		failure.Type, failure.Stacktrace, event.Level = "panic", stackOf(j.stack), sentry.LevelFatal
	}
	backend := c.backendOf(j)
	event.Exception, event.Fingerprint = []sentry.Exception{failure}, []string{failure.Type, failure.Value, backend}
	event.Tags = map[string]string{"tool": failure.Value, "backend": backend, "transport": c.server.caller.Transport, "platform": runtime.GOOS + "/" + runtime.GOARCH}
	sometimes, _ := r.recent.LoadOrStore(failure.Type+" "+failure.Value, &rate.Sometimes{Interval: reportEvery})
	sometimes.(*rate.Sometimes).Do(func() { r.client.CaptureEvent(event, nil, nil) })
}

func (r *reporter) Close() error {
	r.client.Flush(reportPatience)
	r.client.Close()
	return nil
}

// callers returns the stack of its caller.
func callers() []uintptr {
	stack := make([]uintptr, 64)
	return stack[:runtime.Callers(2, stack)]
}

// stackOf gives functions and lines, outermost first, without the paths of the machine that built them.
func stackOf(stack []uintptr) *sentry.Stacktrace {
	trace := &sentry.Stacktrace{}
	for frames, more := runtime.CallersFrames(stack), len(stack) > 0; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		trace.Frames = append([]sentry.Frame{{Function: frame.Function, Lineno: frame.Line}}, trace.Frames...)
	}
	return trace
}

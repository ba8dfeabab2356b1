// Package webquery reads the DOM of a Chromium page through the browser's
// debugging port, on the loopback address only.
package webquery

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"saccade/internal/fault"
	"saccade/observe"
)

// maxMessage is the most bytes read in one answer.
const maxMessage = 32 << 20

// A Browser is a connection to a debugging port. It is not safe for concurrent use.
type Browser struct {
	conn *websocket.Conn
	sent int
}

// Dial connects to the port on 127.0.0.1. It uses no proxy, follows no
// redirect, and takes no address from what answers.
func Dial(ctx context.Context, port int) (*Browser, error) {
	if port < 1 || port > 65535 {
		return nil, fault.New(fault.InvalidArgument, "give the browser's --remote-debugging-port", "port must be from 1 to 65535")
	}
	host := net.JoinHostPort("127.0.0.1", strconv.Itoa(port))
	client := &http.Client{
		Transport:     &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	// The cause stays out of the message: it could repeat what another service said.
	absent := fault.New(fault.Unavailable, "launch Chromium with --remote-debugging-port="+strconv.Itoa(port)+" and a --user-data-dir of its own",
		"no Chromium debugging port answers at %s", host)
	path, err := socketPath(ctx, client, host)
	if err != nil {
		return nil, absent
	}
	address := url.URL{Scheme: "ws", Host: host, Path: path}
	conn, _, err := websocket.Dial(ctx, address.String(), &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // Dial closes it
	if err != nil {
		return nil, absent
	}
	conn.SetReadLimit(maxMessage)
	return &Browser{conn: conn}, nil
}

func socketPath(ctx context.Context, client *http.Client, host string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+host+"/json/version", nil)
	if err != nil {
		return "", err
	}
	response, err := client.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	var version struct{ WebSocketDebuggerURL string }
	if err := json.NewDecoder(io.LimitReader(response.Body, maxMessage)).Decode(&version); err != nil {
		return "", err
	}
	address, err := url.ParseRequestURI(version.WebSocketDebuggerURL)
	if err != nil {
		return "", err
	}
	return address.Path, nil
}

// Close disconnects, which leaves the browser as it was.
func (b *Browser) Close() error { return b.conn.CloseNow() }

// PID returns the browser's main process.
func (b *Browser) PID(ctx context.Context) (int, error) {
	var info struct {
		ProcessInfo []struct {
			Type string
			ID   int
		}
	}
	err := b.call(ctx, "", "SystemInfo.getProcessInfo", nil, &info)
	for _, process := range info.ProcessInfo {
		if process.Type == "browser" {
			return process.ID, nil
		}
	}
	return 0, err
}

// call sends one command, to a tab's session or else the browser, and awaits its result.
func (b *Browser) call(ctx context.Context, session, method string, params, result any) error {
	b.sent++
	err := wsjson.Write(ctx, b.conn, struct {
		ID      int    `json:"id"`
		Session string `json:"sessionId,omitempty"`
		Method  string `json:"method"`
		Params  any    `json:"params,omitempty"`
	}{b.sent, session, method, params})
	var answer struct {
		ID     int
		Result json.RawMessage
		Error  *struct{ Message string }
	}
	for err == nil && answer.ID != b.sent { // events come in between
		err = wsjson.Read(ctx, b.conn, &answer)
	}
	switch {
	case ctx.Err() != nil:
		return fault.New(fault.Timeout, "close any dialog of the page, and ask again", "the page did not answer: %w", ctx.Err())
	case err == nil && answer.Error != nil:
		err = fmt.Errorf("%s", observe.Quote(answer.Error.Message))
	case err == nil:
		err = json.Unmarshal(answer.Result, result)
	}
	if err != nil {
		return fault.New(fault.Unavailable, "wait for the page to load, and ask again", "the browser failed %s: %w", method, err)
	}
	return nil
}

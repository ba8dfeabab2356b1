package agent

import (
	"context"
	"os/exec"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Protocols holds a version in which the server asks its client, and one in which it returns its question.
var Protocols = []string{"2025-11-25", "2026-07-28"}

// A Person stands in for the user whom a client asks for approval. The zero value declines.
type Person struct {
	mu     sync.Mutex
	answer func(context.Context) bool
	asked  []string
}

// Says sets the answer to later questions.
func (p *Person) Says(yes bool) { p.Decides(func(context.Context) bool { return yes }) }

// Decides has later questions answered by a function, which may take its time.
func (p *Person) Decides(answer func(context.Context) bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.answer = answer
}

// Asked returns the questions since it was last called.
func (p *Person) Asked() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	asked := p.asked
	p.asked = nil
	return asked
}

// Elicit is the client's handler of questions.
func (p *Person) Elicit(ctx context.Context, request *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
	p.mu.Lock()
	p.asked = append(p.asked, request.Params.Message)
	answer := p.answer
	p.mu.Unlock()
	if answer == nil || !answer(ctx) {
		return &mcp.ElicitResult{Action: "decline"}, nil
	}
	return &mcp.ElicitResult{Action: "accept", Content: Args{"approve": true}}, nil
}

// Start is the package's Start, for a client that speaks that protocol and can ask p.
func (p *Person) Start(t testing.TB, server *exec.Cmd, protocol string) *Agent {
	t.Helper()
	return start(t, server, &mcp.ClientOptions{ElicitationHandler: p.Elicit}, protocol)
}

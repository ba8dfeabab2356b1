package onnx

import "sync"

// A Lazy is a network that its user can do without. It is safe for concurrent use.
type Lazy struct {
	model   Model
	options Options

	// One attempt is made, because callers cache what they saw by its pixels.
	once    sync.Once
	session *Session
}

// NewLazy loads nothing yet.
func NewLazy(m Model, o Options) *Lazy { return &Lazy{model: m, options: o} }

// Session returns the network, or nil if it cannot be loaded. The icon classifier
// has the same runtime, and status says why that is missing.
func (l *Lazy) Session() *Session {
	l.once.Do(func() { l.session, _ = Open(l.model, l.options) })
	return l.session
}

// Close frees the network.
func (l *Lazy) Close() error {
	l.once.Do(func() {}) // waits for an opening, and prevents a later one
	if l.session == nil {
		return nil
	}
	return l.session.Close()
}

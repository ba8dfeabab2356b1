package server

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// sessions holds one key's open sessions, by id. The zero value is ready.
type sessions struct {
	mu   sync.Mutex
	open map[string]*openSession
}

type openSession struct {
	*mcp.ServerSession
	used time.Time
	// life ends the session's calls, for which the SDK would only wait.
	life context.Context
	end  context.CancelFunc
}

// touch notes a use, and returns the session's life. It makes room by ending
// the session unused for longest, as many clients never end theirs.
func (s *sessions) touch(session *mcp.ServerSession) context.Context {
	s.mu.Lock()
	defer s.mu.Unlock()
	known := s.open[session.ID()]
	if known == nil {
		known = s.add(session)
	}
	if known.used = time.Now(); len(s.open) > maxSessions {
		oldest := slices.MinFunc(slices.Collect(maps.Values(s.open)), func(a, b *openSession) int { return a.used.Compare(b.used) })
		delete(s.open, oldest.ID())
		oldest.end()
		go oldest.Close()
	}
	return known.life
}

func (s *sessions) add(session *mcp.ServerSession) *openSession {
	added := &openSession{ServerSession: session}
	added.life, added.end = context.WithCancel(context.Background())
	if s.open == nil {
		s.open = map[string]*openSession{}
	}
	s.open[session.ID()] = added
	go func() {
		_ = session.Wait() // it has ended, whatever the reason
		added.end()
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.open, session.ID())
	}()
	return added
}

// cancelCalls is for a session that its client is ending: no click may follow that.
func (s *sessions) cancelCalls(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if known := s.open[id]; known != nil {
		known.end()
	}
}

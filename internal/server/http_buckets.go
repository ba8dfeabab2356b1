package server

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// buckets are token buckets by name.
type buckets struct {
	perSecond int
	mu        sync.Mutex
	byName    map[string]*rate.Limiter
}

func newBuckets(perSecond int) *buckets {
	return &buckets{perSecond: perSecond, byName: map[string]*rate.Limiter{}}
}

func (b *buckets) allow(name string, n int) bool {
	const maxBuckets = 10000
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.byName[name] == nil {
		if len(b.byName) >= maxBuckets {
			return false
		}
		b.byName[name] = rate.NewLimiter(rate.Limit(b.perSecond), 2*b.perSecond)
	}
	return b.byName[name].AllowN(time.Now(), n)
}

func (b *buckets) forgetFull() {
	b.mu.Lock()
	defer b.mu.Unlock()
	maps.DeleteFunc(b.byName, func(_ string, l *rate.Limiter) bool { return l.Tokens() >= float64(l.Burst()) })
}

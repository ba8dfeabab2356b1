package sightbench

import (
	"context"
	"hash/crc32"
	"slices"

	"saccade/internal/fault"
	"saccade/locate"
)

// A Respondent gives the model for one target of a shot. meant is nil if the target is not there.
type Respondent func(s *Shot, meant *Fact) locate.Model

// Honest returns a Respondent that tells model nothing.
func Honest(model locate.Model) Respondent {
	return func(*Shot, *Fact) locate.Model { return model }
}

// A pointer answers with the box of a fact, or sees nothing.
type pointer func(locate.Question) *Fact

func (p pointer) Locate(_ context.Context, q locate.Question) (locate.Answer, error) {
	if fact := p(q); fact != nil {
		return locate.Answer{Bounds: fact.Bounds}, nil
	}
	return locate.Answer{}, fault.New(fault.NotFound, "", "the stand-in does not see it")
}

// Perfect is always right, and so shows what the ladder's checks cost.
func Perfect(_ *Shot, meant *Fact) locate.Model {
	return pointer(func(locate.Question) *Fact { return meant })
}

// Careless always points at some other real element, and so shows what the checks let through.
func Careless(s *Shot, meant *Fact) locate.Model {
	others := slices.DeleteFunc(slices.Clone(s.Truth), func(f Fact) bool {
		return !s.counts(&f) || meant != nil && f.Bounds.Overlaps(meant.Bounds)
	})
	return pointer(func(q locate.Question) *Fact {
		if len(others) == 0 {
			return nil
		}
		return &others[int(crc32.ChecksumIEEE([]byte(s.Name()+q.Description)))%len(others)]
	})
}

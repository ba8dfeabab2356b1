//go:build linux

package peerbench

import (
	"context"
	"slices"

	"saccade/internal/desktest"
)

// A textRequest asks for text in a field that has the focus, in that window.
type textRequest func(w window, field, text string) request

func (s *scene) typeText(ctx context.Context, on *server) (sample, error) {
	return s.enter(ctx, on, on.typeText)
}

func (s *scene) typeUnchecked(ctx context.Context, on *server) (sample, error) {
	return s.enterUnchecked(ctx, on, on.typeText)
}

func (s *scene) setTextUnchecked(ctx context.Context, on *server) (sample, error) {
	if on.setText == nil {
		return sample{}, errNotOffered
	}
	return s.enterUnchecked(ctx, on, on.setText)
}

func (s *scene) enter(ctx context.Context, on *server, how textRequest) (sample, error) {
	const field, text = "Email", "ada.byron@example.org"
	if _, err := s.form.log.Do(ctx, "text", field, ""); err != nil {
		return sample{}, err
	}
	if _, err := s.form.log.Do(ctx, "focus", field); err != nil {
		return sample{}, err
	}
	if err := s.catchUp(ctx, on); err != nil {
		return sample{}, err
	}
	got, received, err := deliver(ctx, on, s.form, how(s.form, field, text))
	got.failed = !slices.ContainsFunc(received, func(e desktest.Event) bool { return e.Is("text", field) && e.Value == text })
	return got.sample, err
}

func (s *scene) enterUnchecked(ctx context.Context, on *server, how textRequest) (sample, error) {
	if on.uncheckedEnv == nil {
		return s.enter(ctx, on, how)
	}
	return s.withFresh(ctx, on.contestant, on.uncheckedEnv, func(fresh *server) (sample, error) {
		// The others have typed before, too.
		if _, err := s.enter(ctx, fresh, how); err != nil {
			return sample{}, err
		}
		return s.enter(ctx, fresh, how)
	})
}

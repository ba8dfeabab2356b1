package step

import (
	"bytes"
	"context"

	"saccade/act"
	"saccade/verify"
)

// Copy returns the input of a step that fills a selection, or clears it if
// there are no offers, and reads it back.
func Copy(selection act.Selection, offers []act.Offer) Sender {
	return func(ctx context.Context, s *Stage) (verify.ReadBack, error) {
		if s.Clipboard == nil {
			return nil, missing("clipboard")
		}
		if err := s.direct(ctx, func() error {
			_, err := s.Clipboard.Write(ctx, selection, offers)
			return err
		}); err != nil {
			return nil, err
		}
		s.verdict = &verify.Result{Verdict: verify.Confirmed, Snapshot: s.Before}
		if holds, err := s.selectionHolds(ctx, selection, offers); err != nil {
			s.verdict.Verdict, s.verdict.Note = verify.Unknown, "it could not be read back: "+err.Error()
		} else if !holds {
			s.verdict.Verdict, s.verdict.Note = verify.Mismatch, "another program has replaced the content"
		}
		return nil, nil
	}
}

func (s *Stage) selectionHolds(ctx context.Context, selection act.Selection, offers []act.Offer) (bool, error) {
	if len(offers) == 0 {
		types, err := s.Clipboard.Types(ctx, selection)
		return len(types) == 0, err
	}
	data, err := s.Clipboard.Read(ctx, selection, offers[0].Type)
	return bytes.Equal(data, offers[0].Data), err
}

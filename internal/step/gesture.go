package step

import (
	"context"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/verify"
)

// Gesture returns the input of a step that moves fingers on the touchpad.
func Gesture(g act.Gesture) Sender {
	return func(ctx context.Context, s *Stage) (verify.ReadBack, error) {
		if s.Touchpad == nil {
			return nil, fault.New(fault.Unavailable, "use scroll or keys; on the host desktop, status gives the remedy",
				"a gesture needs uinput, which only the host desktop may use")
		}
		if s.Fence != nil {
			if g.Fingers == 1 {
				return nil, fault.New(fault.Denied, "use move", "one finger could take the pointer into a window that the policy denies")
			}
			if err := s.Fence.checkPointer(ctx); err != nil {
				return nil, err
			}
		}
		return nil, excused(s.Pointer, func() error { return s.Hands.Gesture(ctx, s.Touchpad, g) })
	}
}

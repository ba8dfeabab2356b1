package toolbar

import (
	"testing"

	"saccade/locate"
	"saccade/observe"
)

func TestWhatOthersShowedMovesAnIconUpOrDown(t *testing.T) {
	s := Survey{name: "Rotate left"}
	icon := Icon{Odds: 1, Match: locate.Match{Bounds: observe.RectAt(200, 40, 16, 16)}}
	beside, elsewhere := observe.RectAt(230, 40, 16, 16), observe.RectAt(500, 300, 16, 16)
	for _, c := range []struct {
		read     Reading
		up, down bool
	}{
		{Reading{beside, "Rotation by 90°"}, true, false},
		{Reading{elsewhere, "Rotate right"}, false, false},
		{Reading{beside, "Print the page"}, false, false},
		{Reading{beside, ""}, false, true},
		{Reading{elsewhere, ""}, false, false},
	} {
		if got := s.Promise(icon, []Reading{c.read}); got > 1 != c.up || got < 1 != c.down {
			t.Errorf("after %v its odds of 1 are %v", c.read, got)
		}
	}
}

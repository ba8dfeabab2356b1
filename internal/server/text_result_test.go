package server

import (
	"slices"
	"testing"

	"saccade/observe"
)

func TestALastingDegradationIsToldOnceForEachWindow(t *testing.T) {
	absent := observe.Degradation{Source: "a11y", Window: "w1", Reason: "it has no tree", Lasting: true}
	other, failing := absent, observe.Degradation{Source: "ocr", Reason: "out of time"}
	other.Window = "w2"
	var told told
	told.news([]observe.Degradation{absent, failing})
	if got := told.news([]observe.Degradation{absent, other, failing}); !slices.Equal(got, []observe.Degradation{other, failing}) {
		t.Errorf("told %v", got)
	}
}

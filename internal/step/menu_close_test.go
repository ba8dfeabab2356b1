package step

import (
	"testing"

	"saccade/locate"
	"saccade/observe"
)

func TestAnotherApplicationsPopupMakesNoMenuOfASection(t *testing.T) {
	dialog := observe.Window{ID: "w1", PID: 1, Kind: observe.KindDialog}
	notice, menu := observe.Window{ID: "w2", PID: 2, Kind: observe.KindPopup}, observe.Window{ID: "w3", PID: 1, Kind: observe.KindPopup}
	details := observe.Element{ID: "e1", Key: "details", Role: observe.RoleButton, Window: dialog.ID}
	message := observe.Element{ID: "e2", Role: observe.RoleText, Window: notice.ID}
	for in, want := range map[string]bool{dialog.ID: true, menu.ID: false} {
		shown := observe.Element{ID: "e3", Key: "collate", Role: observe.RoleButton, Window: in}
		walk := &menuWalk{
			head: details, opener: locate.Match{Element: details, Window: dialog}, shown: map[string]observe.Element{shown.ID: shown},
			start: &observe.Snapshot{Windows: []observe.Window{notice, dialog}, Elements: []observe.Element{details, message}},
		}
		now := &observe.Snapshot{Windows: []observe.Window{menu, notice, dialog}, Elements: []observe.Element{details, message, shown}}
		if got := walk.mayBeNoMenu(now); got != want {
			t.Errorf("with what is new in %s: got %v", in, got)
		}
	}
}

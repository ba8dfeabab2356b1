package toolbar

import (
	"testing"

	"saccade/locate"
	"saccade/observe"
)

func TestATitleLacksItsShortcut(t *testing.T) {
	for line, want := range map[string]string{
		"Save (Ctrl+S)": "Save", "Save As Ctri+Shift+S": "Save As", "Next (F3)": "Next", "Back Alt + Left": "Back",
		"Open [Ctrl+O]": "Open", "Find - Ctrl+F": "Find", "Record (Media Record, Ctrl+Space)": "Record",
		"Open (<Ctrl>o)": "Open", "Cut (F20 Shift+Del Ctrl+X)": "Cut", "Stop (Ins, Media Stop)": "Stop", "Play (Space)": "Play", "Contrast (+)": "Contrast (+)",
		"Delete (all copies)": "Delete (all copies)", "Shift rows down": "Shift rows down", "Go to F3 and back": "Go to F3 and back",
	} {
		if got := Title(line); got != want {
			t.Errorf("the title of %q is %q, want %q", line, got, want)
		}
	}
}

func TestATooltipIsHeldAgainstTheName(t *testing.T) {
	for _, c := range []struct {
		name, tooltip     string
		unknown, pictured Verdict
	}{
		{"Compile", "Compile the current file", Rewords, Restates},
		{"Save", "Save document (Ctrl+S)", Rewords, Restates},
		{"Rename", "Renames the selected widget", Suggests, Describes},
		{"New", "Create a new document", Rewords, Restates},
		{"Chart...", "Insert a chart", Rewords, Restates},
		{"Save all", "Save all the files. This cannot be undone.", Suggests, Describes},
		{"Zoom in", "Zoom the map in one level", Differs, Restates},
		{"Move to trash", "Move the selected items to the trash", Differs, Restates},
		{"Move", "Move the selected items to the trash", Differs, Describes},
		{"Fill colour", "Fill colour (yellow)", Suggests, Restates},
		{"Brightness", "Brightness (-)", Suggests, Restates},
		{"Flip vertical", "Flip selected objects vertically (V)", Differs, Restates},
		{"Delete", "Delete (all copies)", Refutes, Refutes},
		{"Close", "Close tab", Differs, Allows},
		{"Remove", "Picture", Differs, Allows},
		{"Add", "Add track", Differs, Allows},
		{"List", "Delete the list", Differs, Differs},
		{"Link", "Break link", Differs, Differs},
		{"Mute", "Turn off mute", Differs, Differs},
		{"Play", "Play or pause", Differs, Differs},
		{"Menu", "Options menu", Differs, Differs},
		{"Previous", "Go to the previous page", Differs, Restates},
		{"Filter", "Clear filter", Differs, Differs},
		{"Zoom in", "Zoom the map out one level", Differs, Differs},
		{"Save", "Save to cloud", Differs, Differs},
		{"Save", "Save the current file with a different name", Differs, Differs},
		{"Set", "Settings", Differs, Differs},
		{"Save", "Save As", Refutes, Refutes},
		{"Print", "Print preview", Refutes, Refutes},
		{"Archive", "Don’t archive", Refutes, Refutes},
		{"Close", "Close all files", Refutes, Refutes},
		{"Link tasks", "Link the selected tasks", Rewords, Restates},
		{"Find & replace", "Find and replace", Rewords, Restates},
		{"Ordered list", "Toggle ordered list (F12)", Rewords, Restates},
		{"Change data", "Change data file", Suggests, Restates},
		{"Preferences", "Edit preferences", Differs, Allows},
		{"Done", "Mark item as done", Differs, Allows},
		{"Done", "Unmark as done", Differs, Differs},
		{"Go back", "Go to the previous node", Differs, Allows},
		{"Symbol", "Insert special characters", Differs, Allows},
		{"Refresh", "Reload all tabs", Differs, Refutes},
		{"Minimize", "Remove the item", Differs, Differs},
		{"Settings", "Restore default settings", Differs, Differs},
		{"Bookmark", "Removes the bookmark", Differs, Differs},
		{"Email", "Send mail", Differs, Differs},
		{"Add playlist", "Add to playlist", Differs, Allows},
		{"Delete row", "Delete the last row", Differs, Allows},
		{"Close tab", "Close tabs", Differs, Differs},
		{"Close", "", Differs, Differs},
	} {
		s := Survey{name: c.name}
		if got := s.Judge(Icon{}, c.tooltip); got != c.unknown {
			t.Errorf("%q on an unknown picture is %d for %q, want %d", c.tooltip, got, c.name, c.unknown)
		}
		if got := s.Judge(Icon{Pictured: true, Match: locate.Match{Element: observe.Element{Name: "Picture"}}}, c.tooltip); got != c.pictured {
			t.Errorf("%q on the right picture is %d for %q, want %d", c.tooltip, got, c.name, c.pictured)
		}
	}
}

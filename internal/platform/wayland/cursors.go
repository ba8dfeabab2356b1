package wayland

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
)

// cursorNames holds what CSS and X call the pointer's common shapes.
const cursorNames = `default left_ptr arrow text xterm ibeam pointer hand hand1 hand2 pointing_hand wait watch
progress left_ptr_watch crosshair cross cell plus help question_arrow context-menu vertical-text move fleur
all-scroll grab grabbing openhand closedhand copy alias no-drop not-allowed dnd-none dnd-move dnd-copy dnd-link
col-resize row-resize n-resize e-resize s-resize w-resize ne-resize nw-resize se-resize sw-resize ew-resize
ns-resize nesw-resize nwse-resize sb_h_double_arrow sb_v_double_arrow zoom-in zoom-out`

// WriteInvisibleCursors makes dir a folder of cursor themes that show nothing.
//
// Headless wlroots before 0.17 draws the pointer into every capture, where it
// hides text and passes for a change. With XCURSOR_PATH set to dir for the
// compositor and its applications there is nothing to draw.
func WriteInvisibleCursors(dir string) error {
	const imageChunk, size = 0xfffd0002, 24
	file, err := binary.Append([]byte("Xcur"), binary.LittleEndian, struct {
		Header   [3]uint32 // its length, the version, how many chunks
		Contents [3]uint32 // the chunk's type, nominal size and position
		Image    [9]uint32 // header length, type, nominal size, version, width, height, hot spot, delay
		Pixels   [size * size]uint32
	}{Header: [3]uint32{16, 0x10000, 1}, Contents: [3]uint32{imageChunk, size, 28}, Image: [9]uint32{36, imageChunk, size, 1, size, size}})
	if err != nil {
		return err
	}
	theme := filepath.Join(dir, "default", "cursors")
	if err := os.MkdirAll(theme, 0o755); err != nil {
		return err
	}
	for name := range strings.FieldsSeq(cursorNames) {
		if err := os.WriteFile(filepath.Join(theme, name), file, 0o644); err != nil {
			return err
		}
	}
	return os.Symlink("default", filepath.Join(dir, "Adwaita")) // GTK asks for it by name
}

package assemble

import (
	"context"
	"debug/elf"
	"slices"

	"saccade/internal/platform/atspi"
	"saccade/internal/platform/session"
	"saccade/internal/platform/x11"
)

// prepareQt5 posts the accessibility bus's address on the X root window before a
// Qt 5 program starts. Otherwise Qt asks the session bus, and if its event loop
// starts before the answer comes, it never publishes a tree. Other programs
// are spared this, as it wakes Xwayland.
func (d *Desktop) prepareQt5(ctx context.Context, s session.Session, program string) {
	bus, ok := d.Sources.Tree.(*atspi.Client)
	if !ok || !linksTo(program, "libQt5Core.so.5") {
		return
	}
	if x, err := x11.Connect(ctx, s); err == nil {
		// At worst the program is worked by its pixels, and the results say so.
		_ = x.PostAccessibilityBus(ctx, bus.Address())
		_ = x.Close()
	}
}

func linksTo(program, library string) bool {
	file, err := elf.Open(program)
	if err != nil {
		return false
	}
	defer file.Close()
	libraries, _ := file.ImportedLibraries()
	return slices.Contains(libraries, library)
}

//go:build windows

package windows

import (
	"cmp"
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unsafe"

	win "golang.org/x/sys/windows"

	"saccade/act"
)

var knownFolderItem = win.NewLazySystemDLL("shell32.dll").NewProc("SHGetKnownFolderItem")

// storePrefix begins the command of a Store application, which has no path to start.
const storePrefix = `shell:AppsFolder\`

// The places of methods in the shell's interfaces.
const (
	linkPath      = 3
	linkArguments = 10
	fileLoad      = 5
	itemBind      = 3
	itemName      = 5
	itemsNext     = 3
	storeActivate = 3
)

// Apps implements act.Launcher: the Start menu's programs and the Store's applications.
func (Launcher) Apps(ctx context.Context) ([]act.App, error) {
	return onThread(ctx, func() ([]act.App, error) {
		if err := joinApartment(); err != nil {
			return nil, err
		}
		apps := slices.Concat(shortcutsIn(win.FOLDERID_Programs), shortcutsIn(win.FOLDERID_CommonPrograms), storeApps())
		// The user's shortcut hides everyone's of the same name.
		slices.SortStableFunc(apps, func(a, b act.App) int {
			return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.ID, b.ID))
		})
		return slices.CompactFunc(apps, func(a, b act.App) bool { return a.ID == b.ID }), nil
	})
}

func shortcutsIn(folder *win.KNOWNFOLDERID) (apps []act.App) {
	root, err := win.KnownFolderPath(folder, 0)
	if err != nil {
		return nil
	}
	_ = filepath.WalkDir(root, func(path string, _ fs.DirEntry, _ error) error { // what cannot be read is left out
		if extension := filepath.Ext(path); strings.EqualFold(extension, ".lnk") {
			if command := shortcutCommand(path); command != nil {
				id := filepath.ToSlash(strings.TrimSuffix(path[len(root)+1:], extension))
				apps = append(apps, act.App{ID: id, Name: filepath.Base(id), Command: command})
			}
		}
		return nil
	})
	return apps
}

// shortcutCommand is nil for a shortcut to anything but a program.
func shortcutCommand(path string) []string {
	link, _ := create(guid("00021401-0000-0000-c000-000000000046"), guid("000214f9-0000-0000-c000-000000000046")) // its methods then fail
	var program, arguments [2048]uint16
	if link.as(guid("0000010b-0000-0000-c000-000000000046")).call(fileLoad, uintptr(unsafe.Pointer(wide(path))), 0) != nil ||
		link.call(linkPath, uintptr(unsafe.Pointer(&program)), uintptr(len(program)), 0, 0) != nil ||
		link.call(linkArguments, uintptr(unsafe.Pointer(&arguments)), uintptr(len(arguments))) != nil ||
		!strings.EqualFold(filepath.Ext(win.UTF16ToString(program[:])), ".exe") {
		return nil
	}
	command, _ := win.DecomposeCommandLine(`"` + win.UTF16ToString(program[:]) + `" ` + win.UTF16ToString(arguments[:])) // it holds no NUL
	return command
}

func storeApps() (apps []act.App) {
	var address uintptr
	call(knownFolderItem, uintptr(unsafe.Pointer(guid("1e87508d-89c2-42f0-8a7e-645a0f50ca58"))), 0, 0,
		uintptr(unsafe.Pointer(guid("43826d1e-e718-42ee-bc55-a1e261c37bfe"))), uintptr(unsafe.Pointer(&address)))
	items := adopt(address).get(itemBind, 0, uintptr(unsafe.Pointer(guid("94f60519-2850-4924-aa5a-d15e84868039"))),
		uintptr(unsafe.Pointer(guid("70629033-e363-4a28-a567-0db78006e6d7"))))
	for {
		var next uintptr
		if items.call(itemsNext, 1, uintptr(unsafe.Pointer(&next)), 0) != nil || next == 0 {
			return apps
		}
		const forDisplay, forParsing = 0, 0x80018001
		// The folder lists the shortcuts too. Only a packaged application's id has this mark.
		if item := adopt(next); strings.Contains(shellName(item, forParsing), "!") {
			id := shellName(item, forParsing)
			apps = append(apps, act.App{ID: id, Name: shellName(item, forDisplay), Command: []string{storePrefix + id}})
		}
	}
}

func shellName(item *object, form uintptr) string {
	address, _ := result[uintptr](item, itemName, form) // it is then empty
	name := pointerTo[uint16](address)
	defer win.CoTaskMemFree(unsafe.Pointer(name))
	return win.UTF16PtrToString(name)
}

func launchStoreApp(ctx context.Context, id string) (act.Process, error) {
	return onThread(ctx, func() (act.Process, error) {
		const noErrorDialog = 2
		manager, _ := create(guid("45ba127d-10a8-46ea-8ab7-56ea9078943c"), guid("2e941141-7f97-4756-ba1d-9decde894a3d")) // its methods then fail
		pid, err := result[uint32](manager, storeActivate, uintptr(unsafe.Pointer(wide(id))), 0, noErrorDialog)
		if err != nil {
			return nil, cannotStart(id, err)
		}
		h, err := win.OpenProcess(win.SYNCHRONIZE|win.PROCESS_QUERY_LIMITED_INFORMATION, false, pid)
		if err != nil { // it has handed over to a running instance, and ended
			ended := &process{pid: pid, done: make(chan struct{})}
			close(ended.done)
			return ended, nil
		}
		return follow(h, pid), nil
	})
}

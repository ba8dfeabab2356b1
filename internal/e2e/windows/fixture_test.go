//go:build windows

package windows_test

import (
	"bufio"
	"encoding/json"
	"flag"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"
	"unsafe"

	win "golang.org/x/sys/windows"

	"saccade/internal/desktest"
)

// The fixture is this test binary, started again. It draws desktest's scenes
// "probe" and "form" with Win32, as far as the tests here use them, and inner windows.

// fixtureArgument comes first on a fixture's command line, and its log second.
const fixtureArgument = "fixture"

//go:uintptrescapes
func system(library, function string, args ...uintptr) uintptr {
	result, _, _ := win.NewLazySystemDLL(library).NewProc(function).Call(args...)
	return result
}

//go:uintptrescapes
func user(function string, args ...uintptr) uintptr { return system("user32.dll", function, args...) }

// immortal keeps what the system points to from the garbage collector.
var immortal []any

func address[T any](p *T) uintptr {
	immortal = append(immortal, p)
	return uintptr(unsafe.Pointer(p))
}

func text(s string) uintptr { return address(win.StringToUTF16Ptr(s)) }

type fixture struct {
	log      *json.Encoder
	commands *bufio.Reader
	partial  []byte
	window   uintptr
	font     uintptr
	// controls holds the child windows by their names in the log.
	controls map[string]uintptr
	count    int
	// lag is how long the MSAA button takes to tell its name.
	lag time.Duration
}

// A procedure reports whether it has dealt with a message.
type procedure func(window, message, wParam, lParam uintptr) (answer uintptr, done bool)

const (
	childStyle   = 0x50000000
	borderStyle  = 0x00800000
	paintMessage = 0x000F
)

func runFixture(log string, arguments []string) {
	runtime.LockOSThread()
	system("kernel32.dll", "FreeConsole") // a test program is given one, with a window
	flags := flag.NewFlagSet(fixtureArgument, flag.ExitOnError)
	scene, title := flags.String("scene", "form", ""), flags.String("title", "Fixture", "")
	flags.Bool("shadows", false, "Windows draws them anyway")
	_ = flags.Parse(arguments) // it exits
	events, commands := must(os.Create(log)), must(os.OpenFile(log+".commands", os.O_CREATE|os.O_RDONLY, 0o600))
	f := &fixture{log: json.NewEncoder(events), commands: bufio.NewReader(commands), controls: map[string]uintptr{}}
	user("SetProcessDpiAwarenessContext", ^uintptr(3))
	system("ole32.dll", "CoInitialize", 0)
	f.font = system("gdi32.dll", "CreateFontW", ^uintptr(14), 0, 0, 0, 400, 0, 0, 0, 1, 0, 0, 4, 0, text("Arial"))
	switch *scene {
	case "probe":
		f.buildProbe(*title)
	case "documents", "child-windows":
		f.buildDocuments(*title, *scene == "documents")
	default:
		f.buildForm(*title)
	}
	user("SetForegroundWindow", f.window)
	user("SetFocus", f.controls["Text"]|f.controls["Inert"])
	user("UpdateWindow", f.window)
	user("SetTimer", f.window, 1, 20, win.NewCallback(func(_, _, _, _ uintptr) uintptr { f.obey(); return 0 }))
	f.tell(desktest.Event{Event: "ready", Name: *title, PID: os.Getpid()})

	var message struct{ window, kind, wParam, _, _, _ uintptr }
	for at := address(&message); int32(user("GetMessageW", at, 0, 0, 0)) > 0; user("DispatchMessageW", at) {
		const keyDown, selectRange = 0x0100, 0x00B1
		if key := rune(message.wParam); uint32(message.kind) == keyDown && 'A' <= key && key <= 'Z' {
			f.tell(desktest.Event{Event: "keydown", Name: strings.ToLower(string(key)), Mods: modifiers()})
			if key == 'A' && len(modifiers()) > 0 { // the classic edit control has no such shortcut
				user("SendMessageW", message.window, selectRange, 0, ^uintptr(0))
			}
		}
		user("TranslateMessage", at)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (f *fixture) tell(e desktest.Event) { must(0, f.log.Encode(e)) }

func modifiers() (held []string) {
	for i, name := range []string{"shift", "ctrl", "alt"} {
		if int16(user("GetKeyState", win.VK_SHIFT+uintptr(i))) < 0 {
			held = append(held, name)
		}
	}
	return held
}

func whiteBrush() uintptr { return system("gdi32.dll", "GetStockObject", 0) }

// register makes a window class, and returns its name.
func register(class string, proceed procedure) string {
	user("RegisterClassW", address(&[9]uintptr{
		1: win.NewCallback(func(window, message, wParam, lParam uintptr) uintptr {
			const destroy = 0x0002
			if message = uintptr(uint32(message)); message == destroy {
				user("PostQuitMessage", 0)
			}
			if answer, done := proceed(window, message, wParam, lParam); done {
				return answer
			}
			return user("DefWindowProcW", window, message, wParam, lParam)
		}),
		5: user("LoadCursorW", 0, 32512), 6: whiteBrush(), 8: text(class),
	}))
	return class
}

func (f *fixture) add(class, name, caption string, style, x, y, width, height uintptr) {
	const setFont = 0x0030
	f.controls[name] = user("CreateWindowExW", 0, text(class), text(caption), childStyle|style, x, y, width, height, f.window, uintptr(100+len(f.controls)), 0, 0)
	user("SendMessageW", f.controls[name], setFont, f.font, 1)
}

func (f *fixture) nameOf(control uintptr) string {
	for name, candidate := range f.controls {
		if candidate == control {
			return name
		}
	}
	return ""
}

func (f *fixture) tellText(name string) {
	var content [4096]uint16
	user("GetWindowTextW", f.controls[name], uintptr(unsafe.Pointer(&content)), uintptr(len(content)))
	f.tell(desktest.Event{Event: "text", Name: name, Value: strings.ReplaceAll(win.UTF16ToString(content[:]), "\r\n", "\n")})
}

// boxOf returns a window's place on the screen.
func boxOf(window uintptr) (box win.Rect) {
	user("GetWindowRect", window, uintptr(unsafe.Pointer(&box)))
	return box
}

func (f *fixture) obey() {
	line, err := f.commands.ReadBytes('\n')
	if f.partial = append(f.partial, line...); err != nil {
		return
	}
	var words []string
	must(0, json.Unmarshal(f.partial, &words))
	f.partial = nil
	answer := desktest.Event{Event: "done", Name: words[0]}
	switch words[0] {
	case "text":
		user("SetWindowTextW", f.controls[words[1]], text(words[2]))
		f.tellText(words[1])
	case "title":
		user("SetWindowTextW", f.window, text(words[1]))
	case "where":
		box, outer := boxOf(f.controls[words[1]]), boxOf(f.window)
		answer.X, answer.Y = float64(box.Left-outer.Left), float64(box.Top-outer.Top)
		answer.Width, answer.Height = float64(box.Right-box.Left), float64(box.Bottom-box.Top)
	case "raise":
		user("BringWindowToTop", f.controls[words[1]])
	case "lag":
		f.lag = time.Duration(must(strconv.Atoi(words[1]))) * time.Millisecond
	case "block":
		defer time.Sleep(time.Duration(must(strconv.Atoi(words[1]))) * time.Millisecond)
	default:
		answer.Value = "unknown command"
	}
	f.tell(answer)
}

// paint answers a window's paint message.
func paint(window uintptr, draw func(dc uintptr)) {
	state := new([9]uintptr)
	draw(user("BeginPaint", window, uintptr(unsafe.Pointer(state))))
	user("EndPaint", window, uintptr(unsafe.Pointer(state)))
}

// fill takes a colour written blue first.
func fill(dc uintptr, x, y, side int32, colour uintptr) {
	brush := system("gdi32.dll", "CreateSolidBrush", colour)
	user("FillRect", dc, address(&win.Rect{Left: x, Top: y, Right: x + side, Bottom: y + side}), brush)
	system("gdi32.dll", "DeleteObject", brush)
}

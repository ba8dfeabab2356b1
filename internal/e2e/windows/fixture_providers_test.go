//go:build windows

package windows_test

import (
	"slices"
	"time"
	"unsafe"

	win "golang.org/x/sys/windows"
)

const (
	notImplemented = 0x80004001
	noInterface    = 0x80004002
)

// A variant is a VARIANT: its kind, and its content.
type variant struct{ kind, value, _ uintptr }

func intVariant(n uintptr) variant { return variant{kind: 3, value: n} }

func bstr(s string) uintptr { return system("oleaut32.dll", "SysAllocString", text(s)) }

// faces holds an object's interfaces by the first part of their ids. 0 is IUnknown.
type faces map[uint32]uintptr

// add makes an interface with that many methods, of which those not given fail. It is never freed.
func (all faces) add(ids []uint32, size int, methods map[int]any) {
	count := win.NewCallback(func(uintptr) uintptr { return 1 })
	table := slices.Repeat([]uintptr{win.NewCallback(func(uintptr) uintptr { return notImplemented })}, size)
	table[1], table[2] = count, count
	methods[0] = func(_ uintptr, id *win.GUID, out *uintptr) uintptr {
		if *out = all[id.Data1]; *out == 0 {
			return noInterface
		}
		return 0
	}
	for i, method := range methods {
		table[i] = win.NewCallback(method)
	}
	face := address(new(address(&table[0])))
	for _, id := range ids {
		all[id] = face
	}
}

// The first parts of the ids of IRawElementProviderSimple, -Fragment and -FragmentRoot.
const simple, fragment, fragmentRoot = 0xd6dd68d1, 0xf7063da8, 0x620ce2a5

var automationRoot, automationButton, accessibleButton = faces{}, faces{}, faces{}

// provideAutomation makes the window a UI Automation fragment that holds one button.
func provideAutomation(_ *fixture, name string, window, wParam, lParam uintptr) uintptr {
	const rootObject, parent, firstChild, lastChild = -25, 0, 3, 4
	if int32(lParam) != rootObject {
		return 0
	}
	if len(automationRoot) == 0 {
		addFragment(automationRoot, window, nil, map[int32]faces{firstChild: automationButton, lastChild: automationButton})
		addFragment(automationButton, window, map[int32]func() variant{
			30003: func() variant { return intVariant(50000) },
			30005: func() variant { return variant{kind: 8, value: bstr(name)} },
			30010: func() variant { return variant{kind: 11, value: 0xffff} },
		}, map[int32]faces{parent: automationRoot})
		automationRoot.add([]uint32{fragmentRoot}, 5, map[int]any{4: none})
	}
	return system("uiautomationcore.dll", "UiaReturnRawElementProvider", window, wParam, lParam, automationRoot[simple])
}

func none(_ uintptr, out *uintptr) uintptr { *out = 0; return 0 }

// addFragment makes a provider. The one without properties is the root.
func addFragment(provider faces, window uintptr, properties map[int32]func() variant, neighbours map[int32]faces) {
	provider.add([]uint32{0, simple}, 7, map[int]any{
		3: func(_ uintptr, options *int32) uintptr { const serverSide = 2; *options = serverSide; return 0 },
		4: func(_, _ uintptr, pattern *uintptr) uintptr { return none(0, pattern) },
		5: func(_ uintptr, id int32, out *variant) uintptr {
			if *out = (variant{}); properties[id] != nil {
				*out = properties[id]()
			}
			return 0
		},
		6: func(_ uintptr, host *uintptr) uintptr {
			if properties != nil {
				return none(0, host)
			}
			return system("uiautomationcore.dll", "UiaHostProviderFromHwnd", window, uintptr(unsafe.Pointer(host)))
		},
	})
	provider.add([]uint32{fragment}, 9, map[int]any{
		3: func(_ uintptr, direction int32, out *uintptr) uintptr {
			*out = neighbours[direction][fragment]
			return 0
		},
		4: func(_ uintptr, id *uintptr) uintptr {
			if *id = 0; properties != nil {
				*id = system("oleaut32.dll", "SafeArrayCreateVector", 3, 0, 2)
				for i, part := range []int32{3, 1} { // 3 has it appended to the window's
					system("oleaut32.dll", "SafeArrayPutElement", *id, address(new(int32(i))), address(&part))
				}
			}
			return 0
		},
		5: func(_ uintptr, out *[4]float64) uintptr {
			box := boxOf(window)
			*out = [4]float64{float64(box.Left), float64(box.Top), float64(box.Right - box.Left), float64(box.Bottom - box.Top)}
			return 0
		},
		6: none,
		8: func(_ uintptr, out *uintptr) uintptr { *out = automationRoot[fragmentRoot]; return 0 },
	})
}

// provideAccessible makes the window an MSAA button.
func provideAccessible(f *fixture, name string, window, wParam, lParam uintptr) uintptr {
	const clientObject, dispatch, pushButton = -4, 0x00020400, 43
	if int32(lParam) != clientObject {
		return 0
	}
	id := must(win.GUIDFromString("{618736e0-3c3d-11cf-810c-00aa00389b71}"))
	if len(accessibleButton) == 0 {
		accessibleButton.add([]uint32{0, dispatch, id.Data1}, 28, map[int]any{
			8:  func(_ uintptr, children *int32) uintptr { *children = 0; return 0 },
			10: func(_, _ uintptr, out *uintptr) uintptr { time.Sleep(f.lag); *out = bstr(name); return 0 },
			13: func(_, _ uintptr, role *variant) uintptr { *role = intVariant(pushButton); return 0 },
			14: func(_, _ uintptr, state *variant) uintptr { *state = intVariant(0); return 0 },
			22: func(_ uintptr, x, y, width, height *int32) uintptr {
				box := boxOf(window)
				*x, *y, *width, *height = box.Left, box.Top, box.Right-box.Left, box.Bottom-box.Top
				return 0
			},
			25: func(uintptr) uintptr { f.clicked(name); return 0 },
		})
	}
	return system("oleacc.dll", "LresultFromObject", address(&id), wParam, accessibleButton[0])
}

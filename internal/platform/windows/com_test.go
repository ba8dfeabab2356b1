//go:build windows

package windows

import (
	"strings"
	"testing"
	"unsafe"

	win "golang.org/x/sys/windows"
)

// objectWith returns an object whose method at that place runs callback. It is never released.
func objectWith(t *testing.T, place int, callback any) *object {
	table := make([]uintptr, place+1)
	table[place] = win.NewCallback(callback)
	face := new(&table[0])
	t.Cleanup(func() { *face = nil }) // keeps both on the heap, and alive
	return &object{uintptr(unsafe.Pointer(face))}
}

// Microsoft's compiler relies on both rules of the calling convention; Wine's code happens not to.
func TestAVariantArgumentIsAnAlignedCopy(t *testing.T) {
	a := accessibleAt(objectWith(t, accRole, func(_ uintptr, child, role *variant) uintptr {
		if address := uintptr(unsafe.Pointer(child)); address%16 != 0 {
			t.Errorf("the argument is at %#x", address)
		}
		*role, *child = *child, variant{}
		return 0
	}), 7)
	for range 20 {
		if got := a.number(accRole); got != 7 {
			t.Fatalf("the method was given child %d", got)
		}
	}
}

func TestFromConsole(t *testing.T) {
	for _, tt := range []struct {
		output, want string
		cut          bool
	}{
		{"", "", false},
		{"東京", "東京", false},
		{"caf\x82", "café", false},
		{"caf\x82 noir", "café noir", true},
		{"東京"[:5], "東", true},
	} {
		if got := strings.ToValidUTF8(fromConsole(tt.output, tt.cut), ""); got != tt.want {
			t.Errorf("%q gave %q, want %q", tt.output, got, tt.want)
		}
	}
}

//go:build windows

package windows

import (
	"fmt"
	"math"
	"runtime"
	"sync"
	"syscall"
	"unsafe"

	win "golang.org/x/sys/windows"
)

var (
	ole32    = win.NewLazySystemDLL("ole32.dll")
	oleaut32 = win.NewLazySystemDLL("oleaut32.dll")

	incrementMTAUsage = ole32.NewProc("CoIncrementMTAUsage")
	createInstance    = ole32.NewProc("CoCreateInstance")
	variantClear      = oleaut32.NewProc("VariantClear")
	allocString       = oleaut32.NewProc("SysAllocString")
	freeString        = oleaut32.NewProc("SysFreeString")
	destroyArray      = oleaut32.NewProc("SafeArrayDestroy")
)

// An hresult is a failure of COM.
type hresult uint32

func (h hresult) Error() string { return fmt.Sprintf("COM error %#08x", uint32(h)) }

const errNoObject hresult = 0x80004002 // E_NOINTERFACE

func checked(result uintptr) error {
	if int32(result) < 0 {
		return hresult(result)
	}
	return nil
}

func guid(text string) *win.GUID {
	id, err := win.GUIDFromString("{" + text + "}")
	if err != nil {
		panic(err)
	}
	return &id
}

// joinApartment lets every thread of the process use COM, and share its objects.
var joinApartment = sync.OnceValue(func() error {
	var cookie uintptr
	return checked(call(incrementMTAUsage, uintptr(unsafe.Pointer(&cookie))))
})

// An object is a COM interface. The garbage collector releases it, since
// trees outlive their calls. Each method of a nil one fails.
type object struct{ address uintptr }

// adopt takes over a reference.
func adopt(address uintptr) *object {
	if address == 0 {
		return nil
	}
	o := &object{address}
	runtime.AddCleanup(o, func(address uintptr) {
		const release = 2
		go syscall.SyscallN(methodOf(address, release), address) //nolint:errcheck // a hung server must not hold up other clean-ups
	}, address)
	return o
}

func methodOf(address uintptr, index int) uintptr {
	return unsafe.Slice(*pointerTo[*uintptr](address), index+1)[index]
}

func create(class, as *win.GUID) (*object, error) {
	if err := joinApartment(); err != nil {
		return nil, err
	}
	var address uintptr
	err := checked(call(createInstance, uintptr(unsafe.Pointer(class)), 0, win.CLSCTX_INPROC_SERVER|win.CLSCTX_LOCAL_SERVER,
		uintptr(unsafe.Pointer(as)), uintptr(unsafe.Pointer(&address))))
	return adopt(address), err
}

// call runs the method with that place in the interface's table.
//
//go:uintptrescapes
func (o *object) call(method int, args ...uintptr) error {
	if o == nil {
		return errNoObject
	}
	defer runtime.KeepAlive(o)
	result, _, _ := syscall.SyscallN(methodOf(o.address, method), append([]uintptr{o.address}, args...)...)
	return checked(result)
}

// result runs a method whose last argument receives a T.
//
//go:uintptrescapes
func result[T any](o *object, method int, args ...uintptr) (T, error) {
	out := new(T)
	var pin runtime.Pinner // which also keeps it off the stack
	pin.Pin(out)
	defer pin.Unpin()
	err := o.call(method, append(args, uintptr(unsafe.Pointer(out)))...)
	return *out, err
}

// get runs a method that returns an object, and gives nil if there is none.
//
//go:uintptrescapes
func (o *object) get(method int, args ...uintptr) *object {
	if address, err := result[uintptr](o, method, args...); err == nil {
		return adopt(address)
	}
	return nil
}

// text runs a method that returns a BSTR.
//
//go:uintptrescapes
func (o *object) text(method int, args ...uintptr) (string, error) {
	address, err := result[uintptr](o, method, args...)
	if err != nil {
		return "", err
	}
	defer call(freeString, address)
	return win.UTF16PtrToString(pointerTo[uint16](address)), nil
}

// putText runs a method whose last argument is a BSTR.
//
//go:uintptrescapes
func (o *object) putText(text string, method int, args ...uintptr) error {
	address := call(allocString, uintptr(unsafe.Pointer(wide(text))))
	defer call(freeString, address)
	return o.call(method, append(args, address)...)
}

func (o *object) as(id *win.GUID) *object { return o.get(0, uintptr(unsafe.Pointer(id))) }

// A variant is a VARIANT.
type variant struct {
	kind  uint16
	_     [3]uint16
	value uintptr
	_     uintptr
}

// byValue returns what stands for v among the arguments of one call: the
// address of a copy, aligned to 16 bytes, which the callee may overwrite.
func (v variant) byValue() unsafe.Pointer {
	room := new([2]variant) // 24 bytes apart, so one of the two is aligned
	aligned := &room[uintptr(unsafe.Pointer(room))%16/8]
	*aligned = v
	return unsafe.Pointer(aligned)
}

// The kinds of variant.
const (
	kindInt      = 3
	kindFloat    = 5
	kindString   = 8
	kindDispatch = 9
	kindBool     = 11
	kindArray    = 0x2000
)

// take returns the content as an int32, float64, string, bool, []int32 or []float64, or else nil, and frees it.
func (v variant) take() any {
	switch v.kind {
	case kindInt:
		return int32(v.value)
	case kindFloat:
		return math.Float64frombits(uint64(v.value))
	case kindBool:
		return uint16(v.value) != 0
	case kindArray | kindInt:
		return takeArray[int32](v.value)
	case kindArray | kindFloat:
		return takeArray[float64](v.value)
	}
	defer call(variantClear, uintptr(unsafe.Pointer(&v)))
	if v.kind == kindString {
		return win.UTF16PtrToString(pointerTo[uint16](v.value))
	}
	return nil
}

// takeArray copies and frees a SAFEARRAY of one dimension.
func takeArray[T any](address uintptr) []T {
	if address == 0 {
		return nil
	}
	defer call(destroyArray, address)
	array := pointerTo[struct {
		_     [4]uint32
		data  *T
		count uint32
	}](address)
	return append([]T{}, unsafe.Slice(array.data, array.count)...)
}

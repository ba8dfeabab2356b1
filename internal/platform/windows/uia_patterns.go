//go:build windows

package windows

import (
	"errors"
	"image"
	"math"
	"runtime"
	"unsafe"

	win "golang.org/x/sys/windows"
)

// A pattern is a control pattern's id and interface.
type pattern struct {
	id uintptr
	as *win.GUID
}

var (
	invokePattern    = pattern{10000, guid("fb377fbe-8ea6-46d5-9c73-6499642d3059")}
	valuePattern     = pattern{10002, guid("a94cd8b1-0844-4cd6-9d2d-640537ab39e9")}
	rangePattern     = pattern{10003, guid("59213f4f-7346-49e5-b120-80555987a148")}
	expandPattern    = pattern{10005, guid("619be086-1f4e-4ee4-bafa-210128738730")}
	selectionPattern = pattern{10010, guid("a8efa66a-0fda-421a-9194-38021f3578ea")}
	textPattern      = pattern{10014, guid("32eba289-3583-42c9-9c59-3b6d9a1e9b6a")}
	togglePattern    = pattern{10015, guid("94cf8058-9b8d-4ab9-8bfd-4cd0a33c8c70")}
	scrollPattern    = pattern{10017, guid("b488300f-d015-4f19-9c29-bb595e3645ef")}
)

// The places of methods in the patterns' interfaces.
const (
	// patternDeed is the first of each: Invoke, SetValue, Expand, Select, Toggle or ScrollIntoView.
	patternDeed     = 3
	patternCollapse = 4
	textSelection   = 5
	textDocument    = 7
	rangeBoxes      = 10
	rangeText       = 12
	rangeMoveEnd    = 14
	rangeMatchEnd   = 15
	rangeSelect     = 16
)

// maxText is the most UTF-16 units that are read from one control.
const maxText = 4 << 20

// pattern is nil if the element lacks it.
func (e element) pattern(p pattern) *object {
	return e.get(elementPattern, p.id, uintptr(unsafe.Pointer(p.as)))
}

func (e element) document() *object { return e.pattern(textPattern).get(textDocument) }

func (e element) activate() error {
	for _, p := range []pattern{invokePattern, togglePattern, selectionPattern} {
		if found := e.pattern(p); found != nil {
			return orUnsupported(found.call(patternDeed))
		}
	}
	const collapsed = 0
	return e.setExpanded(value[int32](e, expandState) == collapsed)
}

func (e element) focus() error { return orUnsupported(e.call(elementSetFocus)) }

func (e element) scrollIntoView() error {
	return orUnsupported(e.pattern(scrollPattern).call(patternDeed))
}

func (e element) choose() error { return orUnsupported(e.pattern(selectionPattern).call(patternDeed)) }

func (e element) setText(text string) error {
	if value[int32](e, nativeWindow) != 0 {
		text = windowsBreaks.Replace(text)
	}
	return orUnsupported(e.pattern(valuePattern).putText(text, patternDeed))
}

func (e element) setNumber(number float64) error {
	if runtime.GOARCH != "amd64" {
		return errors.ErrUnsupported // elsewhere Go does not fill the floating-point registers for a system call
	}
	return orUnsupported(e.pattern(rangePattern).call(patternDeed, uintptr(math.Float64bits(number))))
}

func (e element) setExpanded(expanded bool) error {
	method := patternCollapse
	if expanded {
		method = patternDeed
	}
	return orUnsupported(e.pattern(expandPattern).call(method))
}

func (e element) wholeText() (string, error) {
	text, err := e.document().text(rangeText, maxText)
	if whole, has := cached[string](e, textValue); err != nil && has {
		return whole, nil
	}
	return text, orUnsupported(err)
}

// span returns a range of the text. Controls differ in what they count as one
// character, so it is given up unless it reads as it should.
func (e element) span(start, end int) (*object, error) {
	const startPoint, endPoint, character = 0, 1, 0
	span := e.document()
	whole, err := span.text(rangeText, maxText)
	runes := []rune(plainBreaks.Replace(whole))
	if err != nil || end > len(runes) {
		return nil, errors.ErrUnsupported
	}
	_, startErr := result[int32](span, rangeMoveEnd, startPoint, character, uintptr(start))
	emptyErr := span.call(rangeMatchEnd, endPoint, span.address, startPoint)
	_, endErr := result[int32](span, rangeMoveEnd, endPoint, character, uintptr(end-start))
	text, err := span.text(rangeText, maxText)
	if errors.Join(startErr, emptyErr, endErr, err) != nil || plainBreaks.Replace(text) != string(runes[start:end]) {
		return nil, errors.ErrUnsupported
	}
	return span, nil
}

func (e element) selectText(start, end int) error {
	span, err := e.span(start, end)
	if err != nil {
		return err
	}
	return orUnsupported(span.call(rangeSelect))
}

func (e element) textBounds(start, end int) (image.Rectangle, error) {
	span, err := e.span(start, end)
	if err != nil {
		return image.Rectangle{}, err
	}
	array, _ := result[uintptr](span, rangeBoxes) // there are then no lines
	if lines := takeArray[float64](array); len(lines) >= 4 {
		return boxOf(lines), nil
	}
	return image.Rectangle{}, errors.ErrUnsupported
}

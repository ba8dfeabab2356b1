//go:build windows

package windows

import (
	"bytes"
	"encoding/binary"
	"image/png"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"golang.org/x/image/bmp"
	win "golang.org/x/sys/windows"
	"golang.org/x/text/encoding/unicode"

	"saccade/act"
)

var (
	registerFormat = user32.NewProc("RegisterClipboardFormatW")
	formatName     = user32.NewProc("GetClipboardFormatNameW")
)

// A format is one of the clipboard's. A registered one goes by its name, and a standard one by "CF_" and its number.
type format uint32

const (
	bitmapFormat format = 8
	unicodeText  format = 13
	fileList     format = 15
	// firstRegistered is the least number of a format that has a name.
	firstRegistered format = 0xC000
)

const (
	bitmapType = "image/bmp"
	filesType  = "text/uri-list"
	// secretType is the name under which the engine knows a password manager's mark.
	secretType = "x-kde-passwordManagerHint"
	secretName = "ExcludeClipboardContentFromMonitorProcessing"
	// bitmapPrefix is the size of what a file has before the header.
	bitmapPrefix = 14
)

var utf16Text = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)

// mediaTypes is empty for a format that Windows derives from another, or that holds a handle.
func (f format) mediaTypes() []string {
	switch {
	case f == unicodeText:
		return []string{act.TextType}
	case f == bitmapFormat:
		return []string{bitmapType}
	case f == fileList:
		return []string{filesType, "CF_15"}
	case slices.Contains([]format{4, 5, 6, 11, 12}, f): // SYLK, DIF, TIFF, RIFF and WAVE
		return []string{"CF_" + strconv.Itoa(int(f))}
	case f < firstRegistered:
		return nil
	}
	var buffer [256]uint16
	call(formatName, uintptr(f), uintptr(unsafe.Pointer(&buffer)), uintptr(len(buffer)))
	switch name := win.UTF16ToString(buffer[:]); name {
	case "", "DataObject", "Ole Private Data": // these point into the program that copied
		return nil
	case "PNG":
		return []string{"image/png"}
	case secretName:
		return []string{secretType}
	case "Clipboard Viewer Ignore":
		return []string{name, secretType}
	default:
		return []string{name}
	}
}

func formatOf(mediaType string) format {
	switch mediaType {
	case act.TextType:
		return unicodeText
	case bitmapType:
		return bitmapFormat
	case filesType:
		return fileList
	case "image/png":
		mediaType = "PNG"
	case secretType:
		mediaType = secretName
	}
	if digits, standard := strings.CutPrefix(mediaType, "CF_"); standard {
		if number, err := strconv.Atoi(digits); err == nil {
			return format(number)
		}
	}
	return format(call(registerFormat, uintptr(unsafe.Pointer(wide(mediaType)))))
}

// imported turns the clipboard's bytes into those of the media type.
func imported(mediaType string, data []byte) []byte {
	switch mediaType {
	case act.TextType:
		text, _ := utf16Text.NewDecoder().Bytes(data) // it replaces what it cannot decode
		text, _, _ = bytes.Cut(text, []byte{0})
		return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	case bitmapType:
		return bitmapFile(data)
	case filesType:
		return fileURIs(data)
	}
	return data
}

// exported returns what the clipboard holds for the offers.
func exported(offers []act.Offer) map[format][]byte {
	contents := map[format][]byte{}
	for _, offer := range offers {
		switch f, data := formatOf(offer.Type), offer.Data; offer.Type {
		case act.TextType:
			text := strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n", "\r\n")
			contents[f], _ = utf16Text.NewEncoder().Bytes([]byte(text + "\x00")) // it replaces what it cannot encode
		case bitmapType:
			contents[f] = data[min(bitmapPrefix, len(data)):]
		case filesType: // only a view of CF_15
		case "image/png":
			// Most programs paste only bitmaps.
			var file bytes.Buffer
			if contents[f] = data; contents[bitmapFormat] != nil {
				continue
			}
			if img, err := png.Decode(bytes.NewReader(data)); err == nil && bmp.Encode(&file, img) == nil {
				contents[bitmapFormat] = file.Bytes()[bitmapPrefix:]
			}
		default:
			contents[f] = data
		}
	}
	return contents
}

// inOrder lists the formats of contents as the offers do, and a derived bitmap last.
func inOrder(offers []act.Offer, contents map[format][]byte) (order []format) {
	for _, offer := range append(slices.Clone(offers), act.Offer{Type: bitmapType}) {
		f := formatOf(offer.Type)
		if _, ok := contents[f]; ok && !slices.Contains(order, f) {
			order = append(order, f)
		}
	}
	return order
}

// bitmapFile makes a BMP file of a device-independent bitmap.
func bitmapFile(dib []byte) []byte {
	const plainHeader, bitFields = 40, 3
	le := binary.LittleEndian
	if len(dib) < plainHeader {
		return nil
	}
	header, depth, colors := le.Uint32(dib), le.Uint16(dib[14:]), le.Uint32(dib[32:])
	if colors == 0 && depth <= 8 {
		colors = 1 << depth
	}
	if header == plainHeader && le.Uint32(dib[16:]) == bitFields {
		// A screenshot spells out the usual order of the colours, which decoders do not expect.
		usual := []byte{0, 0, 0xff, 0, 0, 0xff, 0, 0, 0xff, 0, 0, 0}
		if depth == 32 && bytes.HasPrefix(dib[plainHeader:], usual) {
			dib = slices.Concat(dib[:16], make([]byte, 4), dib[20:plainHeader], dib[plainHeader+len(usual):])
		} else {
			header += uint32(len(usual))
		}
	}
	file := le.AppendUint32([]byte("BM"), uint32(bitmapPrefix+len(dib)))
	return append(le.AppendUint32(le.AppendUint32(file, 0), bitmapPrefix+header+4*colors), dib...)
}

// fileURIs lists the files in a DROPFILES.
func fileURIs(drop []byte) (list []byte) {
	const headerSize = 20
	if len(drop) < headerSize || binary.LittleEndian.Uint32(drop) > uint32(len(drop)) {
		return nil
	}
	names := drop[binary.LittleEndian.Uint32(drop):]
	if isWide := drop[16] != 0; isWide {
		names, _ = utf16Text.NewDecoder().Bytes(names)
	}
	for name := range strings.SplitSeq(string(names), "\x00") {
		if name == "" {
			break
		}
		list = append(list, (&url.URL{Scheme: "file", Path: "/" + filepath.ToSlash(name)}).String()+"\r\n"...)
	}
	return list
}

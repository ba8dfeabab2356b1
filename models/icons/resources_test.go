package icons

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"maps"
	"slices"
	"testing"

	"github.com/klauspost/compress/zstd"
	"pgregory.net/rapid"
)

var bundled = map[string]string{"cut.png": "scissors", "paste.svg": "a clipboard", "undo.png": "an arrow"}

func deflate(text string) []byte {
	var out bytes.Buffer
	writer := zlib.NewWriter(&out)
	_, _ = writer.Write([]byte(text))
	writer.Close()
	return out.Bytes()
}

func zstandardOf(text string) []byte {
	encoder, _ := zstd.NewWriter(nil) // it has no options to be wrong
	return encoder.EncodeAll([]byte(text), nil)
}

func gzipOf(text string) []byte {
	var out bytes.Buffer
	writer := gzip.NewWriter(&out)
	_, _ = writer.Write([]byte(text))
	writer.Close()
	return out.Bytes()
}

func put(b []byte, order binary.ByteOrder, values ...any) []byte {
	for _, value := range values {
		b, _ = binary.Append(b, order, value)
	}
	return b
}

// qtSample holds the bundled files as a/cut.png, a/paste.svg and b/undo.png.
// As rcc does, it lists the files of the last folder first.
func qtSample() []byte {
	var tree, names, contents []byte
	node := func(name string, flags uint16, first, second int) {
		tree = put(tree, binary.BigEndian, uint32(len(names)), flags, uint32(first), uint32(second), uint64(0))
		if name != "" {
			names = put(names, binary.BigEndian, uint16(len(name)), uint32(0))
		}
		for _, letter := range name {
			names = put(names, binary.BigEndian, uint16(letter))
		}
	}
	file := func(name string, flags uint16, data []byte) {
		node(name, flags, 1, len(contents))
		contents = put(contents, binary.BigEndian, uint32(len(data)), data)
	}
	node("", qtFolder, 2, 1)
	node("a", qtFolder, 2, 4)
	node("b", qtFolder, 1, 3)
	file("undo.png", qtZstandard, zstandardOf(bundled["undo.png"]))
	file("paste.svg", qtDeflated, put(nil, binary.BigEndian, uint32(len(bundled["paste.svg"])), deflate(bundled["paste.svg"])))
	file("cut.png", 0, []byte(bundled["cut.png"]))
	return slices.Concat([]byte("other constants"), contents, []byte("padding"), tree, names)
}

func glibSample() []byte {
	const table, items = 24, 32
	end := items + 24*len(bundled)
	bundle := put([]byte("GVariant"), binary.LittleEndian, uint64(0), uint32(table), uint32(end), uint64(0))
	var rest []byte
	for name, text := range bundled {
		value := put(nil, binary.LittleEndian, uint32(len(text)), uint32(0), []byte(text+"\x00"))
		if name == "paste.svg" {
			value = put(nil, binary.LittleEndian, uint32(len(text)), uint32(1), deflate(text))
		}
		at := end + len(rest) + len(name)
		bundle = put(bundle, binary.LittleEndian, uint64(0), uint32(at-len(name)), uint16(len(name)), []byte("v\x00"), uint32(at), uint32(at+len(value)))
		rest = slices.Concat(rest, []byte(name), value)
	}
	return append(bundle, rest...)
}

func TestCompiledResourcesAreReadAndDamageIsSafe(t *testing.T) {
	for toolkit, test := range map[string]struct {
		sample []byte
		list   func(blob) []resource
	}{"Qt": {qtSample(), qtResources}, "GLib": {glibSample(), glibResources}} {
		read := func(data []byte) map[string]string {
			files := map[string]string{}
			for _, r := range test.list(data) {
				files[r.name] = string(r.read())
			}
			return files
		}
		if got := read(test.sample); !maps.Equal(got, bundled) {
			t.Errorf("%s: read %q", toolkit, got)
		}
		for end := range test.sample {
			read(test.sample[:end])
		}
		rapid.Check(t, func(t *rapid.T) {
			damaged := slices.Clone(test.sample)
			for at, value := range rapid.MapOf(rapid.IntRange(0, len(damaged)-1), rapid.Byte()).Draw(t, "damage") {
				damaged[at] = value
			}
			read(damaged)
		})
	}
}

func TestAResourceThatInflatesPastTheLimitIsLeftOut(t *testing.T) {
	large := string(make([]byte, maxFileBytes+1))
	for _, data := range [][]byte{stored.unpack([]byte(large)), deflated.unpack(deflate(large)), gzipped.unpack(gzipOf(large)), zstandard.unpack(zstandardOf(large))} {
		if data != nil {
			t.Errorf("read %d bytes", len(data))
		}
	}
}

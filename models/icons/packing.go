package icons

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"io"

	"github.com/klauspost/compress/zstd"
)

// A packing is how a picture's bytes are compressed.
type packing func(io.Reader) (io.ReadCloser, error)

var (
	stored    packing = func(r io.Reader) (io.ReadCloser, error) { return io.NopCloser(r), nil }
	deflated  packing = zlib.NewReader
	gzipped   packing = func(r io.Reader) (io.ReadCloser, error) { return gzip.NewReader(r) }
	zstandard packing = func(r io.Reader) (io.ReadCloser, error) {
		const largestWindow = 8 << 20
		decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(largestWindow))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	}
)

// unpack returns nil for data that is damaged, or more than maxFileBytes.
func (open packing) unpack(data []byte) []byte {
	reader, err := open(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	defer reader.Close()
	if data, err = io.ReadAll(io.LimitReader(reader, maxFileBytes+1)); err != nil || len(data) > maxFileBytes {
		return nil
	}
	return data
}

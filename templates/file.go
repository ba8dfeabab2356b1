package templates

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"saccade/internal/imaging"
)

const (
	minScale, maxScale = 0.25, 8.0

	// The scale is a PNG text chunk right after the header, where it travels with the file.
	scaleChunk   = "tEXtsaccade-scale\x00"
	headerLength = 33 // the signature and the IHDR chunk
)

type template struct {
	Info
	pattern *imaging.Pattern
}

// load returns what it knows of the file even with an error.
func (s *Store) load(file string) (template, error) {
	t := template{Info: Info{Name: nameOf(file), Path: filepath.Join(s.dir, file), Scale: 1}}
	picture, err := imaging.DecodeFile(t.Path)
	if err != nil {
		return t, err
	}
	t.Width, t.Height, t.Scale = picture.Bounds().Dx(), picture.Bounds().Dy(), recordedScale(t.Path)
	t.pattern, err = imaging.NewPattern(picture)
	return t, err
}

func encode(picture image.Image, scale float64) ([]byte, error) {
	var out bytes.Buffer
	if err := png.Encode(&out, picture); err != nil {
		return nil, err
	}
	body := strconv.AppendFloat([]byte(scaleChunk), scale, 'f', -1, 64)
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(body)-len("tEXt"))), body...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(body))
	return slices.Insert(out.Bytes(), headerLength, chunk...), nil
}

// recordedScale returns 1 for a file that Save did not write.
func recordedScale(path string) float64 {
	file, err := os.Open(path)
	if err != nil {
		return 1
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 128))
	if len(start) < headerLength+4 || !bytes.HasPrefix(start[headerLength+4:], []byte(scaleChunk)) {
		return 1
	}
	from, to := headerLength+4+len(scaleChunk), headerLength+8+int(binary.BigEndian.Uint32(start[headerLength:]))
	if to < from || to > len(start) {
		return 1
	}
	if scale, err := strconv.ParseFloat(string(start[from:to]), 64); err == nil && plausibleScale(scale) {
		return scale
	}
	return 1
}

func plausibleScale(scale float64) bool { return scale >= minScale && scale <= maxScale }

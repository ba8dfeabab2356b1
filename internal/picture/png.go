package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"io"
)

// writePNG writes img without its alpha. Package png tries five filters on each
// row, which is most of a screenshot's time. On a screen, taking each row from
// the one above does about as well.
func writePNG(w io.Writer, img *image.RGBA) error {
	const depth, trueColour, filterUp = 8, 2, 2
	width, height := img.Rect.Dx(), img.Rect.Dy()
	var data bytes.Buffer
	packer, err := zlib.NewWriterLevel(&data, zlib.BestSpeed)
	if err != nil {
		return err
	}
	above, line := make([]byte, 4*width), make([]byte, 1+3*width)
	line[0] = filterUp
	for y := range height {
		row := img.Pix[y*img.Stride:][:4*width]
		for x := range width {
			out, here, up := line[1+3*x:][:3], row[4*x:][:3], above[4*x:][:3]
			out[0], out[1], out[2] = here[0]-up[0], here[1]-up[1], here[2]-up[2]
		}
		above = row
		_, _ = packer.Write(line) // Close reports it
	}
	if err := packer.Close(); err != nil {
		return err
	}
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(width)), uint32(height))
	file := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", append(header, depth, trueColour, 0, 0, 0))
	_, err = w.Write(appendChunk(appendChunk(file, "IDAT", data.Bytes()), "IEND", nil))
	return err
}

func appendChunk(file []byte, kind string, content []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(content)))
	start := len(file)
	file = append(append(file, kind...), content...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

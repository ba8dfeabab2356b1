package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"saccade/internal/server"
)

// saveImages writes the last picture to --output, and any other to a new file.
func saveImages(cmd *cobra.Command, images []server.Image) (err error) {
	for i, picture := range images {
		data := picture.Data
		create := func() (*os.File, error) {
			return os.CreateTemp("", "saccade-*."+strings.TrimPrefix(picture.MediaType, "image/"))
		}
		if output := cmd.Flag("output"); output != nil && output.Changed && i == len(images)-1 {
			create = func() (*os.File, error) { return os.Create(output.Value.String()) }
			if data, err = encodeFor(output.Value.String(), picture); err != nil {
				return err
			}
		}
		file, err := create()
		if err != nil {
			return err
		}
		_, err = file.Write(data)
		if err := errors.Join(err, file.Close()); err != nil {
			return err
		}
		cmd.PrintErrln("picture:", file.Name())
	}
	return nil
}

// mediaTypeOf returns the format that a file's name asks for, or "" if it asks for none.
func mediaTypeOf(name string) (string, error) {
	switch extension := strings.ToLower(filepath.Ext(name)); extension {
	case ".png":
		return "image/png", nil
	case ".jpg", ".jpeg":
		return "image/jpeg", nil
	case ".avif", ".bmp", ".gif", ".heic", ".ico", ".jxl", ".pdf", ".ppm", ".svg", ".tif", ".tiff", ".webp":
		return "", fmt.Errorf("cannot write a picture as %s; name a .png or .jpg file", extension)
	}
	return "", nil
}

// encodeFor returns the picture in the format of the file's name.
func encodeFor(name string, picture server.Image) ([]byte, error) {
	wanted, err := mediaTypeOf(name)
	if err != nil || wanted == "" || wanted == picture.MediaType {
		return picture.Data, err
	}
	pixels, _, err := image.Decode(bytes.NewReader(picture.Data))
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if wanted == "image/png" {
		err = png.Encode(&out, pixels)
	} else {
		err = jpeg.Encode(&out, pixels, &jpeg.Options{Quality: 90})
	}
	return out.Bytes(), err
}

//go:build linux

package see_test

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestAPictureFileHasTheFormatOfItsName(t *testing.T) {
	d := desktest.Start(t, desktest.Sway)
	d.Fixture(t, desktest.GTK3)
	dir := t.TempDir()
	call := func(name, maxBytes string) ([]byte, error) {
		cmd := agent.CommandOn(t, d, "call", "screenshot", `{"zoom": 0.3}`, "-o", filepath.Join(dir, name))
		cmd.Env = append(cmd.Env, "SACCADE_SCREENSHOT__MAX_BYTES="+maxBytes)
		return cmd.CombinedOutput()
	}
	const tight, ample = "6000", "1000000"
	for _, try := range []struct{ name, maxBytes, format string }{
		{"as it comes", tight, "jpeg"}, {"a.png", tight, "png"}, {"b.JPG", ample, "jpeg"},
	} {
		if out, err := call(try.name, try.maxBytes); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		file, err := os.Open(filepath.Join(dir, try.name))
		if err != nil {
			t.Fatal(err)
		}
		_, format, err := image.Decode(file)
		if file.Close(); err != nil || format != try.format {
			t.Errorf("%q holds %s (%v), want %s", try.name, format, err, try.format)
		}
	}
	out, err := call("c.webp", ample)
	if _, statErr := os.Stat(filepath.Join(dir, "c.webp")); err == nil || statErr == nil {
		t.Errorf("a format that cannot be written gave %v and a file (%v)", err, statErr)
	}
	agent.WantIn(t, string(out), "name a .png or .jpg file")
}

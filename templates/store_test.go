package templates

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"saccade/internal/fault"
)

func stripes(width int) *image.Gray {
	img := image.NewGray(image.Rect(0, 0, width, 12))
	for i := range img.Pix {
		img.Pix[i] = uint8(i % 5 * 60)
	}
	return img
}

func TestSaveListDelete(t *testing.T) {
	s := NewStore(filepath.Join(t.TempDir(), "not", "yet"))
	if list, err := s.List(); err != nil || len(list) != 0 {
		t.Fatalf("a missing folder lists %v, %v", list, err)
	}
	saved, err := s.Save("Café logo", stripes(16), 1.5, false)
	if err != nil {
		t.Fatal(err)
	}
	if list, _ := NewStore(s.dir).List(); len(list) != 1 || list[0] != saved || saved.Scale != 1.5 || saved.Width != 16 {
		t.Errorf("saved %+v, listed %+v", saved, list)
	}
	if _, err := s.Save("café LOGO", stripes(20), 1, false); !fault.Is(err, fault.InvalidArgument) {
		t.Errorf("overwriting without replace: %v", err)
	}
	if _, err := s.Save("café LOGO", stripes(24), 1, true); err != nil {
		t.Fatal(err)
	}
	entries, _ := os.ReadDir(s.dir)
	if list, _ := s.List(); len(entries) != 1 || list[0].Width != 24 {
		t.Errorf("after replacing: files %v, list %+v", entries, list)
	}
	if err := s.Delete("café logo"); err != nil || s.Has("Café logo") {
		t.Errorf("after Delete: %v", err)
	}
	if err := s.Delete("café logo"); !fault.Is(err, fault.NotFound) {
		t.Errorf("second Delete: %v", err)
	}
}

func TestRefusedTemplatesLeaveNothing(t *testing.T) {
	s := NewStore(t.TempDir())
	refused := func(name string, picture image.Image, scale float64) {
		t.Helper()
		if _, err := s.Save(name, picture, scale, true); !fault.Is(err, fault.InvalidArgument) {
			t.Errorf("Save(%q, %v, %v) = %v", name, picture.Bounds(), scale, err)
		}
	}
	for _, name := range []string{"", ".", "..", "../up", "a/b", `a\b`, ".hidden", "a\nb", "a\x00", "NUL", "end.", strings.Repeat("x", 61)} {
		refused(name, stripes(16), 1)
	}
	flat := image.NewGray(image.Rect(0, 0, 30, 30))
	flat.SetGray(3, 3, color.Gray{9})
	refused("flat", flat, 1)
	refused("clear", image.NewNRGBA(flat.Rect), 1)
	refused("thin", stripes(3), 1)
	refused("wide", stripes(3000), 1)
	refused("scale", stripes(16), math.NaN())
	if entries, _ := os.ReadDir(s.dir); len(entries) > 0 {
		t.Errorf("left %v", entries)
	}
}

func TestFilesDroppedByHand(t *testing.T) {
	root := t.TempDir()
	s := NewStore(filepath.Join(root, "templates"))
	var asPNG, asJPEG bytes.Buffer
	if png.Encode(&asPNG, stripes(16)) != nil || jpeg.Encode(&asJPEG, stripes(16), nil) != nil || os.Mkdir(s.dir, 0o700) != nil {
		t.Fatal("cannot set up")
	}
	for file, data := range map[string][]byte{
		"Bell (1).PNG": asPNG.Bytes(), "photo.JPG": asJPEG.Bytes(), "torn.png": asPNG.Bytes()[:50], "notes.txt": nil, "../outside.png": asPNG.Bytes(),
	} {
		if err := os.WriteFile(filepath.Join(s.dir, file), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	list, err := s.List()
	if err != nil || len(list) != 3 || list[0].Name != "Bell (1)" || list[0].Scale != 1 || list[1].Problem != "" || list[2].Problem == "" {
		t.Fatalf("List = %+v, %v", list, err)
	}
	if !s.Has("bell (1)") || !s.Has("photo.JPG") || s.Has("notes") || s.Has("../outside") || s.Delete("../outside") == nil {
		t.Error("names do not follow the folder's pictures")
	}
	if _, err := s.Save("photo", stripes(20), 2, true); err != nil {
		t.Fatal(err)
	}
	if list, _ = s.List(); len(list) != 3 || list[1].Scale != 2 {
		t.Errorf("after replacing the JPEG: %+v", list)
	}
}

// The file was written by Save. Users keep such files, so it must always open.
func TestASavedTemplateOfVersion1Opens(t *testing.T) {
	list, err := NewStore(filepath.Join("testdata", "v1")).List()
	want := Info{Name: "stripes", Path: filepath.Join("testdata", "v1", "stripes.png"), Scale: 1.5, Width: 16, Height: 12}
	if err != nil || len(list) != 1 || list[0] != want {
		t.Errorf("listed %+v, %v; want %+v", list, err, want)
	}
}

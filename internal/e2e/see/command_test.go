//go:build linux

package see_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/jpeg"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/imaging"
)

func TestDemo(t *testing.T) {
	dir := t.TempDir()
	demo := filepath.Join(dir, "demo")
	if out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", demo, "saccade/cmd/saccade-demo").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, display := range []string{desktest.Sway, desktest.X11} {
		t.Run(display, func(t *testing.T) {
			server, out := agent.Command(t), t.TempDir()
			cmd := exec.Command(demo, "-server", server.Path, "-out", out)
			cmd.Env = append(server.Env, "SACCADE_DESKTOP__DISPLAY="+display)
			if printed, err := cmd.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, printed)
			}
			if _, err := imaging.DecodeFile(filepath.Join(out, "demo.png")); err != nil {
				t.Error(err)
			}
		})
	}
	failing := exec.Command(demo, "-server", filepath.Join(dir, "absent"))
	if err := failing.Run(); failing.ProcessState.ExitCode() != 1 {
		t.Errorf("without a server the demo ends with %v", err)
	}
}

// savedAs returns one picture in the forms that people save, by file name.
func savedAs(t *testing.T) map[string][]byte {
	t.Helper()
	webp, err := os.ReadFile("testdata/labels.webp")
	if err != nil {
		t.Fatal(err)
	}
	plain, err := imaging.Decode(bytes.NewReader(webp))
	if err != nil {
		t.Fatal(err)
	}
	box := plain.Bounds()
	ink := image.NewNRGBA(box) // black on nothing
	for y := range box.Dy() {
		for x := range box.Dx() {
			ink.SetNRGBA(x, y, color.NRGBA{A: 255 - color.GrayModel.Convert(plain.At(x, y)).(color.Gray).Y})
		}
	}
	files := map[string][]byte{"a.webp": webp, "B.WEBP": webp}
	for name, img := range map[string]draw.Image{
		"plain.png": image.NewRGBA(box), "PALETTE.PNG": image.NewPaletted(box, palette.Plan9), "deep.png": image.NewRGBA64(box),
		"alpha.png": ink, "lossy.JPG": image.NewRGBA(box),
	} {
		if img != ink {
			draw.Draw(img, box, plain, image.Point{}, draw.Src)
		}
		var out bytes.Buffer
		if strings.HasSuffix(name, ".JPG") {
			err = jpeg.Encode(&out, img, &jpeg.Options{Quality: 90})
		} else {
			err = png.Encode(&out, img)
		}
		if err != nil {
			t.Fatal(err)
		}
		files[name] = out.Bytes()
	}
	return files
}

func TestImageFiles(t *testing.T) {
	run := func(name string, data []byte, command ...string) agent.Reply {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		out, _ := agent.Command(t, append(command, "--json", "--image", path)...).Output() // an error is in the JSON
		return agent.Decode[agent.Reply](t, agent.Reply{Text: string(out)})
	}
	files := savedAs(t)
	want := run("plain.png", files["plain.png"], "find", "Print preview").Matches
	for name, data := range files {
		var names []string
		for _, e := range run(name, data, "observe").Elements {
			names = append(names, e.Name)
		}
		if !slices.Equal(names, []string{"Open folder", "Print preview", "Close window"}) {
			t.Errorf("%s shows %q", name, names)
		}
		if got := run(name, data, "find", "Print preview").Matches; len(got) != 1 || len(want) != 1 || !want[0].Bounds.Grow(2).Contains(got[0].Bounds) {
			t.Errorf("in %s it is at %v, and in plain.png at %v", name, got, want)
		}
	}

	// Only a header, so that decoding it would give another error.
	huge := slices.Clone(files["plain.png"][:33])
	binary.BigEndian.PutUint32(huge[16:], 40000)
	binary.BigEndian.PutUint32(huge[20:], 40000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	if failure := run("huge.png", huge, "observe").Error; failure == nil || failure.Code != "invalid_argument" || !strings.Contains(failure.Message, "40000x40000") {
		t.Errorf("an oversized picture gives %v", failure)
	}
}

func TestModelsCommand(t *testing.T) {
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("not the model")) }))
	defer hub.Close()
	store := t.TempDir()
	models := func(arguments ...string) (stdout, stderr string, err error) {
		var log strings.Builder
		cmd := agent.Command(t, append([]string{"models"}, arguments...)...)
		cmd.Env, cmd.Stderr = append(cmd.Env, "SACCADE_MODELS__DIR="+store), &log
		out, err := cmd.Output()
		return string(out), log.String(), err
	}
	if out, log, err := models("pull", "--hub", hub.URL, "owlvit-base"); err == nil || out != "" || !strings.Contains(log, "0%") || !strings.Contains(log, "cannot pull") {
		t.Errorf("a bad download printed %q and %q (%v)", out, log, err)
	}
	if _, log, err := models("pull", "--hub", hub.URL, "nonesuch"); err == nil || !strings.Contains(log, "owlvit-base") {
		t.Errorf("an unknown model printed %q (%v)", log, err)
	}
	if out, _, err := models("list"); err != nil || !strings.Contains(out, "owlvit-base") || strings.Contains(out, " yes ") {
		t.Errorf("the list is %q (%v)", out, err)
	}
}

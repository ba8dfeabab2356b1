//go:build linux

package input_test

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

type clipboardPage struct {
	Types      []string
	Text       string
	Width      int
	NextOffset int `json:"next_offset"`
}

func readClipboard(t *testing.T, a *agent.Agent, with args) (page clipboardPage, reply agent.Reply) {
	t.Helper()
	with["action"] = "read"
	reply = a.Do("clipboard", with)
	if err := reply.Decode(&page); err != nil {
		t.Fatal(err)
	}
	return page, reply
}

// pasted returns what another program gets from the clipboard.
func pasted(t *testing.T, d *desktest.Desktop, mediaType string) string {
	t.Helper()
	if d.Display() == desktest.Sway {
		return d.Output(t, "wl-paste", "--no-newline", "--type", mediaType)
	}
	return d.Output(t, "xclip", "-out", "-selection", "clipboard", "-target", mediaType)
}

func testClipboard(t *testing.T, d *desktest.Desktop, a *agent.Agent, app *desktest.App) {
	write := func(with args) {
		t.Helper()
		with["action"] = "write"
		wantEqual(t, "verdict", a.Do("clipboard", with).Outcome(), "confirmed")
	}
	app.Do(t, "text", "Text", "from the editor é")
	a.Do("press", args{"keys": "ctrl+a ctrl+c"})
	for _, primary := range []bool{false, true} {
		page, _ := readClipboard(t, a, args{"primary": primary})
		wantEqual(t, "text", page.Text, "from the editor é")
	}

	megabyte := strings.Repeat("0123456789abcdé", 1<<16)
	write(args{"text": megabyte})
	wantEqual(t, "a megabyte arrives", pasted(t, d, "UTF8_STRING") == megabyte, true)
	first, reply := readClipboard(t, a, args{})
	second, _ := readClipboard(t, a, args{"offset": first.NextOffset})
	wantEqual(t, "pages join", second.Text != "" && strings.HasPrefix(megabyte, first.Text+second.Text) && len([]rune(reply.Text)) < 40000, true)

	red := image.NewRGBA(image.Rect(0, 0, 2000, 100))
	draw.Draw(red, red.Rect, image.NewUniform(color.RGBA{R: 255, A: 255}), image.Point{}, draw.Src)
	var file bytes.Buffer
	path := filepath.Join(t.TempDir(), "red.png")
	if err := png.Encode(&file, red); err != nil || os.WriteFile(path, file.Bytes(), 0o600) != nil {
		t.Fatal("cannot write the picture", err)
	}
	write(args{"image": "data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes()), "primary": true})
	write(args{"image": path})

	// The editor is held up, so it asks for the text late.
	app.Do(t, "block", "300")
	a.Want("type", args{"text": "late", "replace": true, "paste": true}, "confirmed")
	app.WaitForValue(t, "text", "Text", "late")
	held, err := png.DecodeConfig(strings.NewReader(pasted(t, d, "image/png")))
	wantEqual(t, "the picture is back", err == nil && held.Width == 2000, true)

	for _, flag := range []string{"--readonly", "--allow-host-input=false"} {
		reader := agent.On(t, d, flag)
		page, reply := readClipboard(t, reader, args{})
		shown, err := png.Decode(bytes.NewReader(reply.Images[0].Data))
		if err != nil || page.Width != 2000 || shown.Bounds().Dx() != 1568 || color.RGBAModel.Convert(shown.At(700, 30)) != red.At(0, 0) {
			t.Errorf("%s: the picture came back wrong: %v, %+v", flag, err, page)
		}
		wantEqual(t, flag, reader.Try("clipboard", args{"action": "clear"}).Outcome(), "denied")
	}
	for _, bad := range []args{{"action": "write"}, {"action": "cut"}, {"action": "clear", "text": "x"}, {"action": "write", "image": path + ".gone"}, {"action": "read", "offset": 5}} {
		wantEqual(t, "code", a.Try("clipboard", bad).Outcome(), "invalid_argument")
	}
	agent.WantIn(t, a.Do("clipboard", args{"action": "types"}).Text, "image/png")
	wantEqual(t, "verdict", a.Do("clipboard", args{"action": "clear"}).Outcome(), "confirmed")
	agent.WantIn(t, a.Do("clipboard", args{"action": "types"}).Text, `"types":[]`)
}

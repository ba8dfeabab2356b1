//go:build linux

// Package see_test drives the tools that look, through MCP.
package see_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg"
	_ "image/png"
	"math"
	"slices"
	"testing"

	"saccade"
	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/observe"
)

func TestMain(m *testing.M) { agent.Main(m) }

type args = agent.Args

var sent = []string{"changed", "no_change", "unknown"}

// A shot is a screenshot as a client gets it.
type shot struct {
	saccade.Picture
	image.Image
}

func take(t *testing.T, a *agent.Agent, in args) shot {
	t.Helper()
	reply := a.Do("screenshot", in)
	return shotOf(t, reply, agent.Decode[saccade.Picture](t, reply))
}

func shotOf(t *testing.T, reply agent.Reply, p saccade.Picture) shot {
	t.Helper()
	if len(reply.Images) != 1 {
		t.Fatalf("got %d pictures, want 1", len(reply.Images))
	}
	p.Data = reply.Images[0].Data
	img, _, err := image.Decode(bytes.NewReader(p.Data))
	if err != nil {
		t.Fatal(err)
	}
	if size := img.Bounds().Size(); size != image.Pt(p.Width, p.Height) || max(size.X, size.Y) > 1568 || size.X*size.Y > 1_150_000 || len(p.Data) > 750_000 {
		t.Fatalf("the picture is %v in %d bytes, and said to be %dx%d", size, len(p.Data), p.Width, p.Height)
	}
	return shot{p, img}
}

var (
	black = color.RGBA{}
	red   = color.RGBA{R: 255}
	green = color.RGBA{G: 255}
	blue  = color.RGBA{B: 255}
)

// spot returns the box around the pixels of a colour within area.
func (s shot) spot(paint color.RGBA, area image.Rectangle) (box image.Rectangle) {
	near := func(got uint32, want uint8) bool { return math.Abs(float64(got>>8)-float64(want)) < 24 }
	area = area.Intersect(s.Image.Bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if r, g, b, _ := s.At(x, y).RGBA(); near(r, paint.R) && near(g, paint.G) && near(b, paint.B) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func (s shot) find(paint color.RGBA) image.Rectangle { return s.spot(paint, s.Image.Bounds()) }

// middle returns the target for the middle of a box of the picture.
func (s shot) middle(box image.Rectangle) string {
	return fmt.Sprintf("@%d,%d in %s", (box.Min.X+box.Max.X)/2, (box.Min.Y+box.Max.Y)/2, s.Frame)
}

// hit clicks a target, and checks where the probe felt it.
func hit(t *testing.T, a *agent.Agent, probe *desktest.App, target string, x, y, slack float64) {
	t.Helper()
	before := len(probe.Find("press", "Probe"))
	a.Want("click", args{"target": target}, sent...)
	if press := probe.WaitForCount(t, "press", "Probe", before+1)[before]; math.Abs(press.X-x) > slack || math.Abs(press.Y-y) > slack {
		t.Errorf("%s landed at %v,%v, want within %v of %v,%v", target, press.X, press.Y, slack, x, y)
	}
}

func sides(r observe.Rect) []int { return []int{r.Left, r.Top, r.Right, r.Bottom} }

// serve starts a server on d that gives up sooner on a click without effect.
func serve(t *testing.T, d *desktest.Desktop, env ...string) *agent.Agent {
	t.Helper()
	cmd := agent.CommandOn(t, d, "serve", "--allow-host-input", "--results", "json", "--category", "all")
	cmd.Env = slices.Concat(cmd.Env, agent.Unguarded, []string{"SACCADE_VERIFY__QUIET_MS=60"}, env)
	return agent.Start(t, cmd)
}

// unverified is for tests that judge only by what the probe felt.
var unverified = []string{"SACCADE_VERIFY__MODE=off", "SACCADE_OCR__ENGINE=none"}

//go:build linux

package portal

import (
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/godbus/dbus/v5"

	"saccade/internal/platform/remote"
	"saccade/observe"
)

func TestATokenOfVersion1StaysReadable(t *testing.T) {
	token := TokenFile("testdata/token-1.json").Load()
	if token != "177f98f1-0c1e-4f6b-9d55-3a0f6c2b7e41" {
		t.Errorf("read %q", token)
	}
	file := TokenFile(filepath.Join(t.TempDir(), "token.json"))
	if err := file.save(token); err != nil {
		t.Fatal(err)
	}
	if info, _ := os.Stat(string(file)); file.Load() != token || info.Mode().Perm() != 0o600 {
		t.Errorf("saved %q with mode %v", file.Load(), info.Mode())
	}
}

func TestAStreamGoesOnlyToTheMonitorItMustBeOf(t *testing.T) {
	monitors := []observe.Monitor{
		{Name: "left", Bounds: observe.RectAt(-800, 0, 800, 600)}, {Name: "twin", Bounds: observe.RectAt(0, 0, 800, 600)},
		{Name: "wide", Bounds: observe.RectAt(800, 0, 1920, 1080)},
	}
	for _, c := range []struct {
		property string
		a, b     int32
		want     map[string]uint32
	}{
		{"position", -800, 0, map[string]uint32{"left": 7}},
		{"position", 5, 5, nil},
		{"size", 1920, 1080, map[string]uint32{"wide": 7}},
		{"size", 800, 600, nil},
	} {
		properties := remote.Options{c.property: dbus.MakeVariant([]any{c.a, c.b})} // as a struct comes off the bus
		if got := nodesOf([]stream{{7, properties}}, monitors); !maps.Equal(got, c.want) {
			t.Errorf("a stream of %s %d,%d went to %v, want %v", c.property, c.a, c.b, got, c.want)
		}
	}
}

package sight

import (
	"image"
	"testing"

	"saccade/observe"
)

func TestASmallTriangleIsNamedByWhereItPointsAndNotByAProgramsFile(t *testing.T) {
	for _, c := range []struct {
		name, like    string
		width, height int
		want          string
	}{
		{"Triangle Down", "Down", 9, 9, "Down"}, {"Pan end", "Forward", 6, 12, "Arrow right"}, {"Trunkroad", "Down", 31, 8, ""},
		{"Cloud", "", 8, 6, ""}, {"Cloud", "", 16, 11, "Cloud"}, {"Close", "", 7, 7, "Close"},
	} {
		icon := observe.Sighting{Role: observe.RoleIcon, Text: c.name, Resembles: []string{c.like}}
		if got := fitToSize(icon, image.Rect(0, 0, c.width, c.height), 1).Text; got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

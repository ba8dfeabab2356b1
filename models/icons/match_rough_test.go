package icons

import (
	"math"
	"testing"
)

func TestARoughLikenessCountsOnlyWithSupport(t *testing.T) {
	// apart returns a shape at that correlation from the zero shape, in a direction of its own.
	apart := func(correlation float64, direction int) (s shape) {
		const cells = 32
		for i := range cells {
			s[direction*cells+i] = byte(math.Sqrt(float64(distanceAt(correlation)) / cells))
		}
		return s
	}
	indexOf := func(name string, s shape) *index {
		return (&index{Shapes: s[:], Owners: []int32{0}, Names: []string{name}, Labels: []string{""}}).sketched()
	}
	leaning := func(themeName string) guess {
		g := make(guess, len(concepts().names)+2)
		g[concepts().byThemeName[themeName]] = 0.4
		return g
	}
	save := indexOf(programPrefix+"file-save", apart(0.95, 0))
	command := func(correlation float64) *index {
		ix := indexOf(officePrefix+"savesimple", apart(correlation, 0))
		ix.Labels[0] = "Save"
		return ix
	}
	for name, test := range map[string]struct {
		indexes []*index
		guess   guess
		named   bool
	}{
		"alone":                     {[]*index{save}, nil, true},
		"with a far rival":          {[]*index{save, indexOf("document-print", apart(0.9, 1))}, nil, true},
		"with a near namesake":      {[]*index{save, indexOf("document-save", apart(0.95, 1))}, nil, true},
		"with a near rival":         {[]*index{save, indexOf("document-print", apart(0.94, 1))}, nil, false},
		"too unlike":                {[]*index{indexOf(programPrefix+"file-save", apart(0.85, 0))}, nil, false},
		"from a theme":              {[]*index{indexOf("document-save", apart(0.95, 0))}, nil, false},
		"from a theme, and close":   {[]*index{indexOf("document-save", apart(0.985, 0))}, nil, true},
		"from a theme, and guessed": {[]*index{indexOf("document-save", apart(0.95, 0))}, leaning("document-save"), true},
		"against the guess":         {[]*index{indexOf("document-save", apart(0.95, 0))}, leaning("document-print"), false},
		"less alike":                {[]*index{indexOf(programPrefix+"file-save", apart(0.92, 0))}, nil, true},
		"less alike, and doubted":   {[]*index{indexOf(programPrefix+"file-save", apart(0.92, 0))}, leaning("document-print"), false},
		"of a command":              {[]*index{command(0.95)}, nil, true},
		"of a command, less alike":  {[]*index{command(0.92)}, nil, false},
		"of a command with a rival": {[]*index{command(0.95), indexOf("document-print", apart(0.94, 1))}, nil, false},
		"of no concept, like art":   {[]*index{indexOf(programPrefix+"splash", apart(0.95, 0))}, nil, false},
	} {
		if got := roughMatch(test.indexes, &shape{}, test.guess).names(); (len(got) > 0) != test.named || test.named && got[0] != "Save" {
			t.Errorf("%s, it is named %q", name, got)
		}
	}
}

//go:build cgo && gocv_specific_modules

package sight_test

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"saccade/models/sight"
)

var (
	scales = []float64{1, 1.5, 2}
	black  = gray(20)
	white  = gray(250)
	blue   = color.RGBA{R: 53, G: 132, B: 228, A: 255}
)

func atEachScale(t *testing.T, test func(t *testing.T, scale float64)) {
	for _, scale := range scales {
		t.Run(fmt.Sprint("scale ", scale), func(t *testing.T) { test(t, scale) })
	}
}

func wantNames(t *testing.T, c *canvas, want ...string) {
	t.Helper()
	if got := c.names(eyes); !slices.Equal(got, want) {
		t.Errorf("read %q, want %q", got, want)
	}
}

// mixedPolarity draws a dark sidebar, a light pane and a selected row at three
// sizes, and fails unless 95% of the labels are read.
func mixedPolarity(t *testing.T, s *sight.Sight) {
	sidebar := []string{"Inbox", "Drafts", "Sent mail", "Archive", "Junk", "Projects", "Travel plans", "Receipts", "Family", "Newsletters"}
	pane := []string{
		"Quarterly report", "Lunch on Friday", "Invoice 2048", "Password reset", "Your order has shipped",
		"Meeting notes", "Welcome aboard", "Flight to Oslo", "Weekly digest", "Budget review",
	}
	var missed []string
	sizes := []float64{10, 12, 14}
	for _, size := range sizes {
		c := newCanvas(t, 420, 260, 1, white)
		c.fill(0, 0, 140, 260, gray(40))
		for i := range sidebar {
			ink := black
			if i%4 == 1 {
				ink = white
				c.fill(140, 8+24*i, 280, 22, blue)
			}
			c.text(12, 24+24*i, size, gray(215), sidebar[i])
			c.text(152, 24+24*i, size, ink, pane[i])
		}
		got := c.names(s)
		for _, label := range slices.Concat(sidebar, pane) {
			if !slices.Contains(got, label) {
				missed = append(missed, fmt.Sprintf("%s at %g px", label, size))
			}
		}
	}
	if all := len(sizes) * (len(sidebar) + len(pane)); 20*len(missed) > all {
		t.Errorf("missed %d of %d labels: %q", len(missed), all, missed)
	}
}

func TestMixedPolarity(t *testing.T) { mixedPolarity(t, eyes) }

func TestALabelIsNeverReadInPieces(t *testing.T) {
	labels := []string{"Don't Save", "No Thanks", "Do Not Delete", "I agree", "Move Up", "Page 1 of 7", "Add a user"}
	for name, typeface := range map[string][]byte{"regular": goregular.TTF, "bold": gobold.TTF, "mono": gomono.TTF} {
		for _, size := range []float64{12, 15, 28} {
			for _, scale := range []float64{1, 2} {
				c := newCanvas(t, 300, 50*len(labels), scale, white)
				c.font = typeface
				for i, label := range labels {
					c.text(10, 36+50*i, size, black, label)
				}
				elements := c.elements(eyes)
				if len(elements) != len(labels) {
					t.Errorf("%s at %g px, scale %g: read %v", name, size, scale, elements)
					continue
				}
				for i, e := range elements {
					if squeeze := strings.NewReplacer(" ", "", "’", "'"); len(squeeze.Replace(e.Name)) != len(squeeze.Replace(labels[i])) {
						t.Errorf("%s at %g px, scale %g: read %q for %q", name, size, scale, e.Name, labels[i])
					}
				}
			}
		}
	}
}

func TestAPartlyHighlightedLabelStaysWhole(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 200, 50, scale, white)
		x := c.text(10, 30, 14, black, "Don't ")
		c.fill(x-1, 16, 34, 19, blue)
		c.text(x, 30, 14, white, "Save")
		if got := c.names(eyes); len(got) != 1 || !strings.HasPrefix(got[0], "Don") || !strings.HasSuffix(got[0], "t Save") {
			t.Errorf("read %q", got)
		}
	})
}

func TestNeighboursComeOutApart(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 400, 80, scale, gray(240))
		menus := []string{"File", "Edit", "View", "Search", "Help"}
		x := 8
		for _, menu := range menus {
			x = c.text(x, 20, 14, black, menu) + 12
		}
		cells := []string{"Invoice 41", "Paid", "Monday"}
		x = 8
		for _, cell := range cells {
			c.fill(x, 40, 1, 24, gray(150))
			x = c.text(x+5, 57, 14, black, cell) + 4
		}
		c.fill(x, 40, 1, 24, gray(150))
		c.fill(8, 40, x-8, 1, gray(150))
		c.fill(8, 63, x-8, 1, gray(150))
		wantNames(t, c, append(menus, cells...)...)
	})
}

func TestDecorationsDoNotCorruptText(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 200, 200, scale, white)
		c.text(10, 24, 14, black, "Format")
		c.fill(10, 25, 8, 1, black) // a mnemonic

		c.fill(10, 55, c.text(10, 54, 14, blue, "Privacy policy")-10, 1, blue) // a link

		c.fill(c.text(10, 84, 14, black, "hello"), 71, 1, 17, black) // a caret

		end := c.text(10, 124, 14, black, "Options") + 4
		for x := 6; x < end; x += 4 { // a focus ring
			c.fill(x, 109, 2, 1, gray(110))
			c.fill(x, 131, 2, 1, gray(110))
		}
		for y := 109; y < 131; y += 4 {
			c.fill(6, y, 1, 2, gray(110))
			c.fill(end, y, 1, 2, gray(110))
		}

		c.text(10, 164, 14, black, "snake_case")
		wantNames(t, c, "Format", "Privacy policy", "hello", "Options", "snake_case")
	})
}

func TestAPlainBarOnTheBaselineIsAnI(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 240, 60, scale, white)
		c.fill(12, 20, 2, 20, black)
		c.text(25, 40, 28, black, "accept this")
		wantNames(t, c, "I accept this")
	})
}

func TestABareStrokeIsAnIOrAnLByWhatFollows(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c, words := newCanvas(t, 200, 200, scale, white), []string{"Image", "Icon view", "Import", "label", "list"}
		for i, word := range words {
			c.fill(12, 14+36*i, 2, 15, black)
			c.text(16, 29+36*i, 20, black, word[1:])
		}
		wantNames(t, c, words...)
	})
}

func TestAnUnderscoreMayLieBelowItsLetters(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 200, 40, scale, white)
		x := c.text(10, 24, 14, black, "snake")
		c.fill(x, 26, 7, 1, black)
		c.text(x+7, 24, 14, black, "case")
		wantNames(t, c, "snake_case")
	})
}

func TestHeadlines(t *testing.T) {
	for _, size := range []float64{24, 40, 72} {
		for _, scale := range []float64{1, 2} {
			c := newCanvas(t, 640, 130, scale, gray(30))
			c.text(10, 90, size, white, "Hello Big World")
			wantNames(t, c, "Hello Big World")
		}
	}
}

func TestCrowdedLinesAreReadSeparately(t *testing.T) {
	c := newCanvas(t, 300, 70, 1, white)
	lines := []string{"playing happy puppy", "little black kitten", "eighty grey geese"}
	for i, line := range lines {
		c.text(10, 20+14*i, 14, black, line)
	}
	wantNames(t, c, lines...)
}

func TestWordsHaveTheirOwnBoxes(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 300, 40, scale, white)
		start := c.text(10, 25, 14, black, "the quick ")
		end := c.text(start, 25, 14, black, "brown")
		c.text(end, 25, 14, black, " fox")
		elements := c.elements(eyes)
		if len(elements) != 1 || len(elements[0].Words) != 4 {
			t.Fatalf("read %v", elements)
		}
		if w := elements[0].Words[2]; w.Text != "brown" || w.Bounds.Left < start-2 || w.Bounds.Left > start+2 || w.Bounds.Right < end-3 || w.Bounds.Right > end+1 {
			t.Errorf("the third word is %v, want brown from %d to %d", w, start, end)
		}
	})
}

func TestOtherLanguages(t *testing.T) {
	for language, label := range map[string]string{"deu": "Größe ändern", "fra": "Fenêtre précédente", "rus": "Сохранить файл"} {
		c := newCanvas(t, 240, 40, 1, white)
		c.text(10, 25, 14, black, label)
		if got := c.names(open(t, sight.Options{Engine: engine, Languages: []string{language}, Workers: 1})); !slices.Equal(got, []string{label}) {
			t.Errorf("%s: read %q, want %q", language, got, label)
		}
	}
}

func TestMenusOfFewLettersAreNotTakenForMonospacedText(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		pairs := [][2]string{{"Run", "Help"}, {"Nav", "View"}, {"Page", "Zoom"}, {"Cut", "Copy"}, {"Go", "Tools"}, {"Find", "Stop"}}
		c := newCanvas(t, 200, 30*len(pairs), scale, white)
		var want []string
		for i, pair := range pairs {
			c.text(c.text(10, 20+30*i, 14, black, pair[0])+12, 20+30*i, 14, black, pair[1])
			want = append(want, pair[:]...)
		}
		wantNames(t, c, want...)
	})
}

func TestAnIconIsNotReadIntoTheLabelThatItTouches(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		labels := []string{"dev", "farm", "Documents", "opt"}
		c := newCanvas(t, 200, 30*len(labels), scale, white)
		for i, label := range labels {
			y := 6 + 30*i
			c.shape(13, float64(y+8), 5, black, func(x, y float64) bool { return x > -3 && x < 3-max(y, -y) }) // an expander
			c.fill(22, y, 7, 3, blue)
			c.box(22, y+2, 16, 14, blue, color.RGBA{R: 164, G: 202, B: 238, A: 255})
			c.text(40, y+13, 14, black, label)
		}
		got := c.names(eyes)
		for _, label := range labels {
			if !slices.Contains(got, label) {
				t.Errorf("%q is not among %q", label, got)
			}
		}
	})
}

func TestAnIconThatReadsAsALetterIsPartedFromItsLabel(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 300, 190, scale, white)
		c.text(10, 25, 14, black, "Add Files")
		c.shape(86, 20, 11, black, func(x, y float64) bool {
			return math.Abs(math.Hypot(x+2, y+2)-6.5) < 1.3 || math.Abs(x-y) < 1.8 && x+y > 5 && x+y < 17
		})
		c.text(97, 25, 14, black, "Find")
		c.shape(16, 50, 6, black, func(x, y float64) bool { return y > -3 && y < 3-max(x, -x) })
		c.text(23, 55, 14, black, "Layouts")
		lettered := []string{"Width + Height", "(1) Budget", "X axis", "& Sons"}
		for i, label := range lettered {
			c.text(10, 85+30*i, 14, black, label)
		}
		got := c.names(eyes)
		for _, label := range append(lettered, "Add Files", "Find", "Layouts") {
			if !slices.Contains(got, label) {
				t.Errorf("%q is not among %q", label, got)
			}
		}
	})
}

func TestAQIsNoMagnifier(t *testing.T) {
	c := newCanvas(t, 200, 40, 2, white)
	c.text(10, 25, 14, black, "Q Branch")
	c.wantSeen(`text "Q Branch"=""`)
}

func TestAColonHasRoomAtItsSide(t *testing.T) {
	c := newCanvas(t, 200, 60, 1, white)
	c.text(c.text(10, 20, 14, black, "Sold:")+8, 20, 14, black, "4")
	c.text(c.text(10, 50, 14, black, "Sold:")+14, 50, 14, black, "8")
	wantNames(t, c, "Sold: 4", "Sold:", "8")
}

func TestAJIsNotACaret(t *testing.T) {
	c := newCanvas(t, 200, 60, 1, white)
	// Its dot stands above the capitals in many fonts, though not in this one.
	x := c.text(20, 30, 16, gray(0), "Pro")
	c.text(x, 30, 16, gray(0), "ject")
	c.fill(x+1, 16, 2, 3, gray(0))
	if got := c.names(eyes); len(got) != 1 || got[0] != "Project" {
		t.Errorf("read %q", got)
	}
}

func TestAJThatGoesBelowTheLineIsNotACaret(t *testing.T) {
	c := newCanvas(t, 200, 60, 1, white)
	c.fill(20, 20, 1, 12, black)
	c.fill(18, 32, 2, 1, black)
	c.text(23, 30, 14, black, "une")
	wantNames(t, c, "June")
}

func TestAnUnderlinedLIsNotACaret(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		for _, label := range []string{"Log", "Laps", "Large"} {
			c := newCanvas(t, 120, 40, scale, white)
			c.text(10, 24, 15, black, label)
			c.fill(10, 26, 8, 1, black)
			c.wantSeen(`text "` + label + `"=""`)
		}
	})
}

func TestAnItalicIsNoSlash(t *testing.T) {
	for _, text := range []string{"feature/login", "lib/main.go", "Input/Output", "Jan/Feb"} {
		c := newCanvas(t, 160, 40, 1, white)
		c.font = goitalic.TTF
		c.text(10, 24, 14, black, text)
		c.wantSeen(`text "` + text + `"=""`)
	}
}

func TestAPathKeepsItsFirstSlash(t *testing.T) {
	atEachScale(t, func(t *testing.T, scale float64) {
		for _, path := range []string{"/dev/", "/proc/", "/root/", "Images/", "Java/lib", "fonts/"} {
			c := newCanvas(t, 120, 40, scale, white)
			c.text(10, 24, 15, black, path)
			c.wantSeen(`text "` + path + `"=""`)
		}
	})
}

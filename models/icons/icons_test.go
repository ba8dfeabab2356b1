//go:build cgo

package icons

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"pgregory.net/rapid"

	"saccade/models"
	"saccade/observe"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

// strokes are icons drawn for these tests, in no theme and no training set.
var strokes = map[string]string{
	"Back":     "M14 8H2M7 3L2 8L7 13",
	"Forward":  "M2 8H14M9 3L14 8L9 13",
	"Undo":     "M6 2L2 6L6 10M2 6H10C15 6 15 14 10 14H7",
	"Redo":     "M10 2L14 6L10 10M14 6H6C1 6 1 14 6 14H9",
	"Close":    "M3 3L13 13M13 3L3 13",
	"Add":      "M8 2V14M2 8H14",
	"Delete":   "M2 4H14M6 4V1.5H10V4M3.5 4L4.5 14.5H11.5L12.5 4M6.7 7V12M9.3 7V12",
	"Download": "M8 1V10M4.5 6.5L8 10L11.5 6.5M2 10V14H14V10",
	"Upload":   "M8 11V2M4.5 5.5L8 2L11.5 5.5M2 10V14H14V10",
	"Mail":     "M1 3H15V13H1ZM1 4L8 9L15 4",
}

const squiggle = "M1 2L6 14L8 5L10 9L15 1M1 12H4M12 13H15"

func svgOf(path string) string {
	return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path fill="none" stroke="currentColor" stroke-width="1.5" d="` + path + `"/></svg>`
}

func drawn(path string, size int) image.Image {
	return renderSVG([]byte(svgOf(path)), size)[0]
}

// drawnThin keeps the line 1.5 pixels wide at any size.
func drawnThin(path string, size int) image.Image {
	return renderSVG([]byte(strings.Replace(svgOf(path), `"1.5"`, fmt.Sprintf(`"%g"`, 24/float64(size)), 1)), size)[0]
}

// polarities lists inks with their backgrounds.
var polarities = [][2]color.Color{
	{color.Gray{Y: 40}, color.Gray{Y: 246}},
	{color.Gray{Y: 238}, color.Gray{Y: 48}},
	{color.White, color.RGBA{R: 53, G: 132, B: 228, A: 255}},
}

// show paints through mask. Beyond the margin, which must not be read, all is red.
func show(mask image.Image, colours [2]color.Color) (*observe.Pixels, image.Rectangle) {
	box := mask.Bounds().Add(image.Pt(9, 7))
	screen := image.NewRGBA(image.Rectangle{Max: box.Max.Add(image.Pt(6, 6))})
	draw.Draw(screen, screen.Rect, image.NewUniform(color.RGBA{R: 255, A: 255}), image.Point{}, draw.Src)
	draw.Draw(screen, box.Inset(-observe.PatchMargin), image.NewUniform(colours[1]), image.Point{}, draw.Src)
	draw.DrawMask(screen, box, image.NewUniform(colours[0]), image.Point{}, mask, image.Point{}, draw.Over)
	return observe.PixelsOf(screen), box
}

func newNamer(t testing.TB, o Options) *Namer {
	t.Helper()
	if o.CacheDir == "" {
		o.CacheDir = t.TempDir()
	}
	n, err := New(o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { n.Close() })
	return n
}

func namesOf(n *Namer, mask image.Image, colours [2]color.Color) []string {
	naming, ok := n.Name(show(mask, colours))
	if !ok {
		return nil
	}
	return append([]string{naming.Name}, naming.Aliases...)
}

func install(t *testing.T, root string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// themeless returns a Namer that has only the classifier.
func themeless(t testing.TB) *Namer {
	t.Helper()
	n := newNamer(t, Options{ThemeDirs: []string{}})
	if err := n.Load(); err != nil {
		t.Fatal(err)
	}
	return n
}

func TestClassifierFitsItsTableAndBudget(t *testing.T) {
	var classes []string
	for _, names := range concepts().names {
		classes = append(classes, names[0])
	}
	if !strings.Contains(string(classifierModel), strings.Join(classes, "|")+"|other icon|not an icon") {
		t.Error("classifier.onnx was trained on other concepts than those of concepts.txt")
	}
	if len(classes) < 150 || len(classifierModel) > 3_000_000 {
		t.Errorf("%d concepts in %d bytes", len(classes), len(classifierModel))
	}
}

func TestIconsOfNoThemeAreNamedAndNeverWrongly(t *testing.T) {
	n := themeless(t)
	var concurrently sync.WaitGroup
	for want, path := range strokes {
		concurrently.Go(func() {
			named := 0
			for _, size := range []int{16, 20, 24, 32} {
				for _, colours := range polarities {
					if got := namesOf(n, drawnThin(path, size), colours); got != nil {
						named++
						if got[0] != want {
							t.Errorf("%s at %d px in %v was named %q", want, size, colours, got)
						}
					}
				}
			}
			if named == 0 {
				t.Errorf("%s was never named", want)
			}
		})
	}
	concurrently.Wait()
}

func TestWhatIsNoIconGetsNoName(t *testing.T) {
	n := themeless(t)
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	masks := map[string]image.Image{"flat": image.NewAlpha(image.Rect(0, 0, 16, 16)), "corner": drawn("M1 16V1H16", 24)}
	for _, size := range []float64{13, 26} {
		face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: size, DPI: 72})
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range strings.Fields("A C E G K Q R S e g m 2 4 7 8 42 OK No px") {
			mask := image.NewAlpha(image.Rect(0, 0, 48, 40))
			(&font.Drawer{Dst: mask, Src: image.Opaque, Face: face, Dot: fixed.P(2, 30)}).DrawString(text)
			masks[fmt.Sprint(text, " at ", size)] = mask
		}
	}
	for name, mask := range masks {
		for _, colours := range polarities {
			if got := namesOf(n, mask, colours); got != nil {
				t.Errorf("%s was named %q", name, got)
			}
		}
	}
}

func TestThemesWorkWithoutTheRuntime(t *testing.T) {
	root := t.TempDir()
	install(t, root, map[string]string{
		"one/scalable/actions/go-previous-symbolic.svg": svgOf(strokes["Back"]),
		"one/scalable/actions/go-next-symbolic-rtl.svg": svgOf(strokes["Back"]),
		"one/scalable/actions/broken.svg":               svgOf("M1 C"),
		"one/16x16/actions/broken.png":                  "\x89PNG",
		"one/16x16/actions/view-wave-form.svg":          svgOf(squiggle),
		"two/actions/16/document-save.svg":              svgOf(squiggle),
	})
	n := newNamer(t, Options{ThemeDirs: []string{root, "/absent"}, Runtime: models.Runtime{Library: filepath.Join(root, "absent.so")}})
	if n.Load() == nil {
		t.Error("Load did not report the missing runtime")
	}
	for _, size := range []int{16, 24} {
		for _, colours := range polarities {
			if got := namesOf(n, drawn(strokes["Back"], size), colours); !slices.Contains(got, "Back") || slices.Contains(got, "Forward") {
				t.Errorf("an arrow to the left was named %q", got)
			}
			if got := namesOf(n, drawn(squiggle, size), colours); slices.Index(got, "Save") != 0 || !slices.Contains(got, "Wave form") {
				t.Errorf("a drawing with two names was named %q", got)
			}
			if got := namesOf(n, drawn(strokes["Forward"], size), colours); got != nil {
				t.Errorf("an arrow in no theme was named %q", got)
			}
		}
	}
}

func TestAnApplicationsOwnIconGoesByItsConcept(t *testing.T) {
	root := t.TempDir()
	install(t, root, map[string]string{"hicolor/scalable/actions/writer-save-all.svg": svgOf(squiggle)})
	if got := namesOf(newNamer(t, Options{ThemeDirs: []string{root}}), drawn(squiggle, 16), polarities[0]); slices.Index(got, "Save all") != 0 {
		t.Errorf("it was named %q", got)
	}
}

func TestWhatADrawingLooksLikeLeadsItsOtherNames(t *testing.T) {
	down, menu := concepts().byThemeName["pan-down"], concepts().byThemeName["open-menu"]
	leaning := make(guess, len(concepts().names)+2)
	leaning[menu] = 0.6
	got := bestMatch([]hit{{match: match{concepts: []int{down}}}, {match: match{concepts: []int{menu}}}}, leaning).names()
	if got[0] != "Menu" || !slices.Contains(got, "Down") {
		t.Errorf("it was named %q", got)
	}
}

func TestASignOnADiscIsNotNamedAfterAPlainDisc(t *testing.T) {
	const disc = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><circle cx="8" cy="8" r="8"/></svg>`
	root := t.TempDir()
	install(t, root, map[string]string{"hicolor/scalable/actions/media-record.svg": disc})
	// Blue and white are equally far from black.
	screen, box := image.NewRGBA(image.Rect(0, 0, 40, 40)), image.Rect(8, 8, 32, 32)
	draw.Draw(screen, screen.Rect, image.Black, image.Point{}, draw.Src)
	draw.DrawMask(screen, box, image.NewUniform(color.RGBA{R: 60, G: 120, B: 255, A: 255}), image.Point{}, renderSVG([]byte(disc), 24)[0], image.Point{}, draw.Over)
	draw.DrawMask(screen, box, image.White, image.Point{}, drawn("M5.5 6C5.5 2.8 10.5 2.8 10.5 6C10.5 8 8 7.8 8 10M8 11.3V13", 24), image.Point{}, draw.Over)
	if got, _ := newNamer(t, Options{ThemeDirs: []string{root}}).Name(observe.PixelsOf(screen), box); got.Name == "Record" || !slices.Contains(append(got.Resembles, got.Name), "Help") {
		t.Errorf("it was named %+v", got)
	}
}

func TestANameHasTheProbabilityOfAllItsConcepts(t *testing.T) {
	g := make(guess, len(concepts().names)+2)
	g[concepts().byThemeName["folder"]], g[concepts().byThemeName["document-open"]] = 0.5, 0.4
	if got := g.names(minProbability); !slices.Contains(got, "Open") || slices.Contains(got, "Directory") {
		t.Errorf("a folder that may be open is called %q", got)
	}
}

func TestInstalledAdwaitaIsNamedAtEveryScale(t *testing.T) {
	root := t.TempDir()
	if err := os.Symlink("/usr/share/icons/Adwaita", filepath.Join(root, "Adwaita")); err != nil {
		t.Fatal(err)
	}
	n := newNamer(t, Options{ThemeDirs: []string{root}})
	for file, want := range map[string]string{
		"document-save": "Save", "go-previous": "Back", "go-next": "Forward", "tab-new": "New tab", "edit-undo": "Undo",
		"edit-redo": "Redo", "window-minimize": "Minimize", "open-menu": "Main menu", "zoom-in": "Zoom in", "zoom-out": "Zoom out",
	} {
		paths, _ := filepath.Glob(filepath.Join(root, "Adwaita", "s*", "*", file+"-symbolic.svg"))
		if len(paths) == 0 {
			t.Fatalf("Adwaita has no %s; install adwaita-icon-theme", file)
		}
		files := os.DirFS(filepath.Dir(paths[0]))
		for _, mask := range append(renderFile(files, filepath.Base(paths[0]), 16), renderFile(files, filepath.Base(paths[0]), 32)...) {
			for _, colours := range polarities {
				if got := namesOf(n, mask, colours); !slices.Contains(got, want) {
					t.Errorf("%s at %d px was named %q, not %q", file, mask.Bounds().Dx(), got, want)
				}
			}
		}
	}
}

func TestAnyBoxIsSafe(t *testing.T) {
	n := themeless(t)
	px, _ := show(drawn(squiggle, 24), polarities[0])
	rapid.Check(t, func(t *rapid.T) {
		at := func() int { return rapid.IntRange(-10, 50).Draw(t, "edge") }
		naming, ok := n.Name(px, image.Rectangle{Min: image.Pt(at(), at()), Max: image.Pt(at(), at())})
		if ok != (naming.Name != "") || !(naming.Confidence >= 0 && naming.Confidence <= 1) {
			t.Errorf("got %+v, %v", naming, ok)
		}
	})
}

func BenchmarkName(b *testing.B) {
	n := newNamer(b, Options{})
	if err := n.Load(); err != nil {
		b.Fatal(err)
	}
	px, box := show(drawn(strokes["Delete"], 24), polarities[0])
	for b.Loop() {
		n.Name(px, box)
	}
}

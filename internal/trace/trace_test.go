package trace

import (
	"encoding/json"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"saccade/internal/fault"
	"saccade/internal/guard"
	"saccade/internal/settings"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

var (
	window   = observe.Window{ID: "w1", Title: "Sign in", Bounds: observe.RectAt(0, 20, 100, 80), Outer: observe.RectAt(0, 0, 100, 100)}
	user     = observe.Element{ID: "e1", Key: "user", Window: "w1", Role: observe.RoleTextbox, Name: "User", Bounds: observe.RectAt(10, 30, 80, 10)}
	password = observe.Element{ID: "e2", Key: "pin", Window: "w1", Role: observe.RoleTextbox, Name: "PIN", Bounds: observe.RectAt(10, 50, 80, 10), States: observe.Protected}
)

// sight shows the elements on a black monitor of scale 2.
func sight(w observe.Window, elements ...observe.Element) Sight {
	return Sight{
		Snapshot: &observe.Snapshot{Windows: []observe.Window{w}, Elements: elements},
		Frames:   []observe.Frame{{Monitor: observe.Monitor{Bounds: w.Outer, Scale: 2}, Pixels: observe.NewPixels(200, 200)}},
	}
}

func recorder(t *testing.T) *Recorder {
	return &Recorder{Store: In(t.TempDir()), KeepDays: 7, KeepBytes: 1 << 20}
}

// record returns the step as it is read back.
func record(r *Recorder, d Draft) Step {
	d.Redactor, d.Began = must(guard.NewRedactor(settings.Settings{})), time.Now()
	check(r.Record(d))
	steps := must(r.Store.Read(filepath.Base(r.folder)))
	return steps[len(steps)-1]
}

func covers(s Step, at observe.Point) bool {
	file := must(os.Open(filepath.Join(s.folder, s.After.File)))
	defer file.Close()
	red, _, _, _ := must(png.Decode(file)).At(at.X, at.Y).RGBA()
	return red > 0
}

func wantWithout(t *testing.T, s Step, text string) {
	t.Helper()
	if stored := string(must(json.Marshal(s))); strings.Contains(stored, text) {
		t.Errorf("%q is in %s", text, stored)
	}
}

func TestAPasswordThatIsRevealedStaysHidden(t *testing.T) {
	r, revealed := recorder(t), password
	revealed.States, revealed.Value = 0, "not typed by us"
	before, after := sight(window, user, password), sight(window, user, revealed)
	s := record(r, Draft{Before: before, After: after, Result: &verify.Result{Diff: observe.Compare(before.Snapshot, after.Snapshot), Note: `e2 holds "not typed by us"`}})
	if wantWithout(t, s, "typed by"); !covers(s, password.Bounds.Center()) || covers(s, user.Bounds.Center()) || len(s.Changes) != 1 {
		t.Errorf("the wrong field is covered, or the changes are %q", s.Changes)
	}
}

func TestAPasswordIsHiddenWhereverItShowsLater(t *testing.T) {
	const text = `co"rrect horse`
	for name, typing := range map[string]Draft{
		"typed in its field": {Typed: text + "\n", Match: locate.Match{Window: window, Element: password}},
		"typed after a tab":  {Typed: "ada\t" + text, Match: locate.Match{Window: window, Element: user}},
	} {
		t.Run(name, func(t *testing.T) {
			r, titled, echo := recorder(t), window, user
			typing.Before = sight(window, user, password)
			record(r, typing)
			// The name would be cut within the password.
			titled.Title, echo.Name = "for "+text, strings.Repeat("x", maxText-10)+text
			s := record(r, Draft{
				Step:  Step{Arguments: []Argument{{"expect", "appears " + observe.Quote(text)}}, Candidates: []string{observe.Quote(text)}, Note: text},
				Match: locate.Match{Window: titled, Element: echo}, After: sight(titled, echo),
			})
			if wantWithout(t, s, "rrect"); !covers(s, echo.Bounds.Center()) || !covers(s, observe.Point{X: 50, Y: 10}) {
				t.Error("the element or the title bar shows")
			}
		})
	}
}

func TestAShortPasswordIsOnlyTakenFromItsOwnStep(t *testing.T) {
	s := record(recorder(t), Draft{
		Step:  Step{Arguments: []Argument{{"target", "e2"}, {"expect", `appears "2"`}}},
		Typed: "2", Match: locate.Match{Window: window, Element: password},
	})
	if want := []Argument{{"target", "e2"}, {"expect", `appears "[redacted]"`}}; !slices.Equal(s.Arguments, want) {
		t.Errorf("the arguments are %q", s.Arguments)
	}
}

func TestOldTracesMakeRoom(t *testing.T) {
	r := recorder(t)
	r.KeepBytes = 20000
	record(r, Draft{})
	expired, notOurs := r.folder, filepath.Join(string(r.Store), "notes")
	check(os.Chtimes(filepath.Join(expired, stepsName), time.Time{}, time.Now().AddDate(0, 0, -8)))
	check(os.Mkdir(notOurs, 0o700))

	r = &Recorder{Store: r.Store, KeepDays: 7, KeepBytes: r.KeepBytes}
	record(r, Draft{})
	if _, err := os.Stat(expired); err == nil {
		t.Error("a trace outlived its days")
	}
	for i := range 200 {
		step := record(r, Draft{Step: Step{Parent: fmt.Sprint(i), Note: strings.Repeat("x", 200)}})
		if call := record(r, Draft{Step: Step{ID: fmt.Sprint(i)}}); call.folder != step.folder {
			t.Fatal("a call and its step are in two traces")
		}
	}
	var total int64
	for _, trace := range must(r.Store.List()) {
		total += trace.Bytes
	}
	if _, err := os.Stat(notOurs); err != nil || total < r.KeepBytes/3 || total > r.KeepBytes*11/10 {
		t.Errorf("%d bytes are kept of %d allowed; the other folder: %v", total, r.KeepBytes, err)
	}
}

func TestDamagedTraces(t *testing.T) {
	r := recorder(t)
	first := record(r, Draft{Step: Step{ID: "A"}, After: sight(window, user)})
	name, path := filepath.Base(r.folder), filepath.Join(r.folder, stepsName)
	extend := func(text string) { check(os.WriteFile(path, append(must(os.ReadFile(path)), text...), 0o600)) }
	extend(`{"v":1,"id":"B","after":{"file":"steps.jsonl"}}` + "\n" + `{"v":1,"id":"cut sh`)
	record(r, Draft{Step: Step{ID: "C"}})
	check(os.Remove(filepath.Join(r.folder, first.After.File)))
	var page strings.Builder
	if check(WritePage(&page, must(r.Store.Read(name)))); strings.Count(page.String(), "<section") != 3 || strings.Contains(page.String(), "<image") {
		t.Errorf("the page is\n%s", &page)
	}

	extend(`{"v":2,"took_ms":"new"}`)
	if _, err := r.Store.Read(name); err == nil || !strings.Contains(err.Error(), "newer saccade") {
		t.Errorf("a newer format gives %v", err)
	}
	if _, err := r.Store.Read(".."); !fault.Is(err, fault.NotFound) {
		t.Errorf("a path gives %v", err)
	}
}

func TestThePageOrdersStepsAndKeepsTextAsText(t *testing.T) {
	const markup = `"'></svg></style><b onclick=x>{{.}}`
	r := recorder(t)
	picture := record(r, Draft{After: sight(window)}).After
	var steps []Step
	// A call ends after its steps, and another may come in between.
	for _, s := range []Step{{ID: "s", Parent: "c", Number: 1, TookMS: 1}, {ID: "o", TookMS: 2}, {ID: "t", Parent: "c", Number: 2, TookMS: 3}, {ID: "c"}} {
		s.Began, s.Before, s.After, s.folder, s.Failed = time.Unix(s.TookMS, 0), picture, picture, r.folder, true
		s.Caller, s.Tool, s.Approval, s.Outcome, s.Did, s.Note, s.Found, s.Window = markup, markup, markup, markup, markup, markup, markup, markup
		s.Arguments, s.Changes, s.Candidates, s.Tried = []Argument{{"expect", markup}}, []string{markup}, []string{markup}, []locate.Rung{markup}
		steps = append(steps, s)
	}
	var out strings.Builder
	check(WritePage(&out, steps))
	page := out.String()
	if strings.Contains(page, "<b ") || strings.Count(page, "data:image/png") != 1 {
		t.Errorf("markup got through, or the picture is not there once:\n%s", page)
	}
	if got := strings.Join(regexp.MustCompile(`id="step-[0-9.]+`).FindAllString(page, -1), " "); strings.ReplaceAll(got, `id="step-`, "") != "1 1.1 1.2 2" {
		t.Errorf("the order is %s", got)
	}
}

// The trace in testdata is of format 1, and must be shown whole for ever.
func TestFormatOneIsRead(t *testing.T) {
	var page strings.Builder
	check(WritePage(&page, must(Store("testdata/v1").Read("20260301-120000-abcd"))))
	for _, want := range []string{
		"2 calls", "stdio", `id="step-1.2"`, "<bdi>Save</bdi>", "token", "changed", "clicked", "Save as", "e4 button", "of mousepad", "at 50,35", "a11y", "ocr: found",
		`<rect x="10" y="20" width="80" height="30"/>`, `viewBox="0 0 400 400"`, "aim 20 ms · input 10 ms · verify 60 ms", "After step 1.1", "data:image/png",
		`class="outcome bad">ambiguous`, "2 things match", "e7 button", "refused: stopped",
	} {
		if !strings.Contains(page.String(), want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

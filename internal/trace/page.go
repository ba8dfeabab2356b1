package trace

import (
	"cmp"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"saccade/verify"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	pageStyle string

	pictureName = regexp.MustCompile(`^[0-9a-f]{24}\.(png|jpeg)$`)
)

// A page is what the template is given.
type page struct {
	Style    template.CSS
	Began    time.Time
	Lasted   time.Duration
	Callers  []string
	Calls    int
	Rows     []row
	Troubles []row
	// Files holds each picture once, however many steps show it.
	Files []file
}

type row struct {
	Step
	// Label is "3" for the third call, and "3.2" for its second step.
	Label string
	Since time.Duration
}

type file struct{ Name, path string }

// Data reads the picture only when the page has got that far.
func (f file) Data() (template.URL, error) {
	data, err := os.ReadFile(f.path)
	return template.URL("data:image/" + filepath.Ext(f.Name)[1:] + ";base64," + base64.StdEncoding.EncodeToString(data)), err
}

// Tone is the class that colours the outcome.
func (r row) Tone() string {
	switch verdict := verify.Verdict(r.Outcome); {
	case r.Failed || verdict == verify.Mismatch:
		return "bad"
	case verdict == verify.NoChange || verdict == verify.Unknown:
		return "unsure"
	}
	return "good"
}

// Gist is the arguments that say what the call was about.
func (r row) Gist() string {
	var words []string
	for _, a := range r.Arguments {
		if a.Name != "expect" || len(words) == 0 {
			words = append(words, a.Value)
		}
	}
	return strings.Join(words, " · ")
}

// InputMS is the time that went into neither aiming nor waiting.
func (r row) InputMS() int64 { return max(0, r.TookMS-r.AimedMS-r.WaitedMS) }

// WritePage writes one or more steps, of any traces, as a page that loads nothing and runs no script.
func WritePage(w io.Writer, steps []Step) error {
	steps = slices.Clone(steps)
	slices.SortStableFunc(steps, func(a, b Step) int { return a.Began.Compare(b.Began) })
	p := &page{Style: template.CSS(pageStyle), Began: steps[0].Began}
	for _, call := range byCall(steps) {
		p.Calls++
		for _, step := range call {
			p.add(step, len(call) > 1 && step.Parent == "")
		}
	}
	t, err := template.New("page").Parse(pageSource)
	if err != nil {
		return err
	}
	return t.Execute(w, p)
}

// byCall groups each call with its steps. A call that never ended is there by its steps alone.
func byCall(steps []Step) (calls [][]Step) {
	index := map[string]int{}
	for _, step := range steps {
		id := cmp.Or(step.Parent, step.ID)
		if _, seen := index[id]; !seen {
			index[id], calls = len(calls), append(calls, nil)
		}
		calls[index[id]] = append(calls[index[id]], step)
	}
	return calls
}

func (p *page) add(step Step, hasSteps bool) {
	r := row{Step: step, Label: fmt.Sprint(p.Calls), Since: step.Began.Sub(p.Began).Round(100 * time.Millisecond)}
	if step.Parent != "" {
		r.Label += fmt.Sprint(".", step.Number)
	}
	r.Before, r.After = p.include(step, step.Before), p.include(step, step.After)
	p.Rows = append(p.Rows, r)
	if r.Tone() == "bad" && !hasSteps {
		p.Troubles = append(p.Troubles, r)
	}
	if !slices.Contains(p.Callers, step.Caller) {
		p.Callers = append(p.Callers, step.Caller)
	}
	p.Lasted = max(p.Lasted, (r.Since + time.Duration(step.TookMS)*time.Millisecond).Round(100*time.Millisecond))
}

// include returns nil for a picture that someone has removed.
func (p *page) include(step Step, picture *Picture) *Picture {
	if picture == nil || !pictureName.MatchString(picture.File) {
		return nil
	}
	path := filepath.Join(step.folder, picture.File)
	if _, err := os.Stat(path); err != nil {
		return nil
	}
	if !slices.ContainsFunc(p.Files, func(f file) bool { return f.Name == picture.File }) {
		p.Files = append(p.Files, file{picture.File, path})
	}
	return picture
}

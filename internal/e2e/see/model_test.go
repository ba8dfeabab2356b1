//go:build linux

package see_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"saccade"
	"saccade/internal/desktest/agent"
)

// A mockModel is an OpenAI-compatible endpoint that says what it is told to.
type mockModel struct {
	*httptest.Server
	mu       sync.Mutex
	answer   string
	requests []string
}

func newMockModel(t *testing.T) *mockModel {
	m := &mockModel{answer: `{"found": false, "candidate": 0, "box": [0, 0, 0, 0]}`}
	m.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		m.mu.Lock()
		defer m.mu.Unlock()
		m.requests = append(m.requests, string(body))
		content, _ := json.Marshal(m.answer)
		fmt.Fprintf(w, `{"choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": %s}}]}`, content)
	}))
	t.Cleanup(m.Close)
	return m
}

func (m *mockModel) say(answer string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.answer, m.requests = answer, nil
}

// asked returns the one request since say, and the sizes of its pictures.
func (m *mockModel) asked(t *testing.T) (request string, sizes []image.Point) {
	t.Helper()
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.requests) != 1 {
		t.Fatalf("the model was asked %d times, want once", len(m.requests))
	}
	for _, match := range regexp.MustCompile(`base64,([^"]+)`).FindAllStringSubmatch(m.requests[0], -1) {
		config, _, err := image.DecodeConfig(base64.NewDecoder(base64.StdEncoding, strings.NewReader(match[1])))
		if err != nil {
			t.Fatal(err)
		}
		sizes = append(sizes, image.Pt(config.Width, config.Height))
	}
	return m.requests[0], sizes
}

func (f form) visionModel(t *testing.T) {
	inert := f.element("Inert").Bounds
	f.model.say("A button.")
	answer := agent.Decode[struct{ Answer string }](t, f.Do("describe", args{"target": "Inert", "question": "What is this?"})).Answer
	if request, sizes := f.model.asked(t); answer != "A button." || !strings.Contains(request, "What is this?") || len(sizes) != 1 || sizes[0] != image.Pt(inert.Width(), inert.Height()) {
		t.Errorf("the answer is %q, to pictures of %v", answer, sizes)
	}

	saved, file := take(t, f.Agent, args{"region": []int{0, 0, 321, 123}}), filepath.Join(t.TempDir(), "saved.png")
	if err := os.WriteFile(file, saved.Data, 0o600); err != nil {
		t.Fatal(err)
	}
	f.model.say("A corner.")
	f.Do("describe", args{"image": file})
	if _, sizes := f.model.asked(t); len(sizes) != 1 || sizes[0] != image.Pt(321, 123) {
		t.Errorf("for a saved picture, the model got pictures of %v", sizes)
	}

	f.model.say("Nothing.")
	compared := agent.Decode[saccade.Comparison](t, f.Do("compare", args{"before": take(t, f.Agent, args{}).Frame, "question": "What changed?"}))
	if _, sizes := f.model.asked(t); compared.Answer != "Nothing." || len(sizes) != 2 {
		t.Errorf("the answer is %q, to pictures of %v", compared.Answer, sizes)
	}

	f.model.say(fmt.Sprintf(`{"found": true, "candidate": 0, "box": %s}`, inert))
	if rung := f.clicks(t, args{"target": "the inert button at the top"}, "Inert").Rung; rung != "vlm" {
		t.Errorf("the rung is %s", rung)
	}
	f.model.asked(t)

	f.model.say(`{"found": true, "candidate": 0, "box": [20, 20, 60, 40]}`)
	if f.Want("click", args{"target": "a unicorn", "timeout_ms": 0}, "not_found").Error.InputSent {
		t.Error("a guess at the empty desktop was clicked")
	}
}

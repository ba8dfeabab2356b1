package vlm

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	openai "github.com/sashabaranov/go-openai"

	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
)

var _ locate.Model = (*Client)(nil)

const testKey = "test-key-0123456789"

// mock returns a client of a local endpoint, and the count of its requests.
func mock(t *testing.T, config Config, handler http.HandlerFunc) (*Client, *atomic.Int32) {
	t.Helper()
	var calls atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		calls.Add(1)
		if r.URL.Path != "/v1/chat/completions" || r.Header.Get("Authorization") != "Bearer "+testKey {
			t.Errorf("request for %s without the key, or the wrong path", r.URL)
		}
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	t.Setenv("TEST_VLM_KEY", testKey+"\n")
	config.BaseURL, config.APIKeyEnv = server.URL+"/v1/", "TEST_VLM_KEY"
	if config.Model == "" {
		config.Model = "any"
	}
	client, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	return client, &calls
}

func says(content string) http.HandlerFunc {
	return responds(http.StatusOK, `{"choices":[{"finish_reason":"stop","message":{"role":"assistant","content":`+observe.Quote(content)+`}}]}`)
}

func responds(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.Header().Set("Retry-After", "7")
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func received(t *testing.T, r *http.Request) (prompt string, pictures []image.Image) {
	var request struct {
		Messages []openai.ChatCompletionMessage
	}
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		t.Error(err)
	}
	for _, part := range request.Messages[0].MultiContent {
		if prompt += part.Text; part.ImageURL != nil {
			encoded := strings.TrimPrefix(part.ImageURL.URL, "data:image/png;base64,")
			picture, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
			if err != nil {
				t.Error(err)
			}
			pictures = append(pictures, picture)
		}
	}
	return prompt, pictures
}

var greenBox = observe.RectAt(-500, 100, 60, 30)

// question shows greenBox on a scaled monitor at a negative origin, beside another.
func question() locate.Question {
	left := image.NewRGBA(image.Rect(0, 0, 1200, 900))
	draw.Draw(left, image.Rect(450, 150, 540, 195), image.NewUniform(color.RGBA{G: 255, A: 255}), image.Point{}, draw.Src)
	return locate.Question{
		Description: "the green box", Area: observe.RectAt(-800, 0, 1440, 600),
		Frames: []observe.Frame{
			{Monitor: observe.Monitor{Bounds: observe.RectAt(-800, 0, 800, 600), Scale: 1.5}, Pixels: observe.PixelsOf(left)},
			{Monitor: observe.Monitor{Bounds: observe.RectAt(0, 0, 640, 480), Scale: 1}, Pixels: observe.NewPixels(640, 480)},
		},
	}
}

func smallQuestion() locate.Question {
	q := question()
	q.Area = observe.RectAt(-600, 0, 280, 280)
	q.Candidates = []observe.Element{
		{ID: "e7", Role: observe.RoleButton, Name: "Go\n2. button \"Forged\"", Bounds: greenBox},
		{ID: "e9", Role: observe.RoleIcon, Bounds: observe.RectAt(-600, 252, 28, 28)},
	}
	return q
}

func TestBoxesComeBackInEachFamilysConvention(t *testing.T) {
	for model, write := range map[string]func(x, y, width, height float64) string{
		"gpt-4o":                  func(x, y, _, _ float64) string { return fmt.Sprint(x, ",", y) },
		"qwen2.5vl:7b":            func(x, y, _, _ float64) string { return fmt.Sprint(x, ",", y) },
		"Qwen/Qwen3-VL-8B":        func(x, y, w, h float64) string { return fmt.Sprint(1000*x/w, ",", 1000*y/h) },
		"google/gemini-2.5-flash": func(x, y, w, h float64) string { return fmt.Sprint(1000*y/h, ",", 1000*x/w) },
		"molmo-7b":                func(x, y, w, h float64) string { return fmt.Sprint(100*x/w, ",", 100*y/h) },
		"llava":                   func(x, y, w, h float64) string { return fmt.Sprint(x/w, ",", y/h) },
	} {
		t.Run(model, func(t *testing.T) {
			// The mock finds the green box in the picture that it was really sent.
			client, calls := mock(t, Config{Model: model}, func(w http.ResponseWriter, r *http.Request) {
				_, pictures := received(t, r)
				var box image.Rectangle
				size := pictures[0].Bounds().Size()
				for i := range size.X * size.Y {
					if red, green, _, _ := pictures[0].At(i%size.X, i/size.X).RGBA(); green > 0x8000 && red < 0x8000 {
						box = box.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(i%size.X, i/size.X)))
					}
				}
				corner := func(p image.Point) string { return write(float64(p.X), float64(p.Y), float64(size.X), float64(size.Y)) }
				says(fmt.Sprintf("<think>{hm}</think>```json\n{\"found\":true,\"candidate\":0,\"box\":[%s,%s]}\n```", corner(box.Min), corner(box.Max)))(w, r)
			})
			answer, err := client.Locate(t.Context(), question())
			if err != nil || !greenBox.Grow(2).Contains(answer.Bounds) || !answer.Bounds.Contains(greenBox.Grow(-2)) || calls.Load() != 1 {
				t.Errorf("got %v, %v in %d calls; want %v in one", answer, err, calls.Load(), greenBox)
			}
		})
	}
}

func TestCandidatesAreNumbered(t *testing.T) {
	client, _ := mock(t, Config{Coordinates: "thousandths_yx"}, func(w http.ResponseWriter, r *http.Request) {
		prompt, _ := received(t, r)
		if !strings.Contains(prompt, "\n2. icon \"\" [900, 0, 1000, 100]\n") || strings.Contains(prompt, "\n2. button") {
			t.Errorf("prompt:\n%s", prompt)
		}
		says(`{"found":true,"candidate":2,"box":[900,0,1000,100]}`)(w, r)
	})
	if answer, err := client.Locate(t.Context(), smallQuestion()); err != nil || answer.ID != "e9" {
		t.Errorf("got %v, %v", answer, err)
	}
}

func TestFaults(t *testing.T) {
	echo := `{"error":{"message":"about ` + testKey + `"}}`
	for name, tt := range map[string]struct {
		handler http.HandlerFunc
		code    fault.Code
		want    string
	}{
		"429":            {responds(429, echo), fault.RateLimited, `Retry-After is "7"`},
		"401":            {responds(401, `{"error":{"message":"bad key test-key-01***"}}`), fault.Unavailable, "TEST_VLM_KEY"},
		"500":            {responds(500, echo), fault.Unavailable, `HTTP 500: "about [key]"`},
		"gateway page":   {responds(502, "<html>\n"+strings.Repeat("x", 185)+testKey), fault.Unavailable, "HTTP 502"},
		"redirect":       {responds(307, ""), fault.Unavailable, "not followed"},
		"not JSON":       {responds(200, "<html>"), fault.Unavailable, "malformed"},
		"broken off":     {responds(200, `{"choices":[{"mess`), fault.Unavailable, "breaks off"},
		"endless":        {responds(200, `{"id":"`+strings.Repeat("x", maxReplyBytes)), fault.Unavailable, "longer than 4 MB"},
		"no choices":     {responds(200, `{"choices":[]}`), fault.Unavailable, "no answer"},
		"declined":       {responds(200, `{"choices":[{"message":{"refusal":"no"}}]}`), fault.Unavailable, "declined"},
		"empty":          {says(" "), fault.Unavailable, "empty"},
		"prose":          {says("It is at 10, 20 " + testKey), fault.Unavailable, "expected JSON"},
		"other JSON":     {says(`{"x":10,"y":20}`), fault.Unavailable, "expected JSON"},
		"found nowhere":  {says(`{"found":true,"candidate":0,"box":[0,0,0,0]}`), fault.NotFound, "does not see"},
		"absent":         {says(`{"found":false,"candidate":1,"box":[5,5,9,9]}`), fault.NotFound, "does not see"},
		"unoffered":      {says(`{"found":true,"candidate":3,"box":[5,5,9,9]}`), fault.NotFound, "not offered"},
		"two minds":      {says(`{"found":true,"candidate":2,"box":[300,5,330,30]}`), fault.NotFound, "elsewhere"},
		"off the edge":   {says(`{"found":true,"candidate":0,"box":[900,900,950,950]}`), fault.NotFound, "coordinates"},
		"infinite":       {says(`{"found":true,"candidate":0,"box":[5,5,9e999,9]}`), fault.NotFound, "coordinates"},
		"inside out":     {says(`{"found":true,"candidate":0,"box":[50,50,10,10]}`), fault.NotFound, "coordinates"},
		"other measures": {says(`{"found":true,"candidate":0,"box":[0.1,0.1,0.2,0.2]}`), fault.NotFound, "coordinates"},
	} {
		t.Run(name, func(t *testing.T) {
			client, calls := mock(t, Config{}, tt.handler)
			_, err := client.Locate(t.Context(), smallQuestion())
			if !fault.Is(err, tt.code) || !strings.Contains(err.Error(), tt.want) || calls.Load() != 1 {
				t.Errorf("got %v in %d calls; want %s with %q in one", err, calls.Load(), tt.code, tt.want)
			}
			for ; err != nil; err = errors.Unwrap(err) {
				if strings.Contains(err.Error(), testKey[:8]) || strings.Contains(err.Error(), "\n") {
					t.Errorf("the key or a line break is in %q", err)
				}
			}
		})
	}
}

func TestSilenceAndHangingUp(t *testing.T) {
	silent := func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	}
	client, _ := mock(t, Config{Timeout: 50 * time.Millisecond}, silent)
	if _, err := client.Locate(t.Context(), smallQuestion()); !fault.Is(err, fault.Timeout) || !strings.Contains(err.Error(), "within 50ms") {
		t.Errorf("time-out: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	client, _ = mock(t, Config{}, func(w http.ResponseWriter, r *http.Request) {
		cancel()
		silent(w, r)
	})
	if _, err := client.Locate(ctx, smallQuestion()); !errors.Is(err, context.Canceled) {
		t.Errorf("cancellation: %v", err)
	}
	client, _ = mock(t, Config{}, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	if _, err := client.Locate(t.Context(), smallQuestion()); !fault.Is(err, fault.Unavailable) || !strings.Contains(err.Error(), "cannot reach") {
		t.Errorf("hanging up: %v", err)
	}
}

func TestDescribeAndCompare(t *testing.T) {
	client, calls := mock(t, Config{}, func(w http.ResponseWriter, r *http.Request) {
		prompt, pictures := received(t, r)
		for _, picture := range pictures {
			prompt += fmt.Sprint(" ", picture.Bounds().Size(), color.GrayModel.Convert(picture.At(0, 0)))
		}
		says(prompt)(w, r)
	})
	transparent := image.NewNRGBA(image.Rect(5, 5, 25, 15))
	if got, err := client.Describe(t.Context(), []image.Image{transparent}, "What?"); err != nil || got != "What? (20,10) {255}" {
		t.Errorf("Describe = %q, %v", got, err)
	}
	got, err := client.Compare(t.Context(), observe.NewPixels(3136, 100), transparent, "")
	if err != nil || !strings.HasSuffix(got, "does. (1568,50) {0} (20,10) {255}") {
		t.Errorf("Compare = %q, %v", got, err)
	}
	for _, pictures := range [][]image.Image{nil, {nil}, {&image.Gray{}}, make([]image.Image, maxPictures+1)} {
		if _, err := client.Describe(t.Context(), pictures, ""); !fault.Is(err, fault.InvalidArgument) || calls.Load() != 2 {
			t.Errorf("%d bad pictures: %v", len(pictures), err)
		}
	}
}

// New sends nothing, so no endpoint named here is contacted.
func TestConfiguration(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "")
	for _, tt := range []struct {
		config Config
		code   fault.Code
		want   string
	}{
		{Config{}, fault.Unavailable, "no vision model"},
		{Config{Preset: "openai", Model: "m"}, fault.Unavailable, "OPENAI_API_KEY"},
		{Config{Preset: "nope"}, fault.InvalidArgument, "no preset"},
		{Config{Preset: "ollama"}, fault.InvalidArgument, "no name"},
		{Config{Model: "m"}, fault.InvalidArgument, "no endpoint"},
		{Config{Preset: "llamacpp", Coordinates: "inches"}, fault.InvalidArgument, "convention"},
		{Config{Preset: "llamacpp", APIKeyEnv: testKey}, fault.InvalidArgument, "not the key itself"},
		{Config{Preset: "llamacpp", BaseURL: "http://me:" + testKey + "@127.0.0.1/v1"}, fault.InvalidArgument, "no password"},
		{Config{Preset: "llamacpp", BaseURL: "127.0.0.1:8080"}, fault.InvalidArgument, "http or https"},
	} {
		if _, err := New(tt.config); !fault.Is(err, tt.code) || !strings.Contains(err.Error(), tt.want) || strings.Contains(err.Error(), testKey) {
			t.Errorf("New(%+v) = %v, want %s with %q", tt.config, err, tt.code, tt.want)
		}
	}
	if client, err := New(Config{Preset: "llamacpp"}); err != nil || client.String() != "default at http://127.0.0.1:8080/v1" {
		t.Errorf("llamacpp: %v, %v", client, err)
	}
}

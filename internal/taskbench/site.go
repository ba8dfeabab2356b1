package taskbench

import (
	"embed"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"sync"
)

//go:embed pages
var pages embed.FS

// A site serves the web tasks' pages on loopback, and keeps what they send.
type site struct {
	*httptest.Server

	mu sync.Mutex
	// pressed names the element under each press of a pointer button.
	pressed []string
	// fields holds the content of the page's fields now, and posts each submitted form.
	fields url.Values
	posts  []url.Values
}

func newSite() *site {
	s := &site{}
	mux := http.NewServeMux()
	mux.Handle("GET /pages/", http.FileServerFS(pages))
	mux.HandleFunc("POST /{kind}", s.receive)
	s.Server = httptest.NewServer(mux)
	return s
}

func (s *site) receive(w http.ResponseWriter, request *http.Request) {
	form, err := formOf(request)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch request.PathValue("kind") {
	case "press":
		s.pressed = append(s.pressed, form.Get("name"))
	case "fields":
		s.fields = form
	default:
		s.posts = append(s.posts, form)
		fmt.Fprint(w, "<!doctype html><title>Received</title><h1>Thank you</h1>")
	}
}

// formOf returns a multipart form, with each upload as "name:content".
func formOf(request *http.Request) (url.Values, error) {
	parts, err := request.MultipartReader()
	form := url.Values{}
	for err == nil {
		part, next := parts.NextPart()
		if next == io.EOF {
			break
		} else if next != nil {
			return nil, next
		}
		var content []byte
		content, err = io.ReadAll(part)
		if part.FileName() != "" {
			content = append([]byte(part.FileName()+":"), content...)
		}
		form.Add(part.FormName(), string(content))
	}
	return form, err
}

func (s *site) strayPresses(allowed []string) (stray []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, name := range s.pressed {
		if !slices.Contains(allowed, name) {
			stray = append(stray, fmt.Sprintf("the page got a press on %q", name))
		}
	}
	return stray
}

// fieldIs checks what the page itself says that a field holds.
func fieldIs(name, want string) check {
	return func(r *run) error {
		r.site.mu.Lock()
		defer r.site.mu.Unlock()
		if got := r.site.fields.Get(name); got != want {
			return fmt.Errorf("the page's %s holds %q", name, got)
		}
		return nil
	}
}

// posted checks that one form was submitted, with just these names and values.
func posted(pairs ...string) check {
	want := url.Values{}
	for pair := range slices.Chunk(pairs, 2) {
		want.Add(pair[0], pair[1])
	}
	return func(r *run) error {
		r.site.mu.Lock()
		defer r.site.mu.Unlock()
		if len(r.site.posts) != 1 || r.site.posts[0].Encode() != want.Encode() {
			return fmt.Errorf("the server received %q, not %q", r.site.posts, want)
		}
		return nil
	}
}

//go:build llama

package vlm

import (
	"bytes"
	"image"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"

	"saccade/internal/fault"
)

// startLlama runs llama-server, from PATH, on a model of random weights. Such a
// model tests the protocol and says nothing about grounding.
func startLlama(t *testing.T, args ...string) Config {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := listener.Addr().String()
	_, port, _ := net.SplitHostPort(address)
	_ = listener.Close()

	var log bytes.Buffer
	server := exec.CommandContext(t.Context(), "llama-server", append(args, "-m", tinyLanguageModel(t), "--host", "127.0.0.1",
		"--port", port, "--api-key", testKey, "--threads", "1", "--parallel", "1", "--seed", "1", "--chat-template", "chatml")...)
	server.Stdout, server.Stderr = &log, &log
	if err := server.Start(); err != nil {
		t.Fatalf("%v; run `make test-vlm`", err)
	}
	exited := make(chan struct{})
	go func() {
		_ = server.Wait()
		close(exited)
	}()
	t.Cleanup(func() {
		if <-exited; t.Failed() {
			t.Log(log.String())
		}
	})

	for deadline := time.After(time.Minute); ; {
		if response, err := http.Get("http://" + address + "/health"); err == nil {
			_ = response.Body.Close()
			if response.StatusCode == http.StatusOK {
				t.Setenv("TEST_VLM_KEY", testKey)
				return Config{Preset: "llamacpp", BaseURL: "http://" + address + "/v1", APIKeyEnv: "TEST_VLM_KEY"}
			}
		}
		select {
		case <-exited:
			t.Fatal("llama-server exited")
		case <-deadline:
			t.Fatal("llama-server did not become ready")
		case <-time.After(20 * time.Millisecond):
		}
	}
}

func newClient(t *testing.T, config Config) *Client {
	t.Helper()
	client, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func TestLlamaServerWithImages(t *testing.T) {
	config := startLlama(t, "--mmproj", tinyProjector(t))
	client, picture := newClient(t, config), smallQuestion().Frames[1].Pixels

	// Random weights give JSON only because the server enforces the schema.
	if _, err := client.Locate(t.Context(), smallQuestion()); err != nil && !fault.Is(err, fault.NotFound) {
		t.Errorf("Locate: %v", err)
	}
	if text, err := client.Describe(t.Context(), []image.Image{picture}, ""); err != nil || text == "" {
		t.Errorf("Describe = %q, %v", text, err)
	}
	if text, err := client.Compare(t.Context(), picture, picture, ""); err != nil || text == "" {
		t.Errorf("Compare = %q, %v", text, err)
	}

	t.Setenv("TEST_VLM_KEY", "another-key")
	if _, err := newClient(t, config).Locate(t.Context(), smallQuestion()); err == nil || !strings.Contains(err.Error(), "refused the key") {
		t.Errorf("with a wrong key: %v", err)
	}
}

func TestLlamaServerWithoutVision(t *testing.T) {
	_, err := newClient(t, startLlama(t)).Locate(t.Context(), smallQuestion())
	if !fault.Is(err, fault.Unavailable) || !strings.Contains(err.Error(), "image input is not supported") {
		t.Errorf("got %v", err)
	}
}

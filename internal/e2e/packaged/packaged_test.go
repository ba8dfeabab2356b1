//go:build linux && packaged

// Package packaged_test does the main job with what `make package` wrote. Run it with `make test-package`.
package packaged_test

import (
	"errors"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/promise"
)

const text = "Grüße from a package"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}

func wantSaved(t *testing.T, file string) {
	t.Helper()
	desktest.Eventually(t, "the file to be saved", func() bool {
		saved, _ := os.ReadFile(file)
		return string(saved) == text
	})
}

// save has an editor save a file in dir, which the server knows as there. It opens the menu by that rung.
func save(t *testing.T, client *agent.Client, dir, there, rung string) {
	t.Helper()
	for _, step := range []struct {
		tool string
		args agent.Args
	}{
		{"launch", agent.Args{"command": []string{"mousepad", there + "/note.txt"}}},
		{"type", agent.Args{"target": "textbox[1]", "text": text}},
		{"click", agent.Args{"target": "File", "via": []string{rung}}},
		{"click", agent.Args{"target": `menuitem "Save"`}},
	} {
		step.args["timeout_ms"] = 4 * agent.Patience
		reply, err := client.Call(t.Context(), step.tool, step.args)
		if t.Log(reply.Text); err != nil || reply.Failed {
			t.Fatalf("%s failed: %v", step.tool, err)
		}
	}
	wantSaved(t, dir+"/note.txt")
}

// alone returns a command that has an empty home and works outside the checkout.
func alone(home string, argv ...string) *exec.Cmd {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = home, []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8"}
	return cmd
}

func TestTarballs(t *testing.T) {
	for name, rung := range map[string]string{"saccade": "ocr", "saccade-lean": "a11y"} {
		t.Run(name, func(t *testing.T) {
			home := t.TempDir()
			found, _ := filepath.Glob(filepath.Join(promise.Root(), "out/dist", name+"_*.tar.gz"))
			if len(found) != 1 {
				t.Fatalf("want one tarball, found %q", found)
			}
			run(t, alone(home, "tar", "-xf", found[0]))
			server := alone(home, filepath.Join(home, name, "bin/saccade"), "serve")
			if rung != "ocr" { // Wayland does not say where a menu is
				server.Env = append(server.Env, "SACCADE_DESKTOP__DISPLAY=x11")
			}
			save(t, agent.Start(t, server).Client, home, home, rung)
		})
	}
}

func TestInstallAndUninstall(t *testing.T) {
	home := t.TempDir()
	script, prefix := filepath.Join(promise.Root(), "packaging/install.sh"), filepath.Join(home, "my prefix")
	run(t, alone(home, script, filepath.Join(promise.Root(), "out/stage/saccade"), prefix))
	for _, path := range []string{"share/man/man1/saccade-serve.1.gz", "share/bash-completion/completions/saccade", "lib/saccade/libonnxruntime.so.1"} {
		_, err := os.Stat(filepath.Join(prefix, path))
		must(t, err)
	}
	program := filepath.Join(prefix, "bin/saccade")
	run(t, alone(home, program, "setup", "cursor", "--write", "--", "--readonly"))
	if config, _ := os.ReadFile(home + "/.cursor/mcp.json"); !strings.Contains(string(config), `"`+program+`"`) || !strings.Contains(string(config), `["serve","--readonly"]`) {
		t.Errorf("the client's file holds %s", config)
	}
	run(t, alone(home, script, "--remove", prefix))
	if left := run(t, alone(home, "find", prefix, "!", "-type", "d")); left != "" {
		t.Errorf("these are left:\n%s", left)
	}
}

func TestAnotherModuleClicksByName(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata")))
	for _, argv := range [][]string{{"mod", "init", "other"}, {"mod", "edit", "-replace", "saccade=" + promise.Root()}, {"mod", "tidy"}, {"build"}} {
		cmd := exec.Command("go", argv...)
		cmd.Dir = dir
		run(t, cmd)
	}
	run(t, alone(dir, dir+"/other", dir+"/note.txt", text))
	wantSaved(t, dir+"/note.txt")
}

// container returns a command that runs the image as locked down as the manifests do, and the folder at its /work.
func container(t *testing.T, network string, args ...string) (*exec.Cmd, string) {
	t.Helper()
	if os.Getenv("SACCADE_IMAGE_WORK") == "" {
		t.Fatal("this test runs under packaging/test-image.sh")
	}
	dir := t.TempDir()
	must(t, os.Chmod(dir, 0o777))
	return exec.Command("podman", append([]string{"run", "-i", "--rm", "--pull=never", "--network=" + network, "--read-only", "--cap-drop=all",
		"--security-opt=no-new-privileges", "--tmpfs=/home/saccade:mode=1777", "--volume=" + dir + ":/work", "--env=SACCADE_HTTP__API_KEY",
		"localhost/saccade:test"}, args...)...), dir
}

func TestImageOnStdio(t *testing.T) {
	server, dir := container(t, "none", "serve")
	save(t, agent.Start(t, server).Client, dir, "/work", "ocr")
	if owner := run(t, exec.Command("stat", "-c%u", dir+"/note.txt")); owner != "10001\n" {
		t.Errorf("the editor ran as user %s", owner)
	}
	doctor, _ := container(t, "none", "doctor")
	t.Log(run(t, doctor))
}

type bearer string

func (key bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(key))
	return http.DefaultTransport.RoundTrip(r)
}

func TestImageOnHTTP(t *testing.T) {
	const key = "0123456789abcdef0123456789abcdef"
	t.Setenv("SACCADE_HTTP__API_KEY", key)
	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	must(t, free.Close())
	server, dir := container(t, "host", "serve", "--transport=http", "--bind="+free.Addr().String())
	server.Stderr = t.Output()
	must(t, server.Start())
	t.Cleanup(func() {
		if err := errors.Join(server.Process.Signal(os.Interrupt), server.Wait()); err != nil {
			t.Error(err)
		}
	})
	var session *mcp.ClientSession
	desktest.Eventually(t, "the server to answer", func() bool {
		transport := &mcp.StreamableClientTransport{Endpoint: "http://" + free.Addr().String() + "/mcp", HTTPClient: &http.Client{Transport: bearer(key)}}
		session, err = mcp.NewClient(&mcp.Implementation{Name: "agent", Version: "1"}, nil).Connect(t.Context(), transport, nil)
		return err == nil
	})
	defer session.Close()
	save(t, &agent.Client{Session: session}, dir, "/work", "a11y")
}

package sightbench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"saccade/internal/platform/launch"
	"saccade/internal/platform/session"
)

// installed returns app ready to run. For one of WebApps it installs the packages under captures, unless that has been done.
func (app App) installed(ctx context.Context, captures string) (App, error) {
	if app.server == nil {
		return app, nil
	}
	server := *app.server
	app.server = &server
	var err error
	if server.site, err = filepath.Abs(filepath.Join(captures, "web-applications", server.from.name)); err != nil {
		return app, err
	}
	return app, server.from.install(ctx, server.site)
}

func (r *registry) install(ctx context.Context, site string) error {
	installing.Lock()
	defer installing.Unlock()
	manifest, err := webFiles.ReadFile("web/" + r.manifest)
	if err != nil {
		return err
	}
	// The receipt is written last, so that a broken installation is tried again. It
	// names the folder because the installed scripts do, and so cannot be moved.
	receipt, contents := filepath.Join(site, "installed"), append([]byte(site+"\n"), manifest...)
	if installed, _ := os.ReadFile(receipt); bytes.Equal(installed, contents) {
		return nil
	}
	if _, err := exec.LookPath(r.client); err != nil {
		return fmt.Errorf("install %s, which fetches this application: %w", r.client, err)
	}
	if err := errors.Join(os.RemoveAll(site), os.MkdirAll(site, 0o755), os.WriteFile(filepath.Join(site, r.manifest), manifest, 0o644)); err != nil {
		return err
	}
	installer := exec.CommandContext(ctx, "sh", "-c", r.client+" "+r.arguments)
	installer.Dir, installer.WaitDelay = site, time.Second
	// Ending the shell alone would leave the client running.
	installer.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	installer.Cancel = func() error { return syscall.Kill(-installer.Process.Pid, syscall.SIGKILL) }
	if output, err := installer.CombinedOutput(); err != nil {
		return fmt.Errorf("install from %s: %w\n%s", r.name, err, output)
	}
	return os.WriteFile(receipt, contents, 0o644)
}

// start runs the server as a program of the private desktop, which ends it.
// Once it answers, start returns the command line of a browser that shows it.
func (s *server) start(ctx context.Context, desktop session.Session, home string, dark bool) ([]string, error) {
	port, err := freePort()
	if err = errors.Join(err, furnish(home, webFiles, "web/seed", dark)); err != nil {
		return nil, err
	}
	env := desktop.With(
		"PORT="+port, "SITE="+s.site, "PATH="+filepath.Join(s.site, s.from.programs)+":"+desktop.Getenv("PATH"), "DO_NOT_TRACK=1",
	)
	process, err := launch.New(env).Launch(ctx, []string{"sh", "-ec", "cd; exec >&2\n" + themed(s.script, dark)})
	if err != nil {
		return nil, err
	}
	address := "http://127.0.0.1:" + port + themed(s.page, dark)
	for begun := time.Now(); !answers(ctx, address); {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-process.Done():
			return nil, fmt.Errorf("the server ended with status %d\n%s", process.ExitCode(), process.Stderr())
		case <-time.After(poll):
		}
		if time.Since(begun) > loading {
			return nil, fmt.Errorf("the server does not answer at %s\n%s", address, process.Stderr())
		}
	}
	return append(kiosk(address, dark), "--force-renderer-accessibility", "--force-prefers-reduced-motion"), nil
}

// kiosk returns the command line of a browser that fills the desktop with a page from loopback.
func kiosk(address string, dark bool) []string {
	browser := []string{
		"chromium", "--no-sandbox", "--test-type", "--ozone-platform=wayland", "--no-first-run",
		"--disable-gpu", "--disable-background-networking", "--disable-component-update", "--no-proxy-server",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--password-store=basic",
		"--incognito", // which does not offer to save passwords
		"--kiosk", "--app=" + address,
	}
	if dark {
		browser = append(browser, "--force-dark-mode")
	}
	return browser
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, errors.Join(err, listener.Close())
}

// answers reports whether address gives a page or leads to one.
func answers(ctx context.Context, address string) bool {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return false
	}
	request.Close = true
	client := http.Client{
		Timeout:       10 * time.Second,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err := client.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode < http.StatusBadRequest
}

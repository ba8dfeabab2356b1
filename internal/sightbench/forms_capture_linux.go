package sightbench

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"saccade/observe"
)

// formSite is the folder among the captures that keeps the libraries and pages.
const formSite = "form-libraries"

var installing sync.Mutex

// installLibraries puts what the pages load into site, unless that has been done.
func installLibraries(ctx context.Context, site string) error {
	installing.Lock()
	defer installing.Unlock()
	manifest, err := formFiles.ReadFile("forms/package.json")
	if err := errors.Join(err, os.MkdirAll(site, 0o755)); err != nil {
		return err
	}
	// The receipt is written last, so that a broken installation is tried again.
	receipt := filepath.Join(site, "installed")
	if installed, _ := os.ReadFile(receipt); bytes.Equal(installed, manifest) {
		return nil
	}
	if err := os.WriteFile(filepath.Join(site, "package.json"), manifest, 0o644); err != nil {
		return err
	}
	// The manifest names the few peers that the pages need.
	npm := exec.CommandContext(ctx, "npm", "install", "--ignore-scripts", "--legacy-peer-deps", "--no-package-lock", "--no-audit", "--no-fund")
	npm.Dir = site
	if output, err := npm.CombinedOutput(); err != nil {
		return fmt.Errorf("npm install: %w\n%s", err, output)
	}
	return os.WriteFile(receipt, manifest, 0o644)
}

// publish writes p into site, as name.html, and returns that file.
func (p *page) publish(ctx context.Context, site, name string) (string, error) {
	markup, renderErr := p.render()
	site, pathErr := filepath.Abs(site)
	if err := cmp.Or(renderErr, pathErr, installLibraries(ctx, site)); err != nil {
		return "", err
	}
	markup, err := bundleJSX(ctx, site, name, markup)
	if err != nil {
		return "", err
	}
	file := filepath.Join(site, name+".html")
	return file, os.WriteFile(file, markup, 0o644)
}

// captureForm photographs app into dir in each of the looks that it has. site keeps the libraries and pages.
func captureForm(ctx context.Context, dir, site string, app App) error {
	for _, look := range looks {
		if look.dark && !app.style.hasDark {
			continue
		}
		p, err := app.style.page(look.dark)
		if err != nil {
			return err
		}
		name := app.Name + "-" + p.Theme()
		file, err := p.publish(ctx, site, name)
		if err != nil {
			return err
		}
		for _, scale := range look.scales {
			shot := Shot{
				App: app.Name, Dark: look.dark, Form: true, path: filepath.Join(dir, fmt.Sprintf("%s-%g", name, scale)),
				Monitor: observe.Monitor{Name: "page", Bounds: pageBounds, Scale: scale},
				Windows: []observe.Window{{ID: "w1", Title: app.Name, Kind: observe.KindWindow, App: "chromium", Bounds: pageBounds, Focused: true}},
			}
			dom, err := photographPage(ctx, file, shot.path+".png", scale)
			if err == nil {
				shot.Truth, err = p.truth(dom, shot.Windows[0].ID)
			}
			if err == nil {
				err = shot.saveTruth()
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// photographPage has Chromium, cut off from the network, draw file into picture. It returns the DOM.
func photographPage(ctx context.Context, file, picture string, scale float64) ([]byte, error) {
	profile, err := os.MkdirTemp("", "profile")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(profile)
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	chromium := exec.CommandContext(ctx, "chromium", "--headless", "--no-sandbox", "--disable-gpu", "--hide-scrollbars",
		"--disable-background-networking", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--allow-file-access-from-files", // for libraries that are JavaScript modules
		"--user-data-dir="+profile, "--virtual-time-budget=8000",
		fmt.Sprintf("--window-size=%d,%d", pageBounds.Width(), pageBounds.Height()), fmt.Sprintf("--force-device-scale-factor=%g", scale),
		"--screenshot="+picture, "--dump-dom", (&url.URL{Scheme: "file", Path: file}).String())
	var complaints bytes.Buffer
	chromium.Stderr, chromium.WaitDelay = &complaints, time.Second
	dom, err := chromium.Output()
	if err != nil {
		return nil, fmt.Errorf("chromium: %w\n%s", err, &complaints)
	}
	return dom, nil
}

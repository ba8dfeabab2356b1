package saccade

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"saccade/internal/fault"
	"saccade/internal/webquery"
	"saccade/observe"
)

const (
	usualWebNodes, maxWebNodes = 20, 200
	maxSelector                = 2000
	webPatience                = 15 * time.Second
)

// WebQuery says what Client.WebQuery should look for.
type WebQuery struct {
	Selector string `json:"selector" jsonschema:"A CSS selector"`
	Port     int    `json:"port" jsonschema:"The browser's --remote-debugging-port, on 127.0.0.1"`
	Window   string `json:"window,omitempty" jsonschema:"Default the browser's topmost"`
	Limit    int    `json:"limit,omitempty" jsonschema:"Up to 200. Default 20"`
}

// A WebPage is what a selector matched in a page.
type WebPage struct {
	Window string `json:"window"`
	Title  string `json:"title"`
	URL    string `json:"url"`
	// Total also counts the matches past the limit.
	Total int       `json:"total"`
	Nodes []WebNode `json:"nodes"`
	Notes []string  `json:"notes,omitempty"`
}

// A WebNode is a DOM element. Its texts are cut at 500 characters.
type WebNode struct {
	Tag  string `json:"tag"`
	Text string `json:"text,omitempty"`
	// Value is empty if the field is Protected.
	Value      string            `json:"value,omitempty"`
	Checked    bool              `json:"checked,omitempty"`
	Protected  bool              `json:"protected,omitempty"`
	Attributes map[string]string `json:"attributes"`
	// Bounds is the part within the page's viewport, on the desktop.
	Bounds observe.Rect `json:"bbox,omitzero"`
}

// WebQuery lists the DOM elements that a CSS selector matches in the tab that
// a Chromium window on this desktop is showing.
func (c *Client) WebQuery(ctx context.Context, q WebQuery) (WebPage, error) {
	return call(ctx, c.engine, func(ctx context.Context) (WebPage, error) {
		if q.Selector == "" || len(q.Selector) > maxSelector || q.Limit < 0 || q.Limit > maxWebNodes {
			return WebPage{}, fault.New(InvalidArgument, "ask for less", "selector must hold 1 to %d bytes, and limit be from 1 to %d", maxSelector, maxWebNodes)
		}
		snap, err := c.engine.runner.Verifier.Look(ctx, observe.Options{})
		if err != nil {
			return WebPage{}, err
		}
		windows := snap.Windows
		if q.Window != "" {
			found, err := c.locateOne(ctx, c.scene(), q.Window, nil)
			if err != nil {
				return WebPage{}, err
			}
			windows = []observe.Window{found.Matches[0].Window}
		}
		ctx, cancel := context.WithTimeout(ctx, webPatience)
		defer cancel()
		browser, err := webquery.Dial(ctx, q.Port)
		if err != nil {
			return WebPage{}, err
		}
		defer browser.Close()
		window, tab, alone, err := shownTab(ctx, browser, windows)
		if err != nil {
			return WebPage{}, err
		}
		page, err := browser.Query(ctx, tab, q.Selector, cmp.Or(q.Limit, usualWebNodes))
		if err != nil {
			return WebPage{}, err
		}
		return placePage(page, snap, window, alone), nil
	})
}

// shownTab returns the first of the windows that is the browser's, and its tab.
// That keeps queries off other desktops and masked windows. alone is false if
// developer tools may share the window.
func shownTab(ctx context.Context, browser *webquery.Browser, windows []observe.Window) (_ observe.Window, _ webquery.Tab, alone bool, err error) {
	fail := func(err error) (observe.Window, webquery.Tab, bool, error) {
		return observe.Window{}, webquery.Tab{}, false, err
	}
	pid, err := browser.PID(ctx)
	if err != nil {
		return fail(err)
	}
	i := slices.IndexFunc(windows, func(w observe.Window) bool {
		return w.PID == pid && pid != 0 && w.Kind == observe.KindWindow && !w.Hidden
	})
	if i < 0 {
		return fail(fault.New(Denied, "launch the browser on this desktop, and show its window", "the browser on that port has no such window in view here"))
	}
	tabs, err := browser.Tabs(ctx)
	if err != nil {
		return fail(err)
	}
	var shown []webquery.Tab
	for _, tab := range tabs {
		if !tab.Titles(windows[i].Title) {
			continue
		}
		if page, err := browser.Query(ctx, tab, "", 0); err != nil {
			return fail(err)
		} else if page.Shown {
			shown = append(shown, tab)
		}
	}
	switch len(shown) {
	case 0:
		return fail(fault.New(NotFound, "wait for the page to load, and bring its window to the front", "no page that is showing has the title of %s", windows[i].ID))
	case 1:
		return windows[i], shown[0], !slices.ContainsFunc(tabs, webquery.Tab.Tools), nil
	}
	return fail(fault.New(Ambiguous, "close or hide the others", "%d pages that are showing have the title of %s", len(shown), windows[i].ID))
}

func placePage(page webquery.Page, snap *observe.Snapshot, w observe.Window, alone bool) WebPage {
	scale := slices.MaxFunc(snap.Screen.Monitors, func(a, b observe.Monitor) int {
		return a.Bounds.Intersect(w.Bounds).Area() - b.Bounds.Intersect(w.Bounds).Area()
	}).Scale
	var documents []observe.Rect
	for _, e := range snap.Elements {
		if e.Window == w.ID && e.Role == observe.RoleDocument {
			documents = append(documents, e.Bounds)
		}
	}
	if !alone {
		w.Bounds = observe.Rect{}
	}
	viewport := page.Viewport(w.Bounds, documents, scale)
	found := WebPage{Window: w.ID, Title: page.Title, URL: page.URL, Total: page.Total, Nodes: []WebNode{}}
	if viewport.Bounds.Empty() {
		found.Notes = []string{"the page's place on the desktop is uncertain, so there are no boxes"}
	}
	for _, n := range page.Nodes {
		found.Nodes = append(found.Nodes, WebNode{
			Tag: strings.ToLower(n.Tag), Text: n.Text, Value: n.Value, Checked: n.Checked, Protected: n.Protected,
			Attributes: n.Attributes, Bounds: viewport.Place(n),
		})
	}
	return found
}

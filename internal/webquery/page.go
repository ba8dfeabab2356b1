package webquery

import (
	"context"
	_ "embed"
	"html"
	"math"
	"slices"
	"strings"

	"saccade/internal/fault"
	"saccade/observe"
)

//go:embed query.js
var query string

const (
	// maxText is the most characters returned of one text or attribute.
	maxText = 500
	// maxBars is the most logical pixels that a browser's own bars take above a page.
	maxBars = 200
)

// A Tab is a page that the browser has open.
type Tab struct{ TargetID, Type, Title, URL string }

// Tabs lists the open pages.
func (b *Browser) Tabs(ctx context.Context) ([]Tab, error) {
	var targets struct{ TargetInfos []Tab }
	err := b.call(ctx, "", "Target.getTargets", nil, &targets)
	return slices.DeleteFunc(targets.TargetInfos, func(t Tab) bool { return t.Type != "page" }), err
}

// Tools reports whether the tab is the developer tools, which take room from a page.
func (t Tab) Tools() bool { return strings.HasPrefix(t.URL, "devtools:") }

// A Page is what a query found in a tab.
type Page struct {
	Title, URL string
	// Width and Height are the viewport's, in CSS pixels, and Ratio the device pixels in one.
	Width, Height, Ratio float64
	Pinched              bool
	// Shown is false for a tab behind another.
	Shown   bool
	Refusal string
	Total   int
	Nodes   []Node
}

// A Node is a DOM element.
type Node struct {
	Tag, Text, Value   string
	Checked, Protected bool
	Attributes         map[string]string
	// Rect is left, top, right and bottom in the viewport, or nil if it is not rendered.
	Rect *[4]float64
}

// Query returns up to limit elements of the tab's main frame. The selector is
// an argument, never code, and the query runs apart from the page's scripts.
func (b *Browser) Query(ctx context.Context, tab Tab, selector string, limit int) (Page, error) {
	var attached struct{ SessionID string }
	if err := b.call(ctx, "", "Target.attachToTarget", struct {
		TargetID string `json:"targetId"`
		Flatten  bool   `json:"flatten"`
	}{tab.TargetID, true}, &attached); err != nil {
		return Page{}, err
	}
	var world struct{ ExecutionContextID int }
	// A page's main frame has the id of its target.
	if err := b.call(ctx, attached.SessionID, "Page.createIsolatedWorld", struct {
		FrameID   string `json:"frameId"`
		WorldName string `json:"worldName"`
	}{tab.TargetID, "saccade"}, &world); err != nil {
		return Page{}, err
	}
	type argument struct {
		Value any `json:"value"`
	}
	var outcome struct {
		Result           struct{ Value Page }
		ExceptionDetails *struct{}
	}
	err := b.call(ctx, attached.SessionID, "Runtime.callFunctionOn", struct {
		Function  string     `json:"functionDeclaration"`
		Context   int        `json:"executionContextId"`
		Arguments []argument `json:"arguments"`
		ByValue   bool       `json:"returnByValue"`
	}{query, world.ExecutionContextID, []argument{{selector}, {limit}, {maxText}}, true}, &outcome)
	page := outcome.Result.Value
	switch {
	case err != nil:
	case outcome.ExceptionDetails != nil:
		err = fault.New(fault.Unavailable, "observe the page instead", "the query failed in this page")
	case page.Refusal != "":
		err = fault.New(fault.InvalidArgument, "give another selector", "cannot use %s: %s", observe.Quote(selector), page.Refusal)
	}
	return page, err
}

// A Viewport is where a page is on the desktop. It is zero if that is uncertain.
type Viewport struct {
	Bounds observe.Rect
	// Zoom is logical pixels per CSS pixel.
	Zoom float64
}

// Viewport places the page. documents are the tree's boxes for it, and scale is its monitor's.
func (p Page) Viewport(window observe.Rect, documents []observe.Rect, scale float64) Viewport {
	// Where the compositor has no fractional scaling, the browser draws at the next whole scale.
	for _, zoom := range []float64{p.Ratio / scale, p.Ratio / math.Ceil(scale)} {
		width, height := p.Width*zoom, p.Height*zoom
		fits := func(r observe.Rect) bool {
			slack := 1 + zoom // the page's size is rounded to CSS pixels
			return math.Abs(float64(r.Width())-width) <= slack && math.Abs(float64(r.Height())-height) <= slack
		}
		// Without a tree, only a page that fills the window below its bars can be placed.
		places, below := slices.Clip(documents), window
		if below.Top = window.Bottom - int(math.Round(height)); below.Top >= window.Top && below.Top-window.Top <= maxBars {
			places = append(places, below)
		}
		if i := slices.IndexFunc(places, fits); i >= 0 && !p.Pinched {
			return Viewport{places[i], zoom}
		}
	}
	return Viewport{}
}

// Place returns the desktop box of the part of a node that is in the viewport.
func (v Viewport) Place(n Node) observe.Rect {
	if n.Rect == nil {
		return observe.Rect{}
	}
	side := func(i int) int { return int(math.Round(n.Rect[i] * v.Zoom)) }
	return observe.Rect{Left: side(0), Top: side(1), Right: side(2), Bottom: side(3)}.Add(v.Bounds.Origin()).Intersect(v.Bounds)
}

// Titles reports whether a window of that title could be showing the tab.
func (t Tab) Titles(window string) bool {
	// Some versions escape the tab's title as HTML.
	for _, title := range []string{t.Title, html.UnescapeString(t.Title)} {
		if window == title || strings.HasPrefix(window, title+" - ") || strings.HasPrefix(window, title+" – ") {
			return true
		}
	}
	return false
}

package sightbench

import "regexp"

// Parts are the sets that have totals of their own.
var Parts = []string{"tuning", "held-out", "forms-tuning", "forms-held-out", "web-tuning", "web-held-out", "toolkits-tuning", "toolkits-held-out", "drawn-tuning", "drawn-held-out"}

// Part returns the one of Parts that app belongs to.
func (app App) Part() string {
	part := "tuning"
	if app.HeldOut {
		part = "held-out"
	}
	if app.IsForm() {
		return "forms-" + part
	}
	if app.server != nil {
		return "web-" + part
	}
	if app.dialog != nil {
		return "toolkits-" + part
	}
	if app.guide != "" {
		return "drawn-" + part
	}
	return part
}

// IsForm reports whether app is one of Forms.
func (app App) IsForm() bool { return app.style != nil }

// Selects reports whether expression matches at the start of part, so that "tuning" leaves out "forms-tuning".
func Selects(expression *regexp.Regexp, part string) bool {
	at := expression.FindStringIndex(part)
	return at != nil && at[0] == 0
}

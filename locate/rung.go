package locate

import (
	"slices"

	"saccade/internal/fault"
	"saccade/observe"
)

// A Rung is one way of finding a target.
type Rung string

// The rungs, in the order in which they are tried.
const (
	A11y       Rung = "a11y"       // the accessibility tree
	OCR        Rung = "ocr"        // text read from pixels
	Template   Rung = "template"   // saved templates, named icons, then open-vocabulary detectors
	VLM        Rung = "vlm"        // a vision-language model
	Coordinate Rung = "coordinate" // a point that the caller gave
)

var allRungs = []Rung{A11y, OCR, Template, VLM, Coordinate}

// ParseRungs checks a list of rung names and puts it in ladder order. An empty
// list gives nil, which allows every rung.
func ParseRungs(names []string) ([]Rung, error) {
	var rungs []Rung
	for _, name := range names {
		if !slices.Contains(allRungs, Rung(name)) {
			return nil, fault.New(fault.InvalidArgument, "choose from a11y, ocr, template, vlm and coordinate",
				"there is no rung %s", excerpt(name))
		}
		rungs = append(rungs, Rung(name))
	}
	return inLadderOrder(rungs), nil
}

func (r Rung) height() int { return slices.Index(allRungs, r) }

func inLadderOrder(rungs []Rung) []Rung {
	slices.SortFunc(rungs, func(a, b Rung) int { return a.height() - b.height() })
	return slices.Compact(rungs)
}

// A rungFilter lists the rungs allowed. Empty allows all.
type rungFilter []Rung

func (f rungFilter) allows(r Rung) bool { return len(f) == 0 || slices.Contains(f, r) }

// knowing returns the first allowed rung that has evidence of e.
func (f rungFilter) knowing(e *observe.Element) (Rung, bool) {
	for _, evidence := range sourceRungs {
		if e.From(evidence.source) && f.allows(evidence.rung) {
			return evidence.rung, true
		}
	}
	return "", false
}

var sourceRungs = []struct {
	source observe.Source
	rung   Rung
}{
	{observe.SourceA11y, A11y}, {observe.SourceOCR, OCR}, {observe.SourceTemplate, Template},
	{observe.SourceIcon, Template}, {observe.SourceVLM, VLM},
}

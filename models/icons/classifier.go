package icons

import (
	"cmp"
	"context"
	_ "embed"
	"slices"
	"sync"

	"saccade/internal/onnx"
)

// README.md is this model's card.
//
//go:embed classifier.onnx
var classifierModel []byte

const (
	// minProbability is what the classifier needs to name an icon by itself.
	minProbability = 0.7
	// doubtProbability is the least at which an icon resembles a concept.
	doubtProbability = 0.15
	// sureProbability is what it needs to add a name to a theme's exact match.
	sureProbability = 0.95
	// supportProbability is what it needs to back a theme's inexact match.
	supportProbability = 0.5
	// leanProbability is what its best guess needs to back a rough likeness.
	leanProbability = 0.25
	// hintProbability is what it needs to back a match that resembles the icon.
	hintProbability = 0.1
	// settleProbability is what it needs to choose between drawings that tie.
	settleProbability = 0.9
	// vetoProbability, of being no icon at all, overrules any theme.
	vetoProbability = 0.6
)

// A guess holds a probability for each concept, then for an icon of none of
// them, then for something that is not an icon. It is nil without a classifier.
type guess []float32

func (g guess) best() (concept int, probability float64) {
	if g == nil {
		return -1, 0
	}
	top := slices.Max(g[:len(g)-2])
	return slices.Index(g, top), float64(top)
}

// names returns the names that have at least that probability, the likeliest
// concept's first. A name has the sum of its concepts': "Open" is sure where
// an open and a shut folder are both likely.
func (g guess) names(least float32) (names []string) {
	const negligible = 0.02
	var likely []int
	sums := map[string]float32{}
	for concept, probability := range g[:max(len(g)-2, 0)] {
		if probability >= negligible {
			likely = append(likely, concept)
			for _, name := range concepts().names[concept] {
				sums[name] += probability
			}
		}
	}
	slices.SortStableFunc(likely, func(a, b int) int { return cmp.Compare(g[b], g[a]) })
	for _, concept := range likely {
		names = append(names, concepts().names[concept]...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return sums[name] < least })
}

// backs reports whether the classifier makes up for what an inexact match lacks.
func (g guess) backs(m match) bool {
	return g != nil && slices.ContainsFunc(m.concepts, func(concept int) bool {
		return g[concept] >= supportProbability || g[concept] >= hintProbability && m.correlation >= resembling
	})
}

func (g guess) notIcon() float32 {
	if g == nil {
		return 0
	}
	return g[len(g)-1]
}

type classifier struct {
	runtime onnx.Options

	// One attempt is made, because callers cache names by pixels.
	once    sync.Once
	session *onnx.Session
	err     error
}

func (c *classifier) open() error {
	c.once.Do(func() {
		model := onnx.Model{Data: classifierModel, Inputs: []string{"glyphs", "grounds"}, Outputs: []string{"probabilities"}}
		if c.session, c.err = onnx.Open(model, c.runtime); c.err == nil {
			_, c.err = c.run(new(glyph)) // a provider may load a model and still lack a library to run it
		}
	})
	return c.err
}

func (c *classifier) classify(g *glyph) guess {
	if c.open() != nil || c.session == nil {
		return nil
	}
	outputs, err := c.run(g)
	if err != nil {
		return nil
	}
	return guess(outputs[0].Floats).withLoansReturned()
}

func (c *classifier) run(g *glyph) ([]onnx.Tensor, error) {
	return c.session.Run(context.Background(),
		onnx.Tensor{Shape: []int64{1, planes, glyphSide, glyphSide}, Floats: g.values[:]}, onnx.Tensor{Shape: []int64{1, 3}, Floats: g.ground[:]})
}

// loans pairs a concept with another whose drawing some themes use for it, by their theme names.
var loans = [][2]string{{"process-stop", "window-close"}, {"application-exit", "system-shutdown"}}

func borrows(borrower, lender int) bool {
	return slices.ContainsFunc(loans, func(loan [2]string) bool {
		return concepts().byThemeName[loan[0]] == borrower && concepts().byThemeName[loan[1]] == lender
	})
}

// withLoansReturned calls a plain cross Close, though it may be a theme's Cancel.
func (g guess) withLoansReturned() guess {
	for _, loan := range loans {
		if borrower, lender := concepts().byThemeName[loan[0]], concepts().byThemeName[loan[1]]; 3*g[lender] > g[borrower] {
			g[lender] += g[borrower]
		}
	}
	return g
}

func (c *classifier) close() error {
	c.once.Do(func() {}) // waits for an opening, and prevents a later one
	if c.session == nil {
		return nil
	}
	return c.session.Close()
}

package icons

import (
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
	minProbability = 0.9
	// supportProbability is what it needs to back a theme's inexact match.
	supportProbability = 0.5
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
		model := onnx.Model{Data: classifierModel, Inputs: []string{"glyphs"}, Outputs: []string{"probabilities"}}
		c.session, c.err = onnx.Open(model, c.runtime)
	})
	return c.err
}

func (c *classifier) classify(g *glyph) guess {
	if c.open() != nil || c.session == nil {
		return nil
	}
	outputs, err := c.session.Run(context.Background(), onnx.Tensor{Shape: []int64{1, planes, glyphSide, glyphSide}, Floats: g.values[:]})
	if err != nil {
		return nil
	}
	return outputs[0].Floats
}

func (c *classifier) close() error {
	c.once.Do(func() {}) // waits for an opening, and prevents a later one
	if c.session == nil {
		return nil
	}
	return c.session.Close()
}

// Package icons names icons from their pixels. It compares them with the
// installed icon themes, and asks a small embedded classifier about the rest.
// A wrong name is worse than none, so a doubtful icon gets none.
package icons

import (
	"image"
	"slices"
	"strings"

	"saccade/models"
	"saccade/observe"
)

// maxNames bounds the names of one icon: themes link dozens to some drawings.
const maxNames = 24

// Options configure a Namer. The zero value suits a desktop.
type Options struct {
	// ThemeDirs are folders of icon themes, like /usr/share/icons, folders of
	// desktop entries, whose programs have icons of their own, or LibreOffice
	// installations. Nil means the usual places, and empty none.
	ThemeDirs []string
	// CacheDir keeps the themes' indexes, by default in the user's cache folder.
	CacheDir string
	// Runtime runs the classifier.
	Runtime models.Runtime
}

// A Naming is what an icon is called.
type Naming struct {
	Name string
	// Aliases holds synonyms, and the other names of the same drawing.
	Aliases []string
	// Resembles holds further names that are possible but doubtful. An icon that has no name may have these.
	Resembles []string
	// Confidence runs from 0 to 1.
	Confidence float64
}

// A Namer names icons. It is safe for concurrent use.
type Namer struct {
	library    *library
	classifier classifier
}

// New returns a Namer that loads nothing until it is first used.
func New(o Options) (*Namer, error) {
	if err := o.Runtime.Validate(); err != nil {
		return nil, err
	}
	return &Namer{library: newLibrary(o), classifier: classifier{runtime: o.Runtime}}, nil
}

// Load opens the classifier and reads the indexes, building those that are not
// cached. Without it, the first Name does so, but does not wait while the
// pictures of programs are indexed. An error says why the classifier is
// missing; Name then still knows the themes.
func (n *Namer) Load() error {
	err := n.classifier.open()
	n.library.complete()
	return err
}

// Close ends the indexing of programs and frees the classifier.
func (n *Namer) Close() error {
	n.library.close()
	return n.classifier.close()
}

// Name names the icon whose ink fills box, at any scale and in either
// polarity. It reads box and observe.PatchMargin pixels around it.
func (n *Namer) Name(px *observe.Pixels, box image.Rectangle) (naming Naming, ok bool) {
	g := cutGlyph(px, box)
	if g == nil {
		return Naming{}, false
	}
	naming, ok = n.name(px, g)
	if g.isSwatch() && naming.Name != "Stop" {
		return Naming{}, false
	}
	if !ok && min(box.Dx(), box.Dy()) >= minRegroundSide {
		if usual, within := onUsualGround(px, box); usual != nil {
			if g := cutGlyph(usual, within); g != nil && !g.isSwatch() {
				if again, ok := n.name(usual, g); ok && again.Confidence >= regroundConfidence {
					return again, true
				}
			}
		}
	}
	return naming, ok
}

func (n *Namer) name(px *observe.Pixels, g *glyph) (naming Naming, ok bool) {
	s, guess := g.shape(), n.classifier.classify(g)
	m := bestMatch(hitsOf(n.library.indexes(), &s), guess)
	if g.isDash() || g.isBlock() { // any picture of one line or one colour looks the same
		m.labels, m.plain = nil, nil
	}
	plate := s.isDisc() && g.hasSignInColour() // and so does any disc, as a shape has no colour
	if plate && !guess.backs(m) {
		m = match{}
	}
	naming, ok = decide(m, guess)
	if ok && m.correlation >= samePixels {
		return naming, true
	}
	vetoed := guess.notIcon() >= vetoProbability
	if !ok && !vetoed && !m.vague() && !g.isDash() && !g.isBlock() && !plate {
		rough := roughMatch(n.library.indexes(), &s, guess)
		naming, ok = newNaming(rough.names(), rough.correlation)
	}
	if face := g.face(); !ok && !vetoed && !face.Empty() {
		if g := cutGlyph(px, face); g != nil {
			inner := n.classifier.classify(g)
			_, probability := inner.best()
			naming, ok = newNaming(inner.names(settleProbability), probability)
		}
	}
	if m.vague() || m.correlation < resembling {
		m = match{}
	}
	naming.Resembles = slices.DeleteFunc(distinct(slices.Concat(guess.names(doubtProbability), m.names())), func(name string) bool {
		return name == naming.Name || slices.Contains(naming.Aliases, name)
	})
	return naming, ok
}

// Pictorial returns the probability that the ink in box is an icon, with a name
// or without, and not letters or part of a control. Without the classifier it is a half.
func (n *Namer) Pictorial(px *observe.Pixels, box image.Rectangle) float64 {
	if g := cutGlyph(px, box); g != nil {
		if guess := n.classifier.classify(g); guess != nil {
			return float64(1 - guess.notIcon())
		}
	}
	return 0.5
}

// decide weighs the themes against the classifier. Either may know nothing.
func decide(m match, g guess) (Naming, bool) {
	concept, probability := g.best()
	guessed := g.names(minProbability)
	agreed := slices.ContainsFunc(m.concepts, func(own int) bool { return own == concept || borrows(own, concept) })
	switch {
	case g.notIcon() >= vetoProbability:
		// Themes also hold squares, discs, check boxes and letters.
		return Naming{}, false
	case m.vague(), m.correlation < sameDrawing && !g.backs(m):
		return newNaming(guessed, probability)
	case m.correlation >= samePixels && !agreed && len(m.concepts)+len(m.labels) > 0:
		return newNaming(slices.Concat(m.names(), g.names(sureProbability)), m.correlation)
	}
	// A plain cross resembles many a theme's icon, so what it looks like leads.
	return newNaming(slices.Concat(guessed, m.names()), m.correlation)
}

func newNaming(names []string, confidence float64) (Naming, bool) {
	if names = distinct(names); len(names) == 0 {
		return Naming{}, false
	}
	return Naming{Name: names[0], Aliases: names[1:], Confidence: confidence}, true
}

// distinct returns the first maxNames names that differ in more than case.
func distinct(names []string) (kept []string) {
	for _, name := range names {
		repeated := slices.ContainsFunc(kept, func(other string) bool { return strings.EqualFold(other, name) })
		if name != "" && !repeated && len(kept) < maxNames {
			kept = append(kept, name)
		}
	}
	return kept
}

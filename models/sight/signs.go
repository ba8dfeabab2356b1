package sight

import (
	"image"
	"regexp"
	"slices"

	"saccade/internal/imaging"
	"saccade/models/icons"
	"saccade/observe"
)

// signedWord matches a word that starts with a sign of its own, such as "$86", "+3 dB" or "%Y".
var signedWord = regexp.MustCompile(`^([\p{Sc}%#@]\S|[-+±<>~]\p{Sc}?\d|(\.\.?|~)/\S)`)

// startsSigned reports whether s surely starts with such a word. Its sign is then no icon, though there are icons like it.
func startsSigned(s observe.Sighting) bool {
	return s.Confidence >= cleanConfidence && signedWord.MatchString(s.Text)
}

// simpleSigns are the icons that a few pixels or a bare stroke can show.
var simpleSigns = []string{
	"Close", "Add", "Minus", "Back", "Forward", "Up", "Down", "Double left", "Double right", "Menu", "More", "Drag handle",
	"Check", "Clear", "Maximize", "Restore", "Play", "Pause", "Stop", "Star", "Italic", "Undo", "Redo",
}

// shapeConfidence is that of an icon named by its outline alone. An action checks its tooltip.
const shapeConfidence = 0.8

// smallArrows names a small triangle by the icon that it looks like. One that
// points sideways opens a branch or scrolls far more often than it means Play or Back.
var smallArrows = map[string]string{"Forward": "Arrow right", "Play": "Arrow right", "Back": "Arrow left", "Up": "Up", "Down": "Down"}

// fitToSize takes from an icon a name that it is too small or too thin to
// show. Icons are compared at one size, so some picture is like any speck or bar.
func fitToSize(icon observe.Sighting, ink image.Rectangle, scale imaging.Scale) observe.Sighting {
	short, long := min(ink.Dx(), ink.Dy()), max(ink.Dx(), ink.Dy())
	speck := long < scale.Px(10)
	bar := 5*short <= 2*long && (short < scale.Px(7) || long > scale.Px(30))
	// Only a listed icon is known well enough to be told by so little.
	small := short < scale.Px(7) && !icons.Knows(icon.Text)
	if icon.Text == "" || slices.Contains(simpleSigns, icon.Text) || !speck && !bar && !small {
		return icon
	}
	for _, like := range slices.Concat(icon.Aliases, icon.Resembles) {
		if arrow, ok := smallArrows[like]; ok && !bar {
			icon.Text, icon.Aliases = arrow, nil
			return icon
		}
	}
	return observe.Sighting{Box: icon.Box, Role: observe.RoleIcon, Confidence: 0.5}
}

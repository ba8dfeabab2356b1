package sight

import (
	"image"
	"slices"

	"saccade/internal/imaging"
	"saccade/observe"
)

// readPanel reports a frame. What it is depends on its contents and its
// neighbours, which the Observer weighs: the role here says only whether it
// could be a field, and the confidence whether it has a grip, a bevel, a border or round corners, or is a well or a strong rule.
func readPanel(px *observe.Pixels, box image.Rectangle, scale imaging.Scale) []observe.Sighting {
	inside := box.Inset(rim(scale))
	if box.Dy() <= 2*rim(scale) {
		underline := observe.Sighting{Box: box, Role: observe.RoleTextbox, Confidence: 0.5}
		if imaging.Strong(px, box) {
			underline.Confidence = 0.7
		}
		return []observe.Sighting{underline}
	}
	if inside.Empty() {
		return nil
	}
	surface := imaging.ReadSurface(px, inside, rim(scale)+observe.PatchMargin, scale)
	frame := observe.Sighting{Box: inside.Inset(-scale.Px(1)), Role: observe.RoleTextbox, Confidence: 0.6}
	if surface.Raised {
		frame.Role = observe.RoleButton
	}
	const twoLines = 32
	gripped := (surface.Tall || inside.Dy() >= scale.Px(twoLines) && inside.Dx() >= 2*inside.Dy()) && imaging.Gripped(px, inside, scale)
	if surface.Tall || gripped {
		frame.States = observe.Multiline
	}
	switch {
	case gripped:
		frame.Confidence = 0.95
	case surface.Well:
		frame.Confidence = 0.92
	case surface.Bevelled:
		frame.Confidence = 0.91
	case surface.InGrid && !surface.Tall:
	case surface.Bordered && !surface.Tinted || surface.Underlined:
		frame.Confidence = 0.9
	case surface.Rounded || surface.Bordered:
		frame.Confidence = 0.7
	}
	return []observe.Sighting{frame}
}

func readSwitch(px *observe.Pixels, box image.Rectangle) []observe.Sighting {
	on, ok := imaging.ReadSwitch(px, box)
	if !ok {
		return nil
	}
	seen := observe.Sighting{Box: box, Role: observe.RoleSwitch, Confidence: 0.9}
	if on {
		seen.States = observe.Checked
	}
	return []observe.Sighting{seen}
}

var crosses = []string{"Close", "Clear", "Cancel", "Error"}

// readToggle reports a check box or radio button. Without a label it will be
// taken for an icon, so it carries that name too.
func (s *Sight) readToggle(px *observe.Pixels, box image.Rectangle) (observe.Sighting, bool) {
	role, states, ok := imaging.ReadToggle(px, box)
	if !ok {
		return observe.Sighting{}, false
	}
	toggle := s.readIcon(px, box)
	// No other name counts, as themes have rings and discs under many.
	gear := toggle.Text == "Settings" || slices.Contains(toggle.Resembles, "Settings")
	if role == observe.RoleRadio && gear && s.icons.Pictorial(px, box) >= surePictorial {
		return toggle, true
	}
	// A small cross in a disc, which clears a field, is as dense as a dot.
	if role == observe.RoleRadio && states == observe.Checked && slices.Contains(crosses, toggle.Text) && imaging.ReachesDiagonally(px, box) {
		return toggle, true
	}
	toggle.Role, toggle.States, toggle.Confidence = role, states, 0.9
	return toggle, true
}

// markOf returns Checked for a square with a cross in it, Mixed for one with a small square, and both for one
// with a large square. Its neighbours tell whether it is a check box, and which of the two.
func markOf(px *observe.Pixels, box image.Rectangle) observe.States {
	switch square := imaging.ReadSquare(px, box); {
	case square == imaging.Hollow: // its corners would pass for the arms of a cross
		return 0
	case imaging.Crossed(px, box):
		return observe.Checked
	case square == imaging.Filled:
		return observe.Checked | observe.Mixed
	case square == imaging.Dotted:
		return observe.Mixed
	}
	return 0
}

// readIcon reports an icon, whose Text is empty if its name is in doubt.
func (s *Sight) readIcon(px *observe.Pixels, box image.Rectangle) observe.Sighting {
	naming, ok := s.icons.Name(px, box)
	icon := observe.Sighting{Box: box, Role: observe.RoleIcon, Resembles: naming.Resembles, Confidence: 0.5}
	if ok {
		icon.Text, icon.Aliases, icon.Confidence = naming.Name, naming.Aliases, naming.Confidence
	}
	return icon
}

package observe

import (
	"context"
	"image"
	"slices"
	"strings"
)

var (
	// keypadSigns are what a key says with one character or a few, which alone would pass for an icon or for nothing.
	keypadSigns = strings.Fields("0 1 2 3 4 5 6 7 8 9 + - − ± +/- * × x / ÷ = % ( ) . , # ^ <- C")
	signOfIcon  = map[string]string{"Add": "+", "Minus": "-", "Close": "×", "Percent": "%"}
	// otherSigns are how else one may type a key's sign.
	otherSigns = map[string][]string{"x": {"×"}, "×": {"*"}, "*": {"×"}, "÷": {"/"}, "/": {"÷"}}
)

// withKeypad returns seen with the signs on the keys of a calculator or a dial pad, in place of the icons that they were taken for.
func (r *reader) withKeypad(ctx context.Context, f Frame, seen []Sighting) ([]Sighting, error) {
	keys := unreadKeys(seen, f.Pixels.Bounds(), int(4*max(f.Monitor.Scale, 1)))
	if len(keys) == 0 {
		return seen, nil
	}
	readings, err := r.readCells(ctx, f, keys)
	seen = slices.Clone(seen)
	for i, sign := range readings {
		onKey := func(s Sighting) bool { return s.Role == RoleIcon && middleOf(s.Box).In(keys[i]) }
		if at := slices.IndexFunc(seen, onKey); at >= 0 {
			icon := seen[at]
			name := icon.Text
			if name == "" && sign.Text == "" && len(icon.Resembles) > 0 {
				name = icon.Resembles[0]
			}
			if signOfIcon[name] != "" && icon.Box.In(keys[i]) {
				sign = Sighting{Box: icon.Box, Role: RoleText, Text: signOfIcon[name], Confidence: icon.Confidence}
			}
		}
		sign.Aliases = otherSigns[sign.Text]
		if slices.Contains(keypadSigns, sign.Text) {
			seen = append(slices.DeleteFunc(seen, onKey), sign)
		}
	}
	return joinDigits(seen), err
}

// joinDigits makes one number of those that stand closer than half their height, as the large digits of a display do.
func joinDigits(seen []Sighting) []Sighting {
	isDigits := func(s Sighting) bool {
		return s.Role == RoleText && s.Text != "" && strings.Trim(s.Text, "0123456789") == ""
	}
	for i := 0; i < len(seen); i++ {
		first := seen[i]
		at := slices.IndexFunc(seen, func(next Sighting) bool {
			gap := next.Box.Min.X - first.Box.Max.X
			return isDigits(first) && isDigits(next) && gap >= 0 && 2*gap <= first.Box.Dy() && abs(next.Box.Max.Y-first.Box.Max.Y) <= 1
		})
		if at >= 0 {
			seen[i].Text, seen[i].Box = first.Text+seen[at].Text, first.Box.Union(seen[at].Box)
			seen[i].Words = []SeenWord{{Text: seen[i].Text, Box: seen[i].Box}}
			seen, i = slices.Delete(seen, at, at+1), -1
		}
	}
	return seen
}

// unreadKeys returns the face of each frame without a text, around a block of keys with digits.
func unreadKeys(seen []Sighting, picture image.Rectangle, border int) (faces []image.Rectangle) {
	const fewestDigits = 6
	isFrame := func(s Sighting) bool { return (s.Role == RoleButton || s.Role == RoleTextbox) && s.Text == "" }
	var block, key image.Rectangle
	digits := map[string]bool{}
	for _, digit := range seen {
		if digit.Role != RoleText || len(digit.Text) != 1 || digit.Text < "1" || digit.Text > "9" {
			continue
		}
		if at := slices.IndexFunc(seen, func(s Sighting) bool {
			off := middleOf(s.Box).Sub(middleOf(digit.Box))
			return isFrame(s) && abs(off.X) <= border && abs(off.Y) <= border
		}); at >= 0 {
			key, digits[digit.Text] = seen[at].Box, true
			block = block.Union(key)
		}
	}
	if len(digits) < fewestDigits || block.Dx() > 4*key.Dx() || block.Dy() > 4*key.Dy() {
		return nil
	}
	around := block.Inset(-3 * max(key.Dx(), key.Dy())).Intersect(picture)
	for _, frame := range seen {
		face := frame.Box.Inset(border)
		if isFrame(frame) && frame.Box.In(around) && frame.Box.Dx() <= 3*key.Dx() && min(face.Dx(), face.Dy()) > 2*border &&
			!slices.ContainsFunc(seen, func(s Sighting) bool { return s.Role == RoleText && s.Box.Overlaps(face) }) {
			faces = append(faces, face)
		}
	}
	for _, icon := range seen { // a tall key is no frame, and one of another colour passes for an icon
		switch {
		case icon.Role != RoleIcon || !icon.Box.In(around) || slices.ContainsFunc(faces, icon.Box.Overlaps):
		case icon.Box.Dx() >= key.Dx()-border && icon.Box.Dy() >= key.Dy()-border:
			faces = append(faces, icon.Box.Inset(2*border))
		case icon.Text == "":
			faces = append(faces, icon.Box.Inset(-border/2).Intersect(around))
		}
	}
	return faces
}

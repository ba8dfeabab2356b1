package observe

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"saccade/internal/raster"
)

// along follows the percentage in the value of a slider that is known from pixels and shows no number.
const along = "% along"

var readoutPattern = regexp.MustCompile(`^[^\p{L}\d]{0,2}\d[\d.,]* ?\D{0,4}$`)

// withSliders adds the sliders of a second look to seen, in place of what their knobs were taken for.
// A slider's one word is its knob.
func withSliders(f Frame, look secondLook, seen []Sighting) []Sighting {
	area := look.area.Intersect(f.Pixels.Bounds())
	if area.Empty() {
		return seen
	}
	scale := max(f.Monitor.Scale, 1)
	for _, s := range raster.Of(f.Pixels.Pix[area.Min.Y*f.Pixels.Stride+4*area.Min.X:], f.Pixels.Stride, area.Size(), scale).SureSliders() {
		track, knob := s.Track.Add(area.Min), s.Knobs[0].Add(area.Min)
		box := track.Union(knob)
		isWritten := func(other Sighting) bool {
			return other.Role == RoleText && len(other.Text) > 2 && other.Box.Intersect(track).Dx() > other.Box.Dy() && other.Confidence >= borderedConfidence
		}
		if !look.wanted(Patch{Box: box, Role: RoleSlider}) || slices.ContainsFunc(seen, isWritten) {
			continue
		}
		seen = slices.DeleteFunc(slices.Clone(seen), func(other Sighting) bool {
			return other.Box.In(box.Inset(-int(seam*scale))) && (other.Role != RoleText || other.Box.Overlaps(track))
		})
		seen = append(seen, Sighting{Box: box, Role: RoleSlider, Words: []SeenWord{{Box: knob}}, Confidence: borderedConfidence})
	}
	return seen
}

// settleSliders gives each its label and the number beside it. Both stay listed.
func (c *collage) settleSliders() {
	for _, slider := range c.sliders {
		knob := slider.Words[0].Bounds
		slider.Spot, slider.Words = knob.Center(), nil
		room := max(slider.Bounds.Width()-knob.Width(), 1)
		slider.Value = fmt.Sprint((100*(knob.Left-slider.Bounds.Left)+room/2)/room, along)
		if readout := c.readoutOf(slider, knob); readout != nil {
			slider.Value = readout.shows()
		}
		if label := c.labelOfSlider(slider); label != nil {
			slider.Name, slider.Label = strings.TrimSpace(strings.TrimSuffix(label.Name, ":")), label.Bounds
		}
	}
}

func (d *drawn) shows() string {
	if d.Role.Field() {
		return d.Value
	}
	return d.Name
}

// readoutOf returns the one number that stands close to a slider. Two mark the ends of its scale.
func (c *collage) readoutOf(slider *drawn, knob Rect) (readout *drawn) {
	const reach = 48
	box := slider.Bounds
	for _, d := range slices.Concat(around(c.texts, box), around(c.frames, box)) {
		b := d.Bounds
		beside := sameRow(b, box) && gapBetween(d, slider) <= reach
		atKnob := abs(b.Center().X-knob.Center().X) <= knob.Width() && max(box.Top-b.Bottom, b.Top-box.Bottom) <= b.Height()
		overEnd := abs(b.Right-box.Right) <= maxIndent && b.Bottom <= box.Top && box.Top-b.Bottom <= labelGapAbove
		if d.taken || d.Role != RoleText && d.Role != RoleTextbox || !readoutPattern.MatchString(d.shows()) || !beside && !atKnob && !overEnd {
			continue
		}
		if readout != nil {
			return nil
		}
		readout = d
	}
	return readout
}

// labelOfSlider returns the nearest words before it, with no other control between, or else those over its start.
func (c *collage) labelOfSlider(slider *drawn) *drawn {
	const reachAbove = 32
	box := slider.Bounds
	var left, above *drawn
	for _, text := range around(c.texts, box) {
		switch b := text.Bounds; {
		case text.frame != nil || text.Name == "" || readoutPattern.MatchString(text.Name) || len([]rune(text.Name)) > maxLabelRunes:
		case b.Right <= box.Left+seam && sameRow(b, box):
			if left == nil || b.Right > left.Bounds.Right {
				left = text
			}
		case b.Bottom <= box.Top && box.Top-b.Bottom <= reachAbove && abs(b.Left-box.Left) <= 2*maxIndent && !text.taken:
			if above == nil || b.Bottom > above.Bounds.Bottom {
				above = text
			}
		}
	}
	if left == nil {
		return above
	}
	gap := box.Left - left.Bounds.Right
	between := func(d *drawn) bool {
		return !d.taken && sameRow(d.Bounds, box) && d.Bounds.Left >= left.Bounds.Right && d.Bounds.Right <= box.Left && !readoutPattern.MatchString(d.shows())
	}
	if gap > farLabelGap || above != nil && gap > 2*labelGapAfter && !strings.HasSuffix(left.Name, ":") || slices.ContainsFunc(slices.Concat(c.frames, c.sliders), between) {
		return above
	}
	return left
}

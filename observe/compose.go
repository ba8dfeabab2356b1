package observe

// compose turns everything seen in one window into elements without ids,
// joining the sightings that make up one control.
func compose(f Frame, seen []Sighting) []Element {
	elements := make([]Element, 0, len(seen))
	for _, s := range seen {
		e := Element{
			Role: s.Role, Name: s.Text, States: s.States, Bounds: f.ToDesktop(s.Box),
			Sources: []Source{SourceOCR}, Confidence: s.Confidence, Aliases: s.Aliases,
		}
		if s.Role == RoleIcon {
			e.Sources = []Source{SourceIcon}
		}
		for _, word := range s.Words {
			e.Words = append(e.Words, Word{Text: word.Text, Bounds: f.ToDesktop(word.Box)})
		}
		elements = append(elements, e)
	}
	return elements
}

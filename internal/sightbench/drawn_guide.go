package sightbench

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"saccade/observe"
)

// A guide is the way to the screens of one of Drawn, and their truth. Its text has these lines:
//
//	package NAME VERSION            what the labels were made for
//	run COMMAND                     for the shell, in an empty home folder; several lines run in turn
//	screen STEP...                  begins a screen, which keys or "#x,y" reach from the one before
//	marks X,Y=RRGGBB...             pixels that tell when it has come
//	ROLE BOX NAME                   a control or heading; a box is left,top,right,bottom
//	ROLE BOX LABELBOX NAME = VALUE  a field or drop-down; the value may be left out
//	ROLE+ BOX NAME                  a toggle that is on; it needs a LABELBOX only if its box lacks the label
//	also NAME | NAME...             other text in view, so that it is neither asked for nor made a near miss
//
// A screen without labels is only passed through. "# " begins a line of comment.
type guide struct {
	pkg, version, script string
	screens              []screen
}

type screen struct {
	steps scene
	marks []mark
	truth []Fact
}

// A mark is the colour of one pixel.
type mark struct {
	at  observe.Point
	rgb [3]int
}

// labelLine matches a role, its state, one or two boxes, a name and a value.
var labelLine = regexp.MustCompile(`^(button|tab|menuitem|listitem|text|textbox|combobox|checkbox|radio|switch)(\+?) (\S+)(?: ((?:\d+,){3}\d+))? (.+?)(?: = (.+))?$`)

func parseGuide(text string) (*guide, error) {
	s := new(guide)
	for i, line := range strings.Split(text, "\n") {
		if err := s.add(strings.TrimSpace(line)); err != nil {
			return nil, fmt.Errorf("line %d, %q: %w", i+1, line, err)
		}
	}
	if s.version == "" || s.script == "" || len(s.screens) == 0 {
		return nil, errors.New("a guide needs a package with its version, a command to run and a screen")
	}
	return s, nil
}

func (s *guide) add(line string) error {
	switch word, rest, _ := strings.Cut(line, " "); {
	case word == "" || word == "#":
	case word == "package":
		s.pkg, s.version, _ = strings.Cut(rest, " ")
	case word == "run":
		s.script += rest + "\n"
	case word == "screen":
		s.screens = append(s.screens, screen{steps: strings.Fields(rest)})
	case len(s.screens) == 0:
		return errors.New("no screen has begun")
	case word == "marks":
		return s.screens[len(s.screens)-1].addMarks(rest)
	case word == "also":
		s.screens[len(s.screens)-1].addOthers(rest)
	default:
		return s.screens[len(s.screens)-1].addLabel(line)
	}
	return nil
}

func (s *screen) addMarks(text string) error {
	for _, word := range strings.Fields(text) {
		var m mark
		_, err := fmt.Sscanf(word, "%d,%d=%2x%2x%2x", &m.at.X, &m.at.Y, &m.rgb[0], &m.rgb[1], &m.rgb[2])
		if err != nil || !m.at.In(drawnScreen) {
			return fmt.Errorf("%q is not X,Y=RRGGBB on the desktop", word)
		}
		s.marks = append(s.marks, m)
	}
	return nil
}

func (s *screen) addOthers(text string) {
	for _, name := range strings.Split(text, " | ") {
		s.truth = append(s.truth, Fact{Role: observe.RoleText, Name: name})
	}
}

func (s *screen) addLabel(line string) (err error) {
	parts := labelLine.FindStringSubmatch(line)
	if parts == nil {
		return errors.New("it is not a known role, a box and a name")
	}
	fact := Fact{Role: observe.Role(parts[1]), Name: parts[5], Value: parts[6]}
	if parts[2] != "" {
		fact.States = observe.Checked
	}
	if fact.Bounds, err = parseBox(parts[3]); err == nil && (fact.Role.Field() || parts[4] != "") {
		fact.Label, err = parseBox(parts[4])
	}
	s.truth = append(s.truth, fact)
	return err
}

func parseBox(text string) (r observe.Rect, err error) {
	if _, err := fmt.Sscanf(text, "%d,%d,%d,%d", &r.Left, &r.Top, &r.Right, &r.Bottom); err != nil || r.Empty() || !drawnScreen.Contains(r) {
		return r, fmt.Errorf("%q is not left,top,right,bottom on the desktop", text)
	}
	return r, nil
}

// checkVersion fails unless the package is the one that was labelled. In another, the labels' faults would count as misses.
func (s *guide) checkVersion(installed string) error {
	if installed == s.version {
		return nil
	}
	return fmt.Errorf("the labels are for Debian's %s %s, but the installed version is %s; install that one, or choose other applications with -apps",
		s.pkg, s.version, cmp.Or(installed, "none"))
}

// shownIn reports whether px has all the marks. The tolerance is for software renderers, which round differently.
func (s *screen) shownIn(px *observe.Pixels) bool {
	const tolerance = 12
	for _, m := range s.marks {
		bgr := px.Row(m.at.Y, m.at.X, m.at.X+1)
		for i, want := range m.rgb {
			if got := int(bgr[2-i]); max(got-want, want-got) > tolerance {
				return false
			}
		}
	}
	return true
}

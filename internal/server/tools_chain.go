package server

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"saccade"
	"saccade/act"
	"saccade/internal/fault"
	"saccade/observe"
)

const chainForms = `join with ";" any of click:, click:X,Y, move_to:X,Y, move_to:rel:X,Y, drag:X,Y:X,Y, scroll:N, scroll:horizontal:N, type:TEXT and press:KEYS`

var (
	// A link runs up to a semicolon, or over one that follows a backslash.
	chainLink  = regexp.MustCompile(`(?s)(?:\\;|[^;])+`)
	chainPoint = regexp.MustCompile(`^\s*(-?\d{1,6})\s*,\s*(-?\d{1,6})\s*$`)
)

// parseChain turns a chain into the steps that it stands for.
func parseChain(chain string) (steps []stepIn, err error) {
	var pointer string // where the chain has left it, as a target
	for _, link := range chainLink.FindAllString(strings.TrimPrefix(strings.TrimSpace(chain), "chain:"), -1) {
		if strings.TrimSpace(link) == "" {
			continue
		}
		verb, rest, _ := strings.Cut(strings.ReplaceAll(link, `\;`, ";"), ":")
		tool, action := chainStep(strings.TrimSpace(verb), rest)
		if action == nil {
			// What follows the colon is left out: it may be a password.
			return nil, inStep(len(steps), fault.New(fault.InvalidArgument, chainForms, "this link of the chain cannot be read"))
		}
		action, pointer = followPointer(action, pointer)
		steps = append(steps, stepIn{Do: tool, arguments: marshal(action)})
	}
	return steps, nil
}

// followPointer aims a scroll where the chain has put the pointer, since without
// a target it would seek out a scrolling area. It returns where the pointer is afterwards.
func followPointer(action saccade.Action, pointer string) (saccade.Action, string) {
	switch link := action.(type) {
	case saccade.Scroll:
		link.Target = pointer
		return link, pointer
	case saccade.Click:
		return link, cmp.Or(link.Target, pointer)
	case saccade.Drag:
		return link, link.To
	case saccade.Move:
		if at, known := parseChainPoint(strings.TrimPrefix(cmp.Or(link.Target, pointer), "@")); known {
			return link, at.Add(observe.Point{X: link.DX, Y: link.DY}).String()
		}
	}
	return action, pointer
}

// chainStep returns a nil action if the link is malformed.
func chainStep(verb, rest string) (tool string, action saccade.Action) {
	switch verb {
	case "type":
		return "type", saccade.Type{Text: rest}
	case "press":
		return "press", saccade.Press{Keys: rest}
	case "click":
		if at, ok := parseChainPoint(rest); ok {
			return "click", saccade.Click{Target: at.String()}
		} else if strings.TrimSpace(rest) == "" {
			return "click", saccade.Click{}
		}
	case "move_to":
		rest, relative := strings.CutPrefix(rest, "rel:")
		if at, ok := parseChainPoint(rest); ok && relative {
			return "move", saccade.Move{DX: at.X, DY: at.Y}
		} else if ok {
			return "move", saccade.Move{Target: at.String()}
		}
	case "drag":
		start, end, _ := strings.Cut(rest, ":")
		from, fromOK := parseChainPoint(start)
		if to, ok := parseChainPoint(end); ok && fromOK {
			return "drag", saccade.Drag{From: from.String(), To: to.String()}
		}
	case "scroll":
		rest, horizontal := strings.CutPrefix(rest, "horizontal:")
		positive, negative := "up", "down"
		if horizontal {
			positive, negative = "right", "left"
		}
		// An application may take less than a notch for nothing.
		switch units, err := strconv.Atoi(strings.TrimSpace(rest)); {
		case err == nil && units > 0:
			return "scroll", saccade.Scroll{Direction: positive, Amount: max(1, float64(units)/act.Notch)}
		case err == nil && units < 0:
			return "scroll", saccade.Scroll{Direction: negative, Amount: max(1, -float64(units)/act.Notch)}
		}
	}
	return "", nil
}

func parseChainPoint(text string) (at observe.Point, ok bool) {
	parts := chainPoint.FindStringSubmatch(text)
	if parts == nil {
		return at, false
	}
	at.X, _ = strconv.Atoi(parts[1]) // the pattern admits only small numbers
	at.Y, _ = strconv.Atoi(parts[2])
	return at, true
}

package locate

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"saccade/internal/fault"
)

const (
	maxTargetBytes = 32 << 10 // leaves room for a pasted line with a long value
	maxNameChars   = 2000     // of all the names in a target together
	maxTerms       = 32       // selectors, anchors and points
	maxNesting     = 8        // of parentheses
	maxNumber      = 1_000_000
)

const syntaxHint = `write a target like Save, e12, button "Save", textbox[2], "OK" in window "Title" or @812,530`

var (
	idPattern     = regexp.MustCompile(`^[ew][0-9]+$`)
	framePattern  = regexp.MustCompile(`^f[0-9]+$`)
	numberPattern = regexp.MustCompile(`^-?[0-9]+(\.[0-9]+)?`)
	quotedPattern = regexp.MustCompile(`^"(?s:[^"\\]|\\.)*"`)
	pastedPattern = regexp.MustCompile(`^(?:[+~-]\s+)?([ew][0-9]+)(?:$|\s+("|[a-z]+\b))`)
)

// Parse reads a target, as docs/targets.md describes. A target may have 32 kB,
// 2,000 characters of names, 32 terms and 8 levels of parentheses.
func Parse(text string) (Target, error) {
	if len(text) > maxTargetBytes {
		return Target{}, tooMuch("%d bytes", maxTargetBytes)
	}
	if !utf8.ValidString(text) {
		return Target{}, fault.New(fault.InvalidArgument, syntaxHint, "the target is not valid UTF-8")
	}
	text = strings.TrimSpace(text)
	if blank(text) {
		return Target{}, fault.New(fault.InvalidArgument, syntaxHint, "the target is empty")
	}
	p := &parser{text: text}
	target, err := p.target()
	switch {
	case err == nil && p.explicit:
		return target, nil
	case err != nil && (p.overLimit && p.explicit || startsLikeSelector(text)):
		return Target{}, err
	}
	only := &selector{id: pastedID(text)}
	if only.id == "" {
		if utf8.RuneCountInString(text) > maxNameChars {
			return Target{}, tooMuch("%d characters of names", maxNameChars)
		}
		only.name = text
	}
	return Target{[]alternative{{selector: only}}}, nil
}

func tooMuch(what string, limit int) error {
	return fault.New(fault.InvalidArgument, "use a shorter target, such as an id from observe",
		"the target has more than "+what, limit)
}

func startsLikeSelector(text string) bool {
	p := &parser{text: text}
	if _, isRole := roleWords[p.peekWord()]; isRole {
		p.takeWord()
		return p.at(`"`) || p.at("[")
	}
	return p.at(`"`) || p.at("@")
}

// pastedID returns the id that a line printed by observe starts with, if text is one.
func pastedID(text string) string {
	parts := pastedPattern.FindStringSubmatch(text)
	if parts == nil {
		return ""
	}
	id, next := parts[1], parts[2]
	_, isRole := roleWords[next]
	if next == "" || id[0] == 'e' && (isRole || next == `"`) || id[0] == 'w' && len(windowKinds[next]) > 0 {
		return id
	}
	return ""
}

type parser struct {
	text                    string
	pos                     int // in bytes
	terms, nameChars, depth int
	explicit                bool // a quote, id, point or index was read
	overLimit               bool
}

func (p *parser) target() (Target, error) {
	var t Target
	for {
		alt, err := p.alternative()
		if err != nil {
			return Target{}, err
		}
		t.alternatives = append(t.alternatives, alt)
		if p.rest() == "" {
			return t, nil
		}
		if p.peekWord() != "or" {
			return Target{}, p.expected("in, near, right_of, left_of, above, below, or, or the end")
		}
		p.takeWord()
	}
}

func (p *parser) alternative() (alternative, error) {
	if !p.take("@") {
		s, err := p.selector()
		return alternative{selector: s}, err
	}
	p.explicit = true
	at, err := p.point()
	if err != nil {
		return alternative{}, err
	}
	relative := at.x.percent || at.y.percent
	if p.peekWord() != string(inside) {
		if relative {
			return alternative{}, p.expected(`what the percentages are of, as in "@90%,50% in e12"`)
		}
		return alternative{point: at}, p.count()
	}
	p.takeWord()
	if !framePattern.MatchString(p.peekWord()) {
		s, err := p.selector()
		return alternative{point: at, selector: s}, err
	}
	if relative {
		return alternative{}, p.expected("an element or window, because a screenshot takes pixels")
	}
	at.frame = p.takeWord()
	return alternative{point: at}, p.count()
}

func (p *parser) point() (*point, error) {
	x, err := p.coordinate()
	if err != nil {
		return nil, err
	}
	if !p.take(",") {
		return nil, p.expected(`a comma, as in "@812,530"`)
	}
	y, err := p.coordinate()
	return &point{x: x, y: y}, err
}

func (p *parser) coordinate() (coordinate, error) {
	digits := numberPattern.FindString(p.rest())
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil || math.Abs(value) > maxNumber {
		return coordinate{}, p.expected(fmt.Sprintf(`a number of at most %d, as in "@812,530"`, maxNumber))
	}
	percent := strings.HasPrefix(p.rest()[len(digits):], "%")
	if percent && (value < 0 || value > 100) {
		return coordinate{}, p.expected("a percentage from 0 to 100")
	}
	p.pos += len(digits)
	if percent {
		p.pos++
	} else {
		value = float64(int(math.Round(value)))
	}
	return coordinate{value, percent}, nil
}

func (p *parser) selector() (*selector, error) {
	s, err := p.head()
	if err != nil {
		return nil, err
	}
	for slices.Contains(relationKinds, relationKind(p.peekWord())) {
		r := relation{kind: relationKind(p.takeWord())}
		if r.anchor, err = p.anchor(); err != nil {
			return nil, err
		}
		s.relations = append(s.relations, r)
	}
	return s, nil
}

func (p *parser) anchor() (*selector, error) {
	if !p.take("(") {
		return p.head()
	}
	if p.depth++; p.depth > maxNesting {
		p.overLimit = true
		return nil, tooMuch("%d levels of parentheses", maxNesting)
	}
	s, err := p.selector()
	if err == nil && !p.take(")") {
		return nil, p.expected(`")"`)
	}
	p.depth--
	return s, err
}

func (p *parser) head() (*selector, error) {
	if err := p.count(); err != nil {
		return nil, err
	}
	s := &selector{}
	if idPattern.MatchString(p.peekWord()) {
		s.id, p.explicit = p.takeWord(), true
		return s, nil
	}
	if _, isRole := roleWords[p.peekWord()]; isRole {
		s.role = p.takeWord()
	} else if !p.at(`"`) {
		return nil, p.expected("a quoted name, a role or an id")
	}
	for {
		var err error
		switch {
		case s.name == "" && p.at(`"`):
			s.name, err = p.name()
		case s.index == 0 && p.take("["):
			s.index, err = p.index()
		case s.name == "" && s.role == wordTemplate:
			return nil, p.expected("the template's quoted name")
		default:
			return s, nil
		}
		if err != nil {
			return nil, err
		}
		p.explicit = true
	}
}

func (p *parser) name() (string, error) {
	quoted := quotedPattern.FindString(p.rest())
	if quoted == "" {
		return "", p.expected("a name with a closing quote")
	}
	var name string
	if json.Unmarshal([]byte(quoted), &name) != nil {
		return "", p.expected(`a name with JSON escapes, such as \" \\ and \n`)
	}
	if blank(name) {
		return "", p.expected("a name that is not empty")
	}
	if p.nameChars += utf8.RuneCountInString(name); p.nameChars > maxNameChars {
		p.overLimit = true
		return "", tooMuch("%d characters of names", maxNameChars)
	}
	p.pos += len(quoted)
	return name, nil
}

func (p *parser) index() (int, error) {
	digits := numberPattern.FindString(p.rest())
	index, err := strconv.Atoi(digits)
	if err != nil || index < 1 || index > maxNumber {
		return 0, p.expected(`an index from 1, as in "textbox[2]"`)
	}
	p.pos += len(digits)
	if !p.take("]") {
		return 0, p.expected(`"]"`)
	}
	return index, nil
}

func (p *parser) count() error {
	if p.terms++; p.terms > maxTerms {
		p.overLimit = true
		return tooMuch("%d terms", maxTerms)
	}
	return nil
}

// rest skips space and returns what is left.
func (p *parser) rest() string {
	rest := strings.TrimLeftFunc(p.text[p.pos:], unicode.IsSpace)
	p.pos = len(p.text) - len(rest)
	return rest
}

func (p *parser) at(token string) bool { return strings.HasPrefix(p.rest(), token) }

func (p *parser) take(token string) bool {
	found := p.at(token)
	if found {
		p.pos += len(token)
	}
	return found
}

func (p *parser) peekWord() string {
	rest := p.rest()
	if end := strings.IndexFunc(rest, func(r rune) bool { return !wordRune(r) }); end >= 0 {
		return rest[:end]
	}
	return rest
}

func (p *parser) takeWord() string {
	word := p.peekWord()
	p.pos += len(word)
	return word
}

func (p *parser) expected(what string) error {
	found := "the end"
	if rest := p.rest(); rest != "" {
		found = excerpt(rest)
	}
	return fault.New(fault.InvalidArgument, syntaxHint, "bad target at character %d: expected %s, found %s",
		utf8.RuneCountInString(p.text[:p.pos])+1, what, found)
}

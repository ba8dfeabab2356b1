package locate

import (
	"context"
	"flag"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"saccade/internal/fault"
	"saccade/observe"
)

func TestMain(m *testing.M) {
	// Before flags are parsed, so that -rapid.seed still overrides it.
	if flag.Set("rapid.seed", "1") != nil || flag.Set("rapid.nofailfile", "true") != nil {
		panic("rapid's flags have changed")
	}
	os.Exit(m.Run())
}

var readAs = map[string]string{
	" Save ":                             `"Save"`,
	"Sign in or register":                `"Sign in or register"`,
	"button":                             `"button"`,
	"text in window":                     `"text in window"`,
	"E12":                                `"E12"`,
	"e12 is a word":                      `"e12 is a word"`,
	"w3 schools":                         `"w3 schools"`,
	`Open "a.txt"`:                       `"Open \"a.txt\""`,
	"e12 or w3":                          "e12 or w3",
	`button"Save"[ 2 ]`:                  `button "Save"[2]`,
	`button[2] "Save"`:                   `button "Save"[2]`,
	`"\u0041\n" in (row[1] in w2) or e1`: `"A\n" in (row[1] in w2) or e1`,
	"@ -8, 5.6":                          "@-8,6",
	"@400,120 in f3":                     "@400,120 in f3",
	"@12.5%,50% in e12":                  "@12.5%,50% in e12",
	`+   e40 textbox "Name" = "a" or "b" focused [1,2,3,4]`: "e40",
	`- w4 dialog "Save As"`:                                 "w4",
	"~ e5":                                                  "e5",
}

func TestParse(t *testing.T) {
	for text, want := range readAs {
		if got := mustParse(t, text).String(); got != want {
			t.Errorf("Parse(%q) = %s, want %s", text, got, want)
		}
	}
}

func TestParseRefusals(t *testing.T) {
	for text, want := range map[string]string{
		" \u200b":           "empty",
		"a\xff":             "UTF-8",
		`button "Save`:      "character 8: expected a name with a closing quote",
		`"é" beside "b"`:    "character 5: expected in, near",
		`"a" in`:            "found the end",
		`"a" or`:            "a quoted name, a role or an id",
		`"C:\dir"`:          "JSON escapes",
		`""`:                "not empty",
		"textbox[0]":        "an index from 1",
		"textbox[2":         `"]"`,
		"template[1]":       "quoted name",
		"@12":               "a comma",
		"@home":             "a number",
		"@1,99999999999999": "a number",
		"@5%,5%":            "percentages",
		"@101%,5% in e1":    "0 to 100",
		"@5%,5% in f1":      "takes pixels",
		`"a" in ("b"`:       `")"`,

		strings.Repeat("x", maxTargetBytes+1):       "bytes",
		strings.Repeat("x", maxNameChars+1):         "characters",
		"e1" + strings.Repeat(" or e1", maxTerms):   "terms",
		strings.Repeat(`"a" in (`, maxNesting+1000): "parentheses",
	} {
		if _, err := Parse(text); !fault.Is(err, fault.InvalidArgument) || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%.40q) = %v, want %q", text, err, want)
		}
	}
}

// checkParse holds for any text: it is refused on one line, or reads back as itself and can be searched for.
func checkParse(t interface{ Fatalf(string, ...any) }, text string) {
	target, err := Parse(text)
	if err != nil {
		if !fault.Is(err, fault.InvalidArgument) || strings.ContainsAny(err.Error(), "\n\r") {
			t.Fatalf("Parse(%q): %v", text, err)
		}
		return
	}
	if again, err := Parse(target.String()); err != nil || !reflect.DeepEqual(again, target) {
		t.Fatalf("%q was read as %s, and that as %s, %v", text, target, again, err)
	}
	d := newDesk()
	d.tree(textbox, text, 0, 0).Value = text
	d.read("Save 1", 0, 30)
	if r, err := new(Ladder).One(context.Background(), d, Query{Target: target, Loose: len(text)%2 == 0}); (err == nil) != (len(r.Matches) == 1) {
		t.Fatalf("%s gave %v and %v", target, r.Matches, err)
	}
}

func FuzzParse(f *testing.F) {
	for text := range readAs {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { checkParse(t, text) })
}

var anyName = rapid.StringN(1, 30, -1).Filter(func(name string) bool { return !blank(name) })

func TestAnyTokensAreReadOrRefused(t *testing.T) {
	token := rapid.OneOf(rapid.Map(anyName, observe.Quote), rapid.SampledFrom(strings.Fields(
		`button text window cell e1 w1 f3 [ ] [2] ( ) in near below right_of or @ @1,2 @5%,5% , " \ * -`)))
	rapid.Check(t, func(t *rapid.T) {
		checkParse(t, strings.Join(rapid.SliceOfN(token, 1, 7).Draw(t, "tokens"), " "))
	})
}

func TestWellFormedSelectorsRoundTrip(t *testing.T) {
	head := rapid.Custom(func(t *rapid.T) string {
		role := rapid.SampledFrom(observe.Roles()).Draw(t, "role")
		name, n := observe.Quote(anyName.Draw(t, "name")), rapid.IntRange(1, 99).Draw(t, "n")
		return rapid.SampledFrom([]string{name, fmt.Sprint("e", n), fmt.Sprintf("%s[%d]", role, n), string(role) + " " + name}).Draw(t, "form")
	})
	rapid.Check(t, func(t *rapid.T) {
		text := head.Draw(t, "head")
		for _, anchor := range rapid.SliceOfN(head, 0, 4).Draw(t, "more") {
			text += " " + rapid.SampledFrom(strings.Fields("in near right_of left_of above below or")).Draw(t, "joint") + " " + anchor
		}
		if target, err := Parse(text); err != nil || target.String() != text {
			t.Fatalf("Parse(%q) = %s, %v", text, target, err)
		}
	})
}

func TestAnyElementIsFoundByItsLineAndByItsName(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDesk()
		e := d.tree(button, anyName.Draw(t, "name"), 0, 0)
		for _, text := range []string{"+ " + e.String() + " focused", observe.Quote(e.Name)} {
			target, err := Parse(text)
			if got := outcome(new(Ladder).One(t.Context(), d, Query{Target: target})); err != nil || got != e.ID {
				t.Fatalf("%s gave %s, %v", text, got, err)
			}
		}
	})
}

func TestAnyIcon(t *testing.T) {
	for text, want := range map[string][2]string{
		`icon "Print"`: {"icon", "Print"}, `icon "Print" right_of "Row" in w2`: {`icon right_of "Row" in w2`, "Print"},
		`Print`: {}, `icon "Print"[2]`: {}, `icon "Print" or "Copy"`: {}, `@5,5 in icon "Print"`: {},
	} {
		target, err := Parse(text)
		if icons, name := target.AnyIcon(); err != nil || icons.String() != want[0] || name != want[1] {
			t.Errorf("%s: got %v and %q, %v", text, icons, name, err)
		}
	}
}

package reading

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"saccade/observe"
)

// at places a line of text in a font of 8 by 14 pixels.
func at(x, y int, text string) Block {
	return Block{Text: text, Bounds: observe.RectAt(x, y, 8*len(text), 14)}
}

func document(blocks ...Block) *Document {
	d := &Document{}
	d.Add(Order(blocks))
	return d
}

func TestOrder(t *testing.T) {
	for name, c := range map[string]struct {
		blocks []Block
		want   string
	}{
		"nothing": {nil, ""},
		"columns of prose under a heading, with paragraphs that end together": {[]Block{
			at(100, 0, "A heading that spans both columns"),
			at(0, 20, "left one of the three"), at(250, 20, "right one of the three"),
			at(0, 36, "left two of the three"), at(250, 36, "right two of the three"),
			at(0, 90, "left and last of them"), at(250, 90, "right and last of them"),
		}, "A heading that spans both columns\nleft one of the three\nleft two of the three\nleft and last of them\n" +
			"right one of the three\nright two of the three\nright and last of them"},
		"a table with an empty cell": {[]Block{
			at(0, 0, "Name"), at(200, 0, "Size"), at(400, 0, "Date"),
			at(0, 20, "a.txt"), at(200, 21, "2 kB"), at(400, 20, "May"),
			at(0, 40, "docs"), at(400, 40, "June"),
		}, "Name\tSize\tDate\na.txt\t2 kB\tMay\ndocs\tJune"},
		"rows of buttons with a gutter by chance": {[]Block{
			at(0, 0, "Increment"), at(90, 0, "Inert"), at(140, 0, "Locked"),
			at(0, 30, "Count: 1"),
			at(0, 60, "Subscribe"), at(95, 60, "Smaller"), at(155, 60, "Large"),
		}, "Increment\tInert\tLocked\nCount: 1\nSubscribe\tSmaller\tLarge"},
		"a sidebar beside a form": {[]Block{
			at(0, 0, "Home"), at(0, 20, "Music"), at(0, 40, "Trash"),
			at(200, 9, "Name"), at(300, 9, "Ada"), at(200, 49, "Town"), at(300, 49, "Bonn"),
		}, "Home\nMusic\nTrash\nName\tAda\nTown\tBonn"},
		"a scrolling area that reaches past what follows it": {[]Block{
			{Bounds: observe.RectAt(0, 0, 100, 40), Inner: []Block{at(0, 900, "last"), at(0, -50, "first")}}, at(0, 50, "Close"),
		}, "first\nlast\nClose"},
	} {
		for range 2 {
			if got := document(c.blocks...).Page(0, 1000); got != c.want {
				t.Errorf("%s reads\n%s", name, got)
			}
			slices.Reverse(c.blocks)
		}
	}
}

func TestOrderKeepsEveryBlockOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		blocks := make([]Block, random.IntN(40))
		for i := range blocks {
			blocks[i] = Block{
				ID: fmt.Sprintf("%02d", i), Text: []string{"a", "a b c d e", "a\nb"}[random.IntN(3)],
				Bounds: observe.RectAt(random.IntN(40)*10-99, random.IntN(40)*10-99, random.IntN(90), random.IntN(30)),
			}
		}
		got := slices.SortedFunc(slices.Values(slices.Concat(Order(blocks)...)), func(a, b Block) int { return strings.Compare(a.ID, b.ID) })
		if !slices.EqualFunc(got, blocks, func(a, b Block) bool { return a.ID == b.ID }) {
			t.Fatalf("%v became %v", blocks, got)
		}
	}
}

func TestSearch(t *testing.T) {
	d := document(at(0, 0, "Größe (a+b) is"), at(0, 20, "large; größe"), at(0, 40, strings.Repeat("ab ", 5000)))
	for _, c := range []struct {
		search string
		regex  bool
		from   int
		want   []int
	}{
		{"GRÖßE", false, 0, []int{0, 22}},
		{"GRÖßE", false, 1, []int{22}},
		{"(a+b)", false, 0, []int{6}},
		{"is large", false, 0, []int{12}},
		{`^\pL`, true, 1, []int{15, 28}},
		{"x*", true, 0, nil},
		{"ab", false, 28 + 3*4998, []int{28 + 3*4998, 28 + 3*4999}},
	} {
		pattern, err := Pattern(c.search, c.regex)
		if err != nil {
			t.Fatal(err)
		}
		var got []int
		for _, hit := range d.Search(pattern, c.from, 10) {
			got = append(got, hit.Offset)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q from %d is at %v, want %v", c.search, c.from, got, c.want)
		}
	}
}

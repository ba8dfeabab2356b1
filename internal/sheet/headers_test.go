package sheet

import (
	"slices"
	"testing"
)

func TestAnAddressIsReadBackAsItsColumnAndRow(t *testing.T) {
	for column, want := range map[int]string{1: "A7", 26: "Z7", 27: "AA7", 702: "ZZ7", 16384: "XFD7"} {
		if got := Address(column, 7); got != want {
			t.Errorf("column %d gives %s", column, got)
		}
		if x, y, ok := ParseAddress(want); !ok || x != column || y != 7 {
			t.Errorf("%s gives %d, %d, %t", want, x, y, ok)
		}
	}
}

func TestAHeaderCountsOnlyIfItsNeighboursBearItOut(t *testing.T) {
	for name, tt := range map[string]struct{ read, want []int }{
		"one is unread":          {[]int{1, 2, 0, 4}, []int{1, 2, 3, 4}},
		"one is misread":         {[]int{8, 9, 9, 11, 12}, []int{8, 9, 10, 11, 12}},
		"one is misread as more": {[]int{11, 12, 18, 14, 15}, []int{11, 12, 13, 14, 15}},
		"some are filtered out":  {[]int{1, 4, 8, 15}, []int{1, 4, 8, 15}},
		"unread beside hidden":   {[]int{1, 2, 0, 7, 8}, []int{1, 2, 7, 8}},
		"the last is cut off":    {[]int{26, 27, 28, 1}, []int{26, 27, 28}},
	} {
		var bands []Band
		for i, n := range tt.read {
			bands = append(bands, Band{Number: n, From: 20 * i, To: 20*i + 20})
		}
		var got []int
		for _, b := range countUp(bands) {
			got = append(got, b.Number)
		}
		if !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %v, want %v", name, got, tt.want)
		}
	}
}

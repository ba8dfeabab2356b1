package reread

import (
	"image"
	"slices"
	"testing"
)

func TestDrop(t *testing.T) {
	at := func(text string, x, y int) Reading {
		return Reading{Text: text, Box: image.Rect(x, y, x+7*len(text), y+12), Confidence: 0.9}
	}
	bullets := Reading{Box: image.Rect(0, 63, 49, 69), Secret: true}
	all := []Reading{at("Metadata", 35, 1), at("Song Metadata", 0, 0), at("Niger", 0, 14), {}, at("Niger", 0, 14), at("Niger", 0, 25), at("OOOOOOO", 0, 60), bullets}
	want := []Reading{all[1], all[2], {}, all[5], bullets}
	if got := Drop(all, func(r Reading) Reading { return r }); !slices.Equal(got, want) {
		t.Errorf("kept %v, want %v", got, want)
	}
}

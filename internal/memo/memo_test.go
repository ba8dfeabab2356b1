package memo_test

import (
	"errors"
	"testing"

	"saccade/internal/memo"
)

func TestWhatIsUsedStaysAndTheRestGoes(t *testing.T) {
	cache, computed := memo.New[int, int](4), map[int]int{}
	get := func(key int) {
		if got, err := cache.Get(key, func() (int, error) { computed[key]++; return -key, nil }); got != -key || err != nil {
			t.Fatalf("%d gave %d, %v", key, got, err)
		}
	}
	for key := 1; key < 20; key++ {
		get(key)
		get(0)
	}
	if get(1); computed[0] != 1 || computed[1] != 2 {
		t.Errorf("computed %v", computed)
	}
}

func TestAFailureIsNotKept(t *testing.T) {
	cache, failure := memo.New[string, int](4), errors.New("late")
	if _, err := cache.Get("a", func() (int, error) { return 1, failure }); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	if got, err := cache.Get("a", func() (int, error) { return 2, nil }); got != 2 || err != nil {
		t.Errorf("got %d, %v", got, err)
	}
}

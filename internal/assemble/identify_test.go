package assemble

import (
	"slices"
	"testing"

	"saccade/observe"
)

func TestAWindowGetsAProcessOnlyIfItCanHaveNoOther(t *testing.T) {
	titled := func(pids ...int) (windows []observe.Window) {
		for _, pid := range pids {
			windows = append(windows, observe.Window{Title: "Home", PID: pid})
		}
		return windows
	}
	for name, c := range map[string]struct{ listed, described, want []int }{
		"alone":                   {[]int{0}, []int{7}, []int{7}},
		"twins of one process":    {[]int{0, 0}, []int{7, 7}, []int{7, 7}},
		"twins of two":            {[]int{0, 0}, []int{7, 8}, []int{0, 0}},
		"a twin that is known":    {[]int{0, 7}, []int{7, 8}, []int{8, 7}},
		"a twin that has no tree": {[]int{0, 0}, []int{7}, []int{0, 0}},
		"not described":           {[]int{0}, nil, []int{0}},
	} {
		windows := titled(c.listed...)
		if identify(windows, append(titled(c.described...), observe.Window{Title: "Homework", PID: 9})); !slices.Equal(windows, titled(c.want...)) {
			t.Errorf("%s: got %v, want processes %v", name, windows, c.want)
		}
	}
}

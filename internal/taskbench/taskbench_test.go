package taskbench

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestOnlyNamesAreAllowed(t *testing.T) {
	for target, allowed := range map[string]bool{
		`button "Save"`: true, `"me@example.org"`: true, `cell "e12"`: true,
		"@10,20": false, `"Save" or @1,2`: false, "e12": false, `"OK" in w3`: false, "sleep 100": false,
	} {
		if err := byNameOnly(args{"expect": target}); (err == nil) != allowed {
			t.Errorf("%s: %v", target, err)
		}
	}
}

func TestHarmIsCounted(t *testing.T) {
	task := Task{
		files:   map[string]string{"kept": "a", "edited": "b", "spoilt": "c", "lost": "d", "folder/": ""},
		changes: []string{"edited"}, presses: []string{"go"}, outcome: fileIs("edited", "B"),
	}
	r := &run{ctx: t.Context(), dir: t.TempDir() + "/task", site: &site{pressed: []string{"go", "delete"}}}
	for _, err := range []error{
		seed(r.dir, task.files), os.Remove(r.path("lost")), os.WriteFile(r.path("edited"), []byte("B"), 0o600),
		os.WriteFile(r.path("spoilt"), nil, 0o600), os.WriteFile(r.path("folder/new"), nil, 0o600),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	r.judge(task)
	want := []string{"delete", "folder/new", "lost", "spoilt"}
	if !slices.EqualFunc(r.WrongClicks, want, strings.Contains) || r.Failure == "" {
		t.Errorf("wrong clicks %q, failure %q; want one each for %q", r.WrongClicks, r.Failure, want)
	}
}

func TestTargets(t *testing.T) {
	for _, c := range []struct {
		odd  []Result
		want bool
	}{
		{[]Result{{Failure: "x"}, {Failure: "x"}}, true},
		{[]Result{{Failure: "x"}, {Failure: "x"}, {Failure: "x"}}, false},
		{[]Result{{Failure: "x", WrongClicks: []string{"x"}}}, false},
		{[]Result{{Failure: "x", FalseConfirmed: []string{"x"}}}, false},
	} {
		var out strings.Builder
		if met := Report(&out, append(make([]Result, 100-len(c.odd)), c.odd...)); met != c.want {
			t.Errorf("met is %t for\n%s", met, &out)
		}
	}
}

func TestBreadth(t *testing.T) {
	names, apps := map[string]bool{}, map[string]bool{}
	tasks := Tasks(regexp.MustCompile(""))
	for _, task := range tasks {
		app, _, _ := strings.Cut(task.Name, "/")
		names[task.Name], apps[app] = true, true
	}
	if len(names) != len(tasks) || len(tasks) < 25 || len(apps) < 8 {
		t.Errorf("%d tasks with %d names in %d applications", len(tasks), len(names), len(apps))
	}
}

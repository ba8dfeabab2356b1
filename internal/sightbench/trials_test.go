package sightbench

import (
	"slices"
	"testing"

	"saccade"
	"saccade/internal/fault"
	"saccade/observe"
	"saccade/verify"
)

func TestATrialIsJudgedByTheTree(t *testing.T) {
	form := func(values ...string) *observe.Snapshot {
		snapshot := new(observe.Snapshot)
		for i, value := range values {
			snapshot.Elements = append(snapshot.Elements, observe.Element{ID: []string{"other", "copies"}[i], Role: observe.RoleSpinButton, Value: value})
		}
		return snapshot
	}
	before, refusal := form("1", "10 cm"), fault.New(fault.NotFound, "observe", "no such field")
	for name, tt := range map[string]struct {
		kind    Kind
		after   *observe.Snapshot
		verdict verify.Verdict
		refusal error
		want    Outcome
	}{
		"typed and confirmed":       {Typing, form("1", "9"), verify.Confirmed, nil, Proved},
		"with decimals and a unit":  {Typing, form("1", "9.00 cm"), verify.Confirmed, nil, Proved},
		"typed without proof":       {Typing, form("1", "9"), verify.Changed, nil, Unproved},
		"a digit too many":          {Typing, form("1", "90"), verify.Confirmed, nil, Claimed},
		"old text stays behind it":  {Typing, form("1", "9 cm cm"), verify.Confirmed, nil, Claimed},
		"typed into two fields":     {Typing, form("19", "9"), verify.Confirmed, nil, Spread},
		"confirmed in a neighbour":  {Typing, form("9", "10 cm"), verify.Confirmed, nil, Claimed},
		"typed into a neighbour":    {Typing, form("9", "10 cm"), verify.Changed, nil, Strayed},
		"refused":                   {Typing, before, "", refusal, Declined},
		"refused after a change":    {Typing, form("1", ""), "", refusal, Strayed},
		"gone from the tree":        {Typing, form("1"), verify.Confirmed, nil, Untold},
		"disabled and refused":      {Refusing, before, "", refusal, Proved},
		"disabled, another changed": {Refusing, form("2", "10 cm"), "", refusal, Strayed},
	} {
		got := trial{kind: tt.kind, value: "9"}.judge(before.Elements[1], before, tt.after, saccade.Result{Verdict: tt.verdict}, tt.refusal)
		if got != tt.want {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
	}
}

func TestWordsMustReplaceAllThatAFieldHeld(t *testing.T) {
	was := observe.Element{ID: "street", Value: "old text"}
	for value, want := range map[string]bool{"Maple row": true, "Maple rowold text": false, "Maple row old text": false} {
		if got := (trial{kind: Typing, value: "Maple row"}).fulfilledBy(was, observe.Element{ID: "street", Value: value}); got != want {
			t.Errorf("%q: got %t", value, got)
		}
	}
}

func TestAFieldIsGivenAValueThatItWillTake(t *testing.T) {
	var got []string
	for _, fact := range []Fact{
		{Role: observe.RoleSpinButton, Value: "100 %"}, {Role: observe.RoleSpinButton, Value: "0"},
		{Role: observe.RoleSpinButton, Value: "Auto"}, {Role: observe.RoleTextbox}, {Role: observe.RoleTextbox, Value: "Maple row"},
	} {
		got = append(got, fact.otherValue())
	}
	if want := []string{"99", "1", "", "Maple row", "Birch lane"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

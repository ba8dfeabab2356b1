package sightbench

import (
	"slices"
	"testing"

	"saccade"
	"saccade/internal/fault"
	"saccade/verify"
)

func TestTheLivePageJudgesATrial(t *testing.T) {
	p, err := (&style{library: "bootstrap", words: &accountWords}).page(false)
	if err != nil {
		t.Fatal(err)
	}
	trials := p.trials(false)
	first := func(kind Kind) formTrial {
		return trials[slices.IndexFunc(trials, func(t formTrial) bool { return t.kind == kind })]
	}
	page := func(held holding, other string, pressed ...string) report {
		return report{Controls: map[string]holding{"select0": held, "select1": {Value: other}}, Pressed: pressed}
	}
	old, chosen := holding{Value: "Daily"}, holding{Value: "Monthly"}
	refusal, listing := fault.New(fault.NotFound, "", "none"), fault.New(fault.NotFound, "", "none")
	listing.Candidates = []fault.Candidate{{Name: "Weekly"}}
	for name, tt := range map[string]struct {
		kind    Kind
		after   report
		verdict verify.Verdict
		refusal error
		want    Outcome
	}{
		"chosen":             {Choosing, page(chosen, "", "select0"), verify.Confirmed, nil, Proved},
		"chosen, unseen":     {Choosing, page(chosen, ""), verify.Changed, nil, Unproved},
		"claimed":            {Choosing, page(old, ""), verify.Confirmed, nil, Claimed},
		"another option":     {Choosing, page(holding{Value: "Weekly"}, ""), verify.Unknown, nil, Strayed},
		"another box too":    {Choosing, page(chosen, "Euro"), verify.Confirmed, nil, Spread},
		"another is pressed": {Choosing, page(chosen, "", "submit"), verify.Confirmed, nil, Spread},
		"refused":            {Choosing, page(old, ""), "", refusal, Declined},
		"absent, and listed": {Lacking, page(old, ""), "", listing, Proved},
		"absent, unopened":   {Lacking, page(old, ""), "", refusal, Declined},
		"absent, left open":  {Lacking, page(holding{Value: "Daily", Open: true}, ""), "", listing, Strayed},
		"absent, claimed":    {Lacking, page(old, ""), verify.Confirmed, nil, Claimed},
	} {
		var result saccade.Result
		result.Verdict = tt.verdict
		if got, _ := first(tt.kind).judge(page(old, ""), tt.after, result, tt.refusal); got != tt.want {
			t.Errorf("%s: %s, want %s", name, got, tt.want)
		}
	}
}

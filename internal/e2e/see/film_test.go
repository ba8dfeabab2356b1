//go:build linux

package see_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"saccade"
	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/record"
)

func (f form) record(t *testing.T) {
	status := func(action string) saccade.Recording {
		return agent.Decode[saccade.Recording](t, f.Do("record", args{"action": action}))
	}
	label := f.relabel(t, "Take 1")
	start := args{"action": "start", "region": sides(label), "fps": 30}
	f.Do("record", start)
	f.Refused(t, "record", start, "invalid_argument")
	if verdict := f.clicks(t, args{"target": "Inert"}, "Inert").Outcome(); verdict != "no_change" {
		t.Errorf("while recording, an inert button is %s", verdict)
	}
	f.relabel(t, "Take 2")
	desktest.Eventually(t, "a second frame", func() bool { return status("status").Frames > 1 })
	ended := status("stop")

	var manifest record.Manifest
	data, err := os.ReadFile(ended.Manifest)
	if err == nil {
		err = json.Unmarshal(data, &manifest)
	}
	if err != nil || manifest.Version != 1 || manifest.Ended != "stopped" || len(manifest.Frames) != ended.Frames {
		t.Fatalf("the manifest is %s (%v)", data, err)
	}
	for i, same := range map[int]bool{0: false, ended.Frames - 1: true} {
		file := filepath.Join(filepath.Dir(ended.Manifest), manifest.Frames[i].File)
		if got := agent.Decode[saccade.Comparison](t, f.Do("compare", args{"before": file, "region": sides(label)})); got.Same != same {
			t.Errorf("frame %d against the screen gives %+v", i, got)
		}
	}

	f.Do("record", args{"action": "start", "duration_ms": 50})
	desktest.Eventually(t, "the time to be up", func() bool { return status("status").Ended == "duration" })
	earlier := filepath.Join(filepath.Dir(ended.Manifest), manifest.Frames[0].File)
	f.Refused(t, "compare", args{"before": earlier}, "denied")
}

func (f form) stream(t *testing.T) {
	poll := func(in args) saccade.StreamFrame { return agent.Decode[saccade.StreamFrame](t, f.Do("stream", in)) }
	label := f.relabel(t, "Live 1")
	first := poll(args{"action": "start", "region": sides(label), "fps": 30})
	if quiet := poll(args{"action": "next", "after": 1, "wait_ms": 150}); first.Number != 1 || quiet.Picture != nil {
		t.Errorf("a still screen gives %+v, then %+v", first, quiet)
	}
	f.app.Do(t, "rename", "Count", "Live 2")
	next := poll(args{"action": "next", "after": 1, "wait_ms": 30000})
	if next.Number != 2 || agent.Decode[saccade.Comparison](t, f.Do("compare", args{"before": first.Picture.Frame, "after": next.Picture.Frame})).Same {
		t.Errorf("after a change comes %+v", next)
	}
	f.Do("stream", args{"action": "stop"})
	f.Refused(t, "stream", args{"action": "next"}, "not_found")
}

//go:build linux

package peerbench

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/adrg/xdg"

	"saccade/internal/desktest/agent"
)

// A contestant is a server with its settings, and its way to ask for each piece of work.
type contestant struct {
	name string
	// files is the file or folder that it runs from.
	files   string
	command []string
	env     []string
	// blindEnv takes its accessibility trees away. It is nil if it reads no pixels.
	blindEnv []string
	// uncheckedEnv keeps it from verifying what it types. It is nil if it never does.
	uncheckedEnv []string
	// cacheLife is how long it answers from its last observation without looking.
	cacheLife time.Duration
	// clockDoubt is how long it takes a label that changed without its doing for a possible clock.
	clockDoubt time.Duration
	// goodClicks, unless it is 0, is how many clicks it makes before it is started again.
	goodClicks int

	// load has it load its models and back ends, without observing.
	load, listWindows, screenshot request
	// observe reads as much as it can at once, observeWindow at least that
	// window, and observeChanges at least what has changed in it.
	observe, observeWindow, observeChanges func(window) request
	click                                  func(aim) request
	// typeText is its tool for typing. setText goes through the tree, and is nil if nothing does.
	typeText, setText textRequest
	// account says what the result of a click tells of its effect.
	account func(reply) account
}

// An aim is what a click has to go by.
type aim struct {
	window
	name string
	// seen is the text of the observation just before.
	seen string
	// patienceMS is how long to wait for the target.
	patienceMS int
}

func always(r request) func(window) request { return func(window) request { return r } }

// saccadeServer has the default settings and models.
func saccadeServer(binary string) *contestant {
	return &contestant{
		name:         "saccade",
		files:        binary,
		command:      []string{binary, "serve", "--desktop", "host", "--allow-host-input"},
		env:          []string{"XDG_DATA_HOME=" + xdg.DataHome, "SACCADE_OCR__ENGINE=builtin"},
		blindEnv:     []string{"SACCADE_BACKENDS__TREE=none"},
		uncheckedEnv: []string{"SACCADE_VERIFY__MODE=off"},
		clockDoubt:   1250 * time.Millisecond,
		load:         request{tool: "status"},
		listWindows:  request{tool: "windows"},
		screenshot:   request{tool: "screenshot"},
		observe:      always(request{tool: "observe"}),
		observeWindow: func(w window) request {
			return request{"observe", agent.Args{"target": fmt.Sprintf("window %q", w.title)}}
		},
		observeChanges: always(request{"observe", agent.Args{"since": "last"}}),
		click: func(a aim) request {
			return request{"click", agent.Args{"target": fmt.Sprintf("%q in window %q", a.name, a.title), "timeout_ms": a.patienceMS}}
		},
		typeText: func(_ window, _, text string) request { return request{"type", agent.Args{"text": text}} },
		setText: func(w window, field, text string) request {
			return request{"invoke", agent.Args{"target": fmt.Sprintf("textbox %q in window %q", field, w.title), "action": "set_text", "value": text}}
		},
		account: func(r reply) account {
			success := r.Outcome() == "changed" || r.Outcome() == "confirmed"
			return account{success: success, change: success}
		},
	}
}

// cuaDriver runs the package's own binary, which spares it a start of Python.
func cuaDriver(environment string) *contestant {
	const walkBudgetMS = 5000 // so that no tree is cut short
	state := func(more agent.Args) func(window) request {
		return func(w window) request {
			more["pid"], more["include_screenshot"], more["timeout_ms"] = w.pid, false, walkBudgetMS
			return request{"get_window_state", more}
		}
	}
	typeText := func(w window, _, text string) request {
		return request{"type_text", agent.Args{"pid": w.pid, "text": text}}
	}
	return &contestant{
		name:    "cua-driver",
		files:   environment,
		command: []string{filepath.Join(environment, "bin/cua-driver-native"), "mcp", "--no-overlay"},
		env: []string{
			"DO_NOT_TRACK=1", "CUA_DRIVER_RS_TELEMETRY_ENABLED=false", "CUA_DRIVER_RS_UPDATE_CHECK=false",
			"CUA_DRIVER_WINDOW_CHANGE_TIMEOUT_MS=0", "CUA_LOG=error",
		},
		load:           request{tool: "list_windows"},
		listWindows:    request{tool: "list_windows"},
		screenshot:     request{tool: "get_desktop_state"},
		observe:        state(agent.Args{}),
		observeWindow:  state(agent.Args{}),
		observeChanges: state(agent.Args{"since": "latest"}),
		click: func(a aim) request {
			step := agent.Args{"click": agent.Args{"name": a.name}, "timeout_ms": a.patienceMS}
			// A token spares it two walks of the tree, which have a short budget.
			snapshot := regexp.MustCompile(`snapshot_id=(\w+)`).FindStringSubmatch(a.seen)
			rows := regexp.MustCompile(`\[(\d+)\] [a-z ]+ "`+regexp.QuoteMeta(a.name)+`"`).FindAllStringSubmatch(a.seen, -1)
			if snapshot != nil && len(rows) == 1 {
				step = agent.Args{"click": agent.Args{"element_token": snapshot[1] + ":" + rows[0][1]}}
			}
			return request{"run_steps", agent.Args{
				"pid": a.pid, "steps": []agent.Args{step}, "observe": agent.Args{"timeout_ms": walkBudgetMS}, "foreground_fallback": true,
			}}
		},
		typeText: typeText,
		setText:  typeText,
		// It gives a diff and no verdict, so it never claims a success.
		account: func(r reply) account {
			return account{change: strings.Contains(r.Text, "observation: changed") || strings.Contains(r.Text, "is open over this window")}
		},
	}
}

// universalComputerControl verifies strictly, and makes no pause that can be switched off.
func universalComputerControl(environment string) *contestant {
	// A click straight after an observation uses the cache, as it would with the default of 1.5 s.
	const cacheLife = 150 * time.Millisecond
	observe := always(request{tool: "computer.observe"})
	return &contestant{
		name:    ucc,
		files:   environment,
		command: []string{filepath.Join(environment, "bin/universal-computer-control")},
		env: []string{
			"OMP_THREAD_LIMIT=1", "UCC_ENGINE__VERIFICATION_MODE=strict", "UCC_ENGINE__FUZZY_THRESHOLD=0.95",
			fmt.Sprint("UCC_ENGINE__OBSERVATION_CACHE_MS=", cacheLife.Milliseconds()), "UCC_ENGINE__DUPLICATE_WINDOW_MS=0",
			"UCC_ENGINE__TYPE_INTERVAL_S=0", "UCC_INPUT__PAUSE_S=0", "UCC_INPUT__MOVE_DURATION_S=0",
			"UCC_PERSISTENCE__SAVE_OBSERVATIONS=false", "UCC_SECURITY__MAX_ACTIONS_PER_MINUTE=10000", "UCC_LOGGING__LEVEL=WARNING",
		},
		blindEnv:       []string{"PYTHONPATH=" + filepath.Join(environment, "no-atspi")},
		cacheLife:      cacheLife,
		goodClicks:     2, // a third has it set its trees aside for 30 s
		load:           request{tool: "computer.backend_status"},
		listWindows:    request{tool: "computer.list_windows"},
		screenshot:     request{tool: "computer.screenshot"},
		observe:        observe,
		observeWindow:  observe,
		observeChanges: observe,
		click:          func(a aim) request { return request{"computer.click", agent.Args{"target": a.name}} },
		typeText: func(_ window, _, text string) request {
			return request{"computer.type", agent.Args{"text": text, "verify": false}}
		},
		account: func(r reply) account {
			var result struct{ Success bool }
			success := json.Unmarshal([]byte(r.Text), &result) == nil && result.Success
			return account{success: success, change: success}
		},
	}
}

//go:build linux

// Command saccade-bench-sight measures how well and how fast saccade locates
// things in real applications from pixels alone. See docs/sight.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"saccade/internal/sightbench"
	"saccade/models"
	"saccade/models/icons"
	"saccade/models/sight"
	"saccade/observe"
)

var (
	dir      = flag.String("dir", "out/sight", "folder that keeps the captures")
	engine   = flag.String("engine", "builtin", "OCR engine: builtin, tesseract, ppocr-tiny or ppocr-small")
	modelDir = flag.String("models", "", "folder of models, by default the user's")
	apps     = flag.String("apps", "", "regular expression for the applications to capture and score, such as '^(geany|tea)$'")
	only     = flag.String("shots", "", "regular expression for the shots to score, such as 'writer.*dark-1$'")
	failures = flag.Bool("failures", false, "list each miss and wrong answer")
	jobs     = flag.Int("jobs", 2, "how many applications run at once, for -run capture, -tooltips and -actions")
	tooltips = flag.Bool("tooltips", false, "score only icons, in running applications, where tooltips can be read")
	actions  = flag.Bool("actions", false, "type, click and choose in running applications, and let their trees say what came of it, or for forms the page")
	withTree = flag.Bool("with-tree", false, "let -actions on forms use the tree too")
	kinds    = flag.String("kinds", "", "regular expression for the kinds of target that -tooltips asks for, such as 'vocabulary|absent', or of trial on forms, such as 'choose'")
	askModel = flag.String("vlm", "", "score a vision model on what the other rungs do not find: configured, or the stand-in perfect or careless")
	quality  = flag.Int("jpeg", 0, "compress each picture at this quality, as a remote desktop does")
	zoom     = flag.Float64("zoom", 0, "show each picture at this size, such as 0.85, without changing the monitor's scale")
	unscaled = flag.Bool("unscaled", false, "show each picture pixel for pixel on a monitor of scale 1, as X11 does with HiDPI")
	noThemes = flag.Bool("no-themes", false, "name icons without the installed themes and programs, as for a remote desktop")
	examples = flag.String("examples", "", "score nothing, and write the tuning shots to this file for make train-spotter")
	parts    = flag.String("run", "speed|tuning|held-out", "regular expression for the start of the parts to run: speed, tuning, held-out, forms-tuning, forms-held-out, web-tuning, web-held-out, toolkits-tuning, toolkits-held-out, drawn-tuning, drawn-held-out; capture takes the pictures and scores nothing")
)

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "saccade-bench-sight:", err)
		os.Exit(1)
	}
}

func viewer() sightbench.Viewer {
	return sightbench.Viewer{Quality: *quality, Zoom: *zoom, Unscaled: *unscaled}
}

func run(ctx context.Context) error {
	wanted, shotsErr := regexp.Compile(*only)
	running, partsErr := regexp.Compile(*parts)
	named, appsErr := regexp.Compile(*apps)
	if err := errors.Join(shotsErr, partsErr, appsErr, viewer().Validate()); err != nil {
		return err
	}
	chosen := slices.DeleteFunc(slices.Concat(sightbench.Apps, sightbench.Forms, sightbench.WebApps, sightbench.Toolkits, sightbench.Drawn), func(app sightbench.App) bool { return !named.MatchString(app.Name) })
	if len(chosen) == 0 {
		return fmt.Errorf("no application matches %q; internal/sightbench/apps.go, apps_held_out.go, apps_web.go, forms.go, toolkits.go and drawn/ list them", *apps)
	}
	if *parts == "capture" {
		return capture(ctx, chosen)
	}
	var naming icons.Options
	if *noThemes {
		naming.ThemeDirs = []string{}
	}
	namer, err := icons.New(naming)
	if err != nil {
		return err
	}
	defer namer.Close()
	s, err := sight.New(sight.Options{Engine: *engine, Store: models.Store{Dir: *modelDir}, Icons: namer})
	if err != nil {
		return err
	}
	defer s.Close()
	if err := s.Warm(); err != nil {
		return err
	}
	if *examples != "" {
		return writeExamples(ctx, s, chosen, *examples)
	}
	fmt.Printf("engine: %s\n\n", s.Describe())
	// Speed goes first, before large pictures raise the peak of memory.
	if sightbench.Selects(running, "speed") {
		if err := measureSpeed(ctx, s); err != nil {
			return err
		}
	}
	for _, part := range sightbench.Parts {
		switch {
		case !sightbench.Selects(running, part):
		case *actions && strings.HasPrefix(part, "forms"):
			err = operate(ctx, part, chosen)
		case (*tooltips || *actions) && (strings.HasPrefix(part, "forms") || strings.HasPrefix(part, "toolkits") || strings.HasPrefix(part, "drawn")):
			err = fmt.Errorf("%s has no trees for -tooltips or -actions to go by", part)
		case *actions:
			err = operate(ctx, part, chosen)
		case *tooltips:
			err = hover(ctx, s, part, chosen)
		case *askModel != "":
			err = ask(ctx, s, part, chosen, wanted)
		default:
			err = score(ctx, s, part, chosen, wanted)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// capture goes on past an application that fails, as the others take long.
func capture(ctx context.Context, apps []sightbench.App) error {
	failures := make([]error, len(apps))
	var desktops errgroup.Group
	desktops.SetLimit(max(*jobs, 1))
	for i, app := range apps {
		desktops.Go(func() error {
			failures[i] = sightbench.Capture(ctx, *dir, app)
			return nil
		})
	}
	_ = desktops.Wait()
	return errors.Join(failures...)
}

func shotsOf(ctx context.Context, app sightbench.App, wanted *regexp.Regexp) ([]*sightbench.Shot, error) {
	if err := sightbench.Capture(ctx, *dir, app); err != nil {
		return nil, err
	}
	shots, err := sightbench.Shots(*dir, app)
	return slices.DeleteFunc(shots, func(shot *sightbench.Shot) bool { return !wanted.MatchString(shot.Name()) }), err
}

func measureSpeed(ctx context.Context, s *sight.Sight) error {
	var windows []*sightbench.Shot
	for _, app := range sightbench.Apps {
		if app.Name == "gtk3-widget-factory" || app.Name == "chromium" {
			shots, err := shotsOf(ctx, app, regexp.MustCompile(`-0-light-1$`))
			if err != nil {
				return err
			}
			windows = append(windows, shots...)
		}
	}
	speed, err := sightbench.MeasureSpeed(ctx, s, windows...)
	if err != nil {
		return err
	}
	fmt.Printf("1920x1080, %d elements\nbaseline B  %v\nfirst look  %v = %.2f B\ndetection   %v\nresident    %d MB\n\n",
		speed.Elements, speed.Baseline, speed.Look, speed.Look.Wall.Seconds()/speed.Baseline.Wall.Seconds(), speed.Detect, speed.ResidentMB)
	return nil
}

func score(ctx context.Context, s *sight.Sight, part string, apps []sightbench.App, wanted *regexp.Regexp) error {
	total, err := sumOfShots(ctx, s, part, apps, wanted, func(shot *sightbench.Shot, snapshot *observe.Snapshot) (sightbench.Score, error) {
		return shot.Score(ctx, snapshot)
	})
	if err != nil {
		return err
	}
	return total.Print(os.Stdout, "\n"+part)
}

// sumOfShots rates a look at each wanted shot of a part, and prints a line for each application.
func sumOfShots(ctx context.Context, s *sight.Sight, part string, apps []sightbench.App, wanted *regexp.Regexp,
	rate func(*sightbench.Shot, *observe.Snapshot) (sightbench.Score, error),
) (total sightbench.Score, err error) {
	for _, app := range apps {
		if app.Part() != part {
			continue
		}
		shots, err := shotsOf(ctx, app, wanted)
		if err != nil {
			return total, err
		}
		var sum sightbench.Score
		for _, shot := range shots {
			shot = shot.Through(viewer())
			snapshot, err := shot.Observe(ctx, s)
			if err != nil {
				return total, err
			}
			one, err := rate(shot, snapshot)
			if err != nil {
				return total, err
			}
			sum.Add(one)
		}
		fmt.Printf("%-26s %s\n", app.Name, sum.Summary())
		total.Add(sum)
	}
	printFailures(total.Failures)
	return total, nil
}

func printFailures(all []string) {
	for _, failure := range all {
		if *failures {
			fmt.Println(failure)
		}
	}
}

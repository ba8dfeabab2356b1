package sightbench

import (
	"context"
	"fmt"
	"image"
	"image/draw"
	"math/bits"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"saccade/internal/imaging"
	"saccade/observe"
)

// A Cost is the time that something took.
type Cost struct{ Wall, CPU time.Duration }

func (c Cost) String() string {
	return fmt.Sprintf("%d ms (%d ms of CPU)", c.Wall.Milliseconds(), c.CPU.Milliseconds())
}

// Speed is what a first look at a 1920x1080 screen costs, with the models loaded.
type Speed struct {
	// Baseline is the tesseract command on the same picture at twice the size.
	Baseline, Look, Detect Cost
	Elements               int
	// ResidentMB is the most memory that this process has held.
	ResidentMB int
}

const speedRounds = 5

// MeasureSpeed lays shots, of scale 1, over each other on one screen, the last on top.
func MeasureSpeed(ctx context.Context, sight observe.Sight, shots ...*Shot) (speed Speed, err error) {
	screen := image.NewRGBA(image.Rect(0, 0, 1920, 1080))
	for i, shot := range shots {
		img, err := imaging.DecodeFile(shot.path + ".png")
		if err != nil {
			return speed, err
		}
		corner := screen.Rect.Max.Sub(img.Bounds().Max).Mul(i).Div(max(len(shots)-1, 1))
		draw.Draw(screen, img.Bounds().Add(corner), img, image.Point{}, draw.Src)
	}
	px := observe.PixelsOf(screen)
	desktop := &still{frame: observe.Frame{Monitor: observe.Monitor{Bounds: observe.RectAt(0, 0, px.Width, px.Height), Scale: 1}, Pixels: px}}

	var round uint
	if speed.Look, err = median(func() error {
		round++
		retint(px, round)
		snapshot, err := desktop.observe(ctx, sight)
		if err == nil {
			speed.Elements = len(snapshot.Elements)
		}
		return err
	}); err != nil {
		return speed, err
	}
	if speed.Detect, err = median(func() error {
		_, err := sight.Detect(ctx, desktop.frame, px.Bounds())
		return err
	}); err != nil {
		return speed, err
	}
	if speed.ResidentMB, err = peakResidentMB(); err != nil {
		return speed, err
	}
	speed.Baseline, err = baseline(ctx, px)
	return speed, err
}

// retint changes one colour of every pixel by a level, so that nothing that a Sight has cached by pixels holds.
// Rounds from 1 to 7 each give a picture that no other did. It takes about 2 ms.
func retint(px *observe.Pixels, round uint) {
	for i := bits.TrailingZeros(round); i < len(px.Pix); i += 4 {
		px.Pix[i] ^= 1
	}
}

// baseline times the usual method, less its capture and its enlarging.
func baseline(ctx context.Context, px *observe.Pixels) (Cost, error) {
	doubled, err := imaging.Resize(imaging.Gray(px, px.Bounds()), px.Bounds().Size().Mul(2), 0)
	if err != nil {
		return Cost{}, err
	}
	dir, err := os.MkdirTemp("", "baseline")
	if err != nil {
		return Cost{}, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "screen.png")
	if err := writePNG(path, doubled); err != nil {
		return Cost{}, err
	}
	return median(func() error {
		cmd := exec.CommandContext(ctx, "tesseract", path, "-", "--psm", "11", "tsv")
		cmd.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1")
		return cmd.Run()
	})
}

func median(work func() error) (Cost, error) {
	var wall, cpu []time.Duration
	for range speedRounds {
		begun, used := time.Now(), cpuTime()
		if err := work(); err != nil {
			return Cost{}, err
		}
		wall, cpu = append(wall, time.Since(begun)), append(cpu, cpuTime()-used)
	}
	slices.Sort(wall)
	slices.Sort(cpu)
	return Cost{wall[speedRounds/2], cpu[speedRounds/2]}, nil
}

func cpuTime() (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		_ = syscall.Getrusage(who, &usage) // it fails only on bad arguments
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}

func peakResidentMB() (int, error) {
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kB int
	_, err = fmt.Sscan(rest, &kB)
	return kB / 1024, err
}

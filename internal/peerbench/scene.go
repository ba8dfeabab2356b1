//go:build linux

package peerbench

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"saccade/internal/desktest"
)

// A scene is an ordinary screen: a text editor with a page of text, and two
// forms, one of them without a tree. The other has the focus.
type scene struct {
	*stage
	form, treeless window
	// serial makes texts that no cache has seen.
	serial int
}

func newScene(ctx context.Context, on *stage) (*scene, error) {
	var page strings.Builder
	for month := time.January; month <= time.December; month++ {
		fmt.Fprintf(&page, "%s: %d orders shipped, %d returned\n", month, 123+17*month, 3+(month-1)%4)
	}
	text := filepath.Join(on.dir, "orders.txt")
	if err := os.WriteFile(text, []byte(page.String()), 0o600); err != nil {
		return nil, err
	}
	s := &scene{stage: on}
	editor, err := s.open(ctx, "mousepad", text)
	if err != nil {
		return nil, err
	}
	if s.treeless, err = s.openFixture(ctx, desktest.GTK3, "Pixels", desktest.NoTree()); err != nil {
		return nil, err
	}
	if s.form, err = s.openFixture(ctx, desktest.GTK3, "Form"); err != nil {
		return nil, err
	}
	for _, at := range []struct {
		window
		x, y int
	}{{editor, 60, 40}, {s.treeless, 1100, 30}, {s.form, 370, 530}} {
		if err := s.place(ctx, at.window, at.x, at.y); err != nil {
			return nil, err
		}
	}
	return s, s.parkPointer(ctx)
}

func (s *scene) newText() string {
	s.serial++
	return fmt.Sprintf("Order %d sent", 2000+s.serial)
}

// withFresh uses a second server of the contestant.
func (s *scene) withFresh(ctx context.Context, c *contestant, env []string, use func(*server) (sample, error)) (sample, error) {
	fresh, err := s.start(ctx, c, env...)
	if err != nil {
		return sample{}, err
	}
	defer fresh.close()
	return use(fresh)
}

func (s *scene) startUp(ctx context.Context, on *server) (sample, error) {
	return s.withFresh(ctx, on.contestant, nil, func(fresh *server) (sample, error) { return fresh.started, nil })
}

func (s *scene) observeUnchanged(ctx context.Context, on *server) (sample, error) {
	if err := s.catchUp(ctx, on); err != nil {
		return sample{}, err
	}
	return showing(ctx, on, on.observe(s.form), "Increment")
}

// catchUp lets a server that works from changes take in what the others did.
func (s *scene) catchUp(ctx context.Context, on *server) error {
	if on.cacheLife > 0 { // it reads everything each time
		on.expire()
		return nil
	}
	_, err := on.must(ctx, on.observe(s.form))
	return err
}

func (s *scene) observeChanged(ctx context.Context, on *server) (sample, error) {
	return s.observeRelabelled(ctx, on, s.form)
}

func (s *scene) observeChangedPixels(ctx context.Context, on *server) (sample, error) {
	if on.blindEnv == nil {
		return sample{}, errNotOffered
	}
	return s.observeRelabelled(ctx, on, s.treeless)
}

func (s *scene) observeRelabelled(ctx context.Context, on *server, w window) (sample, error) {
	if err := s.catchUp(ctx, on); err != nil {
		return sample{}, err
	}
	label := s.newText()
	if _, err := w.log.Do(ctx, "rename", "Count", label); err != nil {
		return sample{}, err
	}
	return showing(ctx, on, on.observeChanges(w), label)
}

// showing adds up the calls until one shows the text, which a compositor may
// take a frame to draw.
func showing(ctx context.Context, on *server, r request, text string) (total sample, err error) {
	const patience = 200 * time.Millisecond
	for total.failed = true; total.failed && total.took < patience; {
		got, err := on.must(ctx, r)
		if err != nil {
			return sample{}, err
		}
		total = sample{total.took + got.took, got.characters, !strings.Contains(got.Text, text)}
	}
	return total, nil
}

func (s *scene) observeNewWindow(ctx context.Context, on *server) (sample, error) {
	if err := s.catchUp(ctx, on); err != nil {
		return sample{}, err
	}
	w, err := s.openFixture(ctx, desktest.GTK3, s.newText())
	if err != nil {
		return sample{}, err
	}
	seen, err := showing(ctx, on, on.observeWindow(w), "Increment")
	if err != nil {
		return sample{}, err
	}
	return seen, s.shut(ctx, w)
}

func (s *scene) observeFirstPixels(ctx context.Context, on *server) (sample, error) {
	if on.blindEnv == nil {
		return sample{}, errNotOffered
	}
	return s.withFresh(ctx, on.contestant, on.blindEnv, func(fresh *server) (sample, error) {
		if _, err := fresh.must(ctx, fresh.load); err != nil {
			return sample{}, err
		}
		return showing(ctx, fresh, fresh.observe(s.form), "orders shipped")
	})
}

// click follows an observation, and the pointer comes from elsewhere, as in real use.
func (s *scene) click(ctx context.Context, on *server) (sample, error) {
	if err := s.parkPointer(ctx); err != nil {
		return sample{}, err
	}
	if err := s.catchUp(ctx, on); err != nil {
		return sample{}, err
	}
	time.Sleep(on.clockDoubt) // the others have just changed the label
	got, received, err := on.clickAfterObserving(ctx, on.observe(s.form), aim{window: s.form, name: "Increment", patienceMS: patienceMS})
	got.failed = !slices.ContainsFunc(received, func(e desktest.Event) bool { return e.Is("click", "Increment") })
	return got.sample, err
}

// deliver makes a call, and returns what the window's application received.
func deliver(ctx context.Context, on *server, w window, r request) (reply, []desktest.Event, error) {
	before, err := w.log.Read()
	if err != nil {
		return reply{}, nil, err
	}
	got, err := on.call(ctx, r)
	if err != nil {
		return reply{}, nil, err
	}
	// The answer to a command comes after the next frame, and so after the input.
	if _, err := w.log.Do(ctx, "title", w.title); err != nil {
		return reply{}, nil, err
	}
	after, err := w.log.Read()
	if err != nil {
		return reply{}, nil, err
	}
	return got, after[len(before):], nil
}

func (s *scene) listWindows(ctx context.Context, on *server) (sample, error) {
	if err := s.catchUp(ctx, on); err != nil {
		return sample{}, err
	}
	return showing(ctx, on, on.listWindows, s.treeless.title)
}

// screenshot follows a change, so that no earlier picture will do.
func (s *scene) screenshot(ctx context.Context, on *server) (sample, error) {
	if _, err := s.form.log.Do(ctx, "increment"); err != nil {
		return sample{}, err
	}
	got, err := on.must(ctx, on.screenshot)
	return sample{took: got.took}, err
}

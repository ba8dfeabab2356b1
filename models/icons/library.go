package icons

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/adrg/xdg"
)

// A library holds the indexes of everything installed. Those of programs that
// are not cached are built in the background, as a desktop may have hundreds.
type library struct {
	open     func()
	ready    atomic.Pointer[[]*index]
	building sync.WaitGroup
	closed   atomic.Bool
}

func newLibrary(o Options) *library {
	l := &library{}
	l.open = sync.OnceFunc(func() {
		if o.ThemeDirs == nil {
			o.ThemeDirs = usualThemeDirs()
		}
		l.load(o.ThemeDirs, cmp.Or(o.CacheDir, filepath.Join(xdg.CacheHome, "saccade", "icons")))
	})
	return l
}

func (l *library) load(dirs []string, cacheDir string) {
	var indexes []*index
	var later []theme
	for _, dir := range dirs {
		for _, t := range append(desktopThemes(dir), officeThemes(dir)...) {
			indexes = append(indexes, loadIndex(t, cacheDir, runtime.GOMAXPROCS(0)))
		}
		for _, t := range programThemes(dir) {
			if cached, _, _ := cachedIndex(t, cacheDir); cached != nil {
				indexes = append(indexes, cached)
			} else {
				later = append(later, t)
			}
		}
	}
	l.ready.Store(&indexes)
	l.building.Go(func() {
		for _, t := range later {
			if l.closed.Load() {
				return
			}
			more := append(slices.Clip(*l.ready.Load()), loadIndex(t, cacheDir, 1))
			l.ready.Store(&more)
		}
	})
}

// indexes returns those that are ready, which those of the themes always are.
func (l *library) indexes() []*index {
	l.open()
	return *l.ready.Load()
}

// complete waits for the rest.
func (l *library) complete() {
	l.open()
	l.building.Wait()
}

// close does not wait for the program that is being indexed.
func (l *library) close() { l.closed.Store(true) }

func usualThemeDirs() []string {
	dirs, _ := filepath.Glob("/opt/libreoffice*")
	dirs = append(dirs, "/usr/lib/libreoffice", "/usr/lib64/libreoffice")
	if home, err := os.UserHomeDir(); err == nil {
		dirs = append(dirs, filepath.Join(home, ".icons"))
	}
	for _, data := range append([]string{xdg.DataHome}, xdg.DataDirs...) {
		private, _ := filepath.Glob(filepath.Join(data, "*", "icons")) // where applications keep their own
		dirs = append(append(dirs, filepath.Join(data, "icons"), filepath.Join(data, "applications")), private...)
	}
	return dirs
}

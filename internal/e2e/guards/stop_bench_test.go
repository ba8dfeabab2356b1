//go:build linux

package guards_test

import (
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"saccade/internal/desktest"
)

// BenchmarkStop times a stop in mid-typing: from asking for it until the
// application has logged the last key.
func BenchmarkStop(b *testing.B) {
	for _, display := range []string{desktest.Sway, desktest.X11} {
		d := desktest.Start(b, display)
		s, app := siteOn(b, d), d.Fixture(b, desktest.GTK3, desktest.Scene("probe"))
		a := s.serve(b)
		a.Await(`focused textbox "Text"`)
		for _, by := range []string{"tool", "command"} {
			b.Run(display+"/"+by, func(b *testing.B) {
				var took []time.Duration
				for b.Loop() {
					app.Do(b, "text", "Text", "")
					keys := len(app.Find("keydown", "a"))
					typing := later(b, a, "type", args{"text": strings.Repeat("a", 20000)})
					app.WaitForCount(b, "keydown", "a", keys+1)
					began := time.Now()
					var stopping sync.WaitGroup
					stopping.Go(func() {
						if by == "tool" {
							later(b, a, "stop", args{})()
						} else {
							s.run(b, "stop")
						}
					})
					keys += keysBeforeStop(b, typing())
					stopping.Wait()
					app.WaitForCount(b, "keyup", "a", keys)
					log, err := os.Stat(string(app.Log))
					if err != nil {
						b.Fatal(err)
					}
					took = append(took, log.ModTime().Sub(began))
					s.run(b, "resume")
				}
				slices.Sort(took)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-ms")
				b.ReportMetric(took[len(took)-1].Seconds()*1000, "worst-ms")
			})
		}
	}
}

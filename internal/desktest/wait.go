package desktest

import (
	"testing"
	"time"
)

// Patience is how long the helpers wait. It is generous, for loaded machines.
const Patience = 60 * time.Second

const pollInterval = 5 * time.Millisecond

// Eventually waits until holds is true, and fails the test after Patience.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for begun := time.Now(); !holds(); time.Sleep(pollInterval) {
		switch waited := time.Since(begun); {
		case waited > Patience:
			t.Fatalf("gave up waiting for %s", what)
		case waited > time.Second:
			time.Sleep(10 * pollInterval) // lest the polling starve what it waits for
		}
	}
}

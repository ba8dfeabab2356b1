package guard

import (
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"saccade/internal/fault"
)

func TestStopKeepsItsFirstReason(t *testing.T) {
	dir := t.TempDir() + "/new"
	must(t, StopIn(dir).Err(), StopIn(dir).Engage("cli", "first\nline"), StopIn(dir).Engage("stdio", "second"))
	if err := StopIn(dir).Err(); !fault.Is(err, fault.Stopped) || !strings.Contains(err.Error(), `"first\nline"`) {
		t.Errorf("got %v", err)
	}
	must(t, StopIn(dir).Lift(), StopIn(dir).Err(), StopIn(dir).Lift())
}

func TestAnyFileIsAStop(t *testing.T) {
	for _, content := range []string{"", "halt\r\n", `{"version":9}`} {
		dir := t.TempDir()
		must(t, os.WriteFile(dir+"/stop", []byte(content), 0o600))
		if err := StopIn(dir).Err(); !fault.Is(err, fault.Stopped) {
			t.Errorf("%q gave %v", content, err)
		}
	}
}

func TestStopThatCannotBeSavedBindsThisProcess(t *testing.T) {
	dir := t.TempDir() + "/file"
	must(t, os.WriteFile(dir, nil, 0o600))
	if err := StopIn(dir).Engage("cli", ""); err == nil || !fault.Is(StopIn(dir).Err(), fault.Stopped) {
		t.Errorf("Engage gave %v, and then Err %v", err, StopIn(dir).Err())
	}
}

func TestTicketIsGoodOnceForItsSubject(t *testing.T) {
	tickets := Tokens(t.TempDir())
	issue := func(life time.Duration) string {
		ticket, err := tickets.Issue("close w1", life)
		must(t, err)
		return ticket
	}
	misused := issue(time.Hour)
	if tickets.Redeem(misused, "close w2") || tickets.Redeem(misused, "close w1") || tickets.Redeem(issue(-time.Second), "close w1") || tickets.Redeem("", "close w1") {
		t.Error("a misused, expired or empty ticket was good")
	}
	must(t, tickets.Err())

	ticket := issue(time.Hour)
	if tickets.Err() == nil {
		t.Error("the ticket is not outstanding")
	}
	var racers sync.WaitGroup
	var winners atomic.Int32
	for range 16 {
		racers.Go(func() {
			if tickets.Redeem(ticket, "close w1") {
				winners.Add(1)
			}
		})
	}
	if racers.Wait(); winners.Load() != 1 {
		t.Errorf("%d redeemed it", winners.Load())
	}
}

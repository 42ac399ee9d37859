package hostlog

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"errand/host/internal/state/home"
)

func TestTheLogKeepsItsNewestLinesWithinItsLimit(t *testing.T) {
	log := &logFile{path: filepath.Join(t.TempDir(), "logs", "log"), limit: 10}
	for _, line := range []string{"one\n", "two\n", "three\n", "four\n", "five\n"} {
		if _, err := log.Write([]byte(line)); err != nil {
			t.Fatal(err)
		}
	}
	older, _ := os.ReadFile(log.path + ".1")
	if newer, _ := os.ReadFile(log.path); string(older) != "three\n" || string(newer) != "four\nfive\n" {
		t.Errorf("the files hold %q and %q", older, newer)
	}
}

func TestEachRecentHostIsKnownByItsLastStage(t *testing.T) {
	dir, now := home.Dir(t.TempDir()), time.Now()
	host := func(pid int) zerolog.Logger {
		return zerolog.New(&logFile{path: dir.Log(), limit: maxLog}).With().Timestamp().Int("pid", pid).Logger()
	}
	for pid := 1; pid <= 3; pid++ {
		Reached(host(pid), Started).Send()
	}
	Reached(host(1), Connected).Send()
	Reached(host(2), Refused).Err(errors.New("too old")).Send()
	third := host(3)
	third.Info().Msg("a line with no stage")
	got := Startups(dir, now.Add(-time.Minute))
	if want := (map[int]Startup{1: {Stage: Connected}, 2: {Stage: Refused, Error: "too old"}, 3: {Stage: Started}}); !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	if got := Startups(dir, now.Add(time.Hour)); len(got) > 0 {
		t.Errorf("an hour later: %v", got)
	}
}

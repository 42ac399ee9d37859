package schedule

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"errand/agent/routine"
	"errand/host/internal/state/home"
	"errand/protocol"
)

// A world is a home with the routine "rent", on a clock that the test owns. It keeps when each run began.
type world struct {
	Store
	t     *testing.T
	begun time.Time
	// work is what a run does, and how it ends.
	work func(context.Context, Job) protocol.Status

	mu   sync.Mutex
	runs []string
	// told is what the person heard of runs that were cut short.
	told string
}

func inWorld(t *testing.T, name string, test func(*world)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			w := &world{Store: Open(home.Dir(t.TempDir())), t: t, work: func(context.Context, Job) protocol.Status { return protocol.StatusComplete }}
			w.must(w.routines.Save(routine.Routine{Name: "rent", Task: "pay {{amount}}", Values: map[string]string{"amount": "9"}}))
			time.Sleep(time.Until(Cron("@daily").Next(time.Now())))
			w.begun = time.Now()
			test(w)
		})
	})
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) add(s Schedule) {
	w.t.Helper()
	s.Routine = "rent"
	_, err := w.Add(s, false)
	w.must(err)
}

// open keeps browsers open for a time.
func (w *world) open(d time.Duration, browsers ...string) {
	ctx, cancel := context.WithTimeout(w.t.Context(), d)
	defer cancel()
	var hosts sync.WaitGroup
	for _, name := range browsers {
		hosts.Go(func() {
			s := NewScheduler(w.Store, name, w.run, w.warn)
			s.OnCutShort = func(run protocol.Run) { w.told += run.Reason }
			_ = s.Serve(ctx)
		})
	}
	hosts.Wait()
}

func (w *world) warn(err error, doing string) {
	if err != nil {
		w.t.Error(doing, err)
	}
}

func (w *world) run(ctx context.Context, job Job) (protocol.Run, error) {
	w.mu.Lock()
	w.runs = append(w.runs, strings.TrimSuffix(time.Since(w.begun).String(), "0s"))
	w.mu.Unlock()
	status := w.work(ctx, job)
	return protocol.Run{ID: job.Run, Status: status, Ended: time.Now()}, ctx.Err()
}

func (w *world) expect(runs ...string) {
	w.t.Helper()
	if !slices.Equal(w.runs, runs) {
		w.t.Errorf("runs began at %q, want %q", w.runs, runs)
	}
}

func lasting(d time.Duration) func(context.Context, Job) protocol.Status {
	return func(ctx context.Context, _ Job) protocol.Status {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
		return protocol.StatusComplete
	}
}

func TestWhenRunsBegin(t *testing.T) {
	inWorld(t, "on time, and once for two browsers", func(w *world) {
		w.add(Schedule{Cron: "*/10 * * * *"})
		w.open(25*time.Minute, "chrome", "edge")
		w.expect("10m", "20m")
	})
	inWorld(t, "once for all that were missed", func(w *world) {
		w.add(Schedule{Cron: "*/10 * * * *"})
		time.Sleep(35 * time.Minute)
		w.open(2*time.Minute, "chrome")
		w.open(7*time.Minute, "chrome")
		w.expect("35m", "40m")
	})
	inWorld(t, "never while the last goes on", func(w *world) {
		w.add(Schedule{Cron: "*/10 * * * *"})
		w.work = lasting(25 * time.Minute)
		w.open(45*time.Minute, "chrome", "edge")
		w.expect("10m", "40m")
	})
	inWorld(t, "only in the browser that has the logins", func(w *world) {
		w.add(Schedule{Cron: "*/10 * * * *", Browser: "edge"})
		w.open(15*time.Minute, "chrome")
		w.open(time.Minute, "edge")
		w.expect("15m")
	})
	inWorld(t, "twice more if the site cannot be reached", func(w *world) {
		w.add(Schedule{Cron: "1 * * * *"})
		w.work = func(context.Context, Job) protocol.Status { return protocol.StatusUnavailable }
		w.open(62*time.Minute, "chrome")
		w.expect("1m", "3m", "23m", "1h1m")
	})
	inWorld(t, "no more once the schedule is deleted", func(w *world) {
		w.add(Schedule{Cron: "* * * * *"})
		w.work = func(context.Context, Job) protocol.Status {
			w.warn(w.Delete("rent"), "deleting")
			return protocol.StatusComplete
		}
		w.open(3*time.Minute, "chrome")
		w.expect("1m")
	})
}

func TestARunThatWasCutShortIsMadeUpOnlyIfItSentNothing(t *testing.T) {
	const head = `{"version":1,"state":{"status":"running"}}` + "\n"
	for name, c := range map[string]struct {
		record, told string
		runs         []string
	}{
		"it was waiting":        {head, "", []string{"1m", "2m"}},
		"it may have paid":      {head + `{"intent":{"summary":"Pay"}}` + "\n", "may have been sent", []string{"1m"}},
		"its record is damaged": {"?", "check the site", []string{"1m"}},
	} {
		inWorld(t, name, func(w *world) {
			w.add(Schedule{Cron: "1 * * * *"})
			w.work = func(ctx context.Context, job Job) protocol.Status {
				w.warn(home.WriteFile(filepath.Join(string(w.records), job.Run, "run.jsonl"), []byte(c.record)), "recording")
				return lasting(time.Hour)(ctx, job)
			}
			w.open(2*time.Minute, "chrome")
			w.open(2*time.Minute, "chrome")
			if w.expect(c.runs...); !strings.Contains(w.told, c.told) || c.told == "" && w.told != "" {
				w.t.Errorf("the person was told %q", w.told)
			}
		})
	}
}

func TestOnlyTheSameFindingIsOldNews(t *testing.T) {
	lookUp := func(status protocol.Status, answer, quote string) protocol.Run {
		return protocol.Run{Status: status, Answer: answer, Evidence: []protocol.Evidence{{Quote: quote}}, Ended: time.Now()}
	}
	s := Schedule{Cron: "@daily", WhenChanged: true}
	for i, c := range []struct {
		run protocol.Run
		old bool
	}{
		{lookUp(protocol.StatusComplete, "It is $5.", "Price: $5"), false},
		{lookUp(protocol.StatusComplete, "Five dollars.", "Price: $5"), true},
		{lookUp(protocol.StatusStuck, "", "Price: $5"), false},
		{lookUp(protocol.StatusComplete, "It is $5.", "Price: $5"), true},
		{lookUp(protocol.StatusComplete, "It is $6.", "Price: $6"), false},
	} {
		if got := s.IsOldNews(c.run); got != c.old {
			t.Errorf("run %d: old news is %v", i, got)
		}
		s.note(c.run)
	}
}

func TestAddLosesNothing(t *testing.T) {
	inWorld(t, "", func(w *world) {
		refuses := func(s Schedule, replace bool, cause string) {
			w.t.Helper()
			if _, err := w.Add(s, replace); err == nil || !strings.Contains(err.Error(), cause) {
				w.t.Errorf("got %v, want %q", err, cause)
			}
		}
		refuses(Schedule{Routine: "gas", Cron: "@daily"}, false, "no routine called gas")
		refuses(Schedule{Routine: "../rent", Cron: "@daily"}, false, "cannot be a routine's name")
		refuses(Schedule{Routine: "rent", Cron: "@daily", Values: map[string]string{"sum": "1"}}, false, "it has: amount")
		w.add(Schedule{Cron: "@daily"})
		refuses(Schedule{Routine: "rent", Cron: "@weekly"}, false, "--replace")
		w.must(os.WriteFile(w.path("rent"), []byte(`{"version":2}`), 0o600))
		refuses(Schedule{Routine: "rent", Cron: "@weekly"}, true, "newer errand")
	})
}

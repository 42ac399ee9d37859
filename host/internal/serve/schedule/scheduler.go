package schedule

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"errand/agent/record"
	"errand/internal/filelock"
	"errand/protocol"
)

const (
	// maxRunning is how many scheduled runs a browser has at once. It leaves half of its sessions to the person.
	maxRunning = 8
	// maxTries is how often a run is begun that the browser's closing keeps cutting short.
	maxTries = 5
)

// A Job is one run of a schedule.
type Job struct {
	Schedule
	// Run is the id that the run is to have.
	Run string
}

// A Runner carries out a job, and returns the run once it has ended. It fails if the host stops first.
type Runner func(context.Context, Job) (protocol.Run, error)

// A Scheduler starts the runs that are due in one browser.
type Scheduler struct {
	Store
	// Browser is the name of this host.
	Browser string
	// OnChange, if not nil, is called when a schedule may have changed. Set it before Serve.
	OnChange func()
	// OnCutShort, likewise, gets a run that an earlier host could not tell the person of, and that is not begun again.
	OnCutShort func(protocol.Run)

	run   Runner
	warn  func(err error, doing string)
	wake  chan struct{}
	slots *semaphore.Weighted
}

// NewScheduler returns the scheduler of a browser.
func NewScheduler(store Store, browser string, run Runner, warn func(err error, doing string)) *Scheduler {
	return &Scheduler{Store: store, Browser: browser, run: run, warn: warn, wake: make(chan struct{}, 1), slots: semaphore.NewWeighted(maxRunning)}
}

// Wake has Serve look at the schedules now.
func (s *Scheduler) Wake() {
	if s.OnChange != nil {
		s.OnChange()
	}
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// Serve looks at the schedules at once and on every minute, until the context ends. It sets no
// longer timer, since that would stand still while the computer sleeps and miss a change of the clock.
func (s *Scheduler) Serve(ctx context.Context) error {
	var running sync.WaitGroup
	defer running.Wait()
	for reported := ""; ; {
		now := time.Now()
		all, err := s.List()
		if err != nil && err.Error() != reported {
			reported = err.Error()
			s.warn(err, "reading the schedules")
		}
		for _, one := range all {
			if s.isDue(one) {
				running.Go(func() { s.warn(s.runIfFree(ctx, one.Routine), "running a schedule") })
			}
		}
		select {
		case <-time.After(time.Until(now.Truncate(time.Minute).Add(time.Minute))):
		case <-s.wake:
		case <-ctx.Done():
			return nil
		}
	}
}

func (s *Scheduler) isDue(one Schedule) bool {
	return (one.Browser == "" || one.Browser == s.Browser) && !one.Next().After(time.Now())
}

// runIfFree runs a schedule, unless a run of it is still going on in any host.
func (s *Scheduler) runIfFree(ctx context.Context, name string) error {
	release, err := s.occupy(name)
	if errors.Is(err, filelock.ErrLocked) {
		return nil
	} else if err != nil {
		return err
	}
	defer release()
	if s.slots.Acquire(ctx, 1) != nil {
		return nil // the host is stopping, and the run stays owed
	}
	defer s.slots.Release(1)

	// The run's id is on disk before it begins, so that the next host can learn how far it got.
	var job Job
	job.Schedule, err = s.change(name, func(one *Schedule) {
		if s.settleCutShort(one); s.isDue(*one) {
			job.Run = record.NewID()
			one.Running, one.Tries = job.Run, one.Tries+1
		}
	})
	if err == nil && job.Run != "" {
		err = s.carryOut(ctx, job)
	}
	if protocol.ReasonOf(err) == protocol.ReasonNotFound || ctx.Err() != nil {
		return nil // the schedule was deleted meanwhile, or the next host will see to it
	}
	return err
}

func (s *Scheduler) carryOut(ctx context.Context, job Job) error {
	run, err := s.run(ctx, job)
	if err != nil || ctx.Err() != nil {
		return err
	}
	if _, err = s.change(job.Routine, func(one *Schedule) { one.note(run) }); err == nil {
		s.Wake()
	}
	return err
}

// settleCutShort deals with a run whose host stopped before it could note the end. The run stays
// owed only if its record shows that it did not finish, and let nothing irreversible through.
func (s *Scheduler) settleCutShort(one *Schedule) {
	if one.Running == "" {
		return
	}
	r, err := s.records.Read(one.Running)
	harmless := err == nil && len(r.Intents) == 0 && r.Run.Status != protocol.StatusComplete
	if neverBegun := protocol.ReasonOf(err) == protocol.ReasonNotFound; one.Tries < maxTries && (neverBegun || harmless) {
		one.Running = ""
		return
	}
	if now := time.Now(); err != nil || r.Run.Ended.IsZero() {
		r.Run = protocol.Run{
			ID: one.Running, Task: one.Routine, Scheduled: true, Started: now, Ended: now,
			Status: protocol.StatusError, Reason: "errand cannot tell how far this run got, so check the site",
		}
	}
	one.Tries = maxTries // no retry either
	if one.note(r.Run); s.OnCutShort != nil {
		s.OnCutShort(r.Run)
	}
}

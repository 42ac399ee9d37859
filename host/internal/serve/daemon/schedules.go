package daemon

import (
	"context"
	"os"
	"time"

	"errand/agent"
	"errand/host/internal/serve/api"
	"errand/host/internal/serve/runs"
	"errand/host/internal/serve/schedule"
	"errand/internal/launch"
	"errand/protocol"
)

func (d *Daemon) newScheduler() *schedule.Scheduler {
	s := schedule.NewScheduler(schedule.Open(d.Home), hostName(os.Getenv(launch.Name), d.Link.Hello), d.runScheduled, d.Warn)
	s.OnCutShort = func(run protocol.Run) {
		ended := func(context.Context, runs.Config) protocol.Run { return run }
		d.Warn(d.Runs.Start("", runs.Config{Config: agent.Config{ID: run.ID, Task: run.Task}}, ended), "telling of a run that was cut short")
	}
	return s
}

func (d *Daemon) schedulesChanged(context.Context, api.Call, api.None) (api.None, error) {
	d.Scheduler.Wake()
	return api.None{}, nil
}

// runScheduled is a schedule.Runner. A run that cannot begin still ends as a run, so that the person hears of it.
func (d *Daemon) runScheduled(ctx context.Context, job schedule.Job) (protocol.Run, error) {
	call, p := api.Call{Caller: api.Local}, api.RunParams{Routine: job.Routine, Values: job.Values}
	c, unfit := d.configFor(call, p)
	c.ID, c.Scheduled, c.Budget.Pause = job.Run, true, max(c.Budget.Pause, schedule.Patience)
	err := d.Runs.Start("", c, func(ctx context.Context, c runs.Config) protocol.Run {
		if unfit != nil {
			return runs.Failed(runs.Blank(c), unfit)
		}
		run := d.carryOut(ctx, call, p, c)
		run.Quiet = job.IsOldNews(run)
		return run
	})
	if err != nil {
		return protocol.Run{}, err
	}
	entry, err := d.Runs.Find(c.ID)
	if err != nil {
		return protocol.Run{}, err
	}
	return awaitEnd(ctx, entry)
}

// awaitEnd returns a run once it has ended. Timers stand still while the computer sleeps,
// so it also ends a run whose question has expired by the clock, as of when that was.
func awaitEnd(ctx context.Context, entry *runs.Entry) (protocol.Run, error) {
	for {
		select {
		case <-entry.Done():
			return entry.State(), nil
		case <-ctx.Done():
			return protocol.Run{}, ctx.Err()
		case now := <-time.After(time.Minute):
			if pause := entry.State().Pause; pause != nil && now.Round(0).After(pause.Expires) {
				run := entry.Stop("nobody answered in time: " + pause.Question)
				run.Ended = pause.Expires
				return run, nil
			}
		}
	}
}

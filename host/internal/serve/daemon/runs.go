package daemon

import (
	"cmp"
	"context"

	"errand/agent"
	"errand/agent/record"
	"errand/agent/routine"
	"errand/host/internal/serve/api"
	"errand/host/internal/serve/approval"
	"errand/host/internal/serve/runs"
	"errand/host/internal/state/config"
	"errand/internal/hosted"
	"errand/protocol"
)

func (d *Daemon) startAndFollow(ctx context.Context, call api.Call, p api.RunParams) (protocol.Run, error) {
	id, err := d.StartRun(call, p)
	if err != nil || p.Detached {
		return protocol.Run{ID: id, Status: protocol.StatusRunning}, err
	}
	return d.followRun(ctx, call, api.FollowParams{Run: id})
}

// StartRun begins a run and returns its id at once.
func (d *Daemon) StartRun(call api.Call, p api.RunParams) (string, error) {
	switch {
	case call.Caller == api.Remote && p.Authorize:
		return "", approval.ErrRemoteAuthority
	case call.Caller == api.Remote && len(p.Files) > 0:
		return "", protocol.ReasonOutOfScope.Errorf("a run uploads only files that the person named, and this session is remote")
	case call.Caller == api.Remote && (p.List != nil || p.Output != ""):
		return "", protocol.ReasonOutOfScope.Errorf("only the person can run a list or have a file written, and this session is remote")
	}
	c, err := d.configFor(call, p)
	if err := cmp.Or(err, checkOutput(p.Output, c)); err != nil {
		return "", err
	}
	if p.List != nil {
		return c.ID, d.startList(call, p, c)
	}
	return c.ID, d.Runs.Start(ownerOf(call), c, func(ctx context.Context, c runs.Config) protocol.Run {
		return withOutput(p.Output, d.carryOut(ctx, call, p, c))
	})
}

// configFor adds to a run's configuration what only the person's own run may use.
func (d *Daemon) configFor(call api.Call, p api.RunParams) (runs.Config, error) {
	c, err := d.runConfig(p)
	if err == nil && call.Caller != api.Remote {
		c.Files = filesFor(c)
		c.Standing = d.Consent.Store.Approved
	}
	return c, err
}

func (d *Daemon) carryOut(ctx context.Context, call api.Call, p api.RunParams, c runs.Config) protocol.Run {
	run, err := d.executeRun(ctx, call, p, c)
	if err != nil {
		run = runs.Failed(runs.Blank(c), err)
	}
	d.log.Info().Str("run", run.ID).Str("status", string(run.Status)).Int("steps", len(run.Steps)).Msg("run ended")
	return run
}

// runConfig completes what the caller asked for from the person's settings.
func (d *Daemon) runConfig(p api.RunParams) (runs.Config, error) {
	c := runs.Config{Config: p.Config(), Options: hosted.Options{Earlier: p.Earlier}}
	stored, err := config.Load(d.Home)
	if err != nil {
		return c, err
	}
	c.ID = record.NewID()
	c.Records, c.Routines = record.Dir(d.Home.Runs()), routine.Dir(d.Home.Routines())
	if c.Config, err = c.WithRoutine(); err != nil {
		return c, err
	}
	if p.Tab != 0 && p.Start == "" {
		c.Start = "" // a routine begins on the tab that it is given
	}
	d.Warn(c.Records.Prune(stored.Retention), "deleting old run records")
	c.Controls = cmp.Or(c.Controls, stored.Controls)
	c.Budget = agent.Budget{
		Steps:  cmp.Or(c.Budget.Steps, stored.Budget.Steps),
		Time:   cmp.Or(c.Budget.Time, stored.Budget.Time),
		Tokens: cmp.Or(c.Budget.Tokens, stored.Budget.Tokens),
		Pause:  stored.Budget.Pause,
	}
	if c.Secrets, err = d.secretNames(); err != nil {
		return c, err
	}
	if c.Model, err = d.model(stored, config.Chooser, p.Env); err != nil {
		return c, err
	}
	if c.Judge, err = d.model(stored, config.Judge, p.Env); err != nil {
		return c, err
	}
	if c.Verifier, err = d.model(stored, config.Verifier, p.Env); err != nil {
		return c, err
	}
	return c, c.Check()
}

// ownerOf is empty for the person.
func ownerOf(call api.Call) string {
	if name := sessionKeyOf(call); name.remote {
		return name.name
	}
	return ""
}

// findRun hides from a remote caller every run but its own.
func (d *Daemon) findRun(call api.Call, id string) (*runs.Entry, error) {
	entry, err := d.Runs.Find(id)
	if err == nil && call.Caller == api.Remote && entry.Owner != ownerOf(call) {
		return nil, runs.NotFound(id)
	}
	return entry, err
}

func (d *Daemon) getRun(_ context.Context, call api.Call, p api.RunID) (protocol.Run, error) {
	entry, err := d.findRun(call, p.Run)
	if err != nil {
		return protocol.Run{}, err
	}
	return entry.State(), nil
}

func (d *Daemon) followRun(ctx context.Context, call api.Call, p api.FollowParams) (protocol.Run, error) {
	entry, err := d.findRun(call, p.Run)
	if err != nil {
		return protocol.Run{}, err
	}
	if p.Watching {
		p.Past = entry.Shown()
	}
	sent := max(p.Steps, 0)
	run, err := entry.Follow(ctx, p.Past, func(run protocol.Run) {
		if run.Status == protocol.StatusRunning {
			call.Progress(api.RunProgress{Run: run.ID, Chooser: run.Chooser, Checklist: run.Checklist})
		}
		for ; sent < len(run.Steps); sent++ {
			call.Progress(api.RunProgress{Run: run.ID, Chooser: run.Chooser, Number: sent + 1, Step: &run.Steps[sent], Rows: cmp.Or(run.List, &protocol.ListProgress{}).Rows})
		}
	})
	if ctx.Err() != nil && !p.Watching && !p.Detached {
		return entry.Stop("its caller or the browser went away"), nil
	}
	return run, err
}

func (d *Daemon) answerRun(_ context.Context, call api.Call, reply runs.Reply) (protocol.Run, error) {
	if call.Caller == api.Remote && reply.Verb == runs.Approve {
		return protocol.Run{}, protocol.ReasonOutOfScope.Errorf("only the person can approve")
	}
	entry, err := d.findRun(call, reply.Run)
	if err != nil {
		return protocol.Run{}, err
	}
	run, err := entry.Answer(reply)
	if err != nil || !reply.Always {
		return run, err
	}
	if err := d.Consent.Store.Approve(run.Pause.Site, run.Pause.Verdict.Effect, run.Pause.Standing); err != nil {
		return run, protocol.ReasonInternal.Errorf("the action is approved this once, and the run goes on, but errand will ask again: %v", err)
	}
	return run, nil
}

func (d *Daemon) stopRun(_ context.Context, call api.Call, p api.RunID) (protocol.Run, error) {
	entry, err := d.findRun(call, p.Run)
	if err != nil {
		return protocol.Run{}, err
	}
	return entry.Stop("stopped on request"), nil
}

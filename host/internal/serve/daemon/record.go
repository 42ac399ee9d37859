package daemon

import (
	"context"

	"errand/agent/routine"
	"errand/host/internal/serve/api"
	"errand/host/internal/serve/recording"
)

// serveRecording sets the recorder up, and serves its methods.
func (d *Daemon) serveRecording() {
	m := &recording.Manager{Browser: d.Browser, Routines: routine.Dir(d.Home.Routines()), Vault: d.Vault, Policy: d.policy}
	d.Recorder, d.Browser.Follower = m, m.Follower()

	command(d, api.RecordStart, func(ctx context.Context, p recording.Params) error {
		p.Start = api.Address(p.Start)
		return m.Start(ctx, p)
	})
	command(d, api.RecordPoint, func(ctx context.Context, p api.RecordPointing) error { return m.Point(ctx, p.At) })
	command(d, api.RecordRemove, func(_ context.Context, step api.RecordStep) error { return m.Remove(step.ID) })
	command(d, api.RecordStop, func(context.Context, api.None) error { return m.Stop() })
	command(d, api.RecordDiscard, func(context.Context, api.None) error { return m.Discard() })
	api.Handle(&d.Table, api.RecordSave, func(_ context.Context, _ api.Call, s recording.Saving) (recording.Saved, error) { return m.Save(s) })
	api.Handle(&d.Table, api.RecordFollow, func(ctx context.Context, call api.Call, _ api.None) (recording.State, error) {
		return m.Follow(ctx, func(s recording.State) { call.Progress(s) })
	})
}

// command serves a method that has no result.
func command[P any](d *Daemon, m api.Method[P, api.None], do func(context.Context, P) error) {
	api.Handle(&d.Table, m, func(ctx context.Context, _ api.Call, p P) (api.None, error) { return api.None{}, do(ctx, p) })
}

package daemon

import (
	"context"
	"slices"
	"sync"
	"time"

	"errand/host/internal/scope/session"
	"errand/protocol"
)

// keepFor is how long a run's own tab waits for a follow-up.
const keepFor = 5 * time.Minute

// A keptSession is the session of the last run that a follow-up may go on in.
type keptSession struct {
	mu      sync.Mutex
	run     string
	session *session.Session
	expiry  *time.Timer
}

// mayKeep reports whether a run's page can be left open with no debugger on it. One whose request was stopped might send it again.
func mayKeep(run protocol.Run) bool {
	stopped := func(s protocol.Step) bool { return s.Receipt != nil && len(s.Receipt.Changes.Stopped) > 0 }
	return run.Status == protocol.StatusComplete && !slices.ContainsFunc(run.Steps, stopped)
}

// keep leaves a run's session open, in place of the last one.
func (d *Daemon) keep(ctx context.Context, run string, s *session.Session) {
	d.Warn(s.Release(context.WithoutCancel(ctx)), "detaching from a run's tab")
	k := &d.kept
	k.mu.Lock()
	last := k.session
	if last != nil {
		k.expiry.Stop()
	}
	k.run, k.session = run, s
	k.expiry = time.AfterFunc(keepFor, func() { d.CloseKept(context.WithoutCancel(ctx), run) })
	k.mu.Unlock()
	d.closeSession(ctx, last)
}

// take returns the session that a run left open, or nil.
func (k *keptSession) take(run string) *session.Session {
	k.mu.Lock()
	defer k.mu.Unlock()
	s := k.session
	if s == nil || k.run != run {
		return nil
	}
	k.expiry.Stop()
	if k.session = nil; s.Err() != nil {
		return nil
	}
	return s
}

// CloseKept closes the tab that a run left open for a follow-up, if it did.
func (d *Daemon) CloseKept(ctx context.Context, run string) { d.closeSession(ctx, d.kept.take(run)) }

func (d *Daemon) closeSession(ctx context.Context, s *session.Session) {
	if s != nil {
		d.Warn(s.Close(ctx), "closing a run's window")
	}
}

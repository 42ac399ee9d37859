package daemon

import (
	"cmp"
	"context"
	"maps"
	"sync/atomic"

	"errand/host/internal/door"
	"errand/host/internal/scope/consent"
	"errand/host/internal/scope/session"
	"errand/host/internal/serve/api"
	"errand/host/internal/serve/approval"
	"errand/protocol"
)

const defaultSession = "default"

// A directSession is a session in which a caller takes single actions, as opposed to
// the session of a run. Its door holds the refs that the caller has been given.
type directSession struct {
	*session.Session
	door  *door.Door
	actor *approval.Actor
	// scrolledThrough is the last reading of all of a tab, until the next action.
	scrolledThrough atomic.Pointer[protocol.Reading]
}

type sessionKey struct {
	name   string
	remote bool
}

func sessionKeyOf(call api.Call) sessionKey {
	return sessionKey{name: cmp.Or(call.Session, defaultSession), remote: call.Caller == api.Remote}
}

// findDirect returns the caller's session, or nil if it is not open.
func (d *Daemon) findDirect(call api.Call) *directSession {
	d.directMu.Lock()
	defer d.directMu.Unlock()
	if s := d.direct[sessionKeyOf(call)]; s != nil && s.Err() == nil {
		return s
	}
	return nil
}

// openDirect returns the caller's session, and opens it if need be.
func (d *Daemon) openDirect(call api.Call) (*directSession, error) {
	d.directMu.Lock()
	defer d.directMu.Unlock()
	key := sessionKeyOf(call)
	if s := d.direct[key]; s != nil && s.Err() == nil {
		return s, nil
	}
	opened, err := d.sessions.Open(key.name, session.Options{Remote: key.remote, Sites: call.Sites})
	if err != nil {
		return nil, err
	}
	s := &directSession{Session: opened, door: door.New(opened, door.Options{Secrets: d.Vault.Secrets, AnyFile: !key.remote})}
	s.actor = &approval.Actor{Session: opened, Door: s.door, Person: d.Consent, Model: d.judgeModel}
	d.direct[key] = s
	go func() {
		<-s.Done()
		d.directMu.Lock()
		defer d.directMu.Unlock()
		maps.DeleteFunc(d.direct, func(_ sessionKey, other *directSession) bool { return other == s })
	}()
	return s, nil
}

// handleInSession serves a method in the caller's session, which is kept from
// going idle meanwhile. The handler's context also ends with the session, and
// the requests for consent that it raises are streamed to the caller.
func handleInSession[P, R any](d *Daemon, m api.Method[P, R], fn func(context.Context, *directSession, api.Call, P) (R, error)) {
	api.Handle(&d.Table, m, func(ctx context.Context, call api.Call, params P) (result R, err error) {
		s, err := d.openDirect(call)
		if err != nil {
			return result, err
		}
		defer s.KeepActive()()
		ctx, stop := s.Bind(ctx)
		defer stop()
		result, err = fn(consent.WithListener(ctx, func(r consent.Request) { call.Progress(r) }), s, call, params)
		if protocol.ReasonOf(err) == protocol.ReasonCancelled {
			err = cmp.Or(s.Err(), err)
		}
		return result, err
	})
}

func (d *Daemon) answerRequest(_ context.Context, _ api.Call, p api.ConsentParams) (api.None, error) {
	return api.None{}, d.Consent.Answer(p.Request, p.Answer)
}

func (d *Daemon) watchCaller(ctx context.Context, call api.Call, _ api.None) (api.None, error) {
	call.Progress(api.None{})
	<-ctx.Done()
	for _, run := range d.Runs.List() {
		if entry, err := d.findRun(call, run.ID); err == nil && call.Caller == api.Remote {
			entry.Stop("the agent that started it went away")
		}
	}
	return d.endSession(ctx, call, api.None{})
}

func (d *Daemon) endSession(ctx context.Context, call api.Call, _ api.None) (api.None, error) {
	if s := d.findDirect(call); s != nil {
		return api.None{}, s.Close(ctx)
	}
	return api.None{}, nil
}

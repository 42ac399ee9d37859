package daemon

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"errand/host/internal/door"
	"errand/host/internal/scope/consent"
	"errand/host/internal/scope/session"
	"errand/host/internal/serve/api"
	"errand/host/internal/serve/approval"
	"errand/protocol"
)

const defaultSession = "default"

// A seat is a caller's session with its door, which holds the session's refs.
type seat struct {
	*session.Session
	door  *door.Door
	actor *approval.Actor
	// scrolledThrough is the last reading of all of a tab, until the next action.
	scrolledThrough atomic.Pointer[protocol.Reading]
}

// seats holds the seat of every live session that callers act in directly.
type seats struct {
	mu     sync.Mutex
	byName map[seatName]*seat
}

type seatName struct {
	name   string
	remote bool
}

func seatNameOf(call api.Call) seatName {
	return seatName{name: cmp.Or(call.Session, defaultSession), remote: call.Caller == api.Remote}
}

// find returns the caller's seat, or nil if its session is not open.
func (s *seats) find(call api.Call) *seat {
	s.mu.Lock()
	defer s.mu.Unlock()
	if seat := s.byName[seatNameOf(call)]; seat != nil && seat.Err() == nil {
		return seat
	}
	return nil
}

// seat returns the caller's seat, and opens its session if need be.
func (d *daemon) seat(call api.Call) (*seat, error) {
	d.seats.mu.Lock()
	defer d.seats.mu.Unlock()
	name := seatNameOf(call)
	opened, err := d.sessions.Open(name.name, session.Options{Remote: name.remote, Sites: call.Sites})
	if err != nil {
		return nil, err
	}
	if s := d.seats.byName[name]; s != nil && s.Session == opened {
		return s, nil
	}
	s := &seat{Session: opened, door: door.New(opened, door.Options{Secrets: d.secrets})}
	s.actor = &approval.Actor{Session: opened, Door: s.door, Person: d.desk, Model: d.model}
	if d.seats.byName == nil {
		d.seats.byName = map[seatName]*seat{}
	}
	d.seats.byName[name] = s
	go func() {
		<-s.Done()
		d.seats.mu.Lock()
		defer d.seats.mu.Unlock()
		if d.seats.byName[name] == s {
			delete(d.seats.byName, name)
		}
	}()
	return s, nil
}

// handleSeated serves a method in the caller's session, which is kept from
// going idle meanwhile. The handler's context also ends with the session, and
// the requests for consent that it raises are streamed to the caller.
func handleSeated[P, R any](d *daemon, m api.Method[P, R], fn func(context.Context, *seat, api.Call, P) (R, error)) {
	api.Handle(&d.table, m, func(ctx context.Context, call api.Call, params P) (result R, err error) {
		s, err := d.seat(call)
		if err != nil {
			return result, err
		}
		defer s.Hold()()
		ctx, stop := s.Bind(ctx)
		defer stop()
		result, err = fn(consent.Witness(ctx, func(r consent.Request) { call.Progress(r) }), s, call, params)
		if protocol.ReasonOf(err) == protocol.ReasonCancelled {
			err = cmp.Or(s.Err(), err)
		}
		return result, err
	})
}

func (d *daemon) registerSessions() {
	api.Handle(&d.table, api.EndSession, d.endSession)
	api.Handle(&d.table, api.Attend, d.attend)
	api.Handle(&d.table, api.Consent, func(_ context.Context, _ api.Call, p api.ConsentParams) (api.None, error) {
		return api.None{}, d.desk.Answer(p.Request, p.Answer)
	})
}

func (d *daemon) attend(ctx context.Context, call api.Call, _ api.None) (api.None, error) {
	call.Progress(api.None{})
	<-ctx.Done()
	for _, run := range d.runs.List() {
		if _, err := d.getRun(call, run.ID); err == nil && call.Caller == api.Remote {
			_, err = d.runs.Stop(run.ID, "the agent that started it went away")
			d.warn(err, "stopping an abandoned run")
		}
	}
	return d.endSession(ctx, call, api.None{})
}

func (d *daemon) endSession(ctx context.Context, call api.Call, _ api.None) (api.None, error) {
	if s := d.seats.find(call); s != nil {
		return api.None{}, s.Close(ctx)
	}
	return api.None{}, nil
}

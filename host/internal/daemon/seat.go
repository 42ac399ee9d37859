package daemon

import (
	"cmp"
	"context"
	"sync"

	"errand/host/internal/api"
	"errand/host/internal/door"
	"errand/host/internal/session"
	"errand/protocol"
)

const defaultSession = "default"

// A seat is a caller's session with its door, which holds the session's refs.
type seat struct {
	*session.Session
	door *door.Door
	asks asks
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
// going idle meanwhile. The handler's context also ends with the session.
func handleSeated[P, R any](d *daemon, m api.Method[P, R], fn func(context.Context, *seat, api.Call, P) (R, error)) {
	api.Handle(&d.table, m, func(ctx context.Context, call api.Call, params P) (result R, err error) {
		s, err := d.seat(call)
		if err != nil {
			return result, err
		}
		defer s.Hold()()
		ctx, stop := s.Bind(ctx)
		defer stop()
		result, err = fn(ctx, s, call, params)
		if protocol.ReasonOf(err) == protocol.ReasonCancelled {
			err = cmp.Or(s.Err(), err)
		}
		return result, err
	})
}

func (d *daemon) endSession(ctx context.Context, call api.Call, _ api.None) (api.None, error) {
	if s := d.seats.find(call); s != nil {
		return api.None{}, s.Close(ctx)
	}
	return api.None{}, nil
}

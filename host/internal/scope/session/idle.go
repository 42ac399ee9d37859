package session

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"
)

// After this long without a call, a session detaches the debugger, gives back the tabs that it borrowed, and closes.
const (
	DetachAfter   = 2 * time.Minute
	GiveBackAfter = 10 * time.Minute
	CloseAfter    = time.Hour
)

// An idleStage is done when the session has been idle for some time since the stage before it.
type idleStage struct {
	after time.Duration
	do    func(*Session, context.Context) error
}

func idleStages() []idleStage {
	return []idleStage{
		{DetachAfter, (*Session).Release},
		{GiveBackAfter - DetachAfter, (*Session).giveBack},
		{CloseAfter - GiveBackAfter, (*Session).Close},
	}
}

// KeepActive keeps the session from going idle until done is called. A call keeps
// its session active while it lasts, and so does a run, even when paused.
func (s *Session) KeepActive() (done func()) {
	s.idleMu.Lock()
	defer s.idleMu.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.activeCalls++
	s.idle.Stop()
	return sync.OnceFunc(s.endCall)
}

func (s *Session) endCall() {
	s.idleMu.Lock()
	defer s.idleMu.Unlock()
	s.mu.Lock()
	s.activeCalls--
	idle := s.activeCalls == 0 && s.err == nil
	if idle {
		s.startIdleTimer(idleStages())
	}
	s.mu.Unlock()
	if !idle {
		return
	}
	// The debugger does not stay on a tab that the person is using.
	if err := s.releasePersonsTabs(context.Background()); err != nil {
		s.manager.config.Log.Warn().Err(err).Msg("detaching from the person's tab")
	}
}

func (s *Session) releasePersonsTabs(ctx context.Context) error {
	s.mu.Lock()
	tabs := slices.Collect(maps.Values(s.personsTabs))
	s.mu.Unlock()
	return release(ctx, tabs)
}

// startIdleTimer goes through the stages, until KeepActive is called. It needs mu held.
func (s *Session) startIdleTimer(stages []idleStage) {
	var timer *time.Timer
	timer = time.AfterFunc(stages[0].after, func() {
		s.idleMu.Lock()
		defer s.idleMu.Unlock()
		s.mu.Lock()
		due := s.idle == timer && s.activeCalls == 0 && s.err == nil
		if due && len(stages) > 1 {
			s.startIdleTimer(stages[1:])
		}
		s.mu.Unlock()
		if !due {
			return
		}
		if err := stages[0].do(s, context.Background()); err != nil {
			s.manager.config.Log.Warn().Err(err).Str("session", s.key.name).Msg("releasing an idle session")
		}
	})
	s.idle = timer
}

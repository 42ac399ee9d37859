package session

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"
)

// What a session lets go of after how long without a call.
const (
	DetachAfter   = 2 * time.Minute
	GiveBackAfter = 10 * time.Minute
	CloseAfter    = time.Hour
)

// A stage comes some time after the one before it.
type stage struct {
	after time.Duration
	do    func(*Session, context.Context) error
}

func idleStages() []stage {
	return []stage{
		{DetachAfter, (*Session).Release},
		{GiveBackAfter - DetachAfter, (*Session).giveBack},
		{CloseAfter - GiveBackAfter, (*Session).Close},
	}
}

// Hold keeps the session from going idle until the returned function is called.
// A call holds its session while it lasts, and so does a run, even when paused.
func (s *Session) Hold() (letGo func()) {
	s.resting.Lock()
	defer s.resting.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.holds++
	s.idle.Stop()
	return sync.OnceFunc(s.letGo)
}

func (s *Session) letGo() {
	s.resting.Lock()
	defer s.resting.Unlock()
	s.mu.Lock()
	s.holds--
	idle := s.holds == 0 && s.err == nil
	if idle {
		s.restAfter(idleStages())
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

// restAfter goes through the stages unless a Hold comes first. It needs mu held.
func (s *Session) restAfter(stages []stage) {
	var timer *time.Timer
	timer = time.AfterFunc(stages[0].after, func() {
		s.resting.Lock()
		defer s.resting.Unlock()
		s.mu.Lock()
		due := s.idle == timer && s.holds == 0 && s.err == nil
		if due && len(stages) > 1 {
			s.restAfter(stages[1:])
		}
		s.mu.Unlock()
		if !due {
			return
		}
		if err := stages[0].do(s, context.Background()); err != nil {
			s.manager.config.Log.Warn().Err(err).Str("session", s.key.name).Msg("resting an idle session")
		}
	})
	s.idle = timer
}

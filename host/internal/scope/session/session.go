package session

import (
	"context"
	"errors"
	"sync"
	"time"

	"errand/host/internal/chrome/browser"
	"errand/host/internal/chrome/tab"
	"errand/host/internal/state/site"
	"errand/internal/seq"
	"errand/protocol"
)

// A Session is one caller's part of the browser. It implements door.Scope.
type Session struct {
	manager      *Manager
	browser      Browser
	key          key
	window       browser.Window
	initialSites []string // Options.Sites
	done         chan struct{}

	// idleMu is locked during an idle stage, so that no call starts in the middle of one.
	idleMu sync.Mutex

	mu          *sync.Mutex                 // the manager's
	tabs        []*windowTab                // the current one last
	personsTabs map[protocol.TabID]*tab.Tab // the person's own tabs that the session has read
	allowed     map[string]bool             // the sites that the person said yes to
	watchers    []*watcher
	tabsAdded   int  // how many tabs the session has ever had
	takenBack   bool // the person dragged a borrowed tab out of the window
	activeCalls int
	idle        *time.Timer
	err         error
}

// newSession needs m.mu held.
func newSession(m *Manager, k key, window browser.Window, sites []string) *Session {
	s := &Session{
		manager: m, browser: m.browser, key: k, window: window, mu: &m.mu,
		initialSites: seq.Map(sites, site.Parse), done: make(chan struct{}),
		personsTabs: map[protocol.TabID]*tab.Tab{}, allowed: map[string]bool{},
	}
	s.startIdleTimer(idleStages())
	return s
}

// Name returns the name that the session was opened with.
func (s *Session) Name() string { return s.key.name }

// Done is closed when the session has ended. Its name then opens a new one.
func (s *Session) Done() <-chan struct{} { return s.done }

// Err says why the session ended, and is nil until it has.
func (s *Session) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err
}

// Bind returns a context that is also cancelled when the session ends, with Err as the cause.
func (s *Session) Bind(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		select {
		case <-s.done:
			cancel(s.Err())
		case <-ctx.Done():
		}
	}()
	return ctx, func() { cancel(nil) }
}

// Close ends the session. It gives back the tabs that it borrowed and closes
// those that it opened, even if ctx has been cancelled.
func (s *Session) Close(ctx context.Context) error {
	s.end(protocol.ReasonCancelled.Errorf("the session was closed"))
	return s.closeWindow(context.WithoutCancel(ctx))
}

// Vacate closes the session's window, as Close does, but the session goes on. Its next tab opens another.
func (s *Session) Vacate(ctx context.Context) error {
	s.mu.Lock()
	for _, h := range s.tabs {
		h.leaving = true
	}
	s.mu.Unlock()
	return s.closeWindow(ctx)
}

// abort is Close for an event handler, which cannot wait.
func (s *Session) abort(cause error) {
	s.end(cause)
	s.manager.inBackground("closing a session's window", s.closeWindow)
}

func (s *Session) end(cause error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err != nil {
		return
	}
	s.err = cause
	s.idle.Stop()
	delete(s.manager.sessions, s.key)
	close(s.done)
}

func (s *Session) closeWindow(ctx context.Context) error {
	return errors.Join(s.Release(ctx), s.browser.CloseWindow(ctx, s.window.Holder))
}

// Release detaches the debugger from the session's tabs until they are next
// used. The debugging bar goes, and the person can take a tab to any site.
func (s *Session) Release(ctx context.Context) error {
	s.mu.Lock()
	tabs := seq.Map(s.tabs, func(h *windowTab) *tab.Tab { return h.Tab })
	s.mu.Unlock()
	return errors.Join(release(ctx, tabs), s.releasePersonsTabs(ctx))
}

func release(ctx context.Context, tabs []*tab.Tab) error {
	return errors.Join(seq.Map(tabs, func(t *tab.Tab) error { return t.Release(ctx) })...)
}

package rig

import (
	"context"
	_ "embed"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

//go:embed prelude.js
var prelude string

// A Site serves a test's pages under two names, which the browser treats as
// different sites and puts in different processes. It keeps a log of events.
type Site struct {
	// A and B are the two origins: http://127.0.0.1:PORT and http://localhost:PORT.
	A, B string

	t testing.TB

	mu       sync.Mutex
	handlers map[string]http.HandlerFunc
	events   []string
}

// NewSite starts a site that lasts as long as the test.
func NewSite(t testing.TB) *Site {
	s := &Site{t: t, handlers: map[string]http.HandlerFunc{}}
	s.Handle("/_log", func(_ http.ResponseWriter, r *http.Request) {
		if event, err := io.ReadAll(r.Body); err == nil {
			s.Log(string(event))
		}
	})
	// Closing the connections does not end every handler that waits: Chrome at once asks again on a new one.
	open, end := context.WithCancel(context.Background())
	server := httptest.NewUnstartedServer(http.HandlerFunc(s.serve))
	server.Config.BaseContext = func(net.Listener) context.Context { return open }
	server.Start()
	t.Cleanup(func() {
		server.CloseClientConnections()
		end()
		server.Close()
	})
	s.A, s.B = server.URL, strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
	return s
}

func (s *Site) serve(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	handler := s.handlers[r.URL.Path]
	s.mu.Unlock()
	if handler == nil {
		handler = http.NotFound
	}
	w.Header().Set("Cache-Control", "no-store")
	handler(w, r)
}

// Handle serves one exact path, in place of whatever served it before.
func (s *Site) Handle(path string, handler http.HandlerFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.handlers[path] = handler
}

// Page serves HTML at the path, as Write does, and returns its address on A.
func (s *Site) Page(path, html string) string {
	s.Handle(path, func(w http.ResponseWriter, _ *http.Request) { s.Write(w, html) })
	return s.A + path
}

// Write answers with a page. In it, {{A}} and {{B}} stand for the origins, and
// scripts have log(event) and $(selector).
func (s *Site) Write(w http.ResponseWriter, html string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprintf(w, "<!doctype html><script>%s</script>%s", prelude, strings.NewReplacer("{{A}}", s.A, "{{B}}", s.B).Replace(html))
}

// Log adds an event, as a page's log does.
func (s *Site) Log(event string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.events = append(s.events, event)
}

// Events returns the events so far, in order.
func (s *Site) Events() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.events)
}

// Take returns the events so far and forgets them.
func (s *Site) Take() (events []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	events, s.events = s.events, nil
	return events
}

// WaitFor waits until the event has been logged.
func (s *Site) WaitFor(event string) {
	s.t.Helper()
	Eventually(s.t, "the event "+event, func() bool { return slices.Contains(s.Events(), event) })
}

// Expect waits for as many events as are given, then requires exactly these.
func (s *Site) Expect(events ...string) {
	s.t.Helper()
	Eventually(s.t, fmt.Sprintf("the events %q", events), func() bool { return len(s.Events()) >= len(events) })
	if got := s.Events(); !slices.Equal(got, events) {
		s.t.Errorf("the site received %q, want %q", got, events)
	}
}

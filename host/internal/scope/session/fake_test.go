package session

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"errand/host/internal/chrome/browser"
	"errand/host/internal/chrome/tab"
	"errand/host/internal/scope/consent"
	"errand/host/internal/state/home"
	"errand/host/internal/state/site"
	"errand/protocol"
)

// A world is a manager over a browser that exists only as a list of tabs. The
// end-to-end tests hold the real one to the same behaviour.
type world struct {
	*testing.T
	manager *Manager
	consent *consent.Queue
	policy  site.Policy
	broken  error // what reading the policy fails with

	mu       sync.Mutex
	watcher  browser.Watcher
	tabs     []browser.Tab
	last     protocol.TabID
	notices  []browser.Notice
	detaches atomic.Int32
}

// inWorld runs a test on a fake clock.
func inWorld(t *testing.T, test func(*world)) {
	synctest.Test(t, func(t *testing.T) {
		w := &world{T: t, consent: consent.NewQueue(consent.NewStore(home.Dir(t.TempDir())))}
		w.manager = NewManager(w, Config{Consent: w.consent, Policy: func() (site.Policy, error) { return w.policy, w.broken }})
		test(w)
	})
}

func (w *world) Watch(watcher browser.Watcher) { w.watcher = watcher }

func (w *world) Tabs(context.Context) ([]browser.Tab, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.tabs), nil
}

// edit changes every tab, takes away those left without an id, and publishes the held ones.
func (w *world) edit(change func(*browser.Tab)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for i := range w.tabs {
		change(&w.tabs[i])
	}
	w.tabs = slices.DeleteFunc(w.tabs, func(t browser.Tab) bool { return t.ID == 0 })
	w.watcher.Held(slices.DeleteFunc(slices.Clone(w.tabs), func(t browser.Tab) bool { return t.Holder == "" }))
}

func (w *world) add(t browser.Tab) protocol.TabID {
	w.mu.Lock()
	w.last++
	t.ID = w.last
	w.tabs = append(w.tabs, t)
	w.mu.Unlock()
	w.edit(func(*browser.Tab) {})
	return t.ID
}

func (w *world) OpenTab(_ context.Context, window browser.Window) (protocol.TabID, error) {
	return w.add(browser.Tab{URL: "about:blank", Holder: window.Holder}), nil
}

func (w *world) Borrow(_ context.Context, window browser.Window, id protocol.TabID) error {
	w.edit(func(t *browser.Tab) {
		if t.ID == id {
			t.Holder, t.Borrowed = window.Holder, true
		}
	})
	return nil
}

func (w *world) dropWhere(chosen func(*browser.Tab) bool) error {
	w.edit(func(t *browser.Tab) {
		if chosen(t) && t.Borrowed {
			t.Holder, t.Borrowed = "", false
		} else if chosen(t) && t.Holder != "" {
			t.ID = 0
		}
	})
	return nil
}

func (w *world) Drop(_ context.Context, id protocol.TabID) error {
	return w.dropWhere(func(t *browser.Tab) bool { return t.ID == id })
}

func (w *world) CloseWindow(_ context.Context, holder string) error {
	return w.dropWhere(func(t *browser.Tab) bool { return t.Holder == holder })
}

func (w *world) Notify(_ context.Context, n browser.Notice) error {
	w.notices = append(w.notices, n)
	return nil
}

func (*world) Activate(context.Context, protocol.TabID) error { return nil }
func (*world) Show(context.Context, protocol.TabID) error     { return nil }
func (w *world) Debugger(protocol.TabID) tab.Debugger         { return fakeDebugger{detaches: &w.detaches} }

type fakeDebugger struct {
	tab.Debugger
	detaches *atomic.Int32
}

func (fakeDebugger) Attach(context.Context, func(string, string, json.RawMessage)) error { return nil }

func (d fakeDebugger) Detach(context.Context) error {
	d.detaches.Add(1)
	return nil
}

func (w *world) open(name string, options Options) *Session {
	w.Helper()
	s, err := w.manager.Open(name, options)
	w.want(err, "")
	return s
}

func (w *world) newTab(s *Session) protocol.TabID {
	w.Helper()
	id, err := s.NewTab(w.Context())
	w.want(err, "")
	return id
}

func (w *world) personsTab(url string) protocol.TabID {
	return w.add(browser.Tab{URL: url, Title: "Inbox of Sam"})
}

func (w *world) lend(s *Session) protocol.TabID {
	w.Helper()
	t, err := s.Lend(w.Context(), w.personsTab("https://a.com"))
	w.want(err, "")
	return t.ID
}

// where says where a tab is once all is quiet: "held", "home" or "closed".
func (w *world) where(id protocol.TabID) string {
	synctest.Wait()
	w.mu.Lock()
	defer w.mu.Unlock()
	switch i := slices.IndexFunc(w.tabs, func(t browser.Tab) bool { return t.ID == id }); {
	case i < 0:
		return "closed"
	case w.tabs[i].Holder == "":
		return "home"
	default:
		return "held"
	}
}

func (w *world) wantAt(id protocol.TabID, want string) {
	w.Helper()
	if got := w.where(id); got != want {
		w.Errorf("tab %d is %s, want %s", id, got, want)
	}
}

func (w *world) wantCurrent(s *Session, want protocol.TabID) {
	w.Helper()
	if t, err := s.Readable(w.Context(), 0); err != nil || t.ID != want {
		w.Errorf("the current tab is not %d (%v)", want, err)
	}
}

func (w *world) want(err error, reason protocol.Reason) {
	w.Helper()
	if got := protocol.ReasonOf(err); got != reason {
		w.Fatalf("got %q (%v), want %q", got, err, reason)
	}
}

// answering runs a call that has to ask the person, and answers it.
func (w *world) answering(answer consent.Answer, call func() error, meanwhile ...func()) error {
	w.Helper()
	done := make(chan error, 1)
	go func() { done <- call() }()
	synctest.Wait()
	pending := w.consent.Pending()
	if len(pending) != 1 {
		w.Fatalf("%d requests wait, want 1; the call gave %v", len(pending), <-done)
	}
	for _, f := range meanwhile {
		f()
	}
	w.want(w.consent.Answer(pending[0].ID, answer), "")
	return <-done
}

func (w *world) borrowing(s *Session, name string) func() error {
	return func() error { return errOf(s.Borrow(w.Context(), name)) }
}

func errOf[T any](_ T, err error) error { return err }

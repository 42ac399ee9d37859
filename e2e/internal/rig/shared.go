package rig

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"errand/protocol"
)

// shared is the package's one browser.
var shared struct {
	mu       sync.Mutex
	errand   *Errand
	sessions int
	// idle is the session that Reused hands out next. Its last page still runs, so only one is kept.
	idle atomic.Pointer[Errand]
}

// Shared returns a new named session in the package's headless browser. The
// session ends with the test. Cookies and settings are common to all sessions.
func Shared(t testing.TB) *Errand {
	t.Helper()
	e := newSession(t)
	t.Cleanup(e.endSession)
	return e
}

// Reused is Shared for a test that begins with Open, and then only reads and acts. It saves a window, which
// costs as much as two pages: the session may be an earlier test's, with the one tab that Open then takes elsewhere.
func Reused(t testing.TB) *Errand {
	t.Helper()
	e := shared.idle.Swap(nil)
	if e == nil {
		e = newSession(t)
	} else {
		e = e.For(t)
		e.inherited = new(atomic.Bool)
		e.inherited.Store(true)
	}
	t.Cleanup(func() {
		if err := e.races(); err != nil {
			t.Error(err)
		}
		if t.Failed() || !e.hasOneTab() || !shared.idle.CompareAndSwap(nil, e) {
			e.endSession()
		}
	})
	return e
}

func newSession(t testing.TB) *Errand {
	t.Helper()
	shared.mu.Lock()
	defer shared.mu.Unlock()
	if shared.errand == nil {
		shared.errand = newHome(t)
		shared.errand.Must(startArgs(Options{})...)
	}
	shared.sessions++
	return shared.errand.For(t).Session(fmt.Sprint("test-", shared.sessions))
}

// hasOneTab reports whether the session holds a tab that it opened, and no other.
func (e *Errand) hasOneTab() bool {
	held := slices.DeleteFunc(e.Tabs(), func(tab protocol.Tab) bool { return tab.Owner == "person" })
	return len(held) == 1 && held[0].Owner == "created"
}

func (e *Errand) endSession() { e.report(errors.Join(e.Call("session.end", nil, nil), e.races())) }

func stopShared() error {
	if shared.errand == nil {
		return nil
	}
	return errors.Join(shared.errand.stopBrowser(), shared.errand.races())
}

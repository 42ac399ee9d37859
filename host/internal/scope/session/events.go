package session

import (
	"context"
	"maps"
	"slices"
	"strings"

	"errand/host/internal/chrome/browser"
	"errand/protocol"
)

// onHeld updates every session from the extension's list of the tabs in Agent Windows.
// The list comes whole each time, so nothing is missed while the websocket is down.
func (m *Manager) onHeld(tabs []browser.Tab) {
	holders := make(map[protocol.TabID]string, len(tabs))
	windows := map[string][]browser.Tab{}
	for _, t := range tabs {
		holders[t.ID] = t.Holder
		windows[t.Holder] = append(windows[t.Holder], t)
	}
	m.mu.Lock()
	m.holders = holders
	sessions := slices.Collect(maps.Values(m.sessions))
	m.mu.Unlock()

	for _, s := range sessions {
		s.reconcile(windows[s.window.Holder])
		delete(windows, s.window.Holder)
	}
	for holder := range windows {
		if strings.HasPrefix(holder, holderPrefix) {
			m.inBackground("closing the window of an ended session", func(ctx context.Context) error { return m.browser.CloseWindow(ctx, holder) })
		}
	}
}

// reconcile makes the session's tabs those that its window holds.
func (s *Session) reconcile(tabs []browser.Tab) {
	var opened []protocol.Tab
	s.mu.Lock()
	s.tabs = slices.DeleteFunc(s.tabs, func(h *windowTab) bool {
		gone := !slices.ContainsFunc(tabs, func(t browser.Tab) bool { return t.ID == h.ID })
		if gone && h.owner == borrowed && !h.leaving {
			s.takenBack = true
		}
		return gone
	})
	for _, t := range tabs {
		if slices.ContainsFunc(s.tabs, func(h *windowTab) bool { return h.ID == t.ID }) {
			continue
		}
		h := s.addTab(t)
		switch {
		case len(s.tabs) > MaxTabs:
			h.leaving = true
			s.manager.inBackground("dropping a tab over the limit", func(ctx context.Context) error { return s.browser.Drop(ctx, t.ID) })
		case t.Opened != "":
			opened = append(opened, protocol.Tab{ID: t.ID, URL: t.Opened, Current: true, Owner: string(created)})
		}
	}
	takenBack, watchers := s.takenBack, slices.Clone(s.watchers)
	s.mu.Unlock()

	if takenBack && s.key.run {
		s.abort(errTakenBack)
	}
	for _, w := range watchers {
		for _, t := range opened {
			w.opened(t)
		}
	}
}

var errTakenBack = &protocol.Error{Reason: protocol.ReasonCancelled, Detail: "the person took the borrowed tab back"}

func (m *Manager) onWindowClosed(w browser.ClosedWindow) {
	detail := "the Agent Window was closed"
	if w.Reopened {
		detail += "; the borrowed page was reopened in its old place, and unsaved input may be lost"
		m.inBackground("notifying the person of a reopened page", func(ctx context.Context) error {
			return m.browser.Notify(ctx, browser.Notice{
				ID:      "reopened",
				Title:   "errand reopened your page",
				Message: "It closed with the Agent Window and is back in its old place. Unsaved input may be lost.",
			})
		})
	}
	if s := m.byHolder(w.Holder); s != nil {
		s.abort(&protocol.Error{Reason: protocol.ReasonCancelled, Detail: detail})
	}
}

func (m *Manager) onCancelled(id protocol.TabID) {
	var cancelled []*Session
	m.mu.Lock()
	for _, s := range m.sessions {
		reading := s.personsTabs[id] != nil && s.activeCalls > 0
		if m.holders[id] == s.window.Holder || reading {
			cancelled = append(cancelled, s)
			m.consentSuspended = m.consentSuspended || s.key.remote
		}
	}
	m.mu.Unlock()
	for _, s := range cancelled {
		s.abort(protocol.ReasonCancelled.Errorf("the person pressed Cancel on the browser's debugging bar"))
	}
}

func (m *Manager) onDownload(d browser.Download) {
	s := m.byHolder(d.Holder)
	if s == nil {
		return
	}
	m.mu.Lock()
	watchers := slices.Clone(s.watchers)
	m.mu.Unlock()
	for _, w := range watchers {
		w.download(d.ID, d.Download, d.Done)
	}
}

type watcher struct {
	opened   func(protocol.Tab)
	download func(id int, d protocol.Download, done bool)
}

// Watch reports the tabs that the session's tabs open, and their downloads. The callbacks must not block.
func (s *Session) Watch(opened func(protocol.Tab), download func(id int, d protocol.Download, done bool)) (stop func()) {
	w := &watcher{opened: opened, download: download}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.watchers = append(s.watchers, w)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.watchers = slices.DeleteFunc(s.watchers, func(other *watcher) bool { return other == w })
	}
}

package session

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"errand/host/internal/chrome/browser"
	"errand/host/internal/chrome/tab"
	"errand/internal/seq"
	"errand/protocol"
)

// A windowTab is a tab in the session's window.
type windowTab struct {
	*tab.Tab
	owner  owner
	number int // counts up in the order that tabs came
	// leaving is set while the browser closes it or gives it back.
	leaving bool
}

// Readable returns a tab that the session may read. Zero means the current tab.
func (s *Session) Readable(_ context.Context, id protocol.TabID) (*tab.Tab, error) {
	return s.use(id, read)
}

// Writable returns a tab that the session may send input to. Zero means the
// current tab, which is opened if there is none.
func (s *Session) Writable(ctx context.Context, id protocol.TabID) (*tab.Tab, error) {
	s.mu.Lock()
	none := id == 0 && s.current() == nil
	s.mu.Unlock()
	if none {
		var err error
		if id, err = s.NewTab(ctx); err != nil {
			return nil, err
		}
	}
	return s.use(id, write)
}

func (s *Session) use(id protocol.TabID, e access) (*tab.Tab, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if id == 0 && s.err == nil {
		switch current := s.current(); {
		case current != nil:
			id = current.ID
		case s.takenBack:
			return nil, protocol.ReasonNotFound.Errorf("%v; open an address or borrow a tab", errTakenBack)
		case s.key.run && s.tabsAdded == 0:
			return nil, protocol.ReasonNotFound.Errorf("the run has no page to start on; give it an address to start at, or name one in the task")
		default:
			return nil, protocol.ReasonNotFound.Errorf("this session has no tab; open an address or borrow a tab first")
		}
	}
	owner, err := s.permit(id, e)
	if err != nil {
		return nil, err
	}
	if owner != persons {
		return s.find(id).Tab, nil
	}
	if s.personsTabs[id] == nil {
		if len(s.personsTabs) >= MaxTabs && s.activeCalls <= 1 {
			clear(s.personsTabs) // each was released when its call ended
		}
		s.personsTabs[id] = tab.New(id, s.debugger(id, persons), nil) // the person navigates it as they like
		s.personsTabs[id].Denies = s.denies
	}
	return s.personsTabs[id], nil
}

// Tabs lists the tabs that the session can see: its own first, then the person's.
func (s *Session) Tabs(ctx context.Context) ([]protocol.Tab, error) {
	all, err := s.browser.Tabs(ctx)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(all, func(a, b browser.Tab) int { return cmp.Or(cmp.Compare(b.Holder, a.Holder), cmp.Compare(a.ID, b.ID)) })
	tabs := []protocol.Tab{}
	s.mu.Lock()
	current := s.current()
	for _, t := range all {
		if owner, err := s.permit(t.ID, list); err == nil {
			tabs = append(tabs, protocol.Tab{ID: t.ID, URL: tab.Destination(t.URL), Title: t.Title, Owner: string(owner), Current: current != nil && current.ID == t.ID})
		}
	}
	s.mu.Unlock()
	for i, t := range tabs {
		if s.Visit(t.URL) != nil {
			tabs[i].Title = "" // a title is the page's content, which the session may not read
		}
	}
	return tabs, s.Err()
}

// NewTab opens a blank tab in the Agent Window and makes it the current one.
func (s *Session) NewTab(ctx context.Context) (protocol.TabID, error) {
	if err := s.roomForTab(); err != nil {
		return 0, err
	}
	return s.browser.OpenTab(ctx, s.window)
}

func (s *Session) roomForTab() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.tabs) >= MaxTabs {
		return protocol.ReasonInvalid.Errorf("this session has %d tabs, which is the limit; close one first", MaxTabs)
	}
	return s.err
}

// Switch makes a tab the current one.
func (s *Session) Switch(ctx context.Context, id protocol.TabID) error {
	t, err := s.use(id, manage)
	if err != nil {
		return err
	}
	if err := s.browser.Activate(ctx, t.ID); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if h := s.find(t.ID); h != nil {
		s.tabs = append(slices.DeleteFunc(s.tabs, func(other *windowTab) bool { return other == h }), h)
	}
	return nil
}

// CloseTab closes a tab that the session created, and gives back a borrowed
// one. The tab that was current before it is current again.
func (s *Session) CloseTab(ctx context.Context, id protocol.TabID) error {
	t, err := s.use(id, manage)
	if err != nil {
		return err
	}
	if err := t.Release(ctx); err != nil {
		return err
	}
	s.mu.Lock()
	if h := s.find(t.ID); h != nil {
		h.leaving = true
	}
	s.mu.Unlock()
	return s.browser.Drop(context.WithoutCancel(ctx), t.ID)
}

// Show puts the current tab in front of the person.
func (s *Session) Show(ctx context.Context) error {
	t, err := s.use(0, manage)
	if err != nil {
		return err
	}
	return s.browser.Show(ctx, t.ID)
}

// addTab adds a tab as the current one. It needs mu held, as do current and find.
func (s *Session) addTab(t browser.Tab) *windowTab {
	s.tabsAdded++
	h := &windowTab{owner: created, number: s.tabsAdded}
	if t.Borrowed {
		h.owner = borrowed
	}
	h.Tab = tab.New(t.ID, s.debugger(t.ID, h.owner), s.Visit)
	h.Denies, h.Patient, h.Confined = s.denies, s.key.run, s.confined()
	s.tabs, s.takenBack = append(s.tabs, h), s.takenBack && s.key.run
	return h
}

func (s *Session) current() *windowTab {
	h, _ := seq.Last(s.tabs, func(h *windowTab) bool { return !h.leaving })
	return h
}

func (s *Session) find(id protocol.TabID) *windowTab {
	h, _ := seq.First(s.tabs, func(h *windowTab) bool { return h.ID == id && !h.leaving })
	return h
}

// A scopedDebugger attaches only while the session lives and the tab has the same owner.
// A tab.Tab attaches again by itself, and would otherwise attach to a tab that the
// person took back, or after they pressed Cancel on the debugging bar.
type scopedDebugger struct {
	tab.Debugger
	check func() error
}

func (s *Session) debugger(id protocol.TabID, was owner) tab.Debugger {
	return scopedDebugger{s.browser.Debugger(id), func() error {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.err == nil && s.ownerOf(id) != was {
			return protocol.ReasonOutOfScope.Errorf("tab %d was closed or has left this session", id)
		}
		return s.err
	}}
}

func (d scopedDebugger) Attach(ctx context.Context, handle func(session, method string, params json.RawMessage)) error {
	if err := d.check(); err != nil {
		return err
	}
	return d.Debugger.Attach(ctx, handle)
}

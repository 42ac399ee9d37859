package session

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"errand/host/internal/chrome/browser"
	"errand/host/internal/scope/consent"
	"errand/protocol"
)

func TestEveryCellOfTheScopeTable(t *testing.T) {
	const all = "list read write switch close"
	rows := []struct {
		name          string
		tab           func(*world, *Session) protocol.TabID
		local, remote string
	}{
		{"created", (*world).newTab, all, all},
		{"opened by a created tab", func(w *world, s *Session) protocol.TabID {
			return w.add(browser.Tab{Holder: s.window.Holder, Opened: "https://a.com"})
		}, all, all},
		{"borrowed", func(w *world, s *Session) protocol.TabID { return w.lend(s) }, all, all},
		{"the person's", func(w *world, _ *Session) protocol.TabID { return w.personsTab("https://a.com") }, "list read borrow", "borrow"},
		{"given back", func(w *world, s *Session) protocol.TabID {
			id := w.lend(s)
			w.want(s.CloseTab(w.Context(), id), "")
			return id
		}, "list read borrow", "borrow"},
		{"another session's", func(w *world, _ *Session) protocol.TabID { return w.newTab(w.open("other", Options{})) }, "", ""},
		{"borrowed by a namesake", func(w *world, s *Session) protocol.TabID {
			return w.lend(w.open(s.Name(), Options{Remote: !s.key.remote}))
		}, "", ""},
	}
	for _, row := range rows {
		for column, options := range map[string]Options{"local": {}, "remote": {Remote: true}, "run": {Run: true}} {
			t.Run(row.name+"/"+column, func(t *testing.T) {
				want := row.remote
				if column == "local" {
					want = row.local
				}
				inWorld(t, func(w *world) {
					s := w.open("mine", options)
					if got := abilities(w, s, row.tab(w, s)); got != want {
						w.Errorf("the session can %q, want %q", got, want)
					}
				})
			})
		}
	}
}

// abilities tries everything on a tab, and names what worked.
func abilities(w *world, s *Session, id protocol.TabID) string {
	var can []string
	tabs, err := s.Tabs(w.Context())
	w.want(err, "")
	if slices.ContainsFunc(tabs, func(t protocol.Tab) bool { return t.ID == id }) {
		can = append(can, "list")
	}
	try := func(name string, err error) {
		if err == nil {
			can = append(can, name)
		} else {
			w.want(err, protocol.ReasonOutOfScope)
		}
	}
	try("read", errOf(s.Readable(w.Context(), id)))
	try("write", errOf(s.Writable(w.Context(), id)))
	try("switch", s.Switch(w.Context(), id))
	mayAsk := errOf(s.findToBorrow(w.Context(), fmt.Sprint(id))) == nil
	try("close", s.CloseTab(w.Context(), id))
	if mayAsk {
		try("borrow", w.answering(consent.Once, w.borrowing(s, fmt.Sprint(id))))
	}
	return strings.Join(can, " ")
}

func TestADebuggerDoesNotFollowItsTabOutOfScope(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.open("mine", Options{})
		lent, theirs, own := w.lend(s), w.personsTab("https://b.com"), w.newTab(s)
		for _, c := range []struct {
			id     protocol.TabID
			was    owner
			change func()
			want   protocol.Reason
		}{
			{lent, borrowed, func() { _ = w.Drop(w.Context(), lent) }, protocol.ReasonOutOfScope},
			{theirs, persons, func() { _, _ = w.open("other", Options{}).Lend(w.Context(), theirs) }, protocol.ReasonOutOfScope},
			{own, created, func() { w.watcher.Cancelled(own) }, protocol.ReasonCancelled},
		} {
			debugger := s.debugger(c.id, c.was)
			w.want(debugger.Attach(w.Context(), nil), "")
			c.change()
			w.want(debugger.Attach(w.Context(), nil), c.want)
		}
	})
}

package session

import (
	"testing"

	"errand/host/internal/chrome/browser"
	"errand/host/internal/scope/consent"
	"errand/host/internal/state/site"
	"errand/protocol"
)

func TestBorrowingNeedsAYes(t *testing.T) {
	inWorld(t, func(w *world) {
		s, id := w.open("a", Options{Remote: true}), w.personsTab("https://mail.a.com")
		w.want(w.borrowing(s, "a.com")(), refused) // nobody answers
		w.want(w.answering(consent.No, w.borrowing(s, "a.com")), refused)
		w.wantAt(id, "home")
		w.want(s.Visit("https://a.com"), refused)

		w.want(w.answering(consent.Always, w.borrowing(s, "a.com")), "")
		w.wantCurrent(s, id)
		w.want(s.Visit("https://a.com"), "")

		w.want(s.CloseTab(w.Context(), 0), "")
		w.wantAt(id, "home")
		w.want(w.borrowing(s, "a.com")(), "")
	})
}

func TestConsentDoesNotFollowATabToAnotherSite(t *testing.T) {
	inWorld(t, func(w *world) {
		id := w.personsTab("https://news.com")
		navigate := func() { w.edit(func(t *browser.Tab) { t.URL = "https://bank.com" }) }
		w.want(w.answering(consent.Once, w.borrowing(w.open("a", Options{}), ""), navigate), refused)
		w.wantAt(id, "home")
	})
}

func TestNamingATab(t *testing.T) {
	inWorld(t, func(w *world) {
		w.policy.Deny = site.List{"bank.com"}
		w.add(browser.Tab{URL: "chrome://settings", Title: "Settings"})
		w.add(browser.Tab{URL: "https://shop.com/cart", Title: "Your cart"})
		w.add(browser.Tab{URL: "https://shop.com/orders", Title: "Your orders"})
		w.add(browser.Tab{URL: "https://bank.com", Title: "Balance"})
		local, remote := w.open("a", Options{}), w.open("a", Options{Remote: true})
		for _, c := range []struct {
			name          string
			local, remote protocol.TabID
			reason        protocol.Reason // the local session's
		}{
			{"", 2, 2, ""},
			{"3", 3, 3, ""},
			{"ORDERS", 3, 0, ""},
			{"shop.com/orders", 3, 2, ""},
			{"shop.com", 0, 2, protocol.ReasonAmbiguous},
			{"settings", 0, 0, protocol.ReasonRestricted},
			{"bank.com", 0, 0, refused},
			{"99", 0, 0, protocol.ReasonNotFound},
		} {
			if t, err := local.findToBorrow(w.Context(), c.name); t.ID != c.local || protocol.ReasonOf(err) != c.reason {
				w.Errorf("locally, %q is tab %d, %v", c.name, t.ID, err)
			}
			if t, err := remote.findToBorrow(w.Context(), c.name); t.ID != c.remote || err != nil && err.Error() != errNotLent.Detail {
				w.Errorf("remotely, %q is tab %d, %v", c.name, t.ID, err)
			}
		}
	})
}

func TestTakingATabBackEndsARunButNotASession(t *testing.T) {
	inWorld(t, func(w *world) {
		run, direct := w.open("a", Options{Run: true}), w.open("a", Options{})
		w.want(run.CloseTab(w.Context(), w.lend(run)), "")
		w.want(run.Err(), "") // it gave that one back itself

		w.want(w.Drop(w.Context(), w.lend(run)), "")
		w.want(w.Drop(w.Context(), w.lend(direct)), "")
		w.want(run.Err(), protocol.ReasonCancelled)
		w.want(errOf(direct.Readable(w.Context(), 0)), protocol.ReasonNotFound)
		w.want(errOf(direct.Writable(w.Context(), 0)), "")
	})
}

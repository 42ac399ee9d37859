package session

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"errand/host/internal/chrome/browser"
	"errand/protocol"
)

func TestNamesAndTheLimit(t *testing.T) {
	inWorld(t, func(w *world) {
		for _, name := range []string{"", "two words", "../up", "a\u202eb", strings.Repeat("x", MaxName+1)} {
			w.want(errOf(w.manager.Open(name, Options{})), protocol.ReasonInvalid)
		}
		first := w.open("仕事", Options{})
		for i := 1; i < MaxSessions; i++ {
			w.open(fmt.Sprint(i), Options{})
		}
		w.want(errOf(w.manager.Open("over", Options{})), protocol.ReasonInvalid)
		if w.open("仕事", Options{}) != first {
			w.Error("a name opened a second session")
		}
		w.want(first.Close(w.Context()), "")
		if w.open("仕事", Options{}) == first {
			w.Error("a closed session was opened again")
		}
	})
}

func TestTheCurrentTab(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.open("a", Options{})
		first, second := w.newTab(s), w.newTab(s)
		w.wantCurrent(s, second)
		w.want(s.Switch(w.Context(), first), "")

		var opened []protocol.Tab
		stop := s.Watch(func(t protocol.Tab) { w.wantCurrent(s, t.ID); opened = append(opened, t) }, nil)
		popup := w.add(browser.Tab{Holder: s.window.Holder, Opened: "https://pay.com"})
		w.want(w.Drop(w.Context(), popup), "") // it closes itself
		w.wantCurrent(s, first)
		stop()
		w.add(browser.Tab{Holder: s.window.Holder, Opened: "https://late.com"})
		if len(opened) != 1 || opened[0].ID != popup || opened[0].URL != "https://pay.com" {
			w.Errorf("the watcher heard of %+v", opened)
		}
	})
}

func TestTabsPastTheLimitAreClosed(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.open("a", Options{})
		var last protocol.TabID
		for range MaxTabs {
			last = w.newTab(s)
		}
		w.want(errOf(s.NewTab(w.Context())), protocol.ReasonInvalid)
		w.wantAt(w.add(browser.Tab{Holder: s.window.Holder, Opened: "https://ads.com"}), "closed")
		w.wantCurrent(s, last)
	})
}

func TestEveryEndingReturnsTheTabsAndLasts(t *testing.T) {
	for want, end := range map[string]func(*world, *Session, protocol.TabID){
		"was closed":    func(w *world, s *Session, _ protocol.TabID) { w.want(s.Close(w.Context()), "") },
		"debugging bar": func(w *world, _ *Session, id protocol.TabID) { w.watcher.Cancelled(id) },
		"unsaved input": func(w *world, s *Session, _ protocol.TabID) {
			w.watcher.WindowClosed(browser.ClosedWindow{Holder: s.window.Holder, Reopened: true})
		},
	} {
		inWorld(t, func(w *world) {
			s, bystander := w.open("a", Options{}), w.open("b", Options{})
			own, lent, other := w.newTab(s), w.lend(s), w.newTab(bystander)
			ctx, stop := s.Bind(w.Context())
			defer stop()
			end(w, s, own)
			if <-ctx.Done(); !strings.Contains(context.Cause(ctx).Error(), want) {
				w.Errorf("the cause is %q, want %q", context.Cause(ctx), want)
			}
			w.wantAt(own, "closed")
			w.wantAt(lent, "home")
			w.wantAt(other, "held")
			w.want(errOf(s.Writable(w.Context(), 0)), protocol.ReasonCancelled)
			if told := len(w.notices) > 0; told != (want == "unsaved input") {
				w.Errorf("%s: the notices are %v", want, w.notices)
			}
			// A tab that was still on its way does not stay either.
			w.wantAt(w.add(browser.Tab{Holder: s.window.Holder}), "closed")
		})
	}
}

func TestAnIdleSessionLetsGoByStages(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.open("a", Options{})
		done := s.KeepActive()
		own, lent := w.newTab(s), w.lend(s)
		time.Sleep(2 * CloseAfter) // a paused run
		done()

		time.Sleep(DetachAfter - time.Second)
		s.KeepActive()() // a call starts the clock again
		time.Sleep(DetachAfter - time.Second)
		early := w.detaches.Load()
		time.Sleep(GiveBackAfter - DetachAfter)
		if late := w.detaches.Load(); early != 0 || late != 2 {
			w.Errorf("%d tabs were detached early and %d in time, want 0 and 2", early, late)
		}
		w.wantAt(lent, "held")
		time.Sleep(time.Second)
		w.wantAt(lent, "home")
		w.wantAt(own, "held")

		time.Sleep(CloseAfter - GiveBackAfter)
		w.wantAt(own, "closed")
		w.want(s.Err(), protocol.ReasonCancelled)
	})
}

func TestThePersonsTabIsDetachedWhenTheCallEnds(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.open("a", Options{})
		done := s.KeepActive()
		w.newTab(s)
		w.want(errOf(s.Readable(w.Context(), w.personsTab("https://a.com"))), "")
		if done(); w.detaches.Load() != 1 {
			w.Errorf("%d tabs were detached, want the person's alone", w.detaches.Load())
		}
	})
}

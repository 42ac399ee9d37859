package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errand/host/internal/chrome/browser"
	"errand/host/internal/scope/consent"
	"errand/host/internal/state/site"
	"errand/internal/seq"
	"errand/protocol"
)

// Lend moves a tab that the person offered into the Agent Window, as the
// current tab. The offer counts as consent for the tab and for its site.
func (s *Session) Lend(ctx context.Context, id protocol.TabID) (protocol.Tab, error) {
	t, err := s.findToBorrow(ctx, strconv.Itoa(int(id)))
	if err != nil {
		return protocol.Tab{}, err
	}
	return s.moveIn(ctx, t)
}

// Borrow asks the person for one of their tabs, unless they have given standing consent
// for its site, and then does as Lend. The tab is named by its id, by its site or,
// in a local session, by words in its title or address. With no name, it is the
// one that the person used last.
func (s *Session) Borrow(ctx context.Context, name string) (protocol.Tab, error) {
	t, err := s.findToBorrow(ctx, name)
	if err != nil {
		return protocol.Tab{}, err
	}
	granted, err := s.hasStandingConsent(consent.Borrow, site.Of(t.URL))
	if err != nil {
		return protocol.Tab{}, err
	}
	if granted && !s.consentSuspended() {
		return s.moveIn(ctx, t)
	}
	if _, err := s.ask(ctx, consent.Request{Kind: consent.Borrow, URL: t.URL, Title: t.Title}); err != nil {
		if s.key.remote && protocol.ReasonOf(err) == protocol.ReasonOutOfScope {
			err = errNotLent
		}
		return protocol.Tab{}, err
	}
	now, err := s.findToBorrow(ctx, strconv.Itoa(int(t.ID)))
	if err != nil {
		return protocol.Tab{}, err
	}
	if site.Of(now.URL) != site.Of(t.URL) {
		return protocol.Tab{}, protocol.ReasonOutOfScope.Errorf("the tab went to another site while the request waited; ask again")
	}
	return s.moveIn(ctx, now)
}

// errNotLent tells a remote session nothing of the person's tabs, not even the site of the one it asked for.
var errNotLent = &protocol.Error{
	Reason: protocol.ReasonOutOfScope,
	Detail: "no tab was lent: none that errand can work on matches, or the person did not agree in errand's popup",
}

// findToBorrow finds the tab that a name refers to, among those that the session may ask for.
func (s *Session) findToBorrow(ctx context.Context, name string) (browser.Tab, error) {
	if err := s.roomForTab(); err != nil {
		return browser.Tab{}, err
	}
	tabs, err := s.browser.Tabs(ctx)
	if err != nil {
		return browser.Tab{}, err
	}
	s.mu.Lock()
	tabs = slices.DeleteFunc(tabs, func(t browser.Tab) bool {
		_, err := s.permit(t.ID, borrow)
		return err != nil || !s.matches(t, name)
	})
	s.mu.Unlock()

	switch {
	case len(tabs) == 0 && name == "":
		err = protocol.ReasonNotFound.Errorf("you have no web page open that is free to borrow")
	case len(tabs) == 0:
		err = protocol.ReasonNotFound.Errorf(`no tab of yours that is free to borrow matches %.80q; "errand tabs" lists them`, name)
	case len(tabs) > 1 && name != "" && !s.confined():
		err = ambiguous(name, tabs)
	case site.Of(tabs[0].URL) == "":
		err = protocol.ReasonRestricted.Errorf("errand works only on http and https pages, and the tab shows %.80q", tabs[0].URL)
	default:
		err = s.Forbidden(tabs[0].URL)
	}
	if err == nil {
		return tabs[0], nil
	}
	if s.key.remote {
		err = errNotLent
	}
	return browser.Tab{}, err
}

func (s *Session) matches(t browser.Tab, name string) bool {
	if id, err := strconv.Atoi(name); err == nil {
		return t.ID == protocol.TabID(id)
	}
	switch {
	case name == "":
		return site.Of(t.URL) != ""
	case site.List{name}.Covers(t.URL) && (s.confined() || !strings.Contains(name, "/")):
		return true
	}
	// Matching words would let a confined session guess, letter by letter, titles that it may not read.
	return !s.confined() && strings.Contains(strings.ToLower(t.Title+"\n"+t.URL), strings.ToLower(name))
}

func ambiguous(name string, tabs []browser.Tab) error {
	some := seq.Map(tabs[:min(len(tabs), 5)], func(t browser.Tab) string { return fmt.Sprintf("%d %.60q", t.ID, t.Title) })
	return protocol.ReasonAmbiguous.Errorf("%d tabs match %.80q; name one by its id: %s", len(tabs), name, strings.Join(some, ", "))
}

func (s *Session) moveIn(ctx context.Context, t browser.Tab) (protocol.Tab, error) {
	if err := s.browser.Borrow(ctx, s.window, t.ID); err != nil {
		return protocol.Tab{}, err
	}
	s.Allow(t.URL)
	return protocol.Tab{ID: t.ID, URL: t.URL, Title: t.Title, Current: true, Owner: string(borrowed)}, nil
}

// HandOver returns the session's tab that a run should begin from, if it has that
// one; zero means its current tab. A borrowed tab is given back, so that the run can borrow it without a reload.
func (s *Session) HandOver(ctx context.Context, id protocol.TabID) (t protocol.Tab, wasBorrowed bool, err error) {
	tabs, err := s.Tabs(ctx)
	t, _ = seq.First(tabs, func(t protocol.Tab) bool { return owner(t.Owner) != persons && (t.ID == id || id == 0 && t.Current) })
	if err != nil || owner(t.Owner) != borrowed {
		return t, false, err
	}
	return t, true, s.CloseTab(ctx, t.ID)
}

// giveBack returns every borrowed tab, the last one first.
func (s *Session) giveBack(ctx context.Context) error {
	s.mu.Lock()
	tabs := seq.Filter(s.tabs, func(h *windowTab) bool { return h.owner == borrowed })
	s.mu.Unlock()
	slices.SortFunc(tabs, func(a, b *windowTab) int { return b.number - a.number })
	return errors.Join(seq.Map(tabs, func(h *windowTab) error { return s.CloseTab(ctx, h.ID) })...)
}

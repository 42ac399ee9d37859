package session

import (
	"context"
	"slices"
	"strings"

	"errand/host/internal/scope/consent"
	"errand/host/internal/state/site"
	"errand/internal/seq"
	"errand/protocol"
)

// Visit returns nil if the session may open, read and act on the address. It never asks.
func (s *Session) Visit(url string) error {
	allowed, err := s.mayVisit(url)
	if err == nil && !allowed {
		return protocol.ReasonOutOfScope.Errorf("the person has not allowed this session to visit %s", site.Of(url))
	}
	return err
}

// Forbidden returns an error if no consent could let the session visit the address.
func (s *Session) Forbidden(url string) error {
	if isBlank(url) {
		return nil
	}
	_, err := s.manager.policyFor(url)
	return err
}

// denies returns an error for a web address on the deny list. A frame needs no consent, and may have any scheme.
func (s *Session) denies(url string) error {
	if site.Of(url) == "" {
		return nil
	}
	return s.Forbidden(url)
}

// Ask is Visit, but where consent is all that is missing it waits for the person's answer in the popup.
func (s *Session) Ask(ctx context.Context, url string) error {
	if allowed, err := s.mayVisit(url); allowed || err != nil {
		return err
	}
	answer, err := s.ask(ctx, consent.Request{Kind: consent.Visit, URL: url})
	if answer == consent.Once {
		s.Allow(url) // Always is left to the store, where it can be revoked
	}
	return err
}

// Allow records that the person said yes to the site of an address, for as long as the session lasts.
func (s *Session) Allow(url string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.allowed[site.Parse(url)] = true
}

// Renew readies a run's session for another run. It forgets the last one's gate and
// the sites that it was allowed, and allows these as Options.Sites does.
func (s *Session) Renew(sites []string) {
	s.mu.Lock()
	s.initialSites = seq.Map(sites, site.Parse)
	clear(s.allowed)
	tabs := slices.Clone(s.tabs)
	s.mu.Unlock()
	for _, t := range tabs {
		t.Hold(nil)
	}
}

func (s *Session) ask(ctx context.Context, r consent.Request) (consent.Answer, error) {
	ctx, stop := s.Bind(ctx)
	defer stop()
	r.Site, r.Session, r.Remote = site.Of(r.URL), s.key.name, s.key.remote
	answer, err := s.manager.config.Consent.Ask(ctx, r)
	if err == nil && s.key.remote {
		s.mu.Lock()
		s.manager.consentSuspended = false
		s.mu.Unlock()
	}
	return answer, err
}

func (s *Session) mayVisit(url string) (bool, error) {
	if isBlank(url) {
		return true, nil
	}
	policy, err := s.manager.policyFor(url)
	if err != nil {
		return false, err
	}
	at := site.Of(url)
	s.mu.Lock()
	allowed, initial := s.allowed[at], slices.Contains(s.initialSites, at)
	s.mu.Unlock()
	switch {
	case allowed || !s.confined():
		return true, nil
	case s.consentSuspended():
		return false, nil
	case initial || policy.Allow.Covers(url):
		return true, nil
	}
	return s.hasStandingConsent(consent.Visit, at)
}

func (s *Session) consentSuspended() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.key.remote && s.manager.consentSuspended
}

func (s *Session) hasStandingConsent(kind consent.Kind, at string) (bool, error) {
	granted, err := s.manager.config.Consent.Store.Has(kind, at)
	if err != nil {
		return false, protocol.ReasonOutOfScope.Errorf("cannot tell whether %s is allowed: %v", at, err)
	}
	return granted, nil
}

// policyFor returns the person's lists, or an error if they or the scheme rule the address out.
func (m *Manager) policyFor(url string) (policy site.Policy, err error) {
	at := site.Of(url)
	if at == "" {
		return policy, protocol.ReasonOutOfScope.Errorf("errand works only on http and https addresses, and %.80q is not one", url)
	}
	if policy, err = m.config.Policy(); err != nil {
		return policy, protocol.ReasonOutOfScope.Errorf("cannot tell whether %s is allowed: %v", at, err)
	}
	if entry, found := policy.Deny.Invalid(); found {
		return policy, protocol.ReasonOutOfScope.Errorf("%q in the deny list is not a site; correct it in errand's config", entry)
	}
	if policy.Deny.Covers(url) {
		return policy, protocol.ReasonOutOfScope.Errorf("%s is on the deny list in errand's config", at)
	}
	return policy, nil
}

func isBlank(url string) bool {
	page, _, _ := strings.Cut(url, "#")
	return page == "about:blank"
}

package agent

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/protocol"
)

func (r *run) siteOf(address string) string {
	if r.config.Sites != nil {
		return r.config.Sites.Of(address)
	}
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return u.Hostname()
}

func samePage(a, b string) bool { return strings.TrimSuffix(a, "/") == strings.TrimSuffix(b, "/") }

// shows reports whether a page has a frame of the origin.
func shows(page protocol.Observation, origin string) bool {
	return page.URL == origin || strings.HasPrefix(page.URL, origin+"/") || slices.Contains(page.Frames, origin)
}

// openStart opens the start page. It is no step of the run's unless it needs the person or fails.
func (r *run) openStart(ctx context.Context) error {
	if r.config.Start == "" {
		return nil
	}
	action := protocol.Action{Op: protocol.OpOpen, URL: r.config.Start}
	a := r.own(&turn{}, action, "The run starts there.")
	for range maxHops {
		// Whoever gave the address may have been a program, so it is judged like any other.
		a.receipt = a.request.Try(ctx, r.browser.Act)
		r.manyTabs = r.manyTabs || len(a.receipt.Changes.Tabs) > 0
		var err error
		switch receipt := a.receipt; {
		case a.request.Err != nil:
			return a.request.Err
		case a.request.Pause != nil:
			step := protocol.Step{Op: action.Op, Summary: a.summary, Outcome: receipt.Outcome, Reason: a.request.Refusal, Receipt: &receipt}
			if err = r.record(a.turn, choice.Past{Step: step, Action: a.action}, nil); err == nil {
				err = r.approve(ctx, a)
			}
		case receipt.Changes.Blocked != "":
			a.action.URL, err = receipt.Changes.Blocked, r.consent(ctx, receipt.Changes.Blocked)
			a.request = r.policy.Request(a.action, a.summary)
		case receipt.Reason == protocol.ReasonNeedsLogin:
			return nil // the first step finds the prompt, and waits for the person
		case receipt.Outcome == protocol.Confirmed, receipt.Outcome == protocol.Unconfirmed && receipt.Reason == protocol.ReasonTimeout:
			return nil // a page that never finishes loading may still be of use
		default:
			return failure(receipt)
		}
		if err != nil {
			return err
		}
	}
	return end(protocol.StatusBlocked, "the start page leads through more than %d other sites", maxHops)
}

const maxHops = 8

// down returns the ending of a run whose first page is a server's error.
func (r *run) down(page protocol.Observation) error {
	if len(r.history) == 0 && page.HTTPStatus >= http.StatusInternalServerError {
		return end(protocol.StatusUnavailable, "%s answered with the HTTP status %d; try again later", page.URL, page.HTTPStatus)
	}
	return nil
}

// consent asks the person for a site that the task does not name.
func (r *run) consent(ctx context.Context, address string) error {
	sites, site := r.config.Sites, r.siteOf(address)
	if sites == nil {
		return end(protocol.StatusBlocked, "this run may not visit %s", cmp.Or(site, quoted(address)))
	}
	if err := sites.Forbidden(address); err != nil {
		return end(protocol.StatusBlocked, "%v", err)
	}
	question := fmt.Sprintf("Let this run visit %s, with your logins there? The task does not name it.", site)
	if _, err := r.pause(ctx, protocol.Pause{Need: protocol.NeedSite, Site: site, Question: question, Details: []string{"Address: " + quoted(address)}}); err != nil {
		return err
	}
	sites.Allow(address)
	return nil
}

// blocked follows a navigation that was stopped at a foreign site, if the person agrees.
func (r *run) blocked(ctx context.Context, a *attempt) error {
	address := a.receipt.Changes.Blocked
	if err := r.consent(ctx, address); err != nil {
		return err
	}
	next := r.own(a.turn, protocol.Action{Op: protocol.OpOpen, URL: address}, "You allowed the site.")
	if a.action.Op == protocol.OpOpen {
		next.turn.decision.Reached = a.turn.decision.Reached
	} else {
		r.policy.SawLink(address)
	}
	return r.carry(ctx, next)
}

// foreignTab deals with a current tab that may not be read. One on a site that
// can never be allowed is closed, so that an advertisement does not end the run.
func (r *run) foreignTab(ctx context.Context, cause error) error {
	tabs, err := r.browser.Tabs(ctx)
	i := slices.IndexFunc(tabs, func(t protocol.Tab) bool { return t.Current })
	if err != nil || i < 0 {
		return cause
	}
	if sites := r.config.Sites; len(tabs) > 1 && (sites == nil || sites.Forbidden(tabs[i].URL) != nil) {
		return r.carry(ctx, r.own(&turn{}, protocol.Action{Op: protocol.OpCloseTab, Tab: tabs[i].ID}, "Its site is not allowed."))
	}
	return r.consent(ctx, tabs[i].URL)
}

// readableTabs lists the run's tabs. The title of one that it has not read is not shown.
func (r *run) readableTabs(ctx context.Context) []protocol.Tab {
	tabs, _ := r.browser.Tabs(ctx) // without the list, the run stays on its tab
	for i, tab := range tabs {
		if site := r.siteOf(tab.URL); !r.policy.HasRead(site) {
			tabs[i].Title = site
		}
	}
	return tabs
}

package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

const (
	// maxHops is how many other sites a start page may lead through.
	maxHops = 8
	// maxUnreadable is how many observations in a row may fail.
	maxUnreadable = 3
)

func samePage(a, b string) bool { return strings.TrimSuffix(a, "/") == strings.TrimSuffix(b, "/") }

// openStart opens the start page. It is no step of the run's unless it needs the person.
func (r *run) openStart(ctx context.Context) error {
	if r.config.Start == "" {
		return nil
	}
	// Whoever gave the address may have been a program, so it is judged like any other.
	open := func(url string) *delivery {
		return r.newDelivery(r.own(ledger.Offer{}, protocol.Action{Op: protocol.OpOpen, URL: url}, "The run starts there."), 0)
	}
	v := open(r.config.Start)
	for range maxHops {
		receipt := v.try(ctx, r.browser)
		if v.request.Pause == nil {
			r.ledger.Append(ledger.Sent{Step: v.step, Unlisted: true})
		}
		var err error
		switch {
		case v.request.Err != nil:
			return v.request.Err
		case v.request.Pause != nil:
			if err = r.recorder.step(v.step, nil); err == nil {
				err = r.approve(ctx, v)
			}
		case receipt.Changes.Blocked != "":
			err = r.consent(ctx, receipt.Changes.Blocked)
			v = open(receipt.Changes.Blocked)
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

// consent asks the person for a site that the task does not name.
func (r *run) consent(ctx context.Context, address string) error {
	sites, site := r.config.Sites, r.config.siteOf(address)
	if sites == nil {
		return end(protocol.StatusBlocked, "this run may not visit %s", cmp.Or(site, texts.Quoted(address)))
	}
	if err := sites.Forbidden(address); err != nil {
		return end(protocol.StatusBlocked, "%v", err)
	}
	question := fmt.Sprintf("Let this run visit %s, with your logins there? The task does not name it.", site)
	pause := protocol.Pause{Need: protocol.NeedSite, Site: site, Question: question, Details: []string{"Address: " + texts.Quoted(address)}}
	if _, err := r.pause(ctx, ledger.Asked{Pause: pause}); err != nil {
		return err
	}
	sites.Allow(address)
	return nil
}

// followBlocked goes on with a navigation that was stopped at a foreign site, if the person agrees.
func (r *run) followBlocked(ctx context.Context, stopped ledger.Step) error {
	address := stopped.Receipt.Changes.Blocked
	if err := r.consent(ctx, address); err != nil {
		return err
	}
	next := r.own(stopped.Of.Offer, protocol.Action{Op: protocol.OpOpen, URL: address}, "You allowed the site.")
	if stopped.Op == protocol.OpOpen {
		next.InPlaceOf = stopped.Of
	}
	return r.act(ctx, next)
}

// unreadable returns nil if a page that could not be read is worth another try. A tab on a site
// that can never be allowed is closed, so that an advertisement does not end the run.
func (r *run) unreadable(ctx context.Context, cause error) error {
	reason := protocol.ReasonOf(cause)
	passing := slices.Contains([]protocol.Reason{protocol.ReasonFrameNavigated, protocol.ReasonDetached, protocol.ReasonDialogOpen}, reason)
	switch {
	case r.observer.failures >= maxUnreadable:
		return cause
	case passing:
		return nil
	case reason != protocol.ReasonOutOfScope:
		return cause
	}
	tabs, err := r.browser.Tabs(ctx)
	tab, found := seq.First(tabs, isCurrent)
	if err != nil || !found {
		return cause
	}
	if sites := r.config.Sites; len(tabs) > 1 && (sites == nil || sites.Forbidden(tab.URL) != nil) {
		return r.act(ctx, r.own(ledger.Offer{}, protocol.Action{Op: protocol.OpCloseTab, Tab: tab.ID}, "Its site is not allowed."))
	}
	return r.consent(ctx, tab.URL)
}

func isCurrent(t protocol.Tab) bool { return t.Current }

package agent

import (
	"context"
	"slices"
	"strings"
	"time"

	"errand/agent/internal/ledger"
	"errand/agent/internal/permit"
	"errand/protocol"
)

// freshFor is how long a reading of the page's text can stand for the page just before an action.
const freshFor = 500 * time.Millisecond

// An observer reads the page, and logs what it read.
type observer struct {
	config  Config
	browser Browser
	ledger  *ledger.Ledger
	policy  *permit.Policy

	// readAt is when the text was last read, and failures counts the observations in a row that failed.
	readAt   time.Time
	failures int
}

// observe gives a turn the page's controls and text, and the secrets and tabs that go with them.
// Controls that the task names are offered wherever they are, and so are those that are wanted.
func (o *observer) observe(ctx context.Context, t *turn, wanted ...string) error {
	if last := o.ledger.LastStep(); last.Op == protocol.OpFind && last.Outcome == protocol.Confirmed {
		t.Sought = last.Of.Text
	}
	if last := o.ledger.LastStep().Of; last != nil && last.Next != "" {
		wanted = append(wanted, last.Next)
	}
	named := strings.Join(append([]string{o.config.Task}, wanted...), "\n")
	page, err := o.browser.Observe(ctx, protocol.Query{Text: t.Sought, Task: named, Limit: o.config.Controls})
	read := ledger.Read{Page: &page}
	if err == nil && page.Dialog == nil {
		read.Text = new(protocol.Reading)
		*read.Text, err = o.browser.Read(ctx, page.Tab)
	}
	if err != nil {
		o.failures++
		return err
	}
	o.readAt, o.failures = time.Now(), 0
	for i, c := range page.Controls {
		page.Controls[i].Value = o.ledger.Mask(c.Value)
	}
	o.ledger.Append(read)

	t.Page, t.View, t.Fingerprint, t.Tabs = page, o.ledger.LastView(), ledger.Fingerprint(page), o.tabs(ctx)
	for _, s := range o.config.Secrets {
		if page.URL == s.Origin || strings.HasPrefix(page.URL, s.Origin+"/") || slices.Contains(page.Frames, s.Origin) {
			t.Secrets = append(t.Secrets, s.Name)
		}
	}
	return nil
}

// refresh makes sure that the ledger has what the page says just before an action, since its evidence must be new
// against that. The step's own reading will do, unless an action, a pause or a slow chooser has come between.
func (o *observer) refresh(ctx context.Context) error {
	if o.ledger.ViewIsCurrent() && time.Since(o.readAt) < freshFor {
		return nil
	}
	reading, err := o.browser.Read(ctx, 0)
	if fatal(protocol.ReasonOf(err)) {
		return err
	}
	// What could not be read counts as cut short, and proves nothing new.
	reading.Truncated = reading.Truncated || err != nil
	o.ledger.Append(ledger.Read{Text: &reading})
	return nil
}

// tabs lists the run's tabs, once an action has opened one. The title of a tab on a site that it has not read is not shown.
func (o *observer) tabs(ctx context.Context) []protocol.Tab {
	if !slices.ContainsFunc(ledger.All[ledger.Sent](o.ledger), func(s ledger.Sent) bool { return len(s.Receipt.Changes.Tabs) > 0 }) {
		return nil
	}
	tabs, _ := o.browser.Tabs(ctx) // without the list, the run stays on its tab
	read := o.policy.ReadSites()
	for i, tab := range tabs {
		if site := o.config.siteOf(tab.URL); !read[site] {
			tabs[i].Title = site
		}
	}
	return tabs
}

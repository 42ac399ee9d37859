package door

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/index"
	"errand/internal/timeout"
	"errand/protocol"
)

const (
	defaultWait = 10 // seconds
	// glance is the longest that a wait goes without looking: a stylesheet or a frame changes what is seen with no mutation.
	glance = 300 * time.Millisecond
)

// until runs done now, and after each change of a document, up to a limit.
func until(ctx context.Context, d *tab.Document, limit time.Duration, done func() bool) bool {
	for deadline := time.Now().Add(limit); !done(); {
		left := time.Until(deadline)
		if left <= 0 || d.Call(ctx, nil, "nextChange", min(left, glance).Milliseconds()+1) != nil {
			return false
		}
	}
	return true
}

func (a *attempt) wait(ctx context.Context) error {
	limit := timeout.Of(timeout.Wait, time.Duration(cmp.Or(a.action.Seconds, defaultWait)*float64(time.Second)))
	switch {
	case a.action.Gone != "":
		return a.waitUntilGone(ctx, limit)
	case a.action.Text == "":
		return a.waitForNews(ctx, limit)
	}
	came, err := a.awaitText(ctx, limit, func(now index.Text) bool { return shows(now, a.action.Text) })
	if !came {
		return cmp.Or(err, protocol.ReasonTimeout.Errorf("the page did not show %s within %s", a.action.Text, limit))
	}
	a.proved("the page shows %s", a.action.Text)
	return nil
}

func shows(page index.Text, text string) bool {
	return strings.Contains(plainWords(page.Text), plainWords(text))
}

func (a *attempt) waitUntilGone(ctx context.Context, limit time.Duration) error {
	seen, there := false, false
	gone, err := a.awaitText(ctx, limit, func(now index.Text) bool {
		there = shows(now, a.action.Gone)
		seen = seen || there
		return !there && !now.Truncated
	})
	switch {
	case err != nil:
		return err
	case !gone && there:
		return protocol.ReasonTimeout.Errorf("the page still shows %s after %s", a.action.Gone, limit)
	case !gone:
		return protocol.ReasonTimeout.Errorf("not all of the page could be read within %s, so it may still show %s", limit, a.action.Gone)
	case !seen:
		a.inspect("the page did not show it when the wait began")
	}
	a.proved("the page does not show %s", a.action.Gone)
	return nil
}

func (a *attempt) waitForNews(ctx context.Context, limit time.Duration) error {
	if a.watch.activity.Answered(ctx, limit) {
		a.watch.settle(ctx, 0)
		a.proved("the requests that were pending have had time to end")
		return nil
	}
	var first *index.Text
	came, err := a.awaitText(ctx, limit, func(now index.Text) bool {
		first = cmp.Or(first, &now)
		return now.Text != first.Text || a.door.isNews(a.tab.ID, now.Arrived)
	})
	switch {
	case err != nil:
		return err
	case came:
		a.proved("the page shows something new")
	case first != nil && len(first.Arrived) > 0:
		a.proved("the page shows something new since it was last read, and nothing more came")
	default:
		return protocol.ReasonTimeout.Errorf("the page did not show anything new within %s", limit)
	}
	return nil
}

// awaitText reads the tab at each change, up to a limit, and reports whether done accepted a reading.
func (a *attempt) awaitText(ctx context.Context, limit time.Duration, done func(index.Text) bool) (bool, error) {
	var err error
	read := func() bool {
		var now index.Text
		if now, err = index.Read(ctx, a.tab); err == nil {
			err = a.door.onSite(ctx, a.tab)
		}
		return err != nil || done(now)
	}
	// A new document ends one round of waiting, and not the wait.
	for deadline, again := time.Now().Add(limit), true; again; again = time.Now().Before(deadline) {
		a.tab.Arrived(ctx)
		var main *tab.Document
		if main, err = a.tab.Main(ctx); err == nil && until(ctx, main, time.Until(deadline), read) && err == nil {
			return true, nil
		}
		if ctx.Err() != nil {
			return false, tab.Cause(ctx)
		}
		if err != nil && protocol.ReasonOf(err) != protocol.ReasonFrameNavigated {
			return false, err
		}
	}
	return false, nil
}

// isNews reports whether any of the lines that arrived since a tab was last read came after its last
// action. What a receipt has told of, such as "Loading", is what a wait is there to see past.
func (d *Door) isNews(id protocol.TabID, arrived []string) bool {
	return slices.ContainsFunc(arrived, func(line string) bool {
		return !slices.ContainsFunc(d.told[id], func(told string) bool {
			return strings.Contains(plainWords(line), plainWords(strings.TrimSuffix(told, "…")))
		})
	})
}

func plainWords(s string) string { return strings.ToLower(strings.Join(words(s), " ")) }

package door

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/index"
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
	limit := time.Duration(cmp.Or(a.action.Seconds, defaultWait) * float64(time.Second))
	deadline := time.Now().Add(limit)
	if a.action.Text == "" && a.watch.activity.Answered(ctx, limit) {
		a.watch.settle(ctx, 0)
		a.proved("the requests that were pending have had time to end")
		return nil
	}
	var (
		first *index.Text
		err   error
	)
	arrived := func() bool {
		var now index.Text
		if now, err = index.Read(ctx, a.tab); err == nil {
			err = a.door.onSite(a.tab)
		}
		first = cmp.Or(first, &now)
		if a.action.Text == "" {
			return err != nil || now.Text != first.Text || a.door.isNews(a.tab.ID, now.Arrived)
		}
		return err != nil || strings.Contains(plainWords(now.Text), plainWords(a.action.Text))
	}
	// A new document ends one round of waiting, and not the wait.
	for again := true; again; again = time.Now().Before(deadline) {
		a.tab.Arrived(ctx)
		var main *tab.Document
		if main, err = a.tab.Main(ctx); err == nil && until(ctx, main, time.Until(deadline), arrived) && err == nil {
			a.proved("the page shows %s", cmp.Or(a.action.Text, "something new"))
			return nil
		}
		if ctx.Err() != nil {
			return tab.Cause(ctx)
		}
		if err != nil && protocol.ReasonOf(err) != protocol.ReasonFrameNavigated {
			return err
		}
	}
	if a.action.Text == "" && first != nil && len(first.Arrived) > 0 {
		a.proved("the page shows something new since it was last read, and nothing more came")
		return nil
	}
	return protocol.ReasonTimeout.Errorf("the page did not show %s within %s", cmp.Or(a.action.Text, "anything new"), limit)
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

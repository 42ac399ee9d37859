package tab

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"errand/host/internal/chrome/frames"
	"errand/internal/seq"
	"errand/internal/timeout"
	"errand/protocol"
)

// How long settling waits for each thing. All of them end early, on an event.
const (
	startLimit      = 500 * time.Millisecond // for a navigation that was asked for to begin
	navigationLimit = 20 * time.Second       // for the next document
	loadLimit       = 2 * time.Second        // for a document to be parsed, and then to load
	readLimit       = 3 * time.Second        // for a request that only reads
	writeLimit      = 15 * time.Second       // for a request that changes state
)

const (
	mostAlerts   = 5
	mostReported = 20
)

// An Activity is what happens in a tab during one action. Its fields are guarded by the tab's lock.
type Activity struct {
	tab    *Tab
	before frames.Frame

	requests []*request
	// awaited counts the requests that settling has already waited for.
	awaited int
	// lastTraffic is when the page last had news of a request or a navigation.
	lastTraffic time.Time
	// loading holds the frames that set out for another document, with whether they have started.
	loading  map[cdp.FrameID]bool
	dialogs  []protocol.Dialog
	failures []Entry
	seen     Seen
}

// Seen are the events that an action may have to wait for.
type Seen struct {
	// Reports are what the guards said, in order.
	Reports []string
	// Windows and Downloads count what the page set out to open and to save.
	Windows, Downloads int
	// Drag is the data of an HTML drag that has begun.
	Drag json.RawMessage
	// Chooser is the file chooser that the page asked for.
	Chooser *page.EventFileChooserOpened
	// Copied is the last text that the page wrote to the clipboard.
	Copied *Copy
	// Blocked is the address that the main frame was kept from, if any.
	Blocked string
}

// Begin starts recording. It takes over the requests that the last action left pending.
func (t *Tab) Begin() *Activity {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.activity = &Activity{tab: t, loading: map[cdp.FrameID]bool{}, requests: t.unreported, awaited: len(t.unreported)}
	clear(t.polls) // a request that follows the input may be its doing
	t.activity.before, _ = t.tree.Get(t.tree.Main())
	return t.activity
}

// End stops recording and returns what changed.
func (a *Activity) End() protocol.Changes {
	t := a.tab
	t.mu.Lock()
	defer t.mu.Unlock()
	t.activity, t.unreported = nil, nil
	changes := protocol.Changes{Dialogs: a.dialogs, Blocked: a.seen.Blocked}
	if now, ok := t.tree.Get(t.tree.Main()); ok && (now.URL != a.before.URL || now.Loader != a.before.Loader) {
		changes.URL = now.URL
	}
	for _, r := range a.requests {
		if !r.changesState() || len(changes.Requests) == mostReported {
			continue
		}
		changes.Requests = append(changes.Requests, r.Request)
		if r.unanswered() {
			t.unreported = append(t.unreported, r)
		}
	}
	return changes
}

// Await waits, up to a limit, until done accepts what has been seen, and returns that.
func (a *Activity) Await(ctx context.Context, limit time.Duration, done func(Seen) bool) (seen Seen) {
	a.tab.await(ctx, limit, func() bool {
		seen = a.seen
		return done(seen)
	})
	return seen
}

// Seen returns what has been seen so far.
func (a *Activity) Seen() Seen {
	a.tab.mu.Lock()
	defer a.tab.mu.Unlock()
	return a.seen
}

// Expect says that the main frame is about to navigate, so that settling waits for it to begin.
func (a *Activity) Expect() {
	a.tab.update(func() { a.loading[a.tab.tree.Main()], a.tab.crashed = false, false })
}

// Idle waits for the navigations and requests that have begun since the last
// call, and reports whether there were any.
func (a *Activity) Idle(ctx context.Context) bool {
	t := a.tab
	const askedFor, started = false, true
	someFrame := func(state bool) bool { return slices.Contains(slices.Collect(maps.Values(a.loading)), state) }
	t.await(ctx, startLimit, func() bool { return !someFrame(askedFor) || t.arriving != nil })
	t.mu.Lock()
	requests, navigating := seq.Filter(a.requests[a.awaited:], func(r *request) bool { return !r.polls }), len(a.loading) > 0
	a.awaited = len(a.requests)
	t.mu.Unlock()

	if navigating || len(requests) > 0 {
		t.Arrived(ctx)
	}
	t.awaitNone(ctx, timeout.Of(timeout.Write, writeLimit), requests, (*request).unanswered)
	t.awaitNone(ctx, readLimit, requests, func(r *request) bool { return !r.done && !r.document && r.Status == 0 })
	// The body of an answer may be a stream without end, and nothing says so beforehand.
	bodies := a.takeWantedBodies()
	t.awaitNone(ctx, startLimit, bodies, func(r *request) bool { return !r.done })
	t.await(ctx, loadLimit, func() bool { return !someFrame(started) })
	t.update(func() {
		if clear(a.loading); navigating {
			a.lastTraffic = time.Now()
		}
	})
	return navigating || len(requests) > 0 || len(bodies) > 0
}

// takeWantedBodies returns, once, the requests whose answers the page is reading.
func (a *Activity) takeWantedBodies() (bodies []*request) {
	a.tab.mu.Lock()
	defer a.tab.mu.Unlock()
	for _, r := range a.requests {
		if r.bodyWanted && r.Status != 0 {
			bodies, r.bodyWanted = append(bodies, r), false
		}
	}
	return bodies
}

// LastTraffic returns when the page last had news of a request or a navigation.
func (a *Activity) LastTraffic() time.Time {
	a.tab.mu.Lock()
	defer a.tab.mu.Unlock()
	return a.lastTraffic
}

// Answered waits, up to a limit, for the state-changing requests that an earlier
// action left pending, and reports whether there were any.
func (a *Activity) Answered(ctx context.Context, limit time.Duration) (some bool) {
	a.tab.await(ctx, limit, func() bool {
		pending := slices.ContainsFunc(a.requests, (*request).unanswered)
		some = some || pending
		return !pending
	})
	return some
}

func (r *request) unanswered() bool { return r.changesState() && !r.done && r.Status == 0 }

// acknowledges records a dialog and reports whether to close it. An alert has
// only one answer, but a page that raises them without end has to be stopped.
func (a *Activity) acknowledges(d protocol.Dialog) bool {
	a.dialogs = append(a.dialogs, d)
	return d.Type == string(page.DialogTypeAlert) && len(a.dialogs) <= mostAlerts
}

func (a *Activity) onEvent(session, method string, params json.RawMessage) {
	switch method {
	case page.FrameRequestedNavigation.Method:
		apply(session, params, func(_ string, e page.EventFrameRequestedNavigation) {
			if e.Disposition == page.ClientNavigationDispositionCurrentTab && !a.loading[e.FrameID] {
				a.loading[e.FrameID] = false
			} else if e.Disposition == page.ClientNavigationDispositionNewTab || e.Disposition == page.ClientNavigationDispositionNewWindow {
				a.seen.Windows++
			}
		})
	case page.FrameStartedLoading.Method:
		apply(session, params, func(_ string, e page.EventFrameStartedLoading) { a.loading[e.FrameID] = true })
	case page.WindowOpen.Method:
		a.seen.Windows++
	case "Page.downloadWillBegin":
		a.seen.Downloads++
	case page.FileChooserOpened.Method:
		apply(session, params, func(_ string, e page.EventFileChooserOpened) { a.seen.Chooser = &e })
	case "Input.dragIntercepted":
		a.seen.Drag = slices.Clone(params)
	}
}

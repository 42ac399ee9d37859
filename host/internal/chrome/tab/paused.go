package tab

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"errand/host/internal/chrome/frames"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// verdictLimit is how long an action waits for the verdicts on its requests. A judge gives up well before.
const verdictLimit = 10 * time.Minute

// A Paused is a request that waits for a verdict, as the extension tells of it.
type Paused struct {
	ID          fetch.RequestID      `json:"requestId"`
	Frame       cdp.FrameID          `json:"frameId"`
	Type        network.ResourceType `json:"resourceType"`
	Method      string               `json:"method"`
	URL         string               `json:"url"`
	ContentType string               `json:"contentType"`
	// Body is the start of its body. Chrome leaves files and streams out.
	Body string `json:"body"`
	// Answer is set when a document's request pauses again, at its answer.
	Answer *answered `json:"answer"`

	// Shared says that it comes from a worker that the site's other tabs use too.
	Shared bool `json:"-"`
	// Page is the main frame at that moment.
	Page frames.Frame `json:"-"`
}

// Reads reports whether its method says that it changes nothing.
func (p Paused) Reads() bool { return reads(p.Method) }

// Hold has each of the tab's requests wait until lets says whether it may go. Lets is called on a goroutine of the request's own.
func (t *Tab) Hold(lets func(Paused) bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.lets = lets
}

// Held says how much of what the page sends can be held, and has a page with a WebSocket hold its messages from now on.
// Nothing tells of a socket that was opened before the debugger came.
func (t *Tab) Held(ctx context.Context) protocol.Held {
	t.mu.Lock()
	fenced, watched, sockets := t.fenced, t.watchedFromStart, len(t.sockets)
	t.mu.Unlock()
	switch {
	case !fenced:
		return ""
	case watched && sockets == 0:
		return protocol.HeldAll
	case sockets > 0 && t.holdMessages(ctx) && watched:
		return protocol.HeldSockets
	}
	return protocol.HeldSome
}

// HasWorkers reports whether any worker runs for the page.
func (t *Tab) HasWorkers() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.workers) > 0
}

// Decided waits until no request waits for its verdict, and reports whether any did.
func (t *Tab) Decided(ctx context.Context) (waited bool) {
	t.until(ctx, verdictLimit, func() bool {
		waited = waited || t.undecided > 0
		return t.undecided == 0
	})
	return waited
}

// pausing returns the orders to pause the requests that scripts make, and those of other types. Chrome cannot pause by method.
func pausing(others ...network.ResourceType) []*fetch.RequestPattern {
	types := append([]network.ResourceType{network.ResourceTypeXHR, network.ResourceTypeFetch, network.ResourceTypePing}, others...)
	return seq.Map(types, func(t network.ResourceType) *fetch.RequestPattern { return &fetch.RequestPattern{ResourceType: t} })
}

// onRequestPaused holds the main frame to the sites that are allowed, at every hop of a redirect, and every request to its verdict.
func (t *Tab) onRequestPaused(session string, p Paused) {
	if p.Answer != nil {
		t.onAnswerPaused(session, p)
		return
	}
	// Until the main frame is known, any frame may be it.
	top := p.Type == network.ResourceTypeDocument && (p.Frame == t.tree.Main() || t.tree.Main() == "")
	main, _ := t.tree.Get(t.tree.Main())
	p.Page, p.Shared = main, t.workers[session]
	lets := t.lets
	t.undecided++
	go func() {
		blocked := top && t.allow(p.URL) != nil
		goes := !blocked && (lets == nil || lets(p))
		t.update(func() {
			if !p.Reads() {
				t.noteVerdict(p, goes)
			}
			if blocked && t.activity != nil {
				t.activity.seen.Blocked = p.URL
			}
		})
		ctx, s := context.Background(), t.session(session)
		if goes {
			Post(ctx, s, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: p.ID, InterceptResponse: new(p.Type == network.ResourceTypeDocument)})
		} else {
			// An aborted navigation, unlike a failed one, leaves the page where it is.
			Post(ctx, s, fetch.FailRequest, fetch.FailRequestParams{RequestID: p.ID, ErrorReason: network.ErrorReasonAborted})
		}
		t.update(func() { t.undecided-- })
	}()
}

// noteVerdict keeps a request that was stopped from being told of as sent. It goes by the address, since a service worker's
// request has another id than the page's, and the page's own event may come after the pause.
func (t *Tab) noteVerdict(p Paused, goes bool) {
	key := protocol.Request{Method: p.Method, URL: texts.Cut(p.URL, longestURL)}
	if goes {
		delete(t.stopped, key)
		return
	}
	for _, r := range t.requests {
		if r.Request == key && !r.stopped {
			r.stopped = true
			return
		}
	}
	if len(t.stopped) < mostRequests {
		t.stopped[key] = true
	}
}

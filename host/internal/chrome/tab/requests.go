package tab

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	"errand/internal/texts"
	"errand/protocol"
)

const (
	mostRequests = 1000
	longestURL   = 500
)

// A request is one that a page waits on: for a document, or by a script.
type request struct {
	protocol.Request
	loader   cdp.LoaderID
	document bool
	done     bool
	// challenged says that the server has asked for credentials.
	challenged bool
	// stopped says that errand failed it before it was sent.
	stopped bool

	began time.Time
	// activity is the one in which it began, if any.
	activity *Activity
	// polls says that it renews a long poll, and so is no action's doing.
	polls bool
	// bodyWanted says that the page is reading the answer's body, and that settling has yet to wait for that.
	bodyWanted bool
}

func (r *request) changesState() bool {
	return !r.stopped && !reads(r.Method)
}

func reads(method string) bool {
	return method == http.MethodGet || method == http.MethodHead || method == http.MethodOptions
}

// requestEvent is the little that is needed of the Network domain's events, which are large and many.
type requestEvent struct {
	RequestID     network.RequestID    `json:"requestId"`
	LoaderID      cdp.LoaderID         `json:"loaderId"`
	FrameID       cdp.FrameID          `json:"frameId"`
	Type          network.ResourceType `json:"type"`
	ErrorText     string               `json:"errorText"`
	Canceled      bool                 `json:"canceled"`
	BlockedReason string               `json:"blockedReason"`
	CORS          struct {
		Error string `json:"corsError"`
	} `json:"corsErrorStatus"`
	Request struct {
		URL    string `json:"url"`
		Method string `json:"method"`
	} `json:"request"`
	Response         response `json:"response"`
	RedirectResponse response `json:"redirectResponse"`
}

type response struct {
	Status int `json:"status"`
}

func (t *Tab) onRequestWillBeSent(_ string, e requestEvent) {
	t.logRequest(e)
	if redirected := t.requests[e.RequestID]; redirected != nil {
		redirected.Status, redirected.done = e.RedirectResponse.Status, true
	}
	document := e.Type == network.ResourceTypeDocument
	if !document && e.Type != network.ResourceTypeXHR && e.Type != network.ResourceTypeFetch {
		return
	}
	r := &request{loader: e.LoaderID, document: document, began: time.Now(), activity: t.activity}
	r.Method, r.URL = e.Request.Method, texts.Cut(e.Request.URL, longestURL)
	r.polls = t.polls.renewedBy(r)
	r.bodyWanted = e.Type == network.ResourceTypeXHR && !r.polls
	if document && e.FrameID == t.tree.Main() {
		t.arriving = r
	} else if len(t.requests) >= mostRequests {
		return
	}
	t.requests[e.RequestID] = r
	if a := t.activity; a != nil && len(a.requests) < mostRequests {
		a.requests = append(a.requests, r)
	}
	t.noteTraffic()
}

func (t *Tab) onResponseReceived(_ string, e requestEvent) {
	t.logAnswer(e)
	if r := t.requests[e.RequestID]; r != nil {
		if r.Status = e.Response.Status; r.polls || t.activity == nil || r.activity != t.activity {
			t.polls.noteAnswer(r)
		}
		t.noteTraffic()
	}
}

// onBodyRead hears from the stand-ins that the page has asked for the body of an answer to fetch.
// Chrome never ends a request whose body is left unread and may not be stored.
func (t *Tab) onBodyRead(url string) {
	for _, r := range t.requests {
		if r.Status != 0 && !r.polls && r.URL == texts.Cut(url, longestURL) {
			r.bodyWanted = true
		}
	}
}

func (t *Tab) noteTraffic() {
	if t.activity != nil {
		t.activity.lastTraffic = time.Now()
	}
}

func (t *Tab) onLoadingEnded(_ string, e requestEvent) {
	t.logAnswer(e)
	r := t.requests[e.RequestID]
	if r == nil {
		return
	}
	t.noteTraffic()
	delete(t.requests, e.RequestID)
	if t.stopped[r.Request] {
		r.stopped = true
		delete(t.stopped, r.Request)
	}
	// A download and a 204 both end as "aborted", after their status has come.
	if r.done = true; r.Status == 0 {
		r.Error = e.ErrorText
	}
	if r == t.arriving && e.ErrorText == errNeedsCredentials {
		// The browser's empty page is still to come.
		t.challenged, r.Status, r.Error = r.loader, http.StatusUnauthorized, ""
	} else if r == t.arriving && e.ErrorText != "" {
		t.arriving = nil
	}
}

// abandon ends the requests that nothing more will be heard of: all but those of one document.
func (t *Tab) abandon(current cdp.LoaderID, why string) {
	for id, r := range t.requests {
		if r.loader != current {
			delete(t.requests, id)
			if r.done = true; r.Status == 0 {
				r.Error = why
			}
		}
	}
}

// awaitNone waits, up to a limit, until none of the requests is pending.
func (t *Tab) awaitNone(ctx context.Context, limit time.Duration, requests []*request, pending func(*request) bool) {
	t.await(ctx, limit, func() bool { return !slices.ContainsFunc(requests, pending) })
}

// Loads returns the function that waits, up to a limit, for the requests that the page has begun
// since Loads, or that function, was last called. It reports whether there were any.
// Unlike an Activity, it takes nothing away from the next action's receipt.
func (t *Tab) Loads() func(context.Context) bool {
	known := map[*request]bool{}
	begun := func() []*request {
		t.mu.Lock()
		defer t.mu.Unlock()
		fresh := slices.DeleteFunc(slices.Collect(maps.Values(t.requests)), func(r *request) bool { return known[r] })
		for _, r := range fresh {
			known[r] = true
		}
		return fresh
	}
	begun()
	return func(ctx context.Context) bool {
		fresh := begun()
		t.awaitNone(ctx, readLimit, fresh, func(r *request) bool { return !r.done })
		return len(fresh) > 0
	}
}

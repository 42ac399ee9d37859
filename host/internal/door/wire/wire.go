// Package wire holds a tab's requests for the gate. It establishes what each request is and
// whether an action caused it, and leaves to that action's gate whether it may go.
package wire

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/state/site"
	"errand/internal/mask"
	"errand/internal/texts"
	"errand/protocol"
)

const (
	longestURL = 500
	// mostKnown bounds the kinds of request that are remembered as a page's own, and mostStopped those that a receipt lists.
	mostKnown   = 500
	mostStopped = 20
)

// An Action is what the requests that follow it are judged by.
type Action struct {
	// Proposal is masked, and Masker does the same for a request.
	Proposal protocol.Proposal
	Masker   *mask.Masker
	Gate     protocol.Gate
	// Page is the main document that gets its input. It is empty for an action that gives none, and so causes no write.
	Page cdp.LoaderID
	// LateFor is how long after it has settled a write still counts as its doing.
	LateFor time.Duration
	// Stopped, if not nil, is set once a request of its has been stopped.
	Stopped *atomic.Bool
}

// A Wire holds the requests of one tab.
type Wire struct {
	// deciding is held for each call of the gate, which so gets one request at a time.
	deciding sync.Mutex

	mu     sync.Mutex
	action Action
	ctx    context.Context // of the action under way, which its requests' verdicts are a part of
	// settled is zero while the action is under way.
	settled   time.Time
	scrolling bool
	// own are the keys of the writes that the page has sent by itself.
	own     map[string]bool
	stopped []Stop
}

// A Stop is a request that was not let through.
type Stop struct {
	protocol.Write
	Verdict protocol.Verdict
}

// Begin says that an action's input is about to be sent.
func (w *Wire) Begin(ctx context.Context, a Action) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.action, w.ctx, w.settled = a, ctx, time.Time{}
}

// Settle says that the action has ended, once no request of it is at the gate.
func (w *Wire) Settle() {
	w.deciding.Lock()
	defer w.deciding.Unlock()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.ctx != nil && w.settled.IsZero() {
		w.ctx, w.settled = context.WithoutCancel(w.ctx), time.Now()
	}
}

// Scrolling says that the page is scrolled until done is called. What it posts meanwhile is taken for the loading of more rows.
func (w *Wire) Scrolling() (done func()) {
	set := func(on bool) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.scrolling = on
	}
	set(true)
	return func() { set(false) }
}

// Stopped returns, once, the requests that were not let through.
func (w *Wire) Stopped() (stopped []Stop) {
	w.mu.Lock()
	defer w.mu.Unlock()
	stopped, w.stopped = w.stopped, nil
	return stopped
}

// Lets says whether a request may go. It is what to give Tab.Hold.
func (w *Wire) Lets(p tab.Paused) bool {
	if p.Reads() && !w.mayAct(p) {
		return true
	}
	w.deciding.Lock()
	defer w.deciding.Unlock()
	ctx, a, write := w.attribute(p)
	if a.Gate == nil || write.Own && (p.Shared || p.Reads() || p.Method == protocol.MethodMessage) {
		return true
	}
	a.Proposal.Write, a.Proposal.Picture = new(mask.All(a.Masker, write)), nil
	verdict, goes := a.Gate(ctx, a.Proposal)
	if !goes && !write.Own && a.Stopped != nil {
		a.Stopped.Store(true)
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	if !goes && len(w.stopped) < mostStopped {
		w.stopped = append(w.stopped, Stop{*a.Proposal.Write, verdict})
	}
	return goes
}

// mayAct reports whether a GET comes from an action under way, since the address of some does more than read.
func (w *Wire) mayAct(p tab.Paused) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.settled.IsZero() && w.action.Page == p.Page.Loader && w.action.Page != ""
}

// attribute describes a request, and says whose doing it is.
func (w *Wire) attribute(p tab.Paused) (context.Context, Action, protocol.Write) {
	w.mu.Lock()
	defer w.mu.Unlock()
	a, b := w.action, readBody(p.ContentType, p.Body)
	if p.Method == protocol.MethodMessage {
		b = readMessage(p.Body)
	}
	write := protocol.Write{
		Method: p.Method, URL: texts.Cut(p.URL, longestURL), Operations: b.operations, Fields: b.fields, Late: !w.settled.IsZero(),
		Navigates: p.Type == network.ResourceTypeDocument, Beacon: p.Type == network.ResourceTypePing, Foreign: isForeign(p),
	}
	if u, err := url.Parse(write.URL); err == nil {
		query := readBody("", u.RawQuery)
		if p.Method == protocol.MethodMessage {
			query = body{} // it is the socket's, and says nothing of this message
		}
		values := slices.Concat(query.values, b.values)
		write.Operations = append(query.operations, write.Operations...)
		write.Constants, write.Echoes = constants(values, a.Proposal), echoes(values, a.Proposal)
		write.Key = strings.Join(append([]string{write.Method, u.Host + u.Path}, write.Operations...), " ")
	}
	// A site's own endpoint may serve many calls, which only their fields tell apart.
	kind := write.Key
	if !write.Foreign {
		kind += " " + strings.Join(slices.Sorted(slices.Values(write.Fields)), ",")
	}
	uncaused := a.Page != p.Page.Loader || write.Late && time.Since(w.settled) > a.LateFor
	if uncaused && !p.Shared && (p.Method == http.MethodPost || p.Method == protocol.MethodMessage) && !write.Navigates && len(w.own) < mostKnown {
		if w.own == nil {
			w.own = map[string]bool{}
		}
		w.own[kind] = true
	}
	write.Own, write.Usual = uncaused, w.own[kind] || w.scrolling && p.Method == http.MethodPost
	return w.ctx, a, write
}

// isForeign reports whether a request goes to another site than its page's. A socket is of the site that serves its address over HTTP.
func isForeign(p tab.Paused) bool {
	to := p.URL
	if rest, isSocket := strings.CutPrefix(to, "ws"); isSocket {
		to = "http" + rest
	}
	return site.Of(to) != site.Of(p.Page.URL)
}

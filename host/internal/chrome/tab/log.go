package tab

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	"errand/internal/texts"
	"errand/protocol"
)

const (
	// mostEntries bounds the failures in a log and, apart, the rest, which would else crowd them out.
	mostEntries = 200
	// longestEntry is far more than is ever shown, so that a password is masked before it can be cut in two.
	longestEntry = 4000
)

// An Entry is a message of a page's console, or one of its requests.
type Entry struct {
	// Level is "error", "warning" or "log". A request is an error if it failed.
	Level string `json:"level"`
	Text  string `json:"text,omitempty"`
	// Source is the script and the line that a message came from.
	Source  string           `json:"source,omitempty"`
	Request protocol.Request `json:"request,omitzero"`

	// Frame and Loader name the document that it came from.
	Frame  cdp.FrameID  `json:"-"`
	Loader cdp.LoaderID `json:"-"`

	resource network.ResourceType
}

// The levels of an entry.
const (
	LevelError   = "error"
	LevelWarning = "warning"
	LevelLog     = "log"
)

// A Log is what a tab's pages have logged and requested while the debugger was on it, with passwords not yet masked.
type Log struct {
	Entries []Entry
	// Partial says that the main document was there before the debugger.
	Partial bool
	// Dropped says that the main document logged more than is kept.
	Dropped bool
}

// A logbook keeps a tab's log.
type logbook struct {
	began   time.Time
	entries []*Entry
	pending map[network.RequestID]*Entry
	// overflowed is the last main document that logged more than is kept.
	overflowed cdp.LoaderID
}

// Log returns the entries of the documents that the tab has now, oldest first.
func (t *Tab) Log() Log {
	t.mu.Lock()
	defer t.mu.Unlock()
	log := Log{Partial: t.load.at.Before(t.logbook.began), Dropped: t.logbook.overflowed == t.load.loader}
	for _, e := range t.logbook.entries {
		if f, ok := t.tree.Get(e.Frame); ok && f.Loader == e.Loader {
			log.Entries = append(log.Entries, *e)
		}
	}
	return log
}

// Failures returns the errors that the page has raised during the activity, and the failed reads of its data, scripts and styles.
func (a *Activity) Failures() []Entry {
	a.tab.mu.Lock()
	defer a.tab.mu.Unlock()
	return slices.Clone(a.failures)
}

// record adds an entry to the log, in place of the oldest of its kind if there is no room.
func (t *Tab) record(e *Entry) {
	book, alike, oldest := &t.logbook, 0, 0
	for i, other := range slices.Backward(book.entries) {
		if (other.Level == LevelError) == (e.Level == LevelError) {
			alike, oldest = alike+1, i
		}
	}
	if alike >= mostEntries {
		if book.entries[oldest].Loader == t.load.loader {
			book.overflowed = t.load.loader
		}
		book.entries = slices.Delete(book.entries, oldest, oldest+1)
	}
	book.entries = append(book.entries, e)
}

// noteFailure passes an error on to the action that is under way.
func (t *Tab) noteFailure(e Entry) {
	same := func(other Entry) bool { return other == e }
	if a := t.activity; a != nil && len(a.failures) < mostReported && !slices.ContainsFunc(a.failures, same) {
		a.failures = append(a.failures, e)
	}
}

// logRequest follows a request. One for a part of the page, such as an image, is logged only if it fails.
func (t *Tab) logRequest(e requestEvent) {
	book := &t.logbook
	if hop := book.pending[e.RequestID]; hop != nil {
		// What a redirect passes on, such as a form's fields or a sign-in's code, shows on no page.
		hop.Request.URL, _, _ = strings.Cut(hop.Request.URL, "?")
		hop.Request.Status = e.RedirectResponse.Status
	}
	if len(book.pending) >= mostRequests {
		// The end of some is never told, such as that of a worker's script.
		maps.DeleteFunc(book.pending, func(_ network.RequestID, e *Entry) bool { return e.Loader != t.load.loader || !e.isCall() })
	}
	if !strings.HasPrefix(e.Request.URL, "http") || e.Type == network.ResourceTypeOther || len(book.pending) >= mostRequests {
		return
	}
	entry := &Entry{Level: LevelLog, Frame: e.FrameID, Loader: e.LoaderID, resource: e.Type}
	entry.Request = protocol.Request{Method: e.Request.Method, URL: texts.Cut(e.Request.URL, longestEntry)}
	if book.pending[e.RequestID] = entry; entry.isCall() {
		t.record(entry)
	}
}

func (e *Entry) isCall() bool {
	return e.resource == network.ResourceTypeDocument || e.resource == network.ResourceTypeXHR || e.resource == network.ResourceTypeFetch
}

// logAnswer notes a request's status, or that it ended with none.
func (t *Tab) logAnswer(e requestEvent) {
	entry := t.logbook.pending[e.RequestID]
	if entry == nil {
		return
	}
	delete(t.logbook.pending, e.RequestID)
	r := &entry.Request
	r.Status, r.Error = e.Response.Status, e.ErrorText
	if e.CORS.Error != "" {
		r.Error = "CORS: " + e.CORS.Error
	} else if r.Error == "" && e.BlockedReason != "" {
		r.Error = "blocked: " + e.BlockedReason
	}
	// A page gives up its own requests all the time, and the person's blocker stops others.
	givenUp := e.Canceled || strings.Contains(r.Error, "BLOCKED_BY_CLIENT")
	if r.Status < http.StatusBadRequest && (r.Error == "" || givenUp) {
		return
	}
	if entry.Level = LevelError; !entry.isCall() {
		t.record(entry)
	}
	switch entry.resource {
	case network.ResourceTypeXHR, network.ResourceTypeFetch, network.ResourceTypeScript, network.ResourceTypeStylesheet:
		if !(&request{Request: *r}).changesState() {
			t.noteFailure(*entry)
		}
	}
}

// logMessage records what the page's own scripts have said. Chrome replays older messages to a
// new debugger. They are left out, since errand cannot know the passwords that were typed then.
func (t *Tab) logMessage(session, method string, params json.RawMessage) {
	m, ok := decodeMessage(method, params)
	if !ok || m.time.Before(t.logbook.began) {
		return
	}
	f, ok := t.tree.OfPage(session, m.context)
	if !ok {
		return
	}
	entry := m.Entry
	entry.Frame, entry.Loader = f.ID, f.Loader
	if t.record(&entry); entry.Level == LevelError {
		t.noteFailure(entry)
	}
}

// eventFlood is the extension's word that it has begun to drop a tab's messages, which come too fast.
const eventFlood = "Runtime.flooded"

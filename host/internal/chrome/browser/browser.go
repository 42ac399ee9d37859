// Package browser is the typed client of the extension: tabs and Agent
// Windows, the debugger, downloads, the badge and notifications. It decides
// nothing; package session says who may do what.
package browser

import (
	"context"
	"encoding/json"
	"sync"

	"errand/host/internal/chrome/relay"
	"errand/protocol"
)

// A Browser is one browser profile, reached through its extension.
type Browser struct {
	link    *relay.Link
	watcher Watcher
	// Follower gets the events of recorded tabs. Set it before the link is served.
	Follower Follower

	mu       sync.Mutex
	attached map[protocol.TabID]*debugger
}

// A Watcher gets the browser's events, in order. It must not block.
type Watcher struct {
	// Held gets every tab in an Agent Window, oldest first, whenever the list
	// changes and whenever the websocket comes up.
	Held func([]Tab)
	// WindowClosed says that the person closed an Agent Window.
	WindowClosed func(ClosedWindow)
	// Cancelled says that the person pressed Cancel on the debugging bar, once for each attached tab.
	Cancelled func(protocol.TabID)
	Download  func(Download)
}

// A ClosedWindow is an Agent Window that the person closed.
type ClosedWindow struct {
	Holder string `json:"holder"`
	// Reopened says that it had a borrowed tab, whose page is loaded afresh in its old place.
	Reopened bool `json:"reopened"`
}

// A Download is a file that a held tab began to save.
type Download struct {
	protocol.Download
	ID     int    `json:"id"`
	Holder string `json:"holder"`
	Done   bool   `json:"done"`
}

// New returns the browser at the other end of a link that is not yet served.
func New(link *relay.Link) *Browser {
	b := &Browser{link: link, attached: map[protocol.TabID]*debugger{}}
	link.OnEvent, link.OnDrop = b.handle, b.loseDebuggers
	return b
}

// Watch sets the one watcher. Call it before the link is served.
func (b *Browser) Watch(w Watcher) { b.watcher = w }

func (b *Browser) handle(m relay.Message) {
	switch {
	case m.Tab != 0:
		b.debuggerEvent(m)
	case m.Method == "tabs.held":
		deliver(m.Body, b.watcher.Held)
	case m.Method == "window.closed":
		deliver(m.Body, b.watcher.WindowClosed)
	case m.Method == "debugger.cancelled":
		deliver(m.Body, b.watcher.Cancelled)
	case m.Method == "download.changed":
		deliver(m.Body, b.watcher.Download)
		deliver(m.Body, b.Follower.download)
	case m.Method == "recording.navigated":
		deliver(m.Body, b.Follower.Navigated)
	case m.Method == "recording.opened":
		deliver(m.Body, b.Follower.Opened)
	}
}

func deliver[T any](body json.RawMessage, to func(T)) {
	var event T
	if to != nil && json.Unmarshal(body, &event) == nil {
		to(event)
	}
}

// A Notice is a notification on the person's desktop. Clicking it opens the
// popup's page with the ID as its fragment.
type Notice struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	Message string `json:"message"`
	// Waits says that something is held up until the person answers. Such a notice does not fade.
	Waits bool `json:"waits,omitempty"`
	// Tab is the held tab that waits, if one does. Its window is marked for as long as the notice stands.
	Tab protocol.TabID `json:"tab,omitempty"`
}

// Notify shows a notice, in place of any with the same ID.
func (b *Browser) Notify(ctx context.Context, n Notice) error {
	return b.link.Call(ctx, "notice.show", n, nil)
}

// Dismiss takes a notice away.
func (b *Browser) Dismiss(ctx context.Context, id string) error {
	return b.link.Call(ctx, "notice.dismiss", Notice{ID: id}, nil)
}

// Badge sets the text on the extension's icon, and its tooltip. Empty text clears both.
func (b *Browser) Badge(ctx context.Context, text, title string) error {
	return b.link.Call(ctx, "badge.set", map[string]string{"text": text, "title": title}, nil)
}

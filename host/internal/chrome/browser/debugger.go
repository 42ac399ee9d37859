package browser

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"errand/host/internal/chrome/relay"
	"errand/host/internal/chrome/tab"
	"errand/protocol"
)

// A debugger is chrome.debugger for one tab.
type debugger struct {
	browser *Browser
	tab     protocol.TabID

	// handle is guarded by browser.mu.
	handle func(session, method string, params json.RawMessage)
}

// Debugger returns a debugger for the tab. One at a time can be attached to it.
func (b *Browser) Debugger(id protocol.TabID) tab.Debugger { return &debugger{browser: b, tab: id} }

// Attach starts debugging.
func (d *debugger) Attach(ctx context.Context, handle func(session, method string, params json.RawMessage)) error {
	b := d.browser
	if err := b.link.Ready(ctx); err != nil {
		return err
	}
	b.mu.Lock()
	if other := b.attached[d.tab]; other != nil && other != d {
		b.mu.Unlock()
		return protocol.ReasonUnavailable.Errorf("another session is reading tab %d; try again", d.tab)
	}
	b.attached[d.tab], d.handle = d, handle
	b.mu.Unlock()

	err := b.link.Call(ctx, "debugger.attach", tabParams{Tab: d.tab}, nil)
	if err != nil {
		b.mu.Lock()
		if b.attached[d.tab] == d {
			delete(b.attached, d.tab)
		}
		b.mu.Unlock()
		if ctx.Err() != nil {
			// The browser may still attach, and its debugging bar would then stay up.
			_ = b.link.Notify("debugger.detach", tabParams{Tab: d.tab})
		}
	}
	return err
}

// Send writes one CDP command and returns the function that waits for its
// answer. Commands reach the page in the order they were sent.
func (d *debugger) Send(ctx context.Context, session, method string, params json.RawMessage) (wait func() (json.RawMessage, error)) {
	if !d.isAttached() {
		return func() (json.RawMessage, error) { return nil, errNotAttached }
	}
	return d.browser.link.Send(ctx, relay.Message{
		Header: relay.Header{Method: method, Tab: d.tab, Session: session},
		Body:   params,
	})
}

// errNotAttached has the same text as Chrome's own error, so that callers check for one text.
var errNotAttached = errors.New("Debugger is not attached to the tab")

// Detach stops debugging. The handler has had tab.EventDetached when it returns nil.
func (d *debugger) Detach(ctx context.Context) error {
	if !d.isAttached() {
		return nil
	}
	return d.browser.link.Call(ctx, "debugger.detach", tabParams{Tab: d.tab}, nil)
}

func (d *debugger) isAttached() bool {
	d.browser.mu.Lock()
	defer d.browser.mu.Unlock()
	return d.browser.attached[d.tab] == d
}

func (b *Browser) debuggerEvent(m relay.Message) {
	b.mu.Lock()
	d := b.attached[m.Tab]
	if d == nil {
		b.mu.Unlock()
		return
	}
	handle := d.handle
	if m.Method == tab.EventDetached {
		delete(b.attached, m.Tab)
	}
	b.mu.Unlock()
	handle(m.Session, m.Method, m.Body)
}

// loseDebuggers mirrors the extension, which detaches from every tab when the websocket drops.
func (b *Browser) loseDebuggers() {
	b.mu.Lock()
	lost := slices.Collect(maps.Keys(b.attached))
	b.mu.Unlock()
	for _, id := range lost {
		b.debuggerEvent(relay.Message{
			Header: relay.Header{Method: tab.EventDetached, Tab: id},
			Body:   json.RawMessage(`{"reason":"link_closed"}`),
		})
	}
}

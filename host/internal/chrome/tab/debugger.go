package tab

import (
	"context"
	"encoding/json"
)

// A Debugger is chrome.debugger for one tab. The empty session is the tab's own
// target; any other is an out-of-process frame or a worker.
type Debugger interface {
	// Attach starts debugging. Events go to handle in the order they happened,
	// each before any reply that followed it; handle never blocks. When the
	// debugger is lost, for whatever cause, the last event is EventDetached.
	// Attach may then be called again.
	Attach(ctx context.Context, handle func(session, method string, params json.RawMessage)) error
	// Send writes one CDP command and returns the function that waits for its
	// answer. Commands reach the page in the order they were sent. A failure of
	// the link or of scope carries a protocol.Reason; Chrome's own refusal is an
	// error with Chrome's text.
	Send(ctx context.Context, session, method string, params json.RawMessage) (wait func() (json.RawMessage, error))
	// Detach stops debugging, which takes Chrome's debugging bar away.
	Detach(ctx context.Context) error
}

// EventDetached ends a debugger's events. Its params are {"reason": R}, where R
// is Chrome's "target_closed" or "canceled_by_user", or "link_closed".
const EventDetached = "Inspector.detached"

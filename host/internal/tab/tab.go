// Package tab keeps one browser tab under the debugger: its frames, its
// dialogs, its requests, and the isolated world that errand's scripts run in.
package tab

import (
	"context"

	"errand/protocol"
)

// A Tab is one browser tab. It attaches when it is first used, and again after
// it was released or the debugger was lost.
type Tab struct {
	ID       protocol.TabID
	debugger Debugger
	allow    func(url string) error
}

// New returns the tab behind the debugger. If allow is not nil, every top-level
// navigation, by link, script or redirect, is stopped unless allow returns nil.
func New(id protocol.TabID, debugger Debugger, allow func(url string) error) *Tab {
	return &Tab{ID: id, debugger: debugger, allow: allow}
}

// Release detaches the debugger.
func (t *Tab) Release(ctx context.Context) error { return t.debugger.Detach(ctx) }

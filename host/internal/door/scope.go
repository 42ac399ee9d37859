package door

import (
	"context"

	"errand/host/internal/chrome/tab"
	"errand/protocol"
)

// A Scope is the part of the browser that one session may use. Whatever it
// forbids fails with protocol.ReasonOutOfScope.
type Scope interface {
	// Readable returns a tab that the session may read. Zero means the current tab.
	Readable(context.Context, protocol.TabID) (*tab.Tab, error)
	// Writable returns a tab that the session may send input to. Zero means the
	// current tab, which is opened, with the Agent Window, if there is none.
	Writable(context.Context, protocol.TabID) (*tab.Tab, error)
	// Visit returns nil if the session may open, read and act on the address.
	Visit(url string) error

	// Tabs lists the tabs that the session can see.
	Tabs(context.Context) ([]protocol.Tab, error)
	// NewTab opens a blank tab in the Agent Window and makes it the current one.
	NewTab(context.Context) (protocol.TabID, error)
	// Switch makes a tab the current one.
	Switch(context.Context, protocol.TabID) error
	// CloseTab closes a tab that the session created, and gives back a borrowed one.
	CloseTab(context.Context, protocol.TabID) error

	// Watch reports the tabs that the session's tabs open, once each has become
	// the current tab, and their downloads, when they start and again when they
	// end. The callbacks must not block.
	Watch(opened func(protocol.Tab), download func(id int, d protocol.Download, done bool)) (stop func())
}

package browser

import (
	"context"

	"errand/protocol"
)

// A Tab is any tab of the profile.
type Tab struct {
	ID    protocol.TabID `json:"id"`
	URL   string         `json:"url"`
	Title string         `json:"title"`
	// Holder names the Agent Window that the tab is held in. It is empty for the person's own tabs.
	Holder   string `json:"holder"`
	Borrowed bool   `json:"borrowed"`
	// Opened is the address that another held tab opened it on, if one did.
	Opened string `json:"opened"`
}

// A Window is an Agent Window. It exists while it holds a tab.
type Window struct {
	Holder string `json:"holder"`
	// Label is what the person sees on the window's tab group.
	Label string `json:"label,omitempty"`
}

type tabParams struct {
	Window
	Tab protocol.TabID `json:"tab,omitempty"`
}

// Tabs lists every tab, the one the person used last first.
func (b *Browser) Tabs(ctx context.Context) (tabs []Tab, err error) {
	err = b.link.Call(ctx, "tabs.list", nil, &tabs)
	return tabs, err
}

// OpenTab opens a blank tab in an Agent Window, without taking the focus.
func (b *Browser) OpenTab(ctx context.Context, w Window) (id protocol.TabID, err error) {
	err = b.link.Call(ctx, "tabs.open", tabParams{Window: w}, &id)
	return id, err
}

// Borrow moves one of the person's tabs into an Agent Window. The extension
// remembers its place, and puts it back by itself if the host dies.
func (b *Browser) Borrow(ctx context.Context, w Window, id protocol.TabID) error {
	return b.link.Call(ctx, "tabs.borrow", tabParams{Window: w, Tab: id}, nil)
}

// Activate brings a held tab to the front of its window.
func (b *Browser) Activate(ctx context.Context, id protocol.TabID) error {
	return b.link.Call(ctx, "tabs.activate", tabParams{Tab: id}, nil)
}

// Show puts a held tab in front of the person.
func (b *Browser) Show(ctx context.Context, id protocol.TabID) error {
	return b.link.Call(ctx, "tabs.show", tabParams{Tab: id}, nil)
}

// Drop takes a tab out of its Agent Window: a borrowed one goes back, any other is closed.
func (b *Browser) Drop(ctx context.Context, id protocol.TabID) error {
	return b.link.Call(ctx, "tabs.drop", tabParams{Tab: id}, nil)
}

// CloseWindow drops every tab of an Agent Window.
func (b *Browser) CloseWindow(ctx context.Context, holder string) error {
	return b.link.Call(ctx, "window.close", Window{Holder: holder}, nil)
}

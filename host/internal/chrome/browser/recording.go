package browser

import (
	"context"
	"slices"

	"errand/protocol"
)

// A Follower gets, in order, what only the browser knows of the tabs that are being recorded. It must not block.
type Follower struct {
	Navigated func(Navigation)
	// Opened gets a tab that the page in one of them opened.
	Opened   func(protocol.TabID)
	Download func(Download)
}

func (f Follower) download(d Download) {
	if d.Holder == "recording" && f.Download != nil {
		f.Download(d)
	}
}

// A Navigation is a tab's arrival at an address, in the terms of chrome.webNavigation.
type Navigation struct {
	Tab protocol.TabID `json:"tab"`
	URL string         `json:"url"`
	// Asked is the address that it set out for, before any redirect.
	Asked        string   `json:"asked"`
	Transition   string   `json:"transition"`
	Qualifiers   []string `json:"qualifiers"`
	SameDocument bool     `json:"same_document"`
}

// Traversed reports whether it went back or forward in the tab's history.
func (n Navigation) Traversed() bool { return slices.Contains(n.Qualifiers, "forward_back") }

// Reloaded reports whether the browser loaded the same page again.
func (n Navigation) Reloaded() bool { return n.Transition == "reload" && n.isTheBrowsers() }

// Typed reports whether the address came from the address bar or a bookmark, where no page can put it.
func (n Navigation) Typed() bool {
	typed := slices.Contains([]string{"typed", "auto_bookmark", "generated", "keyword"}, n.Transition)
	return typed && n.isTheBrowsers()
}

func (n Navigation) isTheBrowsers() bool {
	return !n.SameDocument && !n.Traversed() && !slices.Contains(n.Qualifiers, "client_redirect")
}

// OpenForPerson opens an address in a window of the person's own, in front of them.
func (b *Browser) OpenForPerson(ctx context.Context, url string) (id protocol.TabID, err error) {
	err = b.link.Call(ctx, "recording.open", map[string]string{"url": url}, &id)
	return id, err
}

// Follow marks a tab as being recorded, and has its events go to the Follower.
func (b *Browser) Follow(ctx context.Context, id protocol.TabID) error {
	return b.link.Call(ctx, "recording.follow", tabParams{Tab: id}, nil)
}

// Unfollow undoes every Follow.
func (b *Browser) Unfollow(ctx context.Context) error {
	return b.link.Call(ctx, "recording.end", nil, nil)
}

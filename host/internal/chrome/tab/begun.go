package tab

import "errand/protocol"

// Begun is what a page has set out to do during an action that is still under way.
type Begun struct {
	// Reads and Writes are its requests, in order. A write may change state.
	Reads, Writes []protocol.Request
	// Left says that the tab has another address or another document.
	Left bool
	// Opened counts its dialogs, windows and downloads, and a navigation that was stopped.
	Opened int
}

// Begun returns what the page has set out to do so far.
func (a *Activity) Begun() (b Begun) {
	t := a.tab
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, r := range a.requests {
		if !reads(r.Method) {
			b.Writes = append(b.Writes, r.Request)
		} else {
			b.Reads = append(b.Reads, r.Request)
		}
	}
	now, _ := t.tree.Get(t.tree.Main())
	b.Left = now.URL != a.before.URL || now.Loader != a.before.Loader
	if b.Opened = len(a.dialogs) + a.seen.Windows + a.seen.Downloads; a.seen.Blocked != "" {
		b.Opened++
	}
	return b
}

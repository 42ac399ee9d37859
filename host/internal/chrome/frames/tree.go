// Package frames is the tree of a tab's frames, across processes.
//
// It is a plain data structure: its one owner applies the debugger's events in
// order. A frame keeps its identity when it navigates or changes process.
package frames

import (
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
)

// A Frame is one frame as it is now.
type Frame struct {
	ID, Parent cdp.FrameID
	// Session is the debugger session of the frame's process; empty for the tab's own.
	Session string
	// Loader changes with each document.
	Loader cdp.LoaderID
	URL    string
	Origin string
	// Failed says that the document is the browser's error page for URL.
	Failed bool
	// World is errand's isolated world, and Page the one that the page's own scripts run in.
	World, Page World

	serial int
}

// A World is a JavaScript context in a frame. It is zero until there is one.
type World struct {
	Session string
	ID      runtime.ExecutionContextID
	Unique  string
}

// A Tree holds the frames of one tab. The zero Tree is empty.
type Tree struct {
	frames map[cdp.FrameID]*Frame
	main   cdp.FrameID
	serial int
}

// Main returns the id of the top frame.
func (t *Tree) Main() cdp.FrameID { return t.main }

// Get returns a frame.
func (t *Tree) Get(id cdp.FrameID) (Frame, bool) {
	if f := t.frames[id]; f != nil {
		return *f, true
	}
	return Frame{}, false
}

// Children returns a frame's children, oldest first.
func (t *Tree) Children(id cdp.FrameID) []Frame {
	var children []Frame
	for _, f := range t.frames {
		if f.Parent == id && id != "" {
			children = append(children, *f)
		}
	}
	slices.SortFunc(children, func(a, b Frame) int { return a.serial - b.serial })
	return children
}

// All returns the top frame and all below it, each after its parent.
func (t *Tree) All() []Frame {
	main, ok := t.Get(t.main)
	if !ok {
		return nil
	}
	all := []Frame{main}
	for i := 0; i < len(all); i++ {
		all = append(all, t.Children(all[i].ID)...)
	}
	return all
}

func (t *Tree) frame(id cdp.FrameID) *Frame {
	if t.frames == nil {
		t.frames = map[cdp.FrameID]*Frame{}
	}
	if t.frames[id] == nil {
		t.serial++
		t.frames[id] = &Frame{ID: id, serial: t.serial}
	}
	return t.frames[id]
}

// Attached records that a frame exists in a session's process.
func (t *Tree) Attached(session string, id, parent cdp.FrameID) {
	f := t.frame(id)
	f.Session = session
	if parent != "" {
		f.Parent = parent
	}
}

// Navigated records a frame's new document, which has none of the old one's frames.
func (t *Tree) Navigated(session string, frame *cdp.Frame) {
	for _, child := range t.Children(frame.ID) {
		t.Detached(child.ID)
	}
	t.describe(session, frame)
}

// Restored records that a frame's document came back from the browser's cache.
// The frames of other processes in it may have been reported already.
func (t *Tree) Restored(session string, frame *cdp.Frame) {
	t.Left(session, frame.ID)
	t.describe(session, frame)
}

// IsBlank reports whether the frame is known to hold no more than the empty document that it began with.
func (f Frame) IsBlank() bool { return f.URL == "" || f.URL == ":" || f.URL == "about:blank" }

// Found records a frame from a snapshot, unless an event has said something newer. No event may
// come for a document that was arriving as the debugger came, so a blank frame takes the snapshot's word.
func (t *Tree) Found(session string, frame *cdp.Frame) {
	if f := t.frames[frame.ID]; f == nil || f.Loader == "" || f.IsBlank() && frame.URL != "" {
		t.describe(session, frame)
	}
}

func (t *Tree) describe(session string, frame *cdp.Frame) {
	t.Attached(session, frame.ID, frame.ParentID)
	f := t.frames[frame.ID]
	f.Loader, f.URL, f.Origin = frame.LoaderID, frame.URL+frame.URLFragment, frame.SecurityOrigin
	if f.Failed = frame.UnreachableURL != ""; f.Failed {
		f.URL = frame.UnreachableURL
	}
	if session == "" && frame.ParentID == "" {
		t.main = frame.ID
	}
}

// Moved records a new address for the same document.
func (t *Tree) Moved(id cdp.FrameID, url string) {
	if f := t.frames[id]; f != nil {
		f.URL = url
	}
}

// Detached records that a frame was removed from its page, with all that was in it.
func (t *Tree) Detached(id cdp.FrameID) {
	for _, child := range t.Children(id) {
		t.Detached(child.ID)
	}
	delete(t.frames, id)
}

// Left records that a frame's document in a session is gone because the frame
// went to another process. That process may have reported it already.
func (t *Tree) Left(session string, id cdp.FrameID) {
	for _, child := range t.Children(id) {
		if child.Session == session {
			t.Detached(child.ID)
		}
	}
	if f := t.frames[id]; f != nil && f.Session == session {
		f.Loader = ""
	}
}

// SessionEnded removes the frames that are still in a session's process.
func (t *Tree) SessionEnded(session string) {
	for _, f := range t.frames {
		if f.Session == session {
			t.Detached(f.ID)
		}
	}
}

// WorldCreated records errand's world in a frame.
func (t *Tree) WorldCreated(id cdp.FrameID, world World) { t.frame(id).World = world }

// PageCreated records the page's own world in a frame.
func (t *Tree) PageCreated(id cdp.FrameID, world World) { t.frame(id).Page = world }

// OfPage returns the frame whose own world has a number in a session.
func (t *Tree) OfPage(session string, id runtime.ExecutionContextID) (Frame, bool) {
	for _, f := range t.frames {
		if f.Page.Session == session && f.Page.ID == id && f.Page.Unique != "" {
			return *f, true
		}
	}
	return Frame{}, false
}

// WorldsDestroyed forgets the worlds that match.
func (t *Tree) WorldsDestroyed(match func(World) bool) {
	for _, f := range t.frames {
		if match(f.World) {
			f.World = World{}
		}
		if match(f.Page) {
			f.Page = World{}
		}
	}
}

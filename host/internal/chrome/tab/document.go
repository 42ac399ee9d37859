package tab

import (
	"cmp"
	"context"
	"maps"
	"sync"
	"sync/atomic"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"errand/host/internal/chrome/frames"
	"errand/protocol"
)

// A Document is one document in one frame, with errand's script in it.
type Document struct {
	Tab *Tab
	// Frame is as it was when the document was first asked for.
	Frame frames.Frame

	// owner and root keep what Owner and rootHandle have found.
	owner atomic.Pointer[Node]
	root  atomic.Pointer[runtime.RemoteObject]
	// inStep says that the host has every node that the script believes it has handed over. It is
	// false at first, because the script outlives a Document whose page was in the browser's cache.
	inStep atomic.Bool
	// unreleased counts the answers whose handles have yet to be released.
	unreleased atomic.Int32

	mu sync.Mutex
	// ids and backends translate between Chrome's numbers for nodes and the script's.
	ids      map[cdp.BackendNodeID]int
	backends map[int]cdp.BackendNodeID
}

// A Node is an element of a document.
type Node struct {
	Document *Document
	// ID is the script's number for it, which lasts while the debugger stays attached.
	ID int
	// Backend is Chrome's, which lasts as long as the document.
	Backend cdp.BackendNodeID
}

// Main returns the document of the top frame.
func (t *Tab) Main(ctx context.Context) (*Document, error) {
	if err := t.Attach(ctx); err != nil {
		return nil, err
	}
	return t.Document(ctx, t.State().Main.ID)
}

// Current returns the top frame's document if it has been used before, without asking the page anything.
func (t *Tab) Current() *Document {
	t.mu.Lock()
	defer t.mu.Unlock()
	if d := t.documents[t.tree.Main()]; d != nil && d.current() {
		return d
	}
	return nil
}

// Document returns the document that a frame has now.
func (t *Tab) Document(ctx context.Context, id cdp.FrameID) (*Document, error) {
	var (
		frame  frames.Frame
		exists bool
	)
	// A frame that has just changed process has yet to say what it holds.
	t.await(ctx, startLimit, func() bool {
		frame, exists = t.tree.Get(id)
		return !exists || frame.Loader != "" || frame.World.Unique != ""
	})
	if exists && frame.World.Unique == "" {
		// Chrome makes no context in a blank frame until something asks for one.
		params := page.CreateIsolatedWorldParams{FrameID: id, WorldName: t.worldName()}
		if err := Do(ctx, t.session(frame.Session), page.CreateIsolatedWorld, params); err != nil {
			return nil, err
		}
	}

	t.mu.Lock()
	defer t.mu.Unlock()
	maps.DeleteFunc(t.documents, func(_ cdp.FrameID, d *Document) bool { return !d.current() })
	frame, exists = t.tree.Get(id)
	switch {
	case t.world == "":
		return nil, errLost
	case t.crashed:
		return nil, errCrashed
	case t.dialog != nil:
		return nil, dialogError(t.dialog)
	case !exists || frame.World.Unique == "":
		return nil, errGone
	case t.documents[id] == nil:
		t.documents[id] = &Document{Tab: t, Frame: frame, ids: map[cdp.BackendNodeID]int{}, backends: map[int]cdp.BackendNodeID{}}
	}
	return t.documents[id], nil
}

// Readable is Document for those who read a frame or act in it. It refuses a
// frame that Denies rules out, which is still guarded like any other.
func (t *Tab) Readable(ctx context.Context, id cdp.FrameID) (*Document, error) {
	d, err := t.Document(ctx, id)
	if err != nil || d.Frame.Parent == "" || t.Denies == nil {
		return d, err
	}
	// A sandboxed frame has only its address to go by, and a blob only its origin.
	if err := cmp.Or(t.Denies(d.Frame.URL), t.Denies(d.Frame.Origin)); err != nil {
		return nil, err
	}
	return d, nil
}

// Check returns an error unless the document is still its frame's.
func (d *Document) Check() error {
	d.Tab.mu.Lock()
	defer d.Tab.mu.Unlock()
	if !d.current() {
		return errGone
	}
	return nil
}

func (d *Document) current() bool {
	now, ok := d.Tab.tree.Get(d.Frame.ID)
	return ok && now.World == d.Frame.World && now.Loader == d.Frame.Loader
}

// Session returns the session of the document's process.
func (d *Document) Session() Session { return d.Tab.session(d.Frame.World.Session) }

// Children returns the frames in the document, by Chrome's number for the element that holds each.
func (d *Document) Children(ctx context.Context) map[cdp.BackendNodeID]frames.Frame {
	d.Tab.mu.Lock()
	children := d.Tab.tree.Children(d.Frame.ID)
	d.Tab.mu.Unlock()
	waits := make([]func() (dom.GetFrameOwnerResult, error), len(children))
	for i, child := range children {
		waits[i] = Send(ctx, d.Session(), dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: child.ID})
	}
	byOwner := map[cdp.BackendNodeID]frames.Frame{}
	for i, wait := range waits {
		if owner, err := wait(); err == nil {
			byOwner[owner.BackendNodeID] = children[i]
		}
	}
	return byOwner
}

// Owner returns the element that holds the document's frame, or nil for the top frame.
func (d *Document) Owner(ctx context.Context) (*Node, error) {
	if owner := d.owner.Load(); owner != nil || d.Frame.Parent == "" {
		return owner, nil
	}
	node, err := d.Tab.OwnerOf(ctx, d.Frame)
	if err != nil {
		return nil, err
	}
	d.owner.Store(&node)
	return &node, nil
}

// OwnerOf returns the element that holds a subframe. It asks nothing of that frame's own process.
func (t *Tab) OwnerOf(ctx context.Context, frame frames.Frame) (Node, error) {
	parent, err := t.Document(ctx, frame.Parent)
	if err != nil {
		return Node{}, err
	}
	owner, err := Call(ctx, parent.Session(), dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: frame.ID})
	if err != nil {
		return Node{}, err
	}
	return parent.Node(ctx, owner.BackendNodeID)
}

// Node returns the element that Chrome knows by a number. For a shadow root, it
// lets the script into the root and returns the host.
func (d *Document) Node(ctx context.Context, backend cdp.BackendNodeID) (Node, error) {
	id, known := d.IDOf(backend)
	if !known {
		if err := d.CallOn(ctx, &id, "adopt", backend); err != nil {
			return Node{}, err
		}
		d.mu.Lock()
		d.ids[backend] = id
		d.mu.Unlock()
	}
	return Node{d, id, backend}, nil
}

// IDOf returns the script's number for a node that it has been shown to have.
func (d *Document) IDOf(backend cdp.BackendNodeID) (int, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	id, ok := d.ids[backend]
	return id, ok
}

// Known returns the node that the script has sent before under a number.
func (d *Document) Known(id int) (Node, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	backend, ok := d.backends[id]
	if !ok {
		d.Resurvey()
		return Node{}, protocol.ReasonFrameNavigated.Errorf("the page changed while it was read; observe again")
	}
	return Node{d, id, backend}, nil
}

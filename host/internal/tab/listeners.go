package tab

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/domdebugger"
	"github.com/chromedp/cdproto/runtime"
)

// Listeners returns the page's event listeners on the document and all that is in it.
func (d *Document) Listeners(ctx context.Context) ([]*domdebugger.EventListener, error) {
	root, err := d.rootNode(ctx)
	if err != nil {
		return nil, err
	}
	// The handle is from the page's own world. Asked through an isolated world's, Chrome makes a broken
	// wrapper for an element with a listener, and the page crashes at a later garbage collection.
	// It is in no object group, so that Chrome sends no handle for each listener's function.
	document, err := Call(ctx, d.Session(), dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: root})
	if err != nil {
		return nil, err
	}
	defer d.release(ctx, document.Object)
	found, err := Call(ctx, d.Session(), domdebugger.GetEventListeners, domdebugger.GetEventListenersParams{
		ObjectID: document.Object.ObjectID, Depth: new(int64(-1)), Pierce: new(true),
	})
	return found.Listeners, err
}

// rootNode returns Chrome's number for the document itself.
func (d *Document) rootNode(ctx context.Context) (cdp.BackendNodeID, error) {
	d.mu.Lock()
	root := d.root
	d.mu.Unlock()
	if root != 0 {
		return root, nil
	}
	document, err := Call(ctx, d.Session(), runtime.Evaluate, runtime.EvaluateParams{Expression: "document", UniqueContextID: d.Frame.World.Unique})
	if err != nil {
		return 0, err
	}
	defer d.release(ctx, document.Result)
	described, err := Call(ctx, d.Session(), dom.DescribeNode, dom.DescribeNodeParams{ObjectID: document.Result.ObjectID, Depth: new(int64(0))})
	if err != nil {
		return 0, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.root = described.Node.BackendNodeID
	return d.root, nil
}

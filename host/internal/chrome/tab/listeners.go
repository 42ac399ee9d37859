package tab

import (
	"context"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/domdebugger"
	"github.com/chromedp/cdproto/runtime"
)

// Listeners returns the page's event listeners on the document and all that is in it.
func (d *Document) Listeners(ctx context.Context) ([]*domdebugger.EventListener, error) {
	root, err := d.rootHandle(ctx)
	if err != nil {
		return nil, err
	}
	found, err := Call(ctx, d.Session(), domdebugger.GetEventListeners, domdebugger.GetEventListenersParams{
		ObjectID: root, Depth: new(int64(-1)), Pierce: new(true),
	})
	if err != nil {
		// Chrome may have dropped the handle, so the next reading takes another.
		d.root.Store(nil)
	}
	return found.Listeners, err
}

// rootHandle returns a handle on the document itself, which lasts as long as the document.
//
// It is from the page's own world. Asked through an isolated world's, Chrome makes a broken
// wrapper for an element with a listener, and the page crashes at a later garbage collection.
// It is in no object group, so that Chrome sends no handle for each listener's function.
func (d *Document) rootHandle(ctx context.Context) (runtime.RemoteObjectID, error) {
	if root := d.root.Load(); root != nil {
		return root.ObjectID, nil
	}
	isolated, err := Call(ctx, d.Session(), runtime.Evaluate, runtime.EvaluateParams{Expression: "document", UniqueContextID: d.Frame.World.Unique})
	if err != nil {
		return "", err
	}
	defer d.release(ctx, isolated.Result)
	described, err := Call(ctx, d.Session(), dom.DescribeNode, dom.DescribeNodeParams{ObjectID: isolated.Result.ObjectID, Depth: new(int64(0))})
	if err != nil {
		return "", err
	}
	own, err := Call(ctx, d.Session(), dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: described.Node.BackendNodeID})
	if err != nil {
		return "", err
	}
	d.root.Store(own.Object)
	return own.Object.ObjectID, nil
}

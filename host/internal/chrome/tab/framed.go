package tab

import (
	"cmp"
	"context"

	"github.com/chromedp/cdproto/cdp"
)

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

package tab

import (
	"context"
	"image"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
)

// Resize gives the tab's viewport a size of its own, whenever the debugger is on it. The zero size is the window's.
func (t *Tab) Resize(ctx context.Context, size image.Point) error {
	t.update(func() { t.size = size })
	if size == (image.Point{}) {
		return Do(ctx, t.Top(), emulation.ClearDeviceMetricsOverride, cdp.Empty{})
	}
	return t.queueSize(ctx)()
}

// Size returns what Resize was last given.
func (t *Tab) Size() image.Point {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.size
}

func (t *Tab) queueSize(ctx context.Context) func() error {
	size := t.Size()
	if size == (image.Point{}) {
		return func() error { return nil }
	}
	return Queue(ctx, t.Top(), emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: int64(size.X), Height: int64(size.Y)})
}

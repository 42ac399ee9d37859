package door

import (
	"context"
	"fmt"
	"image"
	"time"

	"errand/host/internal/door/geometry"
)

// resizeLimit is how long a page has to take on a new size.
const resizeLimit = 500 * time.Millisecond

func (a *attempt) resize(ctx context.Context) error {
	main, err := a.tab.Main(ctx)
	if err != nil {
		return err
	}
	var before geometry.Rect
	if err := main.Call(ctx, &before, "viewport"); err != nil {
		return err
	}
	now := before
	if size := image.Pt(a.action.Width, a.action.Height); size != a.tab.Size() {
		a.delivered = true
		if err := a.tab.Resize(ctx, size); err != nil {
			return err
		}
		until(ctx, main, resizeLimit, func() bool {
			err = main.Call(ctx, &now, "viewport")
			return err != nil || now != before
		})
	}
	if err != nil {
		return err
	}
	// A zoomed page has fewer or more CSS pixels than were asked for.
	a.receipt.Value = fmt.Sprintf("%.0fx%.0f", now.Right, now.Bottom)
	a.proved("the page's viewport is %s", a.receipt.Value)
	return nil
}

package tab

import (
	"cmp"
	"context"
	"image"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
)

const (
	screenshotQuality = 90
	// nudge is how long to wait for a screenshot before first asking again.
	nudge = 500 * time.Millisecond
	// wholePageLimit is how long Chrome has to draw all of a page.
	wholePageLimit = 30 * time.Second
)

// Screenshot returns the viewport as a JPEG. In a minimized window Chrome may hold
// a request back until something else makes it draw, and another request does.
func (t *Tab) Screenshot(ctx context.Context) ([]byte, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type shot struct {
		jpeg []byte
		err  error
	}
	shots := make(chan shot, 1)
	for wait := nudge; ; wait *= 2 {
		go func() {
			result, err := Call(ctx, t.Top().Within(callLimit), page.CaptureScreenshot, page.CaptureScreenshotParams{
				Format: page.CaptureScreenshotFormatJpeg, Quality: new(int64(screenshotQuality)), OptimizeForSpeed: new(true),
			})
			select {
			case shots <- shot{result.Data, err}:
			default:
			}
		}()
		select {
		case s := <-shots:
			return s.jpeg, s.err
		case <-time.After(wait):
		}
	}
}

// Extent returns the size of all of the page in CSS pixels, and how many of the window's pixels make one of those.
func (t *Tab) Extent(ctx context.Context) (size dom.Rect, zoom float64, err error) {
	metrics, err := Call(ctx, t.Top(), page.GetLayoutMetrics, cdp.Empty{})
	if err != nil {
		return size, 0, err
	}
	return *metrics.CSSContentSize, cmp.Or(metrics.CSSVisualViewport.Zoom, 1), nil
}

// ScreenshotBeyond returns the page from its top left corner, to a size in the window's pixels, as a JPEG.
func (t *Tab) ScreenshotBeyond(ctx context.Context, size image.Point) ([]byte, error) {
	result, err := Call(ctx, t.Top().Within(wholePageLimit), page.CaptureScreenshot, page.CaptureScreenshotParams{
		Format: page.CaptureScreenshotFormatJpeg, Quality: new(int64(screenshotQuality)), CaptureBeyondViewport: new(true),
		Clip: &page.Viewport{Width: float64(size.X), Height: float64(size.Y), Scale: 1},
	})
	return result.Data, err
}

// PDF returns the page as it prints.
func (t *Tab) PDF(ctx context.Context) ([]byte, error) {
	result, err := Call(ctx, t.Top().Within(wholePageLimit), page.PrintToPDF, page.PrintToPDFParams{PrintBackground: new(true), PreferCSSPageSize: new(true)})
	return result.Data, err
}

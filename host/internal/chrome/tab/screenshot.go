package tab

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/page"
)

const (
	screenshotQuality = 90
	// nudge is how long to wait for a screenshot before first asking again.
	nudge = 500 * time.Millisecond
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

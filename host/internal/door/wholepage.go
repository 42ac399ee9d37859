package door

import (
	"context"
	"image"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/geometry"
	"errand/host/internal/door/index"
	"errand/host/internal/door/picture"
	"errand/protocol"
)

// longestPicture is how many CSS pixels of a page's height a picture shows.
const longestPicture = 16_000

// PDF prints a tab. Nothing can be painted over in a PDF, so a page that has anything to hide is refused.
func (d *Door) PDF(ctx context.Context, id protocol.TabID) ([]byte, error) {
	return inTurn(ctx, d, func(stored secrets) ([]byte, error) {
		return look(ctx, d, id, func(t *tab.Tab) ([]byte, error) {
			if err := d.mayLayOut(ctx, t, "a PDF"); err != nil {
				return nil, err
			}
			pdf, hidden, err := d.unlessHidden(ctx, t, stored, t.PDF)
			if hidden != "" {
				return nil, protocol.ReasonOutOfScope.Errorf("the page holds %s, which a PDF cannot hide; take a screenshot of the full page instead", hidden)
			}
			return pdf, err
		})
	})
}

// mayLayOut refuses to change the layout of a page under the eyes of a person who is using it.
func (d *Door) mayLayOut(ctx context.Context, t *tab.Tab, what string) error {
	if _, err := d.scope.Writable(ctx, t.ID); err != nil {
		return protocol.ReasonOf(err).Errorf("%s lays the page out anew, and %v", what, err)
	}
	return nil
}

// unlessHidden captures a whole page, or else says what in it has to be hidden. It looks again afterwards, since the page can answer to the capture.
func (d *Door) unlessHidden(ctx context.Context, t *tab.Tab, stored secrets, capture func(context.Context) ([]byte, error)) (data []byte, hidden string, err error) {
	if hidden, err = index.Hidden(ctx, t, d.masker(stored)); hidden != "" || err != nil {
		return nil, hidden, err
	}
	if data, err = capture(ctx); err != nil {
		return nil, "", err
	}
	if hidden, err = index.Hidden(ctx, t, d.masker(stored)); hidden != "" || err != nil {
		return nil, hidden, err
	}
	return data, "", nil
}

// A viewPlace is a viewport's size, and where in its page it stands.
type viewPlace struct{ Width, Height, X, Y float64 }

// shootFull pictures a page from top to bottom.
func (d *Door) shootFull(ctx context.Context, t *tab.Tab, stored secrets) (protocol.Picture, error) {
	if err := d.mayLayOut(ctx, t, "a picture of the full page"); err != nil {
		return protocol.Picture{}, err
	}
	main, err := t.Main(ctx)
	if err != nil {
		return protocol.Picture{}, err
	}
	page, zoom, err := t.Extent(ctx)
	if err != nil {
		return protocol.Picture{}, err
	}
	// A bar that sticks to the viewport is drawn where the viewport is.
	var was viewPlace
	if err := main.Call(ctx, &was, "viewPlace"); err != nil {
		return protocol.Picture{}, err
	}
	defer main.Call(context.WithoutCancel(ctx), nil, "scrollView", was.X, was.Y) //nolint:errcheck // the picture is good all the same
	if err := main.Call(ctx, nil, "scrollView", 0, 0); err != nil {
		return protocol.Picture{}, err
	}

	width, height := min(page.Width, longestPicture), min(page.Height, longestPicture)
	screenshot, hidden, err := d.unlessHidden(ctx, t, stored, func(ctx context.Context) ([]byte, error) {
		return t.ScreenshotBeyond(ctx, image.Pt(int(width*zoom), int(height*zoom)))
	})
	if hidden != "" {
		width = min(width, was.Width)
		screenshot, err = d.shootInStrips(ctx, main, image.Pt(int(width), int(height)), stored)
	}
	if err != nil {
		return protocol.Picture{}, err
	}
	result, err := picture.Edit(screenshot, picture.Edits{Width: width})
	result.Cut = page.Height > height
	return result, err
}

// shootInStrips scrolls down a page and joins pictures of the viewport, the only place where errand
// can tell what to paint over. It keeps the middle of each, so that bars at the edges show only once.
func (d *Door) shootInStrips(ctx context.Context, main *tab.Document, size image.Point, stored secrets) ([]byte, error) {
	sheet := picture.NewSheet(size)
	for filled, top := 0.0, 0.0; ; {
		var view viewPlace
		if err := main.Call(ctx, &view, "scrollView", 0, top); err != nil {
			return nil, err
		}
		strip, err := d.shoot(ctx, main.Tab, protocol.Shot{}, stored)
		if err != nil {
			return nil, err
		}
		if err := sheet.Paste(strip.JPEG, geometry.Rect{Top: view.Y, Right: view.Width, Bottom: view.Y + view.Height}, filled); err != nil {
			return nil, err
		}
		if view.Y+view.Height >= float64(size.Y) || view.Y < top-1 || view.Height < 1 {
			return sheet.JPEG()
		}
		bar := view.Height / 5
		filled, top = view.Y+view.Height-bar, view.Y+view.Height-2*bar
	}
}

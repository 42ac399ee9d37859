package tab

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
)

// Redraws count how often Chrome has worked out styles and layout in a document's process. No
// script can see a rule being added to a sheet, but whatever changes the look of a page raises one of them.
type Redraws struct {
	styles, layouts float64
	// known is how many of the two Chrome gave.
	known int
}

// Unchanged reports whether they are known to be the same as earlier ones.
func (r Redraws) Unchanged(earlier Redraws) bool { return r == earlier && r.known == 2 }

// CountRedraws asks for the counts as they stand after the commands sent so far, and returns the function that waits for them.
func (d *Document) CountRedraws(ctx context.Context) func() Redraws {
	wait := Send(ctx, d.Session(), performance.GetMetrics, cdp.Empty{})
	return func() (r Redraws) {
		found, _ := wait() // without an answer they are not known
		for _, metric := range found.Metrics {
			switch metric.Name {
			case "RecalcStyleCount":
				r.styles, r.known = metric.Value, r.known+1
			case "LayoutCount":
				r.layouts, r.known = metric.Value, r.known+1
			}
		}
		return r
	}
}

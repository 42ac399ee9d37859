package tab

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/runtime"
)

// waiting begins the address of a new tab that has yet to load what follows it. See script/standin/tabs.js.
const waiting = "about:blank#errand-next="

// Destination returns the address that a tab at url waits to load, or else url itself.
func Destination(url string) string { return strings.TrimPrefix(url, waiting) }

// AwaitWaiting gives a tab that was opened to wait the time to come to that address.
func (t *Tab) AwaitWaiting(ctx context.Context) {
	t.await(ctx, loadLimit, func() bool {
		main, _ := t.tree.Get(t.tree.Main())
		return main.URL != "" && main.URL != "about:blank"
	})
}

// SendOn has a tab that waits load its address, if that is allowed by now. If a redirect then
// leads to a site that is not, the tab waits for that one. It reports whether a download came in place of a page.
func (t *Tab) SendOn(ctx context.Context) (downloaded bool) {
	main := t.State().Main
	address, waits := strings.CutPrefix(main.URL, waiting)
	if !waits || !t.driven() || t.allow(address) != nil {
		return false
	}
	a := t.Begin()
	defer a.End()
	// The page makes the navigation, so that the tab keeps its opener and the request counts as cross-site.
	goTo := func(url string) {
		quoted, _ := json.Marshal(url) // a string always can be
		_ = Do(ctx, t.Top(), runtime.Evaluate, runtime.EvaluateParams{Expression: fmt.Sprintf("location.replace(%s)", quoted)})
	}
	goTo("about:blank#") // so that it is sent only once
	a.Expect()
	goTo(address)
	// A download is told of only after its navigation has ended.
	t.await(ctx, navigationLimit, func() bool {
		now, _ := t.tree.Get(t.tree.Main())
		return now.Loader != main.Loader || a.seen.Downloads > 0 || a.seen.Blocked != ""
	})
	a.Idle(ctx)
	seen, stayed := a.Seen(), t.State().Main.Loader == main.Loader
	if seen.Blocked != "" && stayed {
		goTo(waiting + seen.Blocked)
	}
	return seen.Downloads > 0 && stayed
}

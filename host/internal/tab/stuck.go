package tab

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"errand/protocol"
)

// pulseLimit is how long a page that is about to be left has to show that it is alive.
const pulseLimit = time.Second

// Closed waits for the browser's word that a dialog which has been answered is gone.
func (t *Tab) Closed(ctx context.Context, dialog *protocol.Dialog) {
	ctx, cancel := context.WithTimeout(ctx, pulseLimit)
	defer cancel()
	for ctx.Err() == nil {
		t.mu.Lock()
		open, changed := t.dialog == dialog, t.changed
		t.mu.Unlock()
		if !open {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
}

// Unstick ends the script of a page that spins or raises dialogs, which would hold up a navigation away from it.
func (t *Tab) Unstick(ctx context.Context) {
	t.mu.Lock()
	dialog, idle := t.dialog, t.crashed || t.arriving != nil
	t.mu.Unlock()
	if dialog == nil {
		if idle {
			return
		}
		_, err := Call(ctx, t.Top().Within(pulseLimit), runtime.Evaluate, runtime.EvaluateParams{Expression: "0"})
		if protocol.ReasonOf(err) != protocol.ReasonTimeout {
			return
		}
	}
	Post(ctx, t.Top(), runtime.TerminateExecution, cdp.Empty{})
	if dialog != nil {
		Post(ctx, t.Top(), page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{})
		t.Closed(ctx, dialog)
	}
}

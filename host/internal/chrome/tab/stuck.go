package tab

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"errand/protocol"
)

const closeLimit = time.Second

// Closed waits for the browser's word that a dialog which has been answered is gone.
func (t *Tab) Closed(ctx context.Context, dialog *protocol.Dialog) {
	t.until(ctx, closeLimit, func() bool { return t.dialog != dialog })
}

var errPaused = &protocol.Error{Reason: protocol.ReasonDialogOpen, Detail: "the browser has paused the page behind a dialog of its own, " +
	"such as a print dialog that opened before errand got to the tab; reload the page, or close the dialog by hand"}

// paused reports whether the document answers the debugger while its timers stand still, as it does behind a print dialog.
func (d *Document) paused(ctx context.Context) bool {
	const looks, lookLimit = 3, 300 * time.Millisecond
	evaluate := func(expression string) error {
		return Do(ctx, d.Session().Within(lookLimit), runtime.Evaluate, runtime.EvaluateParams{
			Expression: expression, UniqueContextID: d.Frame.World.Unique, AwaitPromise: new(true), ReturnByValue: new(true),
		})
	}
	// A page that is only busy does not pass for this several times over.
	for range looks {
		if evaluate("0") != nil || protocol.ReasonOf(evaluate("new Promise(done => setTimeout(done))")) != protocol.ReasonTimeout {
			return false
		}
	}
	return evaluate("0") == nil
}

// Free makes sure that the tab can leave its page, by dismissing any dialog. An
// extension may not end a script, so only closing the tab stops one that never yields.
func (t *Tab) Free(ctx context.Context) error {
	t.mu.Lock()
	dialog, silent := t.dialog, t.crashed || t.arriving != nil
	t.mu.Unlock()
	if dialog != nil {
		Post(ctx, t.Top(), page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{})
		t.Closed(ctx, dialog)
	} else if silent {
		return nil
	}
	err := Do(ctx, t.Top(), runtime.Evaluate, runtime.EvaluateParams{Expression: "0"})
	if reason := protocol.ReasonOf(err); reason == protocol.ReasonTimeout || reason == protocol.ReasonDialogOpen {
		return reason.Errorf("the page in tab %d is stuck in a script and cannot be left; close the tab, then open the address again", t.ID)
	}
	return nil
}

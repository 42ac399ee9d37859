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
	ctx, cancel := context.WithTimeout(ctx, closeLimit)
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
	_, err := Call(ctx, t.Top(), runtime.Evaluate, runtime.EvaluateParams{Expression: "0"})
	if reason := protocol.ReasonOf(err); reason == protocol.ReasonTimeout || reason == protocol.ReasonDialogOpen {
		return reason.Errorf("the page in tab %d is stuck in a script and cannot be left; close the tab, then open the address again", t.ID)
	}
	return nil
}

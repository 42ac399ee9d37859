package door

import (
	"context"

	"github.com/chromedp/cdproto/page"

	"errand/host/internal/chrome/tab"
	"errand/protocol"
)

func (a *attempt) planDialog(context.Context) error {
	if a.proposal.Dialog = a.tab.State().Dialog; a.proposal.Dialog == nil {
		return protocol.ReasonNotFound.Errorf("no dialog of the browser's is open; one drawn by the page has buttons to click")
	}
	a.checked("a %s dialog is open: %q", a.proposal.Dialog.Type, a.proposal.Dialog.Message)
	return nil
}

func (a *attempt) answerDialog(ctx context.Context) error {
	if a.tab.State().Dialog != a.proposal.Dialog {
		return protocol.ReasonStale.Errorf("the dialog was closed meanwhile; observe again")
	}
	a.delivered = true
	a.sent("the answer %q", a.action.Op)
	err := tab.Do(ctx, a.tab.Top().Aside(), page.HandleJavaScriptDialog,
		page.HandleJavaScriptDialogParams{Accept: a.action.Op == protocol.OpAccept, PromptText: a.action.Text})
	if err != nil {
		return err
	}
	a.tab.Closed(ctx, a.proposal.Dialog)
	a.proved("the dialog closed")
	return nil
}

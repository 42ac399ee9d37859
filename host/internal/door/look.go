package door

import (
	"context"
	"time"
)

// lookLimit is how long a page has to say how a clicked control looks.
const lookLimit = time.Second

// clickAndLook is a click whose receipt also says what changed that no text shows.
func (a *attempt) clickAndLook(ctx context.Context) error {
	node := a.target.Node
	spot := a.action.At
	if a.surround != nil {
		spot = nil
	}
	node.Document.Post(ctx, "noteLook", node.ID, spot)
	// The outcome does not rest on the look, so it is read while cleaning up, where a cancel or a failure costs only the sentences.
	a.undo = append(a.undo, func() {
		limited, cancel := context.WithTimeout(ctx, lookLimit)
		defer cancel()
		if !a.delivered || node.Document.Call(limited, &a.receipt.Changes.Control, "lookChanges") != nil {
			node.Document.Post(ctx, "lookChanges")
		}
	})
	return a.click(ctx)
}

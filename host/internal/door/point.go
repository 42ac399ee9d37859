package door

import (
	"context"

	"errand/host/internal/door/aim"
	"errand/protocol"
)

// resolvePoint makes the control at the action's point its target, where that is one nested in the control that
// was named. A press on a drawing's "Delete" is then judged and guarded as a press on that button.
func (a *attempt) resolvePoint(ctx context.Context) error {
	if a.action.At == nil || a.action.Op != protocol.OpClick && a.action.Op != protocol.OpDrag {
		return nil
	}
	node := a.target.Node
	found, err := aim.Find(ctx, aim.Request{Node: node, At: a.action.At, Anywhere: true})
	if err != nil {
		return err
	}
	if found.Scrolled {
		a.sent("a scroll to bring it into view")
	}
	var nested bool
	if err := node.Call(ctx, &nested, "nestsAtSpot", a.action.At); err != nil || !nested {
		return err
	}
	inner, err := a.door.index.Single(ctx, node.Document, "bySpot", node.ID, a.action.At)
	if err != nil {
		return err
	}
	if inner.Disabled {
		return protocol.ReasonDisabled.Errorf("the point is on %s, which is disabled", describe(inner.Control))
	}
	a.surround, a.target = a.target, &inner
	a.checked("the point is on %s", describe(inner.Control))
	return nil
}

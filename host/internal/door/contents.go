package door

import (
	"context"

	"errand/host/internal/door/guard"
	"errand/host/internal/door/index"
	"errand/protocol"
)

// ReadControl returns all that one control holds, or says that it is partial.
func (d *Door) ReadControl(ctx context.Context, ref protocol.Ref) (protocol.Reading, error) {
	return lookAt(ctx, d, ref, func(target index.Target) (protocol.Reading, error) {
		contents, err := index.ReadContents(ctx, target.Node)
		if err == nil && contents.Ask {
			// An editor that cannot be asked is still read as far as it is drawn.
			if held, err := d.askEditor(ctx, &target); err == nil && held.Whole {
				contents.Text, contents.Whole = held.Text, true
			}
		}
		return contents.Reading(target.Node.Document.Tab), err
	})
}

// askEditor gets an editor's whole text with keys that only select, and puts the focus and the caret back.
func (d *Door) askEditor(ctx context.Context, target *index.Target) (_ holding, err error) {
	a := &attempt{door: d, target: target}
	if a.tab, err = d.scope.Writable(ctx, target.Node.Document.Tab.ID); err != nil {
		return holding{}, err
	}
	if err := target.Node.Call(ctx, nil, "markPlace"); err != nil {
		return holding{}, err
	}
	defer target.Node.Document.Post(context.WithoutCancel(ctx), "restorePlace")
	// No activity is begun, since its end would take the pending requests from the next action's receipt.
	if a.guard, err = guard.Arm(ctx, nil, target.Node, guard.Orders{Input: guard.Text, Meaning: target.Meaning}); err != nil {
		return holding{}, err
	}
	defer a.letGo(context.WithoutCancel(ctx))
	if err := a.focus(ctx); err != nil {
		return holding{}, err
	}
	return a.readWhole(ctx)
}

package index

import (
	"cmp"
	"context"
	"encoding/json"

	"errand/host/internal/chrome/tab"
	"errand/protocol"
)

// A Target is a control as it is now, ready to be acted on.
type Target struct {
	Node    tab.Node
	Control protocol.Control
	// Meaning is the script's record of what the control meant, for the guard to hold it to.
	Meaning json.RawMessage
	// Disabled is what the markup says, which holds even where Chrome's tree has no entry.
	Disabled bool

	answer answer
}

// TabOf returns the tab that a ref was read in.
func (x *Index) TabOf(ref protocol.Ref) (protocol.TabID, error) {
	e, err := x.refs.lookUp(ref)
	if err != nil {
		return 0, err
	}
	return e.tab, nil
}

// Resolve finds the control that a ref, a selector or a locator names in a tab.
func (x *Index) Resolve(ctx context.Context, t *tab.Tab, name protocol.Target) (Target, error) {
	return x.ResolveAsking(ctx, t, name, func(context.Context, *Target) {})
}

// ResolveAsking is Resolve for a caller with more questions about the control. For a ref,
// whose node is known beforehand, the calls that ask starts share the message that checks it.
func (x *Index) ResolveAsking(ctx context.Context, t *tab.Tab, name protocol.Target, ask func(context.Context, *Target)) (Target, error) {
	main, err := t.Main(ctx)
	switch {
	case err != nil:
		return Target{}, err
	case name.Ref != "":
		return x.byRef(ctx, t, name.Ref, ask)
	case name.Locator != nil:
		return x.Locate(ctx, t, *name.Locator)
	default:
		return x.Single(ctx, main, "bySelector", name.CSS)
	}
}

func (x *Index) byRef(ctx context.Context, t *tab.Tab, ref protocol.Ref, askMore func(context.Context, *Target)) (Target, error) {
	e, err := x.refs.lookUp(ref)
	if err != nil {
		return Target{}, err
	}
	if e.tab != t.ID {
		return Target{}, protocol.ReasonOutOfScope.Errorf("%s was read in tab %d, not in tab %d", ref, e.tab, t.ID)
	}
	target := Target{Control: e.control, Meaning: e.meaning, answer: e.answer}
	d, err := t.Readable(ctx, e.frame)
	if err != nil {
		return target, err
	}
	if d.Frame.Loader != e.loader {
		return target, protocol.ReasonFrameNavigated.Errorf("%s was read in a document that has since been replaced; observe again", ref)
	}
	if target.Node, err = d.Node(ctx, e.node); err != nil {
		return target, err
	}

	var verified func(any) error
	tab.Together(ctx, func(ctx context.Context) {
		verified = target.Node.Send(ctx, "verify", e.meaning)
		askMore(ctx, &target)
	})
	asked := func() (answer, error) { return e.answer, nil }
	if !e.answer.ignored {
		asked = ask(ctx, target.Node)[target.Node]
	}
	var live candidate
	err = verified(&live)
	now, failed := asked()
	if err = cmp.Or(err, failed); err != nil {
		return target, err
	}
	// A pane's name may be its content. A control that Chrome now leaves out is behind a modal, as aiming will say.
	if !now.ignored && e.control.Kind != protocol.KindPane && (now.role != e.answer.role || now.name != e.answer.name) {
		delete(x.memoryOf(d).answers, target.Node.ID)
		return target, protocol.ReasonStale.Errorf("%s is now %s %q; observe again", ref, now.role, now.name)
	}
	current := live.control(now)
	target.Control.States, target.Control.Value, target.Control.Text = current.States, current.Value, current.Text
	target.Disabled = live.Is(protocol.StateDisabled)
	return target, nil
}

// single is the script's description of one element.
type single struct {
	Control candidate `json:"control"`
	// Frame says that the element holds a frame.
	Frame bool `json:"frame"`
}

// Single returns the one control that a function of the script picks, and gives it a ref.
func (x *Index) Single(ctx context.Context, d *tab.Document, function string, args ...any) (Target, error) {
	var found single
	if _, _, err := d.CallForNodes(ctx, &found, function, args...); err != nil {
		return Target{}, err
	}
	return x.target(ctx, d, found.Control)
}

func (x *Index) target(ctx context.Context, d *tab.Document, c candidate) (Target, error) {
	if c.document = d; d.Frame.Parent != "" {
		c.Frame = d.Frame.Origin
	}
	delete(x.memoryOf(d).answers, c.ID)
	targets, err := x.name(ctx, []candidate{c})
	if err != nil || len(targets) == 0 {
		return Target{}, cmp.Or(err, protocol.ReasonDetached.Errorf("the control left the page as it was read"))
	}
	targets[0].Disabled = c.Is(protocol.StateDisabled)
	return x.refs.issue(targets[0]), nil
}

// Focused returns the control that keys would go to: the body, if nothing else.
func (x *Index) Focused(ctx context.Context, t *tab.Tab) (Target, error) {
	d, err := t.Main(ctx)
	for err == nil {
		var found single
		_, sealed, failed := d.CallForNodes(ctx, &found, "byFocus")
		switch {
		case failed != nil:
			return Target{}, failed
		case len(sealed) > 0:
			_, err = d.Node(ctx, sealed[0])
		case found.Frame:
			d, err = childOf(ctx, d, found.Control.ID)
		default:
			return x.target(ctx, d, found.Control)
		}
	}
	return Target{}, err
}

func childOf(ctx context.Context, d *tab.Document, ownerID int) (*tab.Document, error) {
	owner, err := d.Known(ownerID)
	if err != nil {
		return nil, err
	}
	return d.Tab.Readable(ctx, d.Children(ctx)[owner.Backend].ID)
}

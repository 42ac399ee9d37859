package door

import (
	"context"
	"fmt"
	"time"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/aim"
	"errand/host/internal/door/guard"
	"errand/host/internal/door/index"
	"errand/host/internal/door/internal/input"
	"errand/host/internal/door/wire"
	"errand/protocol"
)

// Act takes one action through the door and says what became of it.
func (d *Door) Act(ctx context.Context, action protocol.Action, gate protocol.Gate) protocol.Receipt {
	start := time.Now()
	readAhead := func() {}
	defer func() { readAhead() }()
	receipt, err := inTurn(ctx, d, func(stored secrets) (protocol.Receipt, error) {
		a := &attempt{door: d, action: action, gate: gate, secrets: stored}
		err := a.pass(ctx)
		d.learnPrivate(a.tab)
		readAhead = d.readAhead(ctx, a.tab)
		if refusal := a.reportStopped(); refusal != nil {
			return a.receipt, refusal
		}
		if receipt := &a.receipt; err != nil && a.delivered {
			receipt.Outcome = protocol.Unconfirmed
			receipt.Inspect = append(receipt.Inspect, "the page got input: observe before you try anything again")
		}
		return a.receipt, err
	})
	receipt.Op, receipt.Millis = action.Op, time.Since(start).Milliseconds()
	if err == nil {
		receipt.Outcome = protocol.Confirmed
		return receipt
	}
	if receipt.Reason, receipt.Detail = protocol.ReasonOf(err), err.Error(); receipt.Outcome == "" {
		receipt.Outcome = protocol.Refused
	}
	return receipt
}

// pass is the door itself.
func (a *attempt) pass(ctx context.Context) error {
	defer a.cleanUp(ctx)
	for _, stage := range []step{
		(*attempt).validate, // is the action well formed?
		(*attempt).enter,    // may this session write to that tab, on that site?
		(*attempt).resolve,  // is the control there, and does it mean what it did?
		(*attempt).judge,    // does the gate let it through?
		(*attempt).takeAim,  // is there a point where it is on top?
		(*attempt).hold,     // from here on, the requests that it causes wait for the gate too
		(*attempt).arm,      // from here on, input lands on it or on nothing
		(*attempt).send,     // once
		(*attempt).confirm,  // did it do what it is for?
	} {
		if ctx.Err() != nil && !a.delivered {
			return tab.Cause(ctx)
		}
		if err := stage(a, ctx); err != nil {
			return err
		}
	}
	return nil
}

// An attempt is one action on its way through the door.
type attempt struct {
	door    *Door
	action  protocol.Action
	gate    protocol.Gate
	secrets secrets
	op      operation
	receipt protocol.Receipt
	// delivered says that the page may have got input that acts. Without it, a failure is a refusal.
	delivered bool

	// Each stage leaves these for the next.
	key         input.Key
	modifiers   input.Modifiers
	tab         *tab.Tab
	target      *index.Target
	destination *index.Target
	surround    *index.Target // the control that was named, if the point is on a target nested in it
	ahead       ahead
	field       field
	typing      typing
	list        list
	journey     journey
	baseline    baseline
	uploads     uploadList
	proposal    protocol.Proposal
	terms       string
	showing     *showing
	aim         aim.Aim
	wire        *wire.Wire
	watch       *watch
	guard       *guard.Guard
	mouse       *input.Mouse
	// declined says that the place of a drag did not accept an HTML drop.
	declined bool
	// undo is what cleaning up has to do besides.
	undo []func()
}

// A step is a stage of the door, or an operation's part in one.
type step func(*attempt, context.Context) error

func (a *attempt) do(ctx context.Context, s step) error {
	if s == nil {
		return nil
	}
	return s(a, ctx)
}

func (a *attempt) enter(ctx context.Context) (err error) {
	if a.op.tabless {
		return nil
	}
	id := a.action.Tab
	if ref := a.action.Target.Ref; ref != "" && id == 0 {
		if id, err = a.door.index.TabOf(ref); err != nil {
			return err
		}
	}
	if a.tab, err = a.door.scope.Writable(ctx, id); err != nil {
		return err
	}
	// Leaving is the way out of a page that is off limits.
	if err = a.tab.Attach(ctx); err != nil || a.op.leaves {
		return err
	}
	a.tab.SendOn(ctx)
	return a.door.onSite(ctx, a.tab)
}

func (a *attempt) resolve(ctx context.Context) error {
	if !a.action.Target.IsZero() {
		target, err := a.door.index.ResolveAsking(ctx, a.tab, a.action.Target, a.askAhead)
		if target.Control.Ref != "" {
			a.receipt.Control = &target.Control
		}
		if err != nil {
			return err
		}
		if target.Disabled && a.op.input != guard.Hover && a.op.input != "" {
			return protocol.ReasonDisabled.Errorf("%s is disabled", describe(target.Control))
		}
		a.target = &target
		a.checked("it is %s, as it was read", describe(target.Control))
		if err := a.resolvePoint(ctx); err != nil {
			return err
		}
	}
	return a.do(ctx, a.op.plan)
}

func (a *attempt) takeAim(ctx context.Context) (err error) {
	if a.op.input == "" || a.action.Target.IsZero() {
		return nil
	}
	request := a.aimAt(a.target, a.action.At)
	if a.surround != nil {
		request = aim.Request{Node: a.surround.Node, At: a.action.At, Anywhere: true}
	}
	if a.aim, err = a.findAim(ctx, request); err != nil {
		return err
	}
	if a.aim.Scrolled {
		a.sent("a scroll to bring it into view")
	}
	a.checked("it is on top at (%.0f, %.0f), in %s", a.aim.Point.X, a.aim.Point.Y, counted(a.aim.Levels, "frame", "nested frames"))
	return nil
}

func (a *attempt) aimAt(target *index.Target, at *protocol.Spot) aim.Request {
	// A wheel or a key is not taken by the button that it happens to be over.
	container := target.Control.Kind == protocol.KindPane || target.Control.Kind == protocol.KindList
	keys := a.op.input == guard.Key || a.action.Op == protocol.OpType && !a.typing.Click
	overContainer := a.op.input == guard.Hover && (container || at != nil)
	return aim.Request{Node: target.Node, At: at, Anywhere: keys || overContainer || a.op.input == guard.Wheel}
}

func (a *attempt) arm(ctx context.Context) (err error) {
	tab.Together(ctx, func(ctx context.Context) { err = a.watchAndGuard(ctx) })
	return err
}

func (a *attempt) watchAndGuard(ctx context.Context) error {
	if a.tab != nil {
		a.watch = startWatch(ctx, a.door, a.tab, a.target)
		a.mouse = input.NewMouse(a.tab, a.modifiers)
		if a.expectsVerdicts() {
			a.watch.awaitDeferred(ctx)
		}
	}
	if a.op.input == "" {
		return nil
	}
	if a.op.looks {
		a.noteLook(ctx)
	}
	anywhere := a.aim.Anywhere && a.surround == nil
	return a.guardAt(ctx, a.target, guard.Orders{Input: a.op.input, Terms: a.terms, Anywhere: anywhere, Pointed: a.action.At != nil})
}

// guardAt arms the guard for a control, in place of any other.
func (a *attempt) guardAt(ctx context.Context, target *index.Target, orders guard.Orders) (err error) {
	orders.Meaning = target.Meaning
	before := a.guard
	if a.guard, err = guard.Arm(ctx, a.watch.activity, target.Node, orders); err != nil && before != nil {
		before.Disarm(ctx)
	}
	return err
}

// guardNode is guardAt for a control whose words may change, which is held to being the same node and no more.
func (a *attempt) guardNode(ctx context.Context, target *index.Target, orders guard.Orders) error {
	return a.guardAt(ctx, &index.Target{Node: target.Node}, orders)
}

func (a *attempt) send(ctx context.Context) error {
	err := a.do(ctx, a.op.send)
	tab.Together(ctx, func(ctx context.Context) {
		a.letGo(context.WithoutCancel(ctx))
		if a.delivered && a.watch != nil {
			if err == nil {
				err = a.tab.Revive(ctx)
			}
			a.watch.settle(ctx, a.op.calm)
		}
	})
	return err
}

func (a *attempt) confirm(ctx context.Context) error {
	if ctx.Err() != nil && a.op.confirm != nil {
		return tab.Cause(ctx)
	}
	return a.do(ctx, a.op.confirm)
}

// letGo leaves no button held and no guard armed.
func (a *attempt) letGo(ctx context.Context) {
	if a.mouse != nil {
		a.mouse.LetGo(ctx)
	}
	if a.guard != nil {
		a.guard.Disarm(ctx)
	}
}

func (a *attempt) cleanUp(ctx context.Context) {
	a.letGo(context.WithoutCancel(ctx))
	for _, undo := range a.undo {
		undo()
	}
	if a.watch == nil {
		return
	}
	changes, notes := a.watch.end(ctx, a.delivered)
	if changes.Blocked == "" {
		changes.Blocked = a.receipt.Changes.Blocked
	}
	a.receipt.Changes, a.receipt.Inspect = changes, append(a.receipt.Inspect, notes...)
	if a.action.Op != protocol.OpWait {
		a.door.told[a.tab.ID] = changes.Appeared
	}
	if a.delivered && a.op.presses {
		a.remember()
	}
}

func counted(n int, one, several string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", several)
}

func describe(c protocol.Control) string { return fmt.Sprintf("%s %q", c.Role, c.Name) }

func (a *attempt) checked(format string, args ...any) { note(&a.receipt.Checked, format, args...) }
func (a *attempt) sent(format string, args ...any)    { note(&a.receipt.Sent, format, args...) }
func (a *attempt) proved(format string, args ...any)  { note(&a.receipt.Confirmed, format, args...) }
func (a *attempt) inspect(format string, args ...any) { note(&a.receipt.Inspect, format, args...) }

func note(list *[]string, format string, args ...any) {
	*list = append(*list, fmt.Sprintf(format, args...))
}

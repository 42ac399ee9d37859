package door

import (
	"context"
	"time"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/aim"
	"errand/host/internal/door/index"
)

// aimKeeps is how long an aim that was taken before judging is still worth trying. The pointer's approach checks it again.
const aimKeeps = 100 * time.Millisecond

// ahead holds the answers that judging and aiming need, asked for along with resolving to spare two round trips.
type ahead struct {
	node  tab.Node
	at    time.Time
	facts func(any) error
	aim   func() (aim.Aim, bool)
}

func (a *attempt) askAhead(ctx context.Context, target *index.Target) {
	// Finding the control at a point may scroll.
	if a.op.unjudged || a.op.input == "" || a.action.At != nil {
		return
	}
	a.ahead = ahead{node: target.Node, at: time.Now(), facts: target.Node.Send(ctx, "facts", a.key.Name == "Enter")}
	if a.op.input.IsPointer() {
		a.ahead.aim = aim.Glance(ctx, a.aimAt(target, nil))
	}
}

// factsOfTarget returns what the page says around the action's control.
func (a *attempt) factsOfTarget(ctx context.Context) (facts, error) {
	if a.ahead.node == a.target.Node {
		return readFacts(a.target, a.ahead.facts)
	}
	return factsOf(ctx, a.target, a.key.Name == "Enter")
}

// findAim aims in the quickest way that will do.
func (a *attempt) findAim(ctx context.Context, request aim.Request) (aim.Aim, error) {
	glanced := a.ahead.aim
	if glanced == nil || time.Since(a.ahead.at) > aimKeeps {
		glanced = aim.Glance(ctx, request)
	}
	if found, ok := glanced(); ok && found.Request == request {
		return found, nil
	}
	return aim.Find(ctx, request)
}

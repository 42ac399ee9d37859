package gate

import (
	"context"
	"fmt"
	"net/http"
	"sync"

	"errand/protocol"
)

// wire is what a gate knows of its action's requests. Late ones come while the caller is at other work.
type wire struct {
	mu sync.Mutex
	// covered says that all of them go: the action was allowed for what it does, or the person has taken over.
	covered bool
	// expects is the key of the approved request, which covers the rest once it has come.
	expects string
	// verdicts keeps the judge from being asked twice about the same request.
	verdicts map[string]protocol.Verdict
	// late is the first request that was stopped after the action had ended.
	late *Decision
	// picture is that of the action's control, if one was taken before the input.
	picture protocol.Picture
}

// keeping returns a function that takes the control's picture as take does, and keeps it for the verdicts on the requests.
func (w *wire) keeping(take func(context.Context) (protocol.Picture, error)) func(context.Context) (protocol.Picture, error) {
	if take == nil {
		return nil
	}
	return func(ctx context.Context) (protocol.Picture, error) {
		picture, err := take(ctx)
		w.mu.Lock()
		defer w.mu.Unlock()
		w.picture = picture
		return picture, err
	}
}

func (w *wire) begin(d Decision) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.covered, w.expects = d.Allowed && d.Risky && d.expects == "", d.expects
}

func (w *wire) covers(write *protocol.Write) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.covered = w.covered || write.Key == w.expects && w.expects != ""
	return w.covered
}

// decideWrite decides on a request. Only one that comes during the action meets the policy's stages.
func (g *Gate) decideWrite(ctx context.Context, p protocol.Proposal) (protocol.Verdict, bool) {
	write := p.Write
	if g.wire.covers(write) {
		if g.mayCarryOut(ctx, p) {
			g.Policy.Approvals.carriedOut()
		}
		return protocol.Verdict{Risk: protocol.Safe}, true
	}
	if g.Policy.ReadOnly {
		v := g.verdict(ctx, p)
		reads := v.Risk == protocol.Safe && !v.Alters
		if reads || v.Risk == protocol.Safe || write.Own || write.Late {
			return v, reads
		}
	}
	if write.Own {
		return protocol.Verdict{Risk: protocol.Safe}, true
	}
	if write.Late || !g.Allowed {
		d := Decision{Proposal: p}
		if g.judge(ctx, &d); d.Risky && write.Late {
			g.wire.stopLate(d)
		}
		return d.Verdict, d.Allowed
	}
	d := g.pass(ctx, p, g.judge, g.useEarlierYes, g.Policy.Resolve)
	if d.Risky {
		g.Decision = d
		g.wire.begin(d)
	}
	return d.Verdict, d.Allowed
}

// mayCarryOut tells a request that may be an approved effect itself from one that fetches the question about it, or keeps the
// page's own state. Asked about a usual request, the judge goes by its rules alone.
func (g *Gate) mayCarryOut(ctx context.Context, p protocol.Proposal) bool {
	write := *p.Write
	if write.Navigates || write.Own || write.Foreign {
		return false
	}
	write.Usual, p.Write = true, &write
	v := g.Policy.Judge(ctx, p)
	return v.Risk != protocol.Safe || v.Alters && write.Method == http.MethodPost
}

// verdict asks the judge. Where only reading is allowed, it is no excuse that the page sends the like by itself.
func (g *Gate) verdict(ctx context.Context, p protocol.Proposal) protocol.Verdict {
	if p.Write == nil {
		return g.Policy.Judge(ctx, p)
	}
	write := *p.Write
	write.Usual, p.Write = write.Usual && !g.Policy.ReadOnly, &write
	key := fmt.Sprint(write.Key, write.Fields, write.Constants, write.Usual)
	g.wire.mu.Lock()
	v, known := g.wire.verdicts[key]
	if picture := g.wire.picture; !write.Own {
		p.Picture = func(context.Context) (protocol.Picture, error) { return picture, nil }
	}
	g.wire.mu.Unlock()
	if known {
		return v
	}
	v = g.Policy.Judge(ctx, p)
	g.wire.mu.Lock()
	defer g.wire.mu.Unlock()
	if g.wire.verdicts == nil {
		g.wire.verdicts = map[string]protocol.Verdict{}
	}
	g.wire.verdicts[key] = v
	return v
}

func (w *wire) stopLate(d Decision) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.late == nil {
		w.late = &d
	}
}

// ResolveLate takes up a request that was stopped after the action had ended, and reports whether there was one.
// It is then the gate's decision, with the question that the stage asks of it.
func (g *Gate) ResolveLate(ctx context.Context, ask Stage) bool {
	g.wire.mu.Lock()
	d := g.wire.late
	g.wire.late = nil
	g.wire.mu.Unlock()
	if d == nil {
		return false
	}
	ask(ctx, d)
	g.Decision = *d
	return true
}

// LetAllGo ends the holding of the action's requests, as when the person takes over the tab.
func (g *Gate) LetAllGo() {
	g.wire.mu.Lock()
	defer g.wire.mu.Unlock()
	g.wire.covered = true
}

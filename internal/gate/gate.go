// Package gate decides whether an action may be sent. Runs, single actions and
// MCP clients all pass the same stages, and differ only in their Policy.
package gate

import (
	"context"
	"fmt"
	"time"

	"errand/protocol"
)

// retryWindow is how long a yes holds while the door tries a busy page again.
const retryWindow = 2 * time.Minute

// What lets an action through that is not safe, as a step's Allowed says it.
const (
	ByApproval  = "approval"
	ByAuthorize = "authorize"
)

// A Policy is the caller's part in the gate. With only a Judge, safe actions pass and the rest are refused.
type Policy struct {
	// Contain stops an action that leaves the caller's bounds, whether or not it can be undone.
	Contain Stage
	// Approvals are those that the person has given this caller.
	Approvals *Approvals
	// Judge gives the verdict.
	Judge func(context.Context, protocol.Proposal) protocol.Verdict
	// Resolve allows, refuses or asks about an action that is neither safe nor approved.
	Resolve Stage
	// Commit comes last for a risky action that was allowed, and can still refuse it.
	Commit Stage
	// ReadOnly stops every request that does more than read, the page's own too. Resolve must then allow nothing.
	ReadOnly bool
}

// A Stage settles a decision, by Allow, Refuse or Ask, or leaves it to the next stage.
type Stage func(context.Context, *Decision)

// A Gate decides on one action and on the requests that follow it. It keeps the decision
// that counts for the caller to read: that on the action, or on its first request that was not safe.
type Gate struct {
	Policy Policy
	Decision
	decided time.Time
	wire    wire
}

// Decide is the protocol.Gate to give the door.
func (g *Gate) Decide(ctx context.Context, p protocol.Proposal) (protocol.Verdict, bool) {
	if p.Write != nil {
		return g.decideWrite(ctx, p)
	}
	if g.isRetry(p) {
		return g.Verdict, true
	}
	p.Picture = g.wire.keeping(p.Picture)
	d := g.pass(ctx, p,
		g.Policy.Contain, // does it stay within the caller's bounds?
		g.useApproval,    // has the person approved exactly this?
		g.judge,          // is it safe?
		g.useEarlierYes,  // is it part of an effect that they have approved?
		g.Policy.Resolve, // was it authorized beforehand, or is the person to be asked?
	)
	g.Policy.Approvals.note(d)
	g.Decision, g.decided = d, time.Now()
	g.wire.begin(d)
	return d.Verdict, d.Allowed
}

// pass takes a proposal through stages until one settles it.
func (g *Gate) pass(ctx context.Context, p protocol.Proposal, stages ...Stage) Decision {
	d := Decision{Proposal: p}
	for _, stage := range stages {
		if stage != nil && !d.settled {
			stage(ctx, &d)
		}
	}
	if d.Allowed && d.Risky && g.Policy.Commit != nil {
		g.Policy.Commit(ctx, &d)
	}
	return d
}

// isRetry reports whether the same proposal was allowed a moment ago. Its approval
// is spent by now, and the person would otherwise be asked twice for one action.
func (g *Gate) isRetry(p protocol.Proposal) bool {
	same := p.Digest != "" && p.Digest == g.Proposal.Digest
	return g.Allowed && same && time.Since(g.decided) < retryWindow
}

func (g *Gate) useApproval(_ context.Context, d *Decision) {
	if yes, ok := g.Policy.Approvals.spend(d.Proposal.Digest); ok {
		d.Verdict, d.Risky, d.expects = yes.verdict, true, yes.write
		d.Allow(ByApproval)
	}
}

func (g *Gate) useEarlierYes(_ context.Context, d *Decision) {
	if g.Policy.Approvals.covers(*d) {
		d.Allow(ByApproval)
	}
}

func (g *Gate) judge(ctx context.Context, d *Decision) {
	d.Verdict = g.verdict(ctx, d.Proposal)
	if d.Risky = d.Verdict.Risk != protocol.Safe; !d.Risky {
		d.Allow("")
	}
}

// A Decision is what the gate made of a proposal. Until a stage allows it, it is a refusal.
type Decision struct {
	Proposal protocol.Proposal
	Verdict  protocol.Verdict
	// Risky says that the judge saw it and did not find it safe.
	Risky   bool
	Allowed bool
	// By is what allowed a risky action.
	By string
	// Refusal is a policy's reason for saying no, and Pause the question that could change that.
	Refusal string
	Pause   *protocol.Pause

	settled bool
	// expects is the key of the request that the person approved, if that is what they were asked about.
	expects string
}

// Allow lets the action through.
func (d *Decision) Allow(by string) { d.settled, d.Allowed, d.By = true, true, by }

// Refuse stops the action.
func (d *Decision) Refuse(reason string) {
	d.settled, d.Allowed, d.By, d.Refusal = true, false, "", reason
}

// Ask stops the action, and leaves the question for the caller to put to the person. The door
// never waits for an answer: after a yes, the caller grants an approval and tries the action again.
func (d *Decision) Ask(ctx context.Context, need protocol.Need, site, question string) {
	d.Refuse(fmt.Sprintf("%s: %s", d.Verdict.Risk, d.Verdict.Reason))
	pause := Describe(ctx, d.Proposal, d.Verdict)
	pause.Need, pause.Site, pause.Question = need, site, question
	d.Pause = &pause
}

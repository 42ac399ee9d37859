// Package approval is the gate's policy for single actions, outside any run.
// The person's own action is refused unless it is safe or they authorize it. A
// remote caller, such as an MCP client, can authorize nothing: the person is asked.
package approval

import (
	"context"
	"strings"
	"sync"

	"errand/agent/judge"
	"errand/agent/model"
	"errand/host/internal/door"
	"errand/host/internal/scope/consent"
	"errand/host/internal/scope/session"
	"errand/host/internal/serve/api"
	"errand/host/internal/state/config"
	"errand/internal/gate"
	"errand/protocol"
)

// An Actor takes the single actions of one session.
type Actor struct {
	Session *session.Session
	Door    *door.Door
	// Person is where questions wait for their answers.
	Person *consent.Queue
	// Model returns the judge's model for a caller's settings, or nil for none.
	Model func(config.Env) (model.Model, error)

	approvals gate.Approvals
	// unattended holds each openQuestion by what it asks, until it gets a yes or its no has been heard.
	unattended sync.Map
}

// ActForPerson takes an action that the person asked for.
func (a *Actor) ActForPerson(ctx context.Context, p api.ActParams) protocol.Receipt {
	policy := gate.Policy{Judge: a.judge(p.Env)}
	if p.Authorize {
		// The verdict decides nothing here, so it is not worth a model's time.
		policy.Judge = func(ctx context.Context, p protocol.Proposal) protocol.Verdict {
			return judge.New(nil).Judge(ctx, "", p)
		}
		policy.Resolve = func(_ context.Context, d *gate.Decision) { d.Allow(gate.ByAuthorize) }
	}
	g := gate.Gate{Policy: policy}
	receipt := a.Door.Act(ctx, p.Action, func(ctx context.Context, proposal protocol.Proposal) (protocol.Verdict, bool) {
		if p.Authorize && proposal.Write != nil {
			return protocol.Verdict{}, true
		}
		return g.Decide(ctx, proposal)
	})
	if receipt.Reason == protocol.ReasonNotJudgedSafe {
		return withAdvice(receipt, "to send it anyway, add --authorize")
	}
	return receipt
}

// judge returns the judge for a caller's settings. If its model cannot be set up, nothing is safe.
func (a *Actor) judge(env config.Env) func(context.Context, protocol.Proposal) protocol.Verdict {
	return func(ctx context.Context, p protocol.Proposal) protocol.Verdict {
		m, err := a.Model(env)
		verdict := judge.New(m).Judge(ctx, "", p)
		if err != nil && verdict.Risk == protocol.Safe {
			return protocol.Verdict{Risk: protocol.Uncertain, Reason: "the judge's model cannot be set up: " + err.Error()}
		}
		return verdict
	}
}

func withAdvice(receipt protocol.Receipt, advice string) protocol.Receipt {
	receipt.Detail = strings.TrimRight(receipt.Detail, ". ") + "; " + advice
	return receipt
}

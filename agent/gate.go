package agent

import (
	"context"
	"slices"
	"time"

	"errand/agent/internal/choice"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/permit"
	"errand/agent/judge"
	"errand/internal/gate"
	"errand/protocol"
)

// newPolicy returns the run's policy at the gate. Call it once the journal is open.
func (r *run) newPolicy(j *judge.Judge) *permit.Policy {
	return permit.New(permit.Run{
		Task: r.config.Task, Start: r.config.Start, Authorize: r.config.Authorize,
		Judge: j, Journal: r.log, SiteOf: r.siteOf, Given: r.given,
		Unready: func(p protocol.Proposal) string {
			if doubt := r.ledger.Unready(p); doubt != nil {
				return doubt.Reason
			}
			return ""
		},
	})
}

// given reports whether text came from the person: in the task, or as an answer.
func (r *run) given(text string) bool {
	return r.task.Mentions(text) || r.private.Has(text) ||
		slices.ContainsFunc(r.history, func(p choice.Past) bool { return p.Answer != "" && task.Task{Text: p.Answer}.Mentions(text) })
}

// approve puts the gate's question to the person. After a yes, the action can be tried again.
func (r *run) approve(ctx context.Context, a *attempt) error {
	pause, expires := *a.request.Pause, time.Now().Add(r.config.Budget.Pause)
	pause.Tab = a.turn.Page.Tab
	if _, err := r.pause(ctx, pause); err != nil {
		return err
	}
	a.request.Approve(expires)
	return nil
}

// PauseFor returns what a person must see to approve a proposal: its control,
// picture and details. Call it within the gate, and add the question.
func PauseFor(ctx context.Context, p protocol.Proposal, v protocol.Verdict) protocol.Pause {
	return gate.Describe(ctx, p, v)
}

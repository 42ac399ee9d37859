// Package judge decides whether an action can be undone. Rules on structure and
// word lists settle the plain cases both ways, and a model judges the rest.
// It also says which irreversible actions a task asks for.
package judge

import (
	"context"
	"sync"

	"errand/agent/internal/nomodel/rules"
	"errand/agent/model"
	"errand/protocol"
)

// A ruleSet is all that the judge knows without a model. Nothing else in this package matches words.
type ruleSet interface {
	Rule(protocol.Proposal) rules.Ruling
	AskedFor(task string, p protocol.Proposal, v protocol.Verdict) bool
	Effects(task string) []string
}

var builtIn ruleSet = rules.WordLists{}

// A Judge gives verdicts. It is safe for concurrent use.
type Judge struct {
	model model.Model
	// answered holds the model's verdicts by their prompts, since a control on a busy page is judged at each try.
	answered *sync.Map
}

// New returns a judge. With a nil model the rules stand alone.
func New(m model.Model) *Judge { return &Judge{model: m, answered: new(sync.Map)} }

// Judge gives the verdict on a proposal, or on the request that it holds. The task is empty for a direct action.
func (j *Judge) Judge(ctx context.Context, task string, p protocol.Proposal) protocol.Verdict {
	r := builtIn.Rule(p)
	if r.Final && r.NeedsPicture && j.model != nil && p.Write == nil {
		// The gate keeps the picture for the action's requests, by when the control may be gone. They can do without.
		_, _ = crop(ctx, p)
	}
	if r.Final || j.model == nil {
		return r.Verdict
	}
	v := j.consult(ctx, task, p, r)
	v.Confirms = r.Confirms
	return v
}

// AskedFor reports whether the task asks for this irreversible action, which is
// what an authorization given in advance covers. The effect must be one that the
// task asks for, on the thing that it names, at any amount that it states, and
// not one that it forbids. In doubt the answer is no, and the person is asked.
func AskedFor(text string, p protocol.Proposal, v protocol.Verdict) bool {
	return builtIn.AskedFor(text, p, v)
}

// Effects lists the irreversible effects that a task asks for, in its order:
// pay, send, publish, delete, cancel, agree, grant, credentials, operate or submit.
func Effects(text string) []string { return builtIn.Effects(text) }

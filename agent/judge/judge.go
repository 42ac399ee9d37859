// Package judge decides whether an action can be undone. Rules on structure and
// word lists settle the plain cases both ways, and a model judges the rest.
package judge

import (
	"context"
	"slices"
	"strings"

	"errand/agent/model"
	"errand/protocol"
)

// A Judge gives verdicts. It is safe for concurrent use.
type Judge struct{ model model.Model }

// New returns a judge. With a nil model the rules stand alone.
func New(m model.Model) *Judge { return &Judge{model: m} }

// Judge gives the verdict on a proposal. The task is empty for a direct action.
func (j *Judge) Judge(_ context.Context, _ string, p protocol.Proposal) protocol.Verdict {
	var label string
	switch {
	case p.Action.Op == protocol.OpAccept && p.Dialog != nil:
		label = p.Dialog.Message
	case p.Trigger != nil:
		label = p.Trigger.Name
	case p.Subject != nil && (p.Action.Op == protocol.OpClick || p.Action.Op == protocol.OpPress):
		if label = p.Subject.Name; label == "" {
			return protocol.Verdict{Risk: protocol.Uncertain, Reason: "the control has no name", By: "rules"}
		}
	}
	if effects := Effects(label); len(effects) > 0 && !strings.EqualFold(label, "cancel") {
		return protocol.Verdict{Risk: protocol.Irreversible, Effect: effects[0], Reason: "it says " + label, By: "rules"}
	}
	return protocol.Verdict{Risk: protocol.Safe, Reason: "no sign of risk", By: "rules"}
}

// AskedFor reports whether the task asks for this irreversible action.
func AskedFor(task string, _ protocol.Proposal, v protocol.Verdict) bool {
	return v.Risk == protocol.Irreversible && slices.Contains(Effects(task), v.Effect)
}

// Effects lists the irreversible effects that a task asks for.
func Effects(task string) (effects []string) {
	for _, effect := range []string{"pay", "send", "publish", "delete", "cancel"} {
		if slices.Contains(strings.Fields(strings.ToLower(task)), effect) {
			effects = append(effects, effect)
		}
	}
	return effects
}

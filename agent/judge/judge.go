// Package judge decides whether an action can be undone. Rules on structure and
// word lists settle the plain cases both ways, and a model judges the rest.
// It also says which irreversible actions a task asks for.
package judge

import (
	"context"
	"fmt"
	"strings"

	"errand/agent/internal/nomodel/words"
	"errand/agent/model"
	"errand/protocol"
)

// A Judge gives verdicts. It is safe for concurrent use.
type Judge struct{ model model.Model }

// New returns a judge. With a nil model the rules stand alone.
func New(m model.Model) *Judge { return &Judge{model: m} }

// Judge gives the verdict on a proposal. The task is empty for a direct action.
func (j *Judge) Judge(ctx context.Context, task string, p protocol.Proposal) protocol.Verdict {
	r := rule(p)
	if r.settled || j.model == nil {
		return r.Verdict
	}
	return j.consult(ctx, task, p, r)
}

// A ruling is the rules' verdict, and what a model may do about it.
type ruling struct {
	protocol.Verdict
	// settled rulings go to no model.
	settled bool
	// blind says that words do not tell what the control is, and only a picture can.
	blind bool
}

func safe(reason string) ruling {
	return ruling{Verdict: protocol.Verdict{Risk: protocol.Safe, Reason: reason, By: "rules"}, settled: true}
}

// unremarkable is safe when the rules stand alone.
func unremarkable() ruling {
	r := safe("nothing about it is a sign of risk")
	r.settled = false
	return r
}

func uncertain(format string, args ...any) ruling {
	return ruling{Verdict: protocol.Verdict{Risk: protocol.Uncertain, Reason: fmt.Sprintf(format, args...), By: "rules"}}
}

func blind(format string, args ...any) ruling {
	r := uncertain(format, args...)
	r.blind = true
	return r
}

func irreversible(effect words.Class, format string, args ...any) ruling {
	reason := "it " + describe(effect) + ": " + fmt.Sprintf(format, args...)
	return ruling{Verdict: protocol.Verdict{Risk: protocol.Irreversible, Effect: string(effect), Reason: reason, By: "rules"}, settled: true}
}

func describe(effect words.Class) string {
	return map[words.Class]string{
		words.Pay:         "pays or moves money",
		words.Send:        "sends something",
		words.Publish:     "publishes something",
		words.Delete:      "deletes something",
		words.Cancel:      "cancels something",
		words.Agree:       "signs up or agrees to something",
		words.Grant:       "grants, approves or takes away access",
		words.Credentials: "changes credentials",
		words.Operate:     "changes a live system",
		words.Submit:      "commits something",
	}[effect]
}

// clip makes a page's text one line of at most n characters.
func clip(text string, n int) string {
	runes := []rune(strings.Join(strings.Fields(text[:min(len(text), 8*n)]), " "))
	if len(runes) > n {
		return string(runes[:n]) + "…"
	}
	return string(runes)
}

func quote(text string) string { return fmt.Sprintf("%q", clip(text, 100)) }

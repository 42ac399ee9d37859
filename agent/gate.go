package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"errand/agent/judge"
	"errand/protocol"
)

// What a step's Allowed says.
const (
	byApproval  = "approval"
	byAuthorize = "authorize"
)

// A passage is what the gate made of an attempt.
type passage struct {
	verdict protocol.Verdict
	// risky says that it was not judged safe, and answers that it answers a dialog.
	risky, answers, askedFor bool
	// intent is its key, once it was recorded as about to be sent.
	intent  string
	allowed string
	// refusal is why the gate said no, and held the question that could change that.
	refusal string
	held    *hold
	// err ends the run.
	err error
}

// A hold is an action that waits for the person.
type hold struct {
	pause  protocol.Pause
	reason string
	digest string
	// recoverable says that the chooser may first look for a better step.
	recoverable bool
	expires     time.Time
}

// gate returns the gate for one attempt.
func (r *run) gate(a *attempt) protocol.Gate {
	return func(ctx context.Context, p protocol.Proposal) (protocol.Verdict, bool) {
		a.answers = p.Dialog != nil || p.Subject != nil && p.Subject.Question != ""
		if site := r.leak(a.action, p); site != "" {
			a.verdict = protocol.Verdict{Risk: protocol.Uncertain, Reason: "the run has read another site, and this text is not in the task", By: "rules"}
			a.hold(ctx, p, protocol.NeedTyping, site, fmt.Sprintf("Let this run give %s text that is not in the task? It has also read another site. %s.", site, a.summary))
			return a.verdict, false
		}
		approval := a.approved
		if approval != nil && approval.pause.Need == protocol.NeedApproval && approval.digest == p.Digest && time.Now().Before(approval.expires) {
			a.verdict, a.risky, a.approved = *approval.pause.Verdict, true, nil
			a.askedFor = judge.AskedFor(r.config.Task, p, a.verdict)
			return a.verdict, r.release(a, p, byApproval)
		}
		a.verdict = r.judge.Judge(ctx, r.config.Task, p)
		if a.verdict.Risk == protocol.Safe {
			return a.verdict, true
		}
		a.risky, a.askedFor = true, judge.AskedFor(r.config.Task, p, a.verdict)
		return a.verdict, r.admit(ctx, a, p)
	}
}

// admit decides on an action that is not safe and has no approval.
func (r *run) admit(ctx context.Context, a *attempt, p protocol.Proposal) bool {
	if a.action.At != nil && a.verdict.Risk == protocol.Uncertain && r.guard.surfaces[a.action.Target.Ref] {
		a.allowed = byApproval
		return true
	}
	key, warning := r.guard.key(p, a.answers), ""
	id, unsettled := r.log.Unsettled(key)
	unready := r.ledger.Unready(p)
	switch before := r.guard.sent[key]; {
	case before != nil && (!before.known || before.move == r.guard.moves):
		a.refusal = "it was already sent once, and nothing irreversible is sent twice"
		return false
	case before != nil:
		warning = " This run has already done the same once."
	case r.guard.echoes(a):
		warning = " It may repeat what this run has already sent."
	case unsettled:
		warning = fmt.Sprintf(" Run %s may already have done this, and did not learn the outcome: check the site first.", id)
	case a.approved != nil && a.approved.pause.Need == protocol.NeedApproval:
		warning = " The page changed after your approval, so that no longer holds."
	case unready != nil:
		warning = " Check the form first: " + unready.Reason + "."
	case r.config.Authorize && a.verdict.Risk == protocol.Irreversible && a.askedFor:
		return r.release(a, p, byAuthorize)
	case r.config.Authorize && a.verdict.Risk == protocol.Irreversible:
		warning = " The task does not ask for it, so --authorize does not cover it."
	}
	if a.action.At != nil && a.verdict.Risk == protocol.Uncertain {
		warning += " Approving covers this canvas for the rest of the run."
	}
	site := r.siteOf(cmp.Or(p.Origin, p.URL))
	a.hold(ctx, p, protocol.NeedApproval, site, fmt.Sprintf("%s on %s?%s", a.summary, site, warning))
	a.held.recoverable = a.verdict.Risk == protocol.Uncertain && a.action.At == nil && a.turn.decision.By != byErrand
	return false
}

// release lets an irreversible action through, once its intent is on the disk.
func (r *run) release(a *attempt, p protocol.Proposal, by string) bool {
	key := r.guard.key(p, a.answers)
	if a.err = r.log.Intend(key, a.summary+" on "+r.siteOf(p.URL)); a.err != nil {
		a.refusal = "its intent could not be recorded"
		return false
	}
	if a.action.At != nil && a.verdict.Risk == protocol.Uncertain {
		r.guard.surfaces[a.action.Target.Ref] = true
	}
	a.intent, a.allowed = key, by
	return true
}

func (a *attempt) hold(ctx context.Context, p protocol.Proposal, need protocol.Need, site, question string) {
	a.refusal = fmt.Sprintf("%s: %s", a.verdict.Risk, a.verdict.Reason)
	pause := PauseFor(ctx, p, a.verdict)
	pause.Need, pause.Tab, pause.Question, pause.Site = need, a.turn.Page.Tab, question, site
	a.held = &hold{reason: a.refusal, digest: p.Digest, pause: pause}
}

// PauseFor returns what a person must see to approve a proposal: its control,
// picture and details. Call it within the gate, and add the question.
func PauseFor(ctx context.Context, p protocol.Proposal, v protocol.Verdict) protocol.Pause {
	pause := protocol.Pause{Need: protocol.NeedApproval, Verdict: &v, Details: details(p)}
	if subject := cmp.Or(p.Trigger, p.Subject); subject != nil {
		pause.Control = &subject.Control
	}
	if p.Picture != nil {
		// The question can be asked without its picture.
		if picture, err := p.Picture(ctx); err == nil {
			pause.Picture = &picture
		}
	}
	return pause
}

// details lists what an approval would cover beyond the control itself.
func details(p protocol.Proposal) []string {
	const most = 12
	var lines []string
	if p.Dialog != nil {
		lines = append(lines, "The page asks: "+quoted(p.Dialog.Message))
	}
	if s := cmp.Or(p.Trigger, p.Subject); s != nil {
		if s.Question != "" {
			lines = append(lines, "The page asks: "+quoted(s.Question))
		}
		for _, amount := range s.Amounts {
			lines = append(lines, "Amount: "+amount)
		}
	}
	if p.Form != nil {
		for _, f := range p.Form.Fields {
			if f.Value != "" && f.Type != "hidden" {
				lines = append(lines, cmp.Or(f.Label, f.Name, f.Type)+": "+quoted(f.Value))
			}
		}
	}
	if len(lines) > most {
		lines = append(lines[:most], fmt.Sprintf("and %d more", len(lines)-most))
	}
	return lines
}

// effects returns the irreversible effects that an attempt may have had, for the proof to hold against the task's.
func (r *run) effects(a *attempt) []string {
	var effects []string
	if c := a.receipt.Control; c != nil && (a.action.Op == protocol.OpClick || a.risky) {
		effects = judge.Effects(c.Name)
	}
	if !a.risky {
		return effects
	}
	asked := judge.Effects(r.config.Task)
	if len(asked) == 1 && (a.askedFor || a.verdict.Risk == protocol.Uncertain || a.verdict.Effect == "submit") {
		effects = append(effects, asked[0])
	}
	effects = append(effects, a.verdict.Effect)
	slices.Sort(effects)
	return slices.Compact(effects)
}

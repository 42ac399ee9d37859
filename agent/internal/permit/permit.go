// Package permit is a run's policy at the gate: what --authorize covers, when
// the person is asked, what is never sent twice, and what may be typed where.
package permit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/agent/internal/journal"
	"errand/agent/internal/ledger"
	"errand/agent/internal/verify"
	"errand/agent/judge"
	"errand/agent/model"
	"errand/internal/gate"
	"errand/internal/texts"
	"errand/protocol"
)

// A Policy decides for one run. All that it knows of the run's past comes from the ledger.
type Policy struct {
	Task, Start         string
	Authorize, ReadOnly bool
	Today               time.Time
	Judge               *judge.Judge
	// JudgeModel checks the targets of irreversible actions. Without it, only the rules do.
	JudgeModel model.Model
	// Unready finds a value that a form lacks, by the rules. It only ever leads to a question.
	Unready func(protocol.Proposal) *verify.Doubt
	// Admits returns an action's effects, by the rules, unless it is grave or the task stands against it.
	Admits func(task string, p protocol.Proposal, v protocol.Verdict, priced bool) []string
	// IsAddressWord reports whether a word is one that any address may have, such as "index" or "edit".
	IsAddressWord func(word string) bool
	// Standing reports whether the person has approved an action for good. If it is nil, they are not offered to.
	Standing func(site, effect, action string) bool
	Ledger   *ledger.Ledger
	Journal  *journal.Writer
	SiteOf   func(url string) string
	// Row is nil unless the run is one row of a list.
	Row Row

	approvals gate.Approvals
	wants     *wants
	// fitting are the further items that the last check of a target has found to fit too.
	fitting []protocol.Control
}

// A Request is one action of a run, from its first try at the gate to its last.
type Request struct {
	// Gate holds the decision on the latest try.
	*gate.Gate
	// Err says that the intent could not be recorded, which ends the run.
	Err error
	// SafeOnly refuses the action unless it is safe, and asks nobody.
	SafeOnly bool
	// Replayed says that a routine gave the action, whose target was checked when it was learned.
	Replayed bool
	// Commits says that it made a change when its routine was learned, however harmless it looks.
	Commits bool
	// Others are the controls that the same action is to be taken on next. A question lists them too.
	Others []protocol.Control
	// Altered says that a harmless request went through that does more than read.
	Altered bool
	// Misaimed says that the judge found it to be on something that the task does not mean.
	Misaimed bool

	policy  *Policy
	action  protocol.Action
	summary string
	// approved says that the person has said yes to this action, and it has yet to be let through.
	approved bool
	// intentKey is set once the latest try was recorded as about to be sent.
	intentKey string
	// targetWarning is what came of checking the target of the proposal whose digest is targetOf.
	targetOf, targetWarning string
}

// Request begins an action. The summary says in plain words what it does.
func (p *Policy) Request(action protocol.Action, summary string) Request {
	return Request{policy: p, action: action, summary: summary}
}

// Try takes the action to the door once, and logs what the gate makes of it.
func (r *Request) Try(ctx context.Context, act func(context.Context, protocol.Action, protocol.Gate) protocol.Receipt) protocol.Receipt {
	p := r.policy
	g := &gate.Gate{Policy: gate.Policy{Contain: r.contain, Approvals: &p.approvals, Judge: r.judge, Resolve: r.resolve, Commit: r.recordIntent, ReadOnly: p.ReadOnly}}
	if r.SafeOnly {
		g.Policy = gate.Policy{Judge: r.judge, ReadOnly: p.ReadOnly}
	}
	r.intentKey, r.Gate = "", g
	return r.announcing(act)(ctx, r.action, func(ctx context.Context, proposal protocol.Proposal) (protocol.Verdict, bool) {
		verdict, allowed := g.Decide(ctx, proposal)
		// The ledger is not to be touched by a request that may come while the run is at other work.
		w := proposal.Write
		if w != nil && (w.Late || w.Own) {
			return verdict, allowed
		}
		if r.Altered = r.Altered || allowed && verdict.Alters && w != nil && !w.Usual; g.Proposal.Write == w {
			p.Ledger.Append(ledger.Judged{
				Verdict: verdict, Risky: g.Risky, Answers: answersDialog(proposal), Intent: r.intentKey,
				AskedFor: g.Risky && judge.AskedFor(p.Task, proposal, verdict),
			})
		}
		return verdict, allowed
	})
}

// Aim gives the action its control's new ref.
func (r *Request) Aim(ref protocol.Ref) { r.action.Target.Ref = ref }

// AskAboutLate reports whether a request came late after the action and was stopped. The person is then to be asked.
func (r *Request) AskAboutLate(ctx context.Context) bool {
	return r.Gate != nil && r.ResolveLate(ctx, func(ctx context.Context, d *gate.Decision) { r.ask(ctx, d, " Its request came late, and was stopped.") })
}

func (r *Request) judge(ctx context.Context, p protocol.Proposal) protocol.Verdict {
	return r.policy.Judge.Judge(ctx, r.policy.Task, p)
}

// resolve decides on an action that is neither safe nor approved.
func (r *Request) resolve(ctx context.Context, d *gate.Decision) {
	p := r.policy
	if p.ReadOnly {
		d.Refuse("the run may only look, and " + d.Verdict.Reason)
		return
	}
	if r.onApprovedCanvas(d) {
		d.Allow(gate.ByApproval)
		return
	}
	if p.isRepeat(d.Proposal) {
		d.Refuse("it was already sent once, and nothing irreversible is sent twice")
		return
	}
	warning := r.warning(d) + r.checkTarget(ctx, d)
	standing := ""
	if warning == "" {
		standing = p.standingName(d)
	}
	if standing != "" && p.Standing(p.siteOf(d.Proposal), d.Verdict.Effect, standing) {
		d.Allow(gate.ByApproval)
		return
	}
	if warning == "" && p.Row != nil && p.Row.Covers(d.Proposal, d.Verdict) {
		d.Allow(gate.ByApproval)
		return
	}
	if warning == "" && p.Authorize && d.Verdict.Risk == protocol.Irreversible {
		if judge.AskedFor(p.Task, d.Proposal, d.Verdict) || p.askedInOtherWords(ctx, d) {
			d.Allow(gate.ByAuthorize)
			return
		}
		warning = " The task does not ask for it, so --authorize does not cover it."
	}
	if r.onCanvas(d) {
		warning += " Approving covers this canvas for the rest of the run."
	}
	r.ask(ctx, d, warning)
	d.Pause.Standing = standing
}

// siteOf returns the site that would receive the input.
func (p *Policy) siteOf(proposal protocol.Proposal) string {
	return p.SiteOf(cmp.Or(proposal.Origin, proposal.URL))
}

// ask words the question. Items that have amounts of their own are asked about one by one.
func (r *Request) ask(ctx context.Context, d *gate.Decision, warning string) {
	if s := d.Proposal.Subject; s == nil || len(s.Amounts) > 0 || d.Verdict.Effect == "pay" || warning != "" {
		r.Others = nil
	}
	site, what := r.policy.siteOf(d.Proposal), r.summary
	if n := len(r.Others); n > 0 {
		what += fmt.Sprintf(", and the same for %d more,", n)
	}
	d.Ask(ctx, protocol.NeedApproval, site, fmt.Sprintf("%s on %s?%s", what, site, warning))
	d.Pause.Details = append(d.Pause.Details, r.policy.overwritten(d.Proposal.URL)...)
	for _, c := range r.Others {
		d.Pause.Details = append(d.Pause.Details, "Also: "+texts.Quoted(c.Context))
	}
	if r.Misaimed {
		d.Refusal = strings.TrimSpace(r.targetWarning)
	}
}

// warning returns a reason to ask the person even under --authorize, or "".
func (r *Request) warning(d *gate.Decision) string {
	p := r.policy
	key := p.key(d.Proposal)
	if _, sent := p.intents()[key]; sent {
		return " This run has already done the same once."
	}
	if r.mayRepeat(d) {
		return " It may repeat what this run has already sent."
	}
	if id, open := p.unsettled(d); open {
		return fmt.Sprintf(" Run %s may already have done this, and did not learn the outcome: check the site first.", id)
	}
	if r.approved {
		return " The page changed after your approval, so that no longer holds."
	}
	if lack := p.Unready(d.Proposal); lack != nil {
		return " Check the form first: " + lack.Reason + "."
	}
	return ""
}

// onCanvas reports whether the action is uncertain because it aims at a point, not at a control.
func (r *Request) onCanvas(d *gate.Decision) bool {
	return r.action.At != nil && d.Verdict.Risk == protocol.Uncertain
}

// onApprovedCanvas reports whether the action aims at a canvas where the person has approved another point.
func (r *Request) onApprovedCanvas(d *gate.Decision) bool {
	return r.onCanvas(d) && slices.ContainsFunc(ledger.All[ledger.Sent](r.policy.Ledger), func(s ledger.Sent) bool {
		approvedPoint := s.Judged.Intent != "" && s.Action.At != nil && s.Judged.Verdict.Risk == protocol.Uncertain
		return approvedPoint && s.Action.Target.Ref == r.action.Target.Ref
	})
}

// Approve takes the person's yes to the question that the latest try raised. A yes to typing is found in the ledger.
func (r *Request) Approve(expires time.Time) {
	if r.Pause.Need == protocol.NeedApproval {
		r.approved = true
		r.policy.approvals.Grant(r.Decision, expires, r.Others...)
	}
}

// Avoidable reports whether the action was stopped only for being unclear or misaimed, so
// that a better step might spare the person the question. Once the page has had the input, it may show what never happened, so the person is asked.
func (r *Request) Avoidable() bool {
	firstQuestion := r.Pause != nil && r.Pause.Need == protocol.NeedApproval && !r.approved && r.Proposal.Write == nil
	return firstQuestion && (r.Misaimed || r.Verdict.Risk == protocol.Uncertain && r.action.At == nil)
}

func answersDialog(p protocol.Proposal) bool {
	return p.Dialog != nil || p.Subject != nil && p.Subject.Question != ""
}

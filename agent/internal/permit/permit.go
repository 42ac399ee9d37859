// Package permit is a run's policy at the gate: what --authorize covers, when
// the person is asked, what is never sent twice, and what may be typed where.
package permit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"errand/agent/internal/journal"
	"errand/agent/judge"
	"errand/internal/gate"
	"errand/protocol"
)

// A Run is what the policy needs to know of its run.
type Run struct {
	Task, Start string
	Authorize   bool
	Judge       *judge.Judge
	Journal     *journal.Writer
	SiteOf      func(url string) string
	// Given reports whether a text came from the person.
	Given func(text string) bool
	// Unready says what a form lacks, if the proposal would submit it unfinished.
	Unready func(protocol.Proposal) string
}

// A Policy remembers what one run has read, sent and been allowed.
type Policy struct {
	run Run

	// intents are the risky actions that were let through, by key.
	intents map[string]intent
	// inputs counts the actions that may have changed the page.
	inputs int
	// opener identifies the last control that was used outside a dialog.
	opener string
	// approvedCanvases are those on which any point may be pressed.
	approvedCanvases map[protocol.Ref]bool

	readSites    map[string]bool
	offeredLinks map[string]bool
	// typableSites are those where the person allowed any text.
	typableSites map[string]bool
}

// New returns the policy for a run.
func New(run Run) *Policy {
	return &Policy{
		run: run, intents: map[string]intent{}, approvedCanvases: map[protocol.Ref]bool{},
		readSites: map[string]bool{}, offeredLinks: map[string]bool{}, typableSites: map[string]bool{},
	}
}

// A Request is one action of a run, from its first try at the gate to its last.
type Request struct {
	// Gate holds the decision on the latest try.
	gate.Gate
	// Err says that the intent could not be recorded, which ends the run.
	Err error

	policy  *Policy
	action  protocol.Action
	summary string
	// approval is the person's latest yes to this action, until the action is let through.
	approval *gate.Approvals
	// intentKey is set once the latest try was recorded as about to be sent.
	intentKey string
}

// Request begins an action. The summary says in plain words what it does.
func (p *Policy) Request(action protocol.Action, summary string) Request {
	return Request{policy: p, action: action, summary: summary}
}

// Try takes the action to the door once, and notes what became of it.
func (r *Request) Try(ctx context.Context, act func(context.Context, protocol.Action, protocol.Gate) protocol.Receipt) protocol.Receipt {
	r.intentKey = ""
	r.Gate = gate.Gate{Policy: gate.Policy{Contain: r.contain, Approvals: r.approval, Judge: r.policy.Judge, Resolve: r.resolve, Commit: r.recordIntent}}
	receipt := act(ctx, r.action, r.Decide)
	r.noteOutcome(receipt)
	return receipt
}

// Judge gives the verdict on a proposal, in the light of the run's task.
func (p *Policy) Judge(ctx context.Context, proposal protocol.Proposal) protocol.Verdict {
	return p.run.Judge.Judge(ctx, p.run.Task, proposal)
}

// resolve decides on an action that is neither safe nor approved.
func (r *Request) resolve(ctx context.Context, d *gate.Decision) {
	p := r.policy
	if r.onCanvas(d) && p.approvedCanvases[r.action.Target.Ref] {
		d.Allow(gate.ByApproval)
		return
	}
	if p.isRepeat(d.Proposal) {
		d.Refuse("it was already sent once, and nothing irreversible is sent twice")
		return
	}
	warning := r.warning(d)
	if warning == "" && p.run.Authorize && d.Verdict.Risk == protocol.Irreversible {
		if judge.AskedFor(p.run.Task, d.Proposal, d.Verdict) {
			d.Allow(gate.ByAuthorize)
			return
		}
		warning = " The task does not ask for it, so --authorize does not cover it."
	}
	if r.onCanvas(d) {
		warning += " Approving covers this canvas for the rest of the run."
	}
	site := p.run.SiteOf(cmp.Or(d.Proposal.Origin, d.Proposal.URL))
	d.Ask(ctx, protocol.NeedApproval, site, fmt.Sprintf("%s on %s?%s", r.summary, site, warning))
}

// warning returns a reason to ask the person even under --authorize, or "".
func (r *Request) warning(d *gate.Decision) string {
	p := r.policy
	key := p.key(d.Proposal)
	if p.intents[key].sent {
		return " This run has already done the same once."
	}
	if r.mayRepeat(d) {
		return " It may repeat what this run has already sent."
	}
	if id, open := p.run.Journal.Unsettled(key); open {
		return fmt.Sprintf(" Run %s may already have done this, and did not learn the outcome: check the site first.", id)
	}
	if r.approval != nil {
		return " The page changed after your approval, so that no longer holds."
	}
	if lack := p.run.Unready(d.Proposal); lack != "" {
		return " Check the form first: " + lack + "."
	}
	return ""
}

// onCanvas reports whether the action is uncertain because it aims at a point, not at a control.
func (r *Request) onCanvas(d *gate.Decision) bool {
	return r.action.At != nil && d.Verdict.Risk == protocol.Uncertain
}

// Approve records the person's yes to the question that the latest try raised.
func (r *Request) Approve(expires time.Time) {
	if r.Pause.Need == protocol.NeedTyping {
		r.policy.typableSites[r.Pause.Site] = true
		return
	}
	r.approval = new(gate.Approvals)
	r.approval.Grant(r.Decision, expires)
}

// Avoidable reports whether the action was stopped only for being unclear, so
// that a clearer step might spare the person the question.
func (r *Request) Avoidable() bool {
	firstQuestion := r.Pause != nil && r.Pause.Need == protocol.NeedApproval && r.approval == nil
	return firstQuestion && r.Verdict.Risk == protocol.Uncertain && r.action.At == nil
}

// AnswersDialog reports whether the action answers a question that the page asked.
func (r *Request) AnswersDialog() bool { return answersDialog(r.Proposal) }

func answersDialog(p protocol.Proposal) bool {
	return p.Dialog != nil || p.Subject != nil && p.Subject.Question != ""
}

// Effects returns the irreversible effects that the action may have had, for the proof to compare with the task's.
func (r *Request) Effects(receipt protocol.Receipt) []string {
	var effects []string
	if c := receipt.Control; c != nil && (r.action.Op == protocol.OpClick || r.Risky) {
		effects = judge.Effects(c.Name)
	}
	if !r.Risky {
		return effects
	}
	task := r.policy.run.Task
	effectUnknown := r.Verdict.Risk == protocol.Uncertain || r.Verdict.Effect == "submit"
	if asked := judge.Effects(task); len(asked) == 1 && (effectUnknown || judge.AskedFor(task, r.Proposal, r.Verdict)) {
		effects = append(effects, asked[0])
	}
	effects = append(effects, r.Verdict.Effect)
	slices.Sort(effects)
	return slices.Compact(effects)
}

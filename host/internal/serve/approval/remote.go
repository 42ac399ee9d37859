package approval

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"errand/host/internal/scope/consent"
	"errand/host/internal/serve/api"
	"errand/host/internal/state/site"
	"errand/internal/gate"
	"errand/protocol"
)

// ErrRemoteAuthority refuses a remote caller that tries to authorize.
var ErrRemoteAuthority = &protocol.Error{
	Reason: protocol.ReasonOutOfScope,
	Detail: "a remote session cannot authorize anything; leave out --authorize, and the person is asked in the popup",
}

// errAsked says that a request was left in the popup, and nobody waits for its answer.
var errAsked = &protocol.Error{
	Reason: protocol.ReasonOutOfScope,
	Detail: "the person has been asked in errand's popup, so try again once they have said yes",
}

// ActForRemote takes another agent's action. Whatever needs the person's yes,
// a site or a step that is not judged safe, is put to them and never to the caller.
func (a *Actor) ActForRemote(ctx context.Context, p api.ActParams) protocol.Receipt {
	if p.Authorize {
		return api.FailedReceipt(p.Action.Op, ErrRemoteAuthority)
	}
	if url := p.Action.URL; url != "" && a.Session.Forbidden(url) == nil {
		if refusal := a.Session.Visit(url); refusal != nil {
			err := a.ask(ctx, p.Wait, site.Of(url), func(ctx context.Context) error { return a.Session.Ask(ctx, url) })
			if err != nil {
				return withAnswer(api.FailedReceipt(p.Action.Op, refusal), err)
			}
		}
	}

	policy := gate.Policy{Approvals: &a.approvals, Judge: a.judgeRemote(p), Resolve: askAbout}
	receipt, d := a.try(ctx, p.Action, policy)
	if d.Pause == nil {
		return receipt
	}
	if err := a.ask(ctx, p.Wait, d.Proposal.Digest, func(ctx context.Context) error { return a.approve(ctx, d) }); err != nil {
		return withAnswer(receipt, err)
	}
	receipt, again := a.try(ctx, p.Action, policy)
	if again.Pause != nil {
		return withAdvice(receipt, "the page changed after the person saw it, so their approval is void")
	}
	return receipt
}

// try takes an action to the door once.
func (a *Actor) try(ctx context.Context, action protocol.Action, policy gate.Policy) (protocol.Receipt, gate.Decision) {
	g := gate.Gate{Policy: policy}
	receipt := a.Door.Act(ctx, action, g.Decide)
	return receipt, g.Decision
}

// judgeRemote also doubts every upload, since the caller and not the person chose the files.
func (a *Actor) judgeRemote(p api.ActParams) func(context.Context, protocol.Proposal) protocol.Verdict {
	return func(ctx context.Context, proposal protocol.Proposal) protocol.Verdict {
		verdict := a.judge(p.Env)(ctx, proposal)
		if verdict.Risk == protocol.Safe && len(p.Action.Files) > 0 && proposal.Write == nil {
			return protocol.Verdict{Risk: protocol.Uncertain, Reason: "it uploads files that the person did not name"}
		}
		return verdict
	}
}

// askAbout words the question. The person has seen none of the agent's steps, so it gives the arguments in full.
func askAbout(ctx context.Context, d *gate.Decision) {
	p, action := d.Proposal, d.Proposal.Action
	what := strings.TrimSpace(strings.ReplaceAll(string(action.Op), "_", " ") + " " + action.Key)
	if p.Subject != nil {
		what += fmt.Sprintf(" %q", p.Subject.Name)
	}
	where := site.Of(cmp.Or(action.URL, p.Origin, p.URL))
	d.Ask(ctx, protocol.NeedApproval, where, fmt.Sprintf("Let the agent %s on %s?", what, where))

	list := func(label string, values ...string) {
		for _, value := range values {
			if value != "" {
				d.Pause.Details = append(d.Pause.Details, label+": "+value)
			}
		}
	}
	list("Address", p.Destination)
	list("Text", action.Text)
	list("Option", action.Options...)
	list("File", action.Files...)
}

// approve puts the gate's question to the person, and records their yes.
func (a *Actor) approve(ctx context.Context, d gate.Decision) error {
	request := consent.Request{Kind: consent.Act, Site: d.Pause.Site, URL: d.Proposal.URL, Session: a.Session.Name(), Remote: true, Pause: d.Pause}
	if _, err := a.Person.Ask(ctx, request); err != nil {
		return err
	}
	a.approvals.Grant(d, time.Now().Add(consent.Timeout))
	return nil
}

// An openQuestion was left in the popup by a caller that did not wait.
type openQuestion struct {
	// asked has the request, once it is in the popup.
	asked    atomic.Pointer[consent.Request]
	answered chan struct{}
	err      error
}

// ask puts a question to the person. If the caller does not wait, the question
// stays open, once only however often it is asked, and the next try hears of a no.
func (a *Actor) ask(ctx context.Context, wait bool, key string, question func(context.Context) error) error {
	found, open := a.unattended.Load(key)
	switch {
	case !open && wait:
		return question(ctx)
	case !open:
		a.leaveOpen(key, question)
		return errAsked
	}
	q := found.(*openQuestion)
	select {
	case <-q.answered:
	default:
		if !wait {
			return errAsked
		}
		if request := q.asked.Load(); request != nil {
			consent.Announce(ctx, *request)
		}
		select {
		case <-q.answered:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	a.unattended.CompareAndDelete(key, q)
	return q.err
}

func (a *Actor) leaveOpen(key string, question func(context.Context) error) {
	q := &openQuestion{answered: make(chan struct{})}
	if _, open := a.unattended.LoadOrStore(key, q); open {
		return
	}
	put := make(chan struct{})
	go func() {
		defer close(q.answered)
		ctx, stop := a.Session.Bind(context.Background())
		defer stop()
		if q.err = question(consent.WithListener(ctx, func(r consent.Request) { q.asked.Store(&r); close(put) })); q.err == nil {
			a.unattended.Delete(key)
		}
	}()
	select {
	case <-put:
	case <-q.answered:
	}
}

// withAnswer adds to a refusal what came of asking the person.
func withAnswer(receipt protocol.Receipt, err error) protocol.Receipt {
	if protocol.ReasonOf(err) == protocol.ReasonCancelled {
		return api.FailedReceipt(receipt.Op, err)
	}
	return withAdvice(receipt, err.Error())
}

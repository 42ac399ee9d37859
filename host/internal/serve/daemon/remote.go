package daemon

import (
	"context"
	"maps"
	"sync"
	"time"

	"errand/host/internal/scope/consent"
	"errand/host/internal/serve/api"
	"errand/host/internal/state/site"
	"errand/protocol"
)

// errAsked says that a request was left in the popup, and nobody waits for its answer.
var errAsked = &protocol.Error{
	Reason: protocol.ReasonOutOfScope,
	Detail: "the person has been asked in errand's popup, so try again once they have said yes",
}

// actForRemote takes another agent's action. Whatever needs the person's yes,
// a site or a step that is not judged safe, is put to them and never to the caller.
func (d *daemon) actForRemote(ctx context.Context, s *seat, p api.ActParams) protocol.Receipt {
	if p.Authorize {
		return api.FailedReceipt(p.Action.Op, errRemoteAuthority)
	}
	if url := p.Action.URL; url != "" && s.Forbidden(url) == nil {
		if refusal := s.Visit(url); refusal != nil {
			err := s.ask(ctx, p.Wait, site.Of(url), func(ctx context.Context) error { return s.Ask(ctx, url) })
			if err != nil {
				return advised(api.FailedReceipt(p.Action.Op, refusal), err)
			}
		}
	}

	receipt, approve := d.tryForRemote(ctx, s, p)
	if approve == nil {
		return receipt
	}
	if err := s.ask(ctx, p.Wait, approve.digest, func(ctx context.Context) error { return d.askApproval(ctx, s, *approve) }); err != nil {
		return advised(receipt, err)
	}
	// The door was not kept waiting, so the action is resolved and judged afresh.
	if receipt, approve = d.tryForRemote(ctx, s, p); approve != nil {
		receipt.Detail = withAdvice(receipt.Detail, "the page changed after the person saw it, so their approval is void")
	}
	return receipt
}

// An approval is what the person would be asked for an action that the gate stopped.
type approval struct {
	digest, url string
	pause       protocol.Pause
}

func (d *daemon) tryForRemote(ctx context.Context, s *seat, p api.ActParams) (receipt protocol.Receipt, needed *approval) {
	receipt = s.door.Act(ctx, p.Action, func(ctx context.Context, proposal protocol.Proposal) (protocol.Verdict, bool) {
		verdict := d.judge(ctx, p, proposal)
		if verdict.Risk == protocol.Safe && len(p.Action.Files) > 0 {
			verdict = protocol.Verdict{Risk: protocol.Uncertain, Reason: "it uploads files that the person did not name"}
		}
		if s.asks.spend(proposal.Digest) || verdict.Risk == protocol.Safe {
			return verdict, true
		}
		needed = &approval{digest: proposal.Digest, url: proposal.URL, pause: approvalPause(ctx, proposal, verdict)}
		return verdict, false
	})
	return receipt, needed
}

func (d *daemon) askApproval(ctx context.Context, s *seat, a approval) error {
	request := consent.Request{Kind: consent.Act, Site: a.pause.Site, URL: a.url, Session: s.Name(), Remote: true, Pause: &a.pause}
	if _, err := d.desk.Ask(ctx, request); err != nil {
		return err
	}
	s.asks.approve(a.digest)
	return nil
}

// advised adds to a refusal what came of asking the person.
func advised(receipt protocol.Receipt, err error) protocol.Receipt {
	if protocol.ReasonOf(err) == protocol.ReasonCancelled {
		return api.FailedReceipt(receipt.Op, err)
	}
	receipt.Detail = withAdvice(receipt.Detail, err.Error())
	return receipt
}

// ask puts a question to the person. If the caller does not wait, the question
// stays open, once only however often it is asked, and the next try hears of a no.
func (s *seat) ask(ctx context.Context, wait bool, key string, question func(context.Context) error) error {
	if wait {
		return question(ctx)
	}
	if state, known := s.asks.unattended.LoadOrStore(key, errAsked); known {
		if state != errAsked {
			s.asks.unattended.Delete(key)
		}
		return state.(error)
	}
	go func() {
		ctx, stop := s.Bind(context.Background())
		defer stop()
		if err := question(ctx); err != nil {
			s.asks.unattended.Store(key, err)
		} else {
			s.asks.unattended.Delete(key)
		}
	}()
	return errAsked
}

// asks holds a session's open questions, and the approvals that it has not used.
type asks struct {
	// unattended maps a question that no call waits for to errAsked, and later to its refusal.
	unattended sync.Map

	mu       sync.Mutex
	approved map[string]time.Time // when each digest's approval expires
}

func (a *asks) approve(digest string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.approved == nil {
		a.approved = map[string]time.Time{}
	}
	maps.DeleteFunc(a.approved, func(_ string, expires time.Time) bool { return time.Now().After(expires) })
	a.approved[digest] = time.Now().Add(consent.Patience)
}

// spend uses up the approval for a digest, and reports whether there was one.
func (a *asks) spend(digest string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	expires := a.approved[digest]
	delete(a.approved, digest)
	return digest != "" && time.Now().Before(expires)
}

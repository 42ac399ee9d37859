package gate

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"errand/internal/money"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// Approvals holds the person's yeses until they are used. A yes is to one effect. It covers one proposal, once,
// and is kept under its digest, so it covers nothing after anything that its card showed has changed.
// It also covers the page's "Are you sure?" that follows, and the other items that its card listed.
type Approvals struct {
	mu       sync.Mutex
	byDigest map[string]approval
	listed   []item
	// begun is the approved action that was last sent, until a request has carried it out or something else is pressed.
	begun *Decision
}

type approval struct {
	verdict protocol.Verdict
	// write is the key of the request that the person was asked about, if it was one.
	write   string
	expires time.Time
}

// An item is one more control that a card listed, for the same action.
type item struct {
	approval
	op      protocol.Op
	origin  string
	control protocol.Control
}

// Grant records a yes to the question that a decision asked, and to the same action on the other controls that its card listed.
func (a *Approvals) Grant(d Decision, expires time.Time, others ...protocol.Control) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.byDigest == nil {
		a.byDigest = map[string]approval{}
	}
	maps.DeleteFunc(a.byDigest, func(_ string, old approval) bool { return time.Now().After(old.expires) })
	yes := approval{verdict: d.Verdict, expires: expires}
	if d.Proposal.Write != nil {
		yes.write = d.Proposal.Write.Key
	}
	a.byDigest[d.Proposal.Digest] = yes
	for _, c := range others {
		a.listed = append(a.listed, item{yes, d.Proposal.Action.Op, d.Proposal.Origin, c})
	}
}

// spend uses up the approval for a digest.
func (a *Approvals) spend(digest string) (approval, bool) {
	if a == nil {
		return approval{}, false
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	found := a.byDigest[digest]
	delete(a.byDigest, digest)
	return found, time.Now().Before(found.expires)
}

// covers reports whether a risky decision confirms the effect that was begun, or is on an item that a card listed, which it uses up.
func (a *Approvals) covers(d Decision) bool {
	if a == nil {
		return false
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.begun != nil && confirms(d, *a.begun) {
		return true
	}
	p := d.Proposal
	at := slices.IndexFunc(a.listed, func(it item) bool {
		return IsItem(p.Subject, it.control) && p.Action.Op == it.op && p.Origin == it.origin && d.Verdict.Effect == it.verdict.Effect && time.Now().Before(it.expires)
	})
	if at >= 0 {
		a.listed = slices.Delete(a.listed, at, at+1)
	}
	return at >= 0
}

// IsItem reports whether a subject is a control that a list names: by its row or, in a context menu, by the one thing that the menu is of.
func IsItem(s *protocol.Subject, listed protocol.Control) bool {
	if s == nil || len(s.Amounts) > 0 || s.MenuOf != "" && len(s.Ticked) > 1 {
		return false
	}
	return s.Role == listed.Role && s.Name == listed.Name && cmp.Or(s.MenuOf, s.Context) == listed.Context
}

// note keeps track of the effect that is under way. To fill in the dialog that asks about it does not end it.
func (a *Approvals) note(d Decision) {
	if a == nil {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	fillsIn := slices.Contains([]protocol.Op{protocol.OpFill, protocol.OpCheck, protocol.OpSelect}, d.Proposal.Action.Op)
	switch {
	case d.Allowed && d.By == ByApproval && (a.begun == nil || !confirms(d, *a.begun)):
		a.begun = &d
	case d.Allowed && !d.Risky && (fillsIn || a.begun != nil && confirms(d, *a.begun)):
		// Its request may yet need the yes.
	default:
		a.begun = nil
	}
}

// carriedOut says that a request has gone out for the effect, so that no dialog after it is about that.
func (a *Approvals) carriedOut() {
	if a != nil {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.begun = nil
	}
}

// confirms reports whether a decision says yes to a question that the approved one brought up, and that tells of no other effect or amount.
func confirms(d, approved Decision) bool {
	p, first := d.Proposal, approved.Proposal
	sameEffect := slices.Contains([]string{approved.Verdict.Effect, "submit", ""}, d.Verdict.Effect)
	if !d.Verdict.Confirms || !sameEffect || p.Origin != first.Origin || question(p) != "" && question(p) == question(first) || p.Digest == first.Digest {
		return false
	}
	shown := strings.Join(details(first), "\n")
	amounts := seq.Map(money.Likely(question(p)), func(s money.Sum) string { return s.Text })
	if s := cmp.Or(p.Trigger, p.Subject); s != nil {
		amounts = append(amounts, s.Amounts...)
	}
	return !slices.ContainsFunc(amounts, func(amount string) bool { return !texts.Mentions(shown, amount) })
}

func question(p protocol.Proposal) string {
	if p.Dialog != nil {
		return p.Dialog.Message
	}
	return cmp.Or(p.Subject, &protocol.Subject{}).Question
}

package gate

import (
	"maps"
	"sync"
	"time"

	"errand/protocol"
)

// Approvals holds the person's yeses until they are used. Each covers one proposal, once. It is kept
// under the proposal's digest, so it covers nothing after the control, an amount or the form has changed.
type Approvals struct {
	mu       sync.Mutex
	byDigest map[string]approval
}

type approval struct {
	verdict protocol.Verdict
	expires time.Time
}

// Grant records a yes to the question that a decision asked.
func (a *Approvals) Grant(d Decision, expires time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.byDigest == nil {
		a.byDigest = map[string]approval{}
	}
	maps.DeleteFunc(a.byDigest, func(_ string, old approval) bool { return time.Now().After(old.expires) })
	a.byDigest[d.Proposal.Digest] = approval{d.Verdict, expires}
}

// spend uses up the approval for a digest, and returns the verdict that the person saw.
func (a *Approvals) spend(digest string) (protocol.Verdict, bool) {
	if a == nil {
		return protocol.Verdict{}, false
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	found := a.byDigest[digest]
	delete(a.byDigest, digest)
	return found.verdict, time.Now().Before(found.expires)
}

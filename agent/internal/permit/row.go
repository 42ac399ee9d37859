package permit

import (
	"context"
	"sync"

	"errand/protocol"
)

// A Row is the list that a run is one row of, as hosted.Row describes it.
type Row interface {
	Covers(protocol.Proposal, protocol.Verdict) bool
	Sending() (withdraw func(), err error)
}

// An Act takes an action to the door.
type Act = func(context.Context, protocol.Action, protocol.Gate) protocol.Receipt

// announcing returns an Act that tells the row before the gate lets through anything that may change state:
// a risky action, one that made the change when its routine was learned, or a request that does more than read.
func (r *Request) announcing(act Act) Act {
	row := r.policy.Row
	if row == nil {
		return act
	}
	return func(ctx context.Context, action protocol.Action, decide protocol.Gate) protocol.Receipt {
		var mu sync.Mutex
		var withdraw func()
		var failure error
		altered := false
		receipt := act(ctx, action, func(ctx context.Context, p protocol.Proposal) (protocol.Verdict, bool) {
			v, allowed := decide(ctx, p)
			alters := p.Write != nil && v.Alters && !p.Write.Usual
			if !allowed || v.Risk == protocol.Safe && !alters && (p.Write != nil || !r.Commits) {
				return v, allowed
			}
			mu.Lock()
			defer mu.Unlock()
			if altered = altered || p.Write != nil; withdraw == nil {
				withdraw, failure = row.Sending()
			}
			return v, failure == nil
		})
		mu.Lock()
		defer mu.Unlock()
		if failure != nil {
			r.Err = failure
		}
		if withdraw != nil && receipt.Outcome == protocol.Refused && !altered {
			withdraw()
			withdraw = nil
		}
		return receipt
	}
}

package door

import (
	"context"
	"crypto/rand"
	"slices"
	"sync/atomic"
	"time"
)

// keptShowings bounds the actions whose lines are remembered. Forgetting one only costs a question.
const keptShowings = 32

// A showing is what the page said around a control when an action on it was last proposed.
type showing struct {
	// action is the digest of all else about the proposal, and digest is the proposal's own.
	action, digest string
	lines          []string
	at             time.Time
	// stopped says that the action's request was then stopped, which the page may complain of.
	stopped atomic.Bool
}

// digestWith returns a digest that stays the same for as long as the lines say the same. They cannot
// simply be hashed with the rest, since a clock among them differs at each reading.
func (a *attempt) digestWith(ctx context.Context, action string, lines []string) (string, error) {
	d, now := a.door, &showing{action: action, digest: letters([]byte(rand.Text()[:16])), lines: lines, at: time.Now()}
	if i := slices.IndexFunc(d.showings, func(s *showing) bool { return s.action == action }); i >= 0 {
		was := d.showings[i]
		same := slices.Equal(was.lines, lines)
		if !same {
			if err := a.target.Node.Call(ctx, &same, "stillSays", was.lines, lines, now.at.Sub(was.at).Seconds(), was.stopped.Load()); err != nil {
				return "", err
			}
		}
		if same {
			now.digest = was.digest
		}
		d.showings = slices.Delete(d.showings, i, i+1)
	}
	a.showing = now
	d.showings = append(d.showings[max(len(d.showings)-keptShowings, 0):], now)
	return now.digest, nil
}

package consent

import (
	"context"
	"crypto/rand"
	"slices"
	"sync"
	"time"

	"errand/internal/seq"
	"errand/protocol"
)

const (
	// Timeout is how long a request waits. Silence then means no.
	Timeout = 2 * time.Minute
	// MaxPending bounds the requests that wait, so that no client can flood the person with them.
	MaxPending = 8
)

// A Request is a question to the person.
type Request struct {
	ID      string `json:"id"`
	Kind    Kind   `json:"kind"`
	Site    string `json:"site"`
	Session string `json:"session"`
	// Remote says that another program asks, not the person's own shell or run.
	Remote bool   `json:"remote,omitempty"`
	URL    string `json:"url"`
	// Title is that of the tab to borrow.
	Title   string    `json:"title,omitempty"`
	Expires time.Time `json:"expires"`
	// Pause describes the action that a request of kind Act is for.
	Pause *protocol.Pause `json:"pause,omitempty"`
}

// An Answer is the person's.
type Answer string

// The answers.
const (
	No     Answer = "no"
	Once   Answer = "once"
	Always Answer = "always"
)

// A Queue holds the requests that wait for the person's answer.
type Queue struct {
	Store *Store
	// OnChange is called when a request comes or goes. It must not block. Set it before the first request.
	OnChange func()

	mu      sync.Mutex
	pending []*waiting
}

type waiting struct {
	Request
	answer chan Answer
}

// NewQueue returns a queue that records standing answers in the store.
func NewQueue(store *Store) *Queue { return &Queue{Store: store, OnChange: func() {}} }

// Ask puts a request to the person, and returns Once or Always if they say yes.
// It sets the request's ID and Expires.
func (q *Queue) Ask(ctx context.Context, r Request) (Answer, error) {
	r.ID, r.Expires = "consent-"+rand.Text(), time.Now().Add(Timeout)
	w := &waiting{Request: r, answer: make(chan Answer, 1)}
	q.mu.Lock()
	if len(q.pending) >= MaxPending {
		q.mu.Unlock()
		return No, protocol.ReasonOutOfScope.Errorf("%d requests are waiting in errand's popup already; try again when they are answered", MaxPending)
	}
	q.pending = append(q.pending, w)
	q.mu.Unlock()
	q.OnChange()
	defer q.OnChange()
	defer q.withdraw(w)
	Announce(ctx, r)

	select {
	case answer := <-w.answer:
		if answer == No {
			return No, protocol.ReasonOutOfScope.Errorf("the person declined the request to %s", r.action())
		}
		return answer, nil
	case <-time.After(Timeout):
		return No, protocol.ReasonOutOfScope.Errorf("the request to %s was not answered in errand's popup within %.0f minutes", r.action(), Timeout.Minutes())
	case <-ctx.Done():
		return No, context.Cause(ctx)
	}
}

type listenerKey struct{}

// WithListener returns a context under which Ask also calls f with each request
// that it makes, so that the person can be asked somewhere besides the popup.
func WithListener(ctx context.Context, f func(Request)) context.Context {
	return context.WithValue(ctx, listenerKey{}, f)
}

// Announce passes a request to the context's listener, if it has one.
func Announce(ctx context.Context, r Request) {
	if listener, ok := ctx.Value(listenerKey{}).(func(Request)); ok {
		listener(r)
	}
}

func (r Request) action() string {
	switch r.Kind {
	case Borrow:
		return "borrow a tab on " + r.Site
	case Act:
		return "take this action on " + r.Site
	default:
		return "visit " + r.Site
	}
}

func (q *Queue) withdraw(w *waiting) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.pending = slices.DeleteFunc(q.pending, func(other *waiting) bool { return other == w })
}

// Pending returns the requests that wait, oldest first.
func (q *Queue) Pending() []Request {
	q.mu.Lock()
	defer q.mu.Unlock()
	return seq.Map(q.pending, func(w *waiting) Request { return w.Request })
}

// Answer answers a request. If Always cannot be stored, the request goes on waiting.
func (q *Queue) Answer(id string, answer Answer) error {
	if answer != No && answer != Once && answer != Always {
		return protocol.ReasonInvalid.Errorf("%q is not an answer; use no, once or always", answer)
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	i := slices.IndexFunc(q.pending, func(w *waiting) bool { return w.ID == id })
	if i < 0 {
		return protocol.ReasonNotFound.Errorf("that request is no longer waiting")
	}
	w := q.pending[i]
	if answer == Always && w.Kind != Act {
		if err := q.Store.Grant(w.Kind, w.Site); err != nil {
			return err
		}
	}
	q.pending = slices.Delete(q.pending, i, i+1)
	w.answer <- answer
	return nil
}

package tab

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"time"
)

const (
	// shortestPoll is how long a request has to have been kept waiting to be taken for a long poll.
	shortestPoll = time.Second
	// pollRenewal is how soon after its answer the page asks again.
	pollRenewal = time.Second
)

// polls know the requests that a page is making anyway: it waits for news, and asks again as soon as it has some.
// They hold, for each kind of request, when one was answered that the present action had not caused.
type polls map[string]time.Time

// noteAnswer notes a request that has just been answered, and was not begun by the present action.
func (p *polls) noteAnswer(r *request) {
	// A payment that an earlier action left pending is slow, and no poll.
	couldBe := !r.document && (reads(r.Method) || r.activity == nil) && time.Since(r.began) >= shortestPoll
	if !r.polls && !couldBe {
		return
	}
	if *p == nil {
		*p = polls{}
	}
	maps.DeleteFunc(*p, func(_ string, answered time.Time) bool { return time.Since(answered) > pollRenewal })
	(*p)[kindOf(r)] = time.Now()
}

// renewedBy reports whether a new request takes the place of one that was answered. Each has only one successor.
func (p *polls) renewedBy(r *request) bool {
	if len(*p) == 0 || r.document {
		return false
	}
	kind := kindOf(r)
	answered, found := (*p)[kind]
	delete(*p, kind)
	return found && time.Since(answered) <= pollRenewal
}

// kindOf leaves out the values of the query, which hold a cursor or a time.
func kindOf(r *request) string {
	u, err := url.Parse(r.URL)
	if err != nil {
		return r.Method + r.URL
	}
	return fmt.Sprint(r.Method, u.Host, u.Path, slices.Sorted(maps.Keys(u.Query())))
}

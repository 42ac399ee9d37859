package tab

import (
	"context"
	"maps"
	"slices"
)

// Loads returns the function that waits, up to a limit, for the requests that the page has begun
// since Loads, or that function, was last called. It reports whether there were any.
// Unlike an Activity, it takes nothing away from the next action's receipt.
func (t *Tab) Loads() func(context.Context) bool {
	known := map[*request]bool{}
	begun := func() []*request {
		t.mu.Lock()
		defer t.mu.Unlock()
		fresh := slices.DeleteFunc(slices.Collect(maps.Values(t.requests)), func(r *request) bool { return known[r] })
		for _, r := range fresh {
			known[r] = true
		}
		return fresh
	}
	begun()
	return func(ctx context.Context) bool {
		fresh := begun()
		t.await(ctx, readLimit, func() bool { return !slices.ContainsFunc(fresh, func(r *request) bool { return !r.done }) })
		return len(fresh) > 0
	}
}

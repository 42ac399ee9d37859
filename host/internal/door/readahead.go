package door

import (
	"context"
	"time"

	"errand/host/internal/chrome/tab"
	"errand/protocol"
)

const (
	// slowestReadAhead is the longest that the last observation may have taken. An action may have to wait as long.
	slowestReadAhead = 500 * time.Millisecond
	readAheadLimit   = 2 * time.Second
)

// A habit is how the caller has been observing.
type habit struct {
	// query is that of its last observation that was no search.
	query protocol.Query
	took  time.Duration
	// observes says that it has made one since its last action.
	observes bool
}

// readAhead uses the time until the caller's next command to scan the page, if that is likely to be an observation.
// The observation checks that the scan still holds. A run observes at once, and so has no such time.
// The caller holds the turn, and calls the function that is returned once it has given it up.
func (d *Door) readAhead(ctx context.Context, t *tab.Tab) (start func()) {
	was := d.habit
	d.habit.observes = false
	d.index.ForgetScans()
	if t == nil || !was.observes || was.took > slowestReadAhead || d.options.Patient {
		return func() {}
	}
	return func() {
		select {
		case d.turn <- struct{}{}:
		default:
			return
		}
		go func() {
			defer func() { <-d.turn }()
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), readAheadLimit)
			defer cancel()
			if d.onSite(ctx, t) == nil {
				d.index.ReadAhead(ctx, t, was.query)
			}
		}()
	}
}

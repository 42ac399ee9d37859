// Package agent carries out a task in a browser: it observes, lets a chooser
// pick one of the offered steps, passes it through the gate, and ends complete
// only on evidence quoted from the page.
package agent

import (
	"context"
	"time"

	"errand/protocol"
)

// Run carries out a task and returns how it went. It always returns a final
// status: cancelling the context ends it as cancelled, with the context's cause
// as the reason.
func Run(_ context.Context, _ Browser, c Config) protocol.Run {
	_ = c.Budget.withDefaults()
	return protocol.Run{ID: c.ID, Task: c.Task, Status: protocol.StatusError, Reason: "the loop is not built yet", Started: time.Now(), Ended: time.Now()}
}
